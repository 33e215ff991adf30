import { gather } from "../model/collections";
import type { Fix, Severity } from "../model/problem";
import type { Columns } from "../model/schema";
import type { Span } from "../model/text";
import type { Analysis } from "../sql/analysis/analyze";
import type { Expression, NodeOf } from "../sql/syntax/tree";
import { walk } from "../sql/syntax/walk";
import type { Check } from "./check";

/** A condition that parses, with its types. */
export interface Condition {
  readonly text: string;
  readonly tree: Expression;
  /** Every node of the tree, parents first, so that each check need not walk it. */
  readonly nodes: readonly Expression[];
  readonly analysis: Analysis;
  readonly columns: Columns;
  readonly ansi: boolean;
  /** What `perCondition` has worked out. */
  readonly facts: unknown[];
}

/** A finding whose span and fixes are offsets in a condition's text. */
export interface ConditionFinding {
  readonly span: Span;
  readonly message: string;
  readonly fixes?: readonly Fix[];
  readonly severity?: Severity;
}

export type CodedFinding = ConditionFinding & { readonly code: string };

/** Looks at a condition alone, so its answer is kept for as long as the text stays the same. */
export interface ConditionCheck extends Check {
  /** A kind of node without which it finds nothing, so that most conditions can skip it. */
  readonly needs?: Expression["kind"];
  readonly run: (condition: Condition) => readonly ConditionFinding[];
}

export type Found = ConditionFinding | readonly ConditionFinding[] | undefined;

/** The working part of a check that looks at each node of one kind. */
export function atEach<Kind extends Expression["kind"]>(
  kind: Kind,
  look: (node: NodeOf<Kind>, condition: Condition) => Found,
): Pick<ConditionCheck, "needs" | "run"> {
  return {
    needs: kind,
    run: (condition) =>
      gather(condition.nodes, (node) =>
        node.kind === kind ? look(node as NodeOf<Kind>, condition) : undefined,
      ),
  };
}

export function conditionOf({
  text,
  tree,
  analysis,
  columns,
  ansi,
}: Omit<Condition, "nodes" | "facts">): Condition {
  const nodes: Expression[] = [];
  walk(tree, (node) => nodes.push(node));
  return { text, tree, nodes, analysis, columns, ansi, facts: [] };
}

let factCount = 0;

/** Works something out once for each condition. A WeakMap would do, at several times the cost. */
export function perCondition<Fact extends object | string | boolean | null>(
  compute: (condition: Condition) => Fact,
): (condition: Condition) => Fact {
  const slot = factCount++;
  return (condition) => {
    if (condition.facts[slot] === undefined) condition.facts[slot] = compute(condition);
    return condition.facts[slot] as Fact;
  };
}
