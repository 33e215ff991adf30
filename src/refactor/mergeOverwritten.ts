import type { RulesFile } from "../model/contents";
import { lineEndOf } from "../model/lines";
import { isGeneratedName } from "../model/numberedNames";
import { draftOf, placementsOf } from "../model/placement";
import type { Action, Rule } from "../model/rule";
import { editsBetween } from "../model/text";
import { listed } from "../model/wording";
import type { Project } from "../project/project";
import { readWhole } from "../sources/rulesFile/whole";
import { changeOf } from "./change";
import { renameRule } from "./editRules";
import { editable, rulesFileIn } from "./fileEdits";
import { flatAction } from "./flatFiles";
import { type Merge, mergeRegenerated } from "./merge";
import { Repeats } from "./repeats";
import { verified } from "./verify";
import type { Intent, RuleEdit } from "./verify/intent";

/** Merges a file that DataBuck has overwritten into its last commit. The change is one to the file as it is now. */
export function mergeOverwritten(project: Project, file: string, committed: string): Merge {
  const current = editable(project, file);
  const { rulesFile } = readWhole(current, "a merge");
  const { text } = current.document;
  const past = project.fork(new Map([[file, committed.replace(/\r?\n/g, lineEndOf(text))]]));
  const merge = mergeRegenerated(withNewNames(past, rulesFile), file, current);
  const result = merge.change.after;
  const change = changeOf(project, [
    { file, edits: editsBetween(text, result.document(file)?.text ?? text) },
  ]);
  const intent = differences(
    rulesFile,
    rulesFileIn(result, file),
    flatAction(result, rulesFileIn(result, file)),
  );

  const restored = [
    ...(intent.edited ?? []).map(({ rule, name = rule.name.text }) => name),
    ...(intent.added?.rules ?? []).map(({ name }) => name),
  ];
  const note = `Restored from the last commit: ${listed(restored, 10)}.`;
  const notes = [...(restored.length > 0 ? [note] : []), ...merge.notes];
  return { ...merge, change: verified(change, { ...intent, restoresCommit: true }), notes };
}

/** DataBuck did not write a name that is none of its own, so the user has given it since the commit. */
function withNewNames(past: Project, current: RulesFile): Project {
  const named = new Repeats(
    placementsOf(current)
      .map(draftOf)
      .filter(({ name }) => !isGeneratedName(name)),
  );
  let project = past;
  for (const { name, condition } of placementsOf(rulesFileIn(past, current.file)).map(draftOf)) {
    const renamed = isGeneratedName(name) ? named.find(condition)?.name : undefined;
    const placements = renamed === undefined ? [] : placementsOf(rulesFileIn(project, current.file));
    const rule = placements.find((each) => each.rule.name.text === name)?.rule;
    if (rule && renamed !== undefined && placements.every((each) => each.rule.name.text !== renamed))
      project = renameRule(project, rule, renamed).after;
  }
  return project;
}

function differences(from: RulesFile, to: RulesFile, flat: Action | undefined): Intent {
  const left = new Set(placementsOf(to).map(draftOf));
  const wanted = new Repeats([...left]);
  const deleted: Rule[] = [];
  const edited: RuleEdit[] = [];
  for (const { rule, group } of placementsOf(from)) {
    const match = wanted.all(rule.condition.text).find((draft) => left.delete(draft));
    const ifNew = <Value>(value: Value, old: Value): Value | undefined => (value === old ? undefined : value);
    if (!match) deleted.push(rule);
    else {
      const edit = {
        name: ifNew(match.name, rule.name.text),
        condition: ifNew(match.condition, rule.condition.text),
        action: from.form === to.form ? ifNew(match.action, group.action) : match.action,
      };
      if (Object.values(edit).some(Boolean)) edited.push({ rule, ...edit });
    }
  }
  const rules = [...left].map((draft) => ({ ...draft, action: flat ?? draft.action }));
  return { deleted, edited, added: { owner: to, rules } };
}
