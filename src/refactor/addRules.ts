import type { Dataset, RuleOwner, RulesFile } from "../model/contents";
import { groupsLoading, ownerName } from "../model/placement";
import { Refusal } from "../model/refusal";
import type { RuleDraft } from "../model/rule";
import { scopesOf } from "../model/scopes";
import { listed } from "../model/wording";
import type { Project } from "../project/project";
import { type Change, changeOf, followedBy, withNotes } from "./change";
import { editable, ownerIn } from "./fileEdits";
import { flatActions, rulesAsApplied } from "./flatFiles";
import { loadGroupIn } from "./loadGroups";
import { verified } from "./verify";

export interface AddOptions {
  /** The dataset that the user means the rules for, where they go into a file that it loads. */
  readonly dataset?: Dataset;
  /** No other file than the owner's may be edited. */
  readonly alone?: boolean;
}

/** Adds rules as they are. It leaves out those that the owner already has, so adding twice changes nothing. */
export function addRules(
  project: Project,
  owner: RuleOwner,
  drafts: readonly RuleDraft[],
  options: AddOptions = {},
): Change {
  const rules = withScopes(owner, lacking(project, owner, drafts));
  if (rules.length === 0) return changeOf(project, []);
  const isFlat = owner.type === "rules-file" && owner.form === "flat";
  if (isFlat) requireFlatAction(project, owner, rules);
  const start =
    owner.type === "rules-file" && owner.form === "grouped"
      ? loaders(project, owner, rules, options)
      : changeOf(project, []);
  return followedBy(start, (now) => {
    const written = isFlat ? rules.map((rule) => ({ ...rule, action: "warn" as const })) : rules;
    const edits = editable(now, owner.file).writer.add(owner, written);
    return verified(changeOf(now, [{ file: owner.file, edits }]), { added: { owner, rules } });
  });
}

function lacking(project: Project, owner: RuleOwner, drafts: readonly RuleDraft[]): RuleDraft[] {
  const existing = new Map(rulesAsApplied(project, owner).map((rule) => [rule.name, rule]));
  return drafts.filter(({ name, condition, action }) => {
    const same = existing.get(name);
    if (same && (same.condition.trim() !== condition.trim() || same.action !== action))
      throw new Refusal(
        `${ownerName(owner)} already has a different rule named ${name}. Rename one of them.`,
      );
    return !same;
  });
}

/** Where every rule names its table or tag, the file's tool would pass over a rule that names none. */
function withScopes(owner: RuleOwner, drafts: readonly RuleDraft[]): RuleDraft[] {
  const scopes = scopesOf(owner);
  if (scopes.length > 1 && drafts.some(({ scope }) => scope === undefined)) {
    throw new Refusal(
      `Each rule of ${ownerName(owner)} is for one of ${listed(scopes, 5)}. Add the rules in the editor, which asks for which.`,
    );
  }
  return drafts.map((draft) => ({
    ...draft,
    scope: scopes.length === 0 ? undefined : (draft.scope ?? scopes[0]),
  }));
}

function requireFlatAction(project: Project, flat: RulesFile, drafts: readonly RuleDraft[]): void {
  const actions = flatActions(project, flat);
  const unfit = drafts.find(({ action }) => !actions.includes(action));
  if (unfit) {
    throw new Refusal(
      `The rules of this flat file only ${listed(actions)}, so "${unfit.name}" cannot ${unfit.action}. Use a grouped file, with warn, drop and fail.`,
    );
  }
}

/** Sees to it that each action's group is loaded by the dataset meant, or by some dataset if any loads the file. */
function loaders(
  project: Project,
  rulesFile: RulesFile,
  drafts: readonly RuleDraft[],
  { dataset, alone }: AddOptions,
): Change {
  let change = changeOf(project, []);
  for (const action of new Set(drafts.map((draft) => draft.action))) {
    change = followedBy(change, (now) => {
      const all = now.datasetsLoading(rulesFile.file);
      const meant = dataset && ownerIn(now, project, dataset);
      if (meant && all.includes(meant)) return loadGroupIn(now, [meant], rulesFile, action);
      const without = all.filter((each) => groupsLoading(each, rulesFile.file, action).length === 0);
      if (without.length === all.length && !alone) return loadGroupIn(now, all, rulesFile, action);
      const note = `The "${action}" group is not loaded by ${listed(without.map(ownerName), 5)}, so the new ${action} rules do not apply there.`;
      return withNotes(changeOf(now, []), ...(without.length > 0 ? [note] : []));
    });
  }
  return change;
}
