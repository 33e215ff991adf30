import type { Span } from "../model/text";
import type { Module } from "../sources/python/evaluate/context";
import { parsePython } from "../sources/python/syntax/parse";
import {
  boundNames,
  type Compound,
  type Definition,
  descendants,
  pathTo,
  sameSpan,
  type SyntaxNode,
} from "../sources/python/syntax/tree";

/** Where a statement stands. */
export interface Nesting {
  /** The function or class that holds it directly. */
  readonly owner?: Definition;
  /** The loops around it, within that. */
  readonly loops: readonly Compound[];
}

export function nestingOf({ statements }: Module, span: Span): Nesting {
  const path = pathTo(statements, span).filter(
    // A decorator is outside its function.
    (node) => !sameSpan(node.span, span) && !("header" in node && span.start < node.header),
  );
  const owner = path.findLast((node): node is Definition => node.type === "def" || node.type === "class");
  return { owner, loops: path.slice(owner ? path.indexOf(owner) : 0).filter(isLoop) };
}

function isLoop(node: SyntaxNode): node is Compound {
  return node.type === "compound" && /^(?:for|while)$/.test(node.clauses[0]?.keyword ?? "");
}

/** The variables that have a value at a statement and get another one later, in a loop or further down. */
export function reboundAt(module: Module, statement: Span): Set<string> {
  const { owner, loops } = nestingOf(module, statement);
  const names = boundNames(owner?.body ?? module.statements);
  const before = new Set([
    ...(owner?.parameters.map(({ name }) => name) ?? []),
    ...names.filter(({ span }) => span.start < statement.start).map(({ id }) => id),
  ]);
  const from = loops[0]?.span.start ?? statement.start;
  return new Set(names.filter(({ id, span }) => span.start >= from && before.has(id)).map(({ id }) => id));
}

/** The variables that an expression reads. */
export function namesIn(code: string): string[] {
  const nodes = [...descendants(parsePython(`(${code})`).statements)];
  return [...new Set(nodes.flatMap((node) => (node.type === "name" ? node.id : [])))];
}
