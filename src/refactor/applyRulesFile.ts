import { attachLoader } from "../generate/attachLoader";
import type { Dataset, RulesFile } from "../model/contents";
import { draftOf, placeKey, placementsOf, ruleNamesOf } from "../model/placement";
import { Refusal } from "../model/refusal";
import type { Project } from "../project/project";
import { type Change, changeOf, followedBy, type NewFile } from "./change";
import { editable } from "./fileEdits";
import { loaderOptionsFor } from "./generationDefaults";
import { linkLoader, type Loader } from "./linkLoader";
import { verified } from "./verify";

/** Makes an existing dataset load a rules file. */
export function loadRulesFile(
  project: Project,
  dataset: Dataset,
  rulesFile: RulesFile,
  loader: Loader,
): Change {
  const { file } = rulesFile;
  const names = new Set(ruleNamesOf(rulesFile));
  const own = placementsOf(dataset);
  const shared = own.find(({ rule }) => rule.file !== file && names.has(rule.name.text));
  if (shared)
    throw new Refusal(
      `${dataset.name} already has a rule named ${shared.rule.name.text}. Rename or delete one of the two first.`,
    );
  const options = { ...loaderOptionsFor(rulesFile, loader.rulesPath), target: file };
  const attached = changeOf(project, [
    { file: dataset.file, edits: attachLoader(editable(project, dataset.file), dataset, options) },
  ]);
  if (attached.edits.length === 0) return attached;
  const applied = new Set(own.map(({ rule }) => placeKey(rule)));
  const rules = placementsOf(rulesFile)
    .filter(({ rule }) => !applied.has(placeKey(rule)))
    .map(draftOf);
  const change = followedBy(attached, (now) => linkLoader(now, dataset.file, file, loader));
  return verified(change, { added: { owner: dataset, rules }, changesLoaders: true });
}

/** A new source file. With `loads`, it opens that rules file. */
export function createPipeline(
  project: Project,
  created: NewFile,
  loads?: { file: string; loader: Loader },
): Change {
  const change = changeOf(project, [], [created]);
  return verified(
    loads ? followedBy(change, (now) => linkLoader(now, created.file, loads.file, loads.loader)) : change,
    {},
  );
}
