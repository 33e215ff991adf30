import { groupBy, uniqueBy } from "../model/collections";
import type { RuleOwner } from "../model/contents";
import { draftOf, ownerName, placementsOf } from "../model/placement";
import { Refusal } from "../model/refusal";
import type { Action, Rule, RuleDraft } from "../model/rule";
import type { Project } from "../project/project";
import { type Change, changeOf, followedBy } from "./change";
import { ownersOf } from "./editRules";
import { editable, ownerIn } from "./fileEdits";
import { loadGroupIn } from "./loadGroups";
import { verified } from "./verify";

/** Gives a rule another action wherever it is applied. */
export function changeAction(project: Project, rule: Rule, action: Action): Change {
  return followedBy(loadersFor(project, [{ rule, action }]), (now) =>
    verified(moved(now, rule, action), { edited: [{ rule, action }] }),
  );
}

/**
 * Gives several of an owner's rules other actions, all or none. Each is named with the condition that the user saw.
 * Edits that move neighbours would overlap, so they are made one after another.
 */
export function changeActions(project: Project, owner: RuleOwner, drafts: readonly RuleDraft[]): Change {
  const edited = (now: Project, some: readonly RuleDraft[]): { rule: Rule; action: Action }[] => {
    const byName = groupBy(placementsOf(ownerIn(now, project, owner)), ({ rule }) => rule.name.text);
    return some.flatMap(({ name, condition, action }) => {
      const [placement, namesake] = byName.get(name) ?? [];
      if (!placement || namesake)
        throw new Refusal(
          `${ownerName(owner)} has ${namesake ? "several rules" : "no rule"} named ${name}, so no action was changed.`,
        );
      if (draftOf(placement).condition.trim() !== condition.trim())
        throw new Refusal(
          `The condition of ${name} has changed since it was shown, so no action was changed. Try again.`,
        );
      return placement.group.action === action ? [] : { rule: placement.rule, action };
    });
  };
  return followedBy(loadersFor(project, edited(project, drafts)), (start) => {
    let change = changeOf(start, []);
    for (const draft of drafts) {
      const [next] = edited(change.after, [draft]);
      if (next) change = followedBy(change, (now) => moved(now, next.rule, next.action));
    }
    return verified(change, { edited: edited(start, drafts) });
  });
}

/** A rule in a rules file is not moved to a group that one of its datasets does not load. */
function loadersFor(project: Project, edits: readonly { rule: Rule; action: Action }[]): Change {
  let change = changeOf(project, []);
  for (const { rule, action } of edits) {
    const rulesFile = project.contents(rule.file)?.rulesFile;
    if (rulesFile?.form !== "grouped") continue;
    change = followedBy(change, (now) =>
      loadGroupIn(
        now,
        ownersOf(now, rule).filter((owner) => owner.type === "dataset"),
        rulesFile,
        action,
      ),
    );
  }
  return change;
}

function moved(project: Project, rule: Rule, action: Action): Change {
  const { writer, rulesFile } = editable(project, rule.file);
  const placements = project.placementsOf(rule);
  const written =
    placements.some(({ owner }) => owner.file !== rule.file) && !rulesFile && writer.written?.(rule);
  if (!written) return changeOf(project, [{ file: rule.file, edits: writer.setAction(rule, action) }]);
  // A dict has no action of its own, so the rule moves out of it and onto each dataset that used it.
  let change = changeOf(project, [{ file: rule.file, edits: writer.remove([rule]) }]);
  for (const placement of uniqueBy(placements, ({ owner }) => owner)) {
    const { owner } = placement;
    const draft = { ...draftOf(placement), action, written };
    change = followedBy(change, (now) =>
      changeOf(now, [
        {
          file: owner.file,
          edits: editable(now, owner.file).writer.add(ownerIn(now, project, owner), [draft]),
        },
      ]),
    );
  }
  return change;
}
