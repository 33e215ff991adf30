import type { RuleGroup, RuleOwner, RulesFile } from "../../model/contents";
import { groupsLoading, isSameRule, ownerName, placeKey, placementsOf } from "../../model/placement";
import type { HostString, Rule, RuleDraft, RuntimeRules } from "../../model/rule";
import { groupKeyFor } from "../../sources/rulesFile/layout";
import { type Applied, appliedAtRunTime, appliedDraft, appliedRule, comparable } from "./applied";
import { type Fate, type Fates, type Intent, isFixed, type RuleEdit } from "./intent";
import type { View } from "./views";

/** The rules that should reach one owner after a change. */
export class Expected {
  readonly rules: Applied[] = [];
  /** Those that should reach another dataset instead. */
  readonly moved: Applied[] = [];
  /** Where the way that a dataset loads a rules file gives a rule another effect than the user asked for. */
  readonly surprises: string[] = [];

  constructor(
    private readonly owner: RuleOwner,
    private readonly intent: Intent,
    private readonly fates: Fates,
    private readonly view: View,
  ) {
    for (const group of owner.groups) {
      for (const rule of group.rules) this.follow(group, rule);
      for (const runtime of group.runtime ?? []) this.followAtRunTime(group, runtime);
    }
    this.takeRegrouped();
    this.takeAdded();
  }

  private follow(group: RuleGroup, rule: Rule): void {
    const { intent, owner } = this;
    const applied = appliedRule(group, rule);
    const { moved = [], promoted = [] } =
      intent.restructured && isSameOwner(intent.restructured.dataset, owner) ? intent.restructured : {};
    const isIt = (other: Rule): boolean => placeKey(other) === placeKey(rule);
    if (moved.some(isIt)) return void this.moved.push({ ...applied, action: "drop" });
    if (promoted.some(isIt)) return void this.rules.push({ ...applied, action: "drop" });
    if (isFixed(intent, group, [rule, rule.name, rule.condition]))
      return void this.rules.push({ nameCode: applied.nameCode, conditionCode: applied.conditionCode });
    const fate = this.fates.ofRule(rule);
    if (!fate) return void this.rules.push(applied);
    if (fate.isDeleted || this.regroupedIn(fate)) return;
    // A text that is computed is known only where it comes out as it did for the user.
    const asked = (
      now: HostString,
      shown: HostString,
      text: string | undefined,
      before?: string,
    ): string | undefined => (text === undefined ? before : now.text === shown.text ? text : undefined);
    const condition = fate.condition === undefined ? undefined : comparable(fate.condition);
    this.keep(applied, fate, {
      name: asked(rule.name, fate.rule.name, fate.name, applied.name),
      condition: asked(rule.condition, fate.rule.condition, condition, applied.condition),
    });
  }

  /** A rule that is known under one target may lack a parameter under another. */
  private followAtRunTime(group: RuleGroup, runtime: RuntimeRules): void {
    if (isFixed(this.intent, group, [runtime])) return;
    const applied = appliedAtRunTime(group, runtime);
    const fate = this.fates.of(runtime);
    if (!fate) this.rules.push(applied);
    else if (!fate.isDeleted) {
      const condition =
        fate.condition === undefined && runtime.name !== undefined ? applied.condition : undefined;
      this.keep(applied, fate, { name: fate.name === undefined ? applied.name : undefined, condition });
    }
  }

  private keep(applied: Applied, { action = applied.action, copy }: Fate, texts: Applied): void {
    this.rules.push({ ...applied, ...texts, action });
    if (copy !== undefined) this.rules.push({ ...applied, ...texts, name: copy, nameCode: "" });
  }

  /** The rules file in which the rule goes to another group, for a dataset that loads the file. */
  private regroupedIn({ rule, action }: RuleEdit): RulesFile | undefined {
    return action && this.owner.type === "dataset"
      ? this.view.after.contents(rule.file)?.rulesFile
      : undefined;
  }

  private takeRegrouped(): void {
    const { owner } = this;
    for (const edit of this.intent.edited ?? []) {
      const { rule, action, name = rule.name.text, condition = rule.condition.text } = edit;
      const rulesFile = this.regroupedIn(edit);
      if (!rulesFile || !action) continue;
      const had = placementsOf(owner).some((each) => isSameRule(each.rule, rule));
      const has = this.take(rulesFile, { name, condition, action });
      if (had && !has)
        this.surprises.push(`${ownerName(owner)} does not load the "${action}" group, so it loses ${name}.`);
      if (has && !had)
        this.surprises.push(
          `${ownerName(owner)} loads the "${action}" group, so ${name} begins to apply to it.`,
        );
    }
  }

  private takeAdded(): void {
    const { owner } = this;
    const { owner: receiver, rules = [] } = this.intent.added ?? {};
    for (const draft of rules) {
      if (receiver && isSameOwner(receiver, owner)) {
        const isFlat = owner.type === "rules-file" && owner.form === "flat";
        this.rules.push(appliedDraft(isFlat ? { ...draft, action: "warn" } : draft));
      } else if (receiver?.type === "rules-file") this.take(receiver, draft);
    }
  }

  /** Gives the dataset a file's rule through each of its groups that loads it. False if none does. */
  private take(rulesFile: RulesFile, draft: RuleDraft): boolean {
    const { owner } = this;
    const key = groupKeyFor(rulesFile, draft.action);
    const groups = groupsLoading(owner, rulesFile.file, key);
    for (const group of groups) {
      this.rules.push(appliedDraft({ ...draft, action: group.action }, group));
      if (group.action !== draft.action)
        this.surprises.push(
          `${ownerName(owner)} applies the rules under "${key}" with the action ${group.action}, not ${draft.action}.`,
        );
    }
    return groups.length > 0;
  }
}

export function isSameOwner(a: RuleOwner, b: RuleOwner): boolean {
  return a.file === b.file && (a.type === "rules-file" || a.span.start === b.span.start);
}
