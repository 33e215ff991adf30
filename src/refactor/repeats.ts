import { ConditionCache, type ConditionJudge } from "../checks/conditions";
import { groupBy, remember } from "../model/collections";
import type { RuleDraft } from "../model/rule";
import { NO_COLUMNS } from "../model/schema";
import { applyEdits } from "../model/text";
import { conditionKey } from "../sql/conditionKey";
import { readableEdit } from "../sql/logic/readable";
import { parseCondition } from "../sql/syntax/parse";
import type { Expression } from "../sql/syntax/tree";
import { walk } from "../sql/syntax/walk";

export type Named = Pick<RuleDraft, "name" | "condition">;

/** Past so many searches, it is quicker to analyse every rule than to look through their texts again. */
const MOST_SCANS = 20;

/** Finds the rule that a condition repeats. `NOT COALESCE((id IS NULL), FALSE)` repeats `id IS NOT NULL`. */
export class Repeats<Rule extends Named = Named> {
  private readonly byKey = new Map<string, Rule[]>();
  private readonly judge: ConditionJudge = new ConditionCache().judge(NO_COLUMNS, true);
  /** A rule is analysed only once a search names a column that its text has. */
  private waiting: Rule[];
  private scans = 0;

  constructor(rules: readonly Rule[] = []) {
    this.waiting = [...rules];
  }

  add(rule: Rule): void {
    this.waiting.push(rule);
  }

  find(condition: string): Rule | undefined {
    return this.all(condition).at(-1);
  }

  all(condition: string): readonly Rule[] {
    const tree = this.treeOf(condition);
    const words = tree && ++this.scans <= MOST_SCANS ? columnWords(tree) : [];
    const mayRepeat = groupBy(this.waiting, (rule) =>
      words.every((word) => rule.condition.toLowerCase().includes(word)),
    );
    this.waiting = mayRepeat.get(false) ?? [];
    for (const rule of mayRepeat.get(true) ?? [])
      remember(this.byKey, keyOf(rule.condition, this.treeOf(rule.condition)), () => []).push(rule);
    return this.byKey.get(keyOf(condition, tree)) ?? [];
  }

  /** In its readable form. Undefined where it does not parse. */
  private treeOf(text: string): Expression | undefined {
    const { condition } = this.judge(text);
    if (!condition) {
      const { tree, problems } = parseCondition(text);
      return problems.length === 0 ? tree : undefined;
    }
    const edit = readableEdit(condition.tree, condition);
    return edit ? parseCondition(applyEdits(text, [edit])).tree : condition.tree;
  }
}

function keyOf(text: string, tree: Expression | undefined): string {
  return tree ? conditionKey(tree) : `as written ${text.trim()}`;
}

/** The parts of its columns' names that read the same however they are quoted. */
function columnWords(tree: Expression): string[] {
  const words: string[] = [];
  walk(tree, (node) => {
    if (node.kind === "column") words.push(...(node.name.toLowerCase().match(/\w+/g) ?? []));
  });
  return words;
}
