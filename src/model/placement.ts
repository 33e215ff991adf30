import { groupBy } from "./collections";
import type { Form, RuleGroup, RuleOwner, RulesFile } from "./contents";
import { basename } from "./paths";
import { Refusal } from "./refusal";
import type { Rule, RuleDraft } from "./rule";
import type { Location } from "./text";

/** One application of a rule: under a dataset or rules file, with its group's action. */
export interface Placement {
  readonly owner: RuleOwner;
  readonly group: RuleGroup;
  readonly rule: Rule;
}

export function placementsOf(owner: RuleOwner): Placement[] {
  const placements: Placement[] = [];
  for (const group of owner.groups) for (const rule of group.rules) placements.push({ owner, group, rule });
  return placements;
}

/** The rule with its pass condition, however the file puts it. */
export function draftOf({ rule, group }: Placement): RuleDraft {
  const { text } = rule.condition;
  const condition = group.selectsBadRows ? passingUnless(text) : text;
  return { name: rule.name.text, condition, action: group.action };
}

/** The condition that fails exactly the rows for which this one is TRUE. It is never NULL. */
export function passingUnless(violation: string): string {
  return `NOT COALESCE(${bracketed(violation)}, FALSE)`;
}

/** SQL in brackets that a comment on its last line cannot swallow. */
export function bracketed(sql: string): string {
  const text = sql.trim();
  return text.includes("--", text.lastIndexOf("\n")) ? `(${text}\n)` : `(${text})`;
}

/** The sets of rules that judge the same rows in the same direction, and so can be compared. */
export function comparableSets<Placed extends Placement>(placements: readonly Placed[]): Placed[][] {
  const passing = placements.filter(({ group }) => !group.selectsBadRows);
  return [...groupBy(passing, ({ group }) => group.scope).values()];
}

/** The form of a file that `feature` needs to be one of ours. */
export function ownFormOf({ file, form, layout = "" }: RulesFile, feature: string): Form {
  if (form !== "other") return form;
  throw new Refusal(
    `${basename(file)} has the ${layout} layout, and ${feature} needs a grouped or flat file. Import its rules into one first.`,
  );
}

/** The groups through which a dataset applies a rules file, or with `key`, one group of it. */
export function groupsLoading({ groups }: RuleOwner, file: string, key?: string): RuleGroup[] {
  return groups.filter(({ references = [] }) =>
    references.some((each) => each.target.file === file && (key === undefined || each.key === key)),
  );
}

export function ruleNamesOf(owner: RuleOwner): string[] {
  return owner.groups.flatMap((group) => [
    ...group.rules.map((rule) => rule.name.text),
    ...(group.runtime ?? []).flatMap((runtime) => runtime.name ?? []),
  ]);
}

export function ownerName(owner: RuleOwner): string {
  return owner.type === "dataset" ? owner.name : basename(owner.file);
}

export function isSameRule(a: Rule, b: Rule): boolean {
  return a.span.start === b.span.start && a.file === b.file && a.name.text === b.name.text;
}

/** True when the rule is written in the decorator or clause that applies it. */
export function isInline({ rule, group }: Placement): boolean {
  return encloses(group, rule);
}

export function encloses(outer: Location, inner: Location): boolean {
  return (
    outer.file === inner.file && outer.span.start <= inner.span.start && inner.span.end <= outer.span.end
  );
}

/** A key for a place in a file. */
export function placeKey({ file, span }: Location): string {
  return `${span.start} ${file}`;
}

/** A key that is equal for rules that are the same. */
export function identityOf(rule: Rule): string {
  return `${placeKey(rule)} ${rule.name.text}`;
}
