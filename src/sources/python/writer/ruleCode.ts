import type { Action, RuleDraft } from "../../../model/rule";
import { decoratorName } from "../api";
import { pythonString, type Quote } from "../strings/literal";
import { callCode, type Code, dictCode } from "./layout";

/** A rule whose name and condition are Python expressions. */
export type RuleCode = RuleDraft;

export function ruleCode(draft: RuleDraft, quote: Quote): RuleCode {
  const { name = pythonString(draft.name, quote), condition = pythonString(draft.condition, quote) } =
    draft.written ?? {};
  return { ...draft, name, condition };
}

export function entryCode({ name, condition, comment, written }: RuleCode): Code {
  return { head: `${name}: ${condition}`, comment, moved: written };
}

/** `calleeOf` gives the way to call a member of the pipelines module. */
export function decoratorCodes(
  action: Action,
  rules: readonly RuleCode[],
  calleeOf: (member: string) => string,
  oneEach = rules.length < 2,
): Code[] {
  if (!oneEach)
    return [callCode(`@${calleeOf(decoratorName("all", action))}`, dictCode(rules.map(entryCode)))];
  return rules.map(({ name, condition, comment, written }) => ({
    ...callCode(`@${calleeOf(decoratorName("one", action))}`, name, condition),
    comment,
    moved: written,
  }));
}
