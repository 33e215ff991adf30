import type { RulesPath } from "../../generate";
import { basename } from "../../model/paths";
import { volumePathFor } from "../../project/volumePath";
import { suggestedConfigurationKey } from "../../refactor/generationDefaults";
import { conflictOf, type Loader } from "../../refactor/linkLoader";
import { settingsFolderFor } from "../workspace/projectSettings";
import type { Workspace } from "../workspace/workspace";
import { askText, choose, required } from "./ask";

/** Where the pipeline will find a rules file when it runs. */
export async function askLoader(workspace: Workspace, title: string, file: string): Promise<Loader> {
  return { rulesPath: await askRulesPath(workspace, title, file), settingsFolder: settingsFolderFor(file) };
}

async function askRulesPath({ project }: Workspace, title: string, file: string): Promise<RulesPath> {
  const isLiteral = await choose(title, "How does the pipeline find the rules file?", [
    { value: true, label: "At a fixed path", detail: "Such as the Volume that DataBuck writes to" },
    {
      value: false,
      label: "Through its configuration",
      detail: "spark.conf.get(key), so each target can have its own path",
    },
  ]);
  if (!isLiteral) {
    const value = suggestedConfigurationKey(file);
    return {
      configurationKey: await askText({
        title,
        value,
        prompt: "The configuration key",
        validateInput: (key) =>
          required("a key")(key) ??
          conflictOf(
            project,
            project.files(),
            file,
            project.configuration.parameter(key.trim(), file) ?? "",
            key.trim(),
          ),
      }),
    };
  }
  const known = volumePathFor(project, file);
  const value = known ?? `/Volumes/catalog/schema/volume/${basename(file)}`;
  const valueSelection: [number, number] | undefined = known
    ? undefined
    : ["/Volumes/".length, value.lastIndexOf("/")];
  return askText({
    title,
    value,
    valueSelection,
    prompt: "The file's path on Databricks",
    validateInput: required("a path"),
  });
}
