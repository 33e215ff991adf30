import { ConditionCache, type ConditionJudge } from "../checks/conditions";
import { remember } from "../model/collections";
import type { RuleDraft } from "../model/rule";
import { NO_COLUMNS } from "../model/schema";
import { applyEdits } from "../model/text";
import { conditionKey } from "../sql/conditionKey";
import { readableEdit } from "../sql/logic/readable";
import { parseCondition } from "../sql/syntax/parse";

export type Named = Pick<RuleDraft, "name" | "condition">;

/** Finds the rule that a condition repeats. `NOT COALESCE((id IS NULL), FALSE)` repeats `id IS NOT NULL`. */
export class Repeats<Rule extends Named = Named> {
  private readonly byKey = new Map<string, Rule[]>();
  private readonly judge: ConditionJudge = new ConditionCache().judge(NO_COLUMNS, true);

  constructor(rules: readonly Rule[] = []) {
    for (const rule of rules) this.add(rule);
  }

  add(rule: Rule): void {
    remember(this.byKey, this.keyOf(rule.condition), () => []).push(rule);
  }

  find(condition: string): Rule | undefined {
    return this.all(condition).at(-1);
  }

  all(condition: string): readonly Rule[] {
    return this.byKey.get(this.keyOf(condition)) ?? [];
  }

  private keyOf(text: string): string {
    const { condition } = this.judge(text);
    if (!condition) {
      const { tree, problems } = parseCondition(text);
      return problems.length === 0 ? conditionKey(tree) : `as written ${text.trim()}`;
    }
    const edit = readableEdit(condition.tree, condition);
    return conditionKey(edit ? parseCondition(applyEdits(text, [edit])).tree : condition.tree);
  }
}
