import type { RuleOwner } from "../../model/contents";
import { dirname } from "../../model/paths";
import { Refusal } from "../../model/refusal";
import type { Binding } from "../../model/settings";
import { bindingPath } from "../../project/bindings";
import { changeSetting, type Setting } from "../../refactor/editSettings";
import type { Services } from "../services";
import { applyChange } from "./applyChange";
import { folderOf } from "./folders";

/** Records something about an owner's rows. `value` gets the settings' folder, to make paths relative. */
export async function bind<Key extends keyof Binding>(
  services: Services,
  owner: RuleOwner,
  key: Key,
  value: (folder: string) => Binding[Key],
): Promise<void> {
  await setProjectSetting(services, owner.file, (folder) => ({
    keys: [...bindingPath(owner, folder), key],
    value: value(folder),
  }));
}

/** Sets one value of the settings that govern a file. `entry` gets their folder. */
export async function setProjectSetting(
  services: Services,
  governed: string,
  entry: (folder: string) => Setting,
): Promise<void> {
  const { workspace } = services;
  if (!workspace.project.configuration.settingsFor(governed) && workspace.open.get(governed)?.isUntitled)
    throw new Refusal("Save this file first.");
  await applyChange(
    services,
    (project) => changeSetting(project, governed, settingsFolderFor(governed), entry),
    { isQuiet: true },
  );
}

/** Where settings are made for a file that has none. */
export function settingsFolderFor(file: string): string {
  return folderOf(file) ?? dirname(file);
}
