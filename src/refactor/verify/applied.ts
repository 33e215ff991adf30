import { gather, groupBy } from "../../model/collections";
import type { RuleGroup, RuleOwner } from "../../model/contents";
import { encloses } from "../../model/placement";
import type { Action, HostString, Rule, RuleDraft, RuntimeRules } from "../../model/rule";

/** A rule as it reaches a dataset, in the terms that an edit is judged by. A field left out may be anything. */
export interface Applied {
  readonly name?: string;
  /** For rules that are built at run time, the code that builds them. */
  readonly condition?: string;
  readonly action?: Action;
  /** What else decides which rows it judges. */
  readonly manner?: string;
  /** The parts of the name and of the condition that the code computes. */
  readonly nameCode?: string;
  readonly conditionCode?: string;
}

const FIELDS = ["name", "condition", "action", "manner", "nameCode", "conditionCode"] as const;

export const AT_RUN_TIME = "at run time";

export function appliedRule(group: RuleGroup, rule: Rule): Applied {
  const codeOf = (string: HostString): string => {
    const isConstant = string.computed && !encloses(rule, string);
    // The name in `dict(name="…")` is its own code.
    const expressions = (string.expressions ?? []).filter((code) => code !== string.text);
    return [...(isConstant ? ["a constant"] : []), ...expressions].join().replace(/\s+/g, "");
  };
  return {
    ...appliedDraft({ name: rule.name.text, condition: rule.condition.text, action: group.action }, group),
    nameCode: codeOf(rule.name),
    conditionCode: codeOf(rule.condition),
  };
}

export function appliedDraft(
  { name, condition, action, scope }: RuleDraft,
  group: Pick<RuleGroup, "conditional" | "selectsBadRows" | "scope"> = { scope },
): Applied {
  const manner = `${group.conditional ? "sometimes" : ""} ${group.selectsBadRows ? "inverted" : ""} ${group.scope ?? ""}`;
  return { name, condition: comparable(condition), action, manner, nameCode: "", conditionCode: "" };
}

export function appliedAtRunTime({ action }: RuleGroup, { name = "", code }: RuntimeRules): Applied {
  // Spreading a dict into another, even as `**(rules or {})`, applies the same rules.
  const condition = code.replace(/^\*\*|or \{\}|[\s()]/g, "");
  return { name, condition, action, manner: AT_RUN_TIME, nameCode: "", conditionCode: "" };
}

export function appliedTo({ groups }: RuleOwner): Applied[] {
  return gather(groups, (group) => [
    ...group.rules.map((rule) => appliedRule(group, rule)),
    ...(group.runtime ?? []).map((runtime) => appliedAtRunTime(group, runtime)),
  ]);
}

export function comparable(condition: string): string {
  return condition.trim().replaceAll("\r\n", "\n");
}

/** What is left of each list when like is paired with like. */
export function unmatched(
  expected: readonly Applied[],
  actual: readonly Applied[],
): { missing: Applied[]; extra: Applied[] } {
  const isExact = (applied: Applied): boolean => FIELDS.every((field) => applied[field] !== undefined);
  const keyOf = (applied: Applied): string => FIELDS.map((field) => applied[field]).join("\0");
  const byKey = groupBy(actual, keyOf);
  const missing = expected.filter((each) => isExact(each) && !byKey.get(keyOf(each))?.pop());
  const extra = [...byKey.values()].flat();
  const known = (applied: Applied): number => FIELDS.filter((field) => applied[field] !== undefined).length;
  for (const vague of expected.filter((each) => !isExact(each)).sort((a, b) => known(b) - known(a))) {
    const at = extra.findLastIndex((each) =>
      FIELDS.every((field) => (vague[field] ?? each[field]) === each[field]),
    );
    if (at < 0) missing.push(vague);
    else extra.splice(at, 1);
  }
  return { missing, extra };
}
