import { displayPath, modelPath } from "../disk/paths";
import type { RuleOwner } from "../model/contents";
import { dirname, isWithin, writtenFrom } from "../model/paths";
import type { Sample } from "../model/settings";
import { bindingPath } from "../project/bindings";
import type { Project } from "../project/project";
import { changeSetting } from "../refactor/editSettings";
import { note } from "./io";
import { saveChange } from "./saveChange";

/** Binds the sample to the owner in the project settings, which are made if there are none. */
export async function rememberSample(
  owner: RuleOwner,
  project: Project,
  { path, role }: Sample,
): Promise<void> {
  const change = changeSetting(project, owner.file, folderFor(owner, project), (folder) => ({
    keys: [...bindingPath(owner, folder), "sample"],
    value: { path: writtenFrom(folder, path), role },
  }));
  await saveChange(change);
  note(
    `The sample is remembered in ${displayPath(change.after.configuration.settingsFor(owner.file)?.file ?? "")}.`,
  );
}

function folderFor({ file }: RuleOwner, project: Project): string {
  const current = modelPath(".");
  return project.configuration.bundleFolder(file) ?? (isWithin(current, file) ? current : dirname(file));
}
