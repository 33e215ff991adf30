import { readCondition } from "../checks/conditions";
import { remember } from "../model/collections";
import type { RuleDraft } from "../model/rule";
import { NO_COLUMNS } from "../model/schema";
import { applyEdits } from "../model/text";
import { conditionKey } from "../sql/conditionKey";
import { readableEdit, rejectedBy } from "../sql/logic/readable";
import { parseCondition } from "../sql/syntax/parse";
import { walk } from "../sql/syntax/walk";

export type Named = Pick<RuleDraft, "name" | "condition">;

/** Finds the rule that a condition repeats. `NOT COALESCE((id IS NULL), FALSE)` repeats `id IS NOT NULL`. */
export class Repeats<Rule extends Named = Named> {
  /** Analysing a condition is slow, so only those with the same columns and values are compared. */
  private readonly byLeaves = new Map<string, Alike<Rule>>();
  private readonly leaves = new Map<string, string>();
  private readonly keys = new Map<string, string>();

  constructor(rules: readonly Rule[] = []) {
    for (const rule of rules) this.add(rule);
  }

  add(rule: Rule): void {
    const leaves = remember(this.leaves, rule.condition, leavesOf);
    remember(this.byLeaves, leaves, (): Alike<Rule> => ({ waiting: [], byKey: new Map() })).waiting.push(
      rule,
    );
  }

  find(condition: string): Rule | undefined {
    return this.all(condition).at(-1);
  }

  all(condition: string): readonly Rule[] {
    const alike = this.byLeaves.size > 0 && this.byLeaves.get(remember(this.leaves, condition, leavesOf));
    if (!alike) return [];
    for (const rule of alike.waiting.splice(0))
      remember(alike.byKey, this.keyOf(rule.condition), () => []).push(rule);
    return alike.byKey.get(this.keyOf(condition)) ?? [];
  }

  private keyOf(text: string): string {
    return remember(this.keys, text, () => {
      const { tree, problems } = parseCondition(text);
      if (problems.length > 0) return `as written ${text.trim()}`;
      const condition =
        rejectedBy(tree) && readCondition(text, { columns: NO_COLUMNS, ansi: true }).condition;
      const edit = condition && readableEdit(condition.tree, condition);
      return edit ? this.keyOf(applyEdits(text, [edit])) : conditionKey(tree);
    });
  }
}

interface Alike<Rule> {
  readonly waiting: Rule[];
  readonly byKey: Map<string, Rule[]>;
}

/** The columns and values of a condition, which its readable form has too. */
function leavesOf(text: string): string {
  const leaves = new Set<string>();
  walk(parseCondition(text).tree, (node) => {
    if (node.kind === "column") leaves.add(node.name.toLowerCase());
    else if (node.kind === "number") leaves.add(node.text.toLowerCase());
    else if (node.kind === "string") leaves.add(node.value);
  });
  return [...leaves].sort().join();
}
