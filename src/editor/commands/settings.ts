import { isWithin, join } from "../../model/paths";
import { ownerName } from "../../model/placement";
import { Refusal } from "../../model/refusal";
import { SETTINGS_FILE_NAME } from "../../model/settings";
import { bindingOf } from "../../project/bindings";
import { startOf } from "../../project/navigation";
import { EMPTY_SETTINGS } from "../../refactor/editSettings";
import { askFolder, createFile } from "../prompts/newFile";
import { askSchema } from "../prompts/schema";
import { ANY_OWNER, targetOwner } from "../prompts/targets";
import type { Services } from "../services";
import { activeFile } from "../workspace/openFiles";
import { bind } from "../workspace/projectSettings";
import { reveal } from "../workspace/reveal";
import type { Target } from "./names";

export async function openSettings(services: Services): Promise<void> {
  const near = activeFile();
  const folder = await askFolder("Open Project Settings", near);
  if (folder === undefined) throw new Refusal("Open a folder first. The project settings are kept in it.");
  const governed = near && isWithin(folder, near) ? near : join(folder, SETTINGS_FILE_NAME);
  const known = services.workspace.project.configuration.settingsFor(governed)?.file;
  const file = known ?? join(folder, SETTINGS_FILE_NAME);
  if (!known) await createFile(services, file, EMPTY_SETTINGS);
  await reveal(services.workspace, () => startOf(file));
}

export async function bindSchema(services: Services, target: Target): Promise<void> {
  const { workspace } = services;
  const owner = await targetOwner(workspace, target, "Bind Schema", ANY_OWNER);
  const current = owner();
  if (current.type === "dataset" && current.declaredColumns) {
    throw new Refusal(`${current.name} declares its schema, and its rules are checked against that.`);
  }
  const { ddl } = await askSchema(
    `Bind a Schema to ${ownerName(current)}`,
    bindingOf(current, workspace.project).fields,
  );
  await bind(services, owner(), "schema", () => ddl);
}
