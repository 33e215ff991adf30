import { loadGroup } from "../generate/loadGroup";
import type { Dataset, RulesFile } from "../model/contents";
import { basename } from "../model/paths";
import { groupsLoading, ownerName } from "../model/placement";
import { Refusal } from "../model/refusal";
import type { Action } from "../model/rule";
import { listed } from "../model/wording";
import type { Project } from "../project/project";
import { decoratorName } from "../sources/python/api";
import { type Change, changeOf, withNotes } from "./change";
import { editable, ownerIn } from "./fileEdits";
import { verified } from "./verify";

/** Has datasets load the group of an action, so that a rule put there applies to them. The group must be empty. */
export function loadGroupIn(
  project: Project,
  datasets: readonly Dataset[],
  rulesFile: RulesFile,
  action: Action,
): Change {
  const name = basename(rulesFile.file);
  const isEmpty = rulesFile.groups.every((group) => group.key !== action || group.rules.length === 0);
  const lacksIt = (dataset: Dataset): boolean => groupsLoading(dataset, rulesFile.file, action).length === 0;
  const lacking = datasets.filter(lacksIt);
  const refuse = (dataset: Dataset): never => {
    const why = isEmpty ? "" : " That would apply the rules that are in the group now, too.";
    throw new Refusal(
      `${dataset.name} does not load the "${action}" group of ${name}, so a ${action} rule there would not apply to it. Add its ${decoratorName("all", action)} first.${why}`,
    );
  };
  const edits = lacking.map((dataset) => {
    const { file } = dataset;
    const edits = isEmpty ? loadGroup(editable(project, file), dataset, rulesFile, action) : undefined;
    return edits ? { file, edits } : refuse(dataset);
  });
  const change = changeOf(project, edits);
  if (lacking.length === 0) return change;
  // A dict may take from several files, and the new code from the wrong one.
  for (const dataset of lacking) if (lacksIt(ownerIn(change.after, project, dataset))) refuse(dataset);
  const note = `${listed(lacking.map(ownerName))} now also ${lacking.length === 1 ? "loads" : "load"} the "${action}" group of ${name}.`;
  return withNotes(verified(change, { changesLoaders: true }), note);
}
