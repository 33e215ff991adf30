import { kindOf } from "../../disk/files";
import { nativePath } from "../../disk/paths";
import { basename, dirname, extname, isWithin, relative, resolveFrom } from "../../model/paths";
import { Refusal } from "../../model/refusal";
import { changeOf } from "../../refactor/change";
import type { Services } from "../services";
import { applyChange } from "../workspace/applyChange";
import { folderOf, workspaceFolders } from "../workspace/folders";
import { activeFile } from "../workspace/openFiles";
import type { Workspace } from "../workspace/workspace";
import { askText, choose, plainLabel } from "./ask";
import { askWhereToSave, RULES_FILTERS } from "./files";

/** The workspace folder that holds a file, or the only one, or the one that the user picks. */
export async function askFolder(title: string, near = activeFile()): Promise<string | undefined> {
  const holding = near === undefined ? undefined : folderOf(near);
  const choices = workspaceFolders().map((folder) => ({
    value: folder,
    label: `$(root-folder) ${plainLabel(basename(folder))}`,
    description: plainLabel(nativePath(dirname(folder))),
  }));
  return holding ?? (choices.length > 1 ? choose(title, "In which folder?", choices) : choices[0]?.value);
}

interface FileKind {
  readonly prompt: string;
  readonly extensions: readonly string[];
}

const RULES: FileKind = { prompt: "The new rules file, as JSON or YAML", extensions: RULES_FILTERS.Rules };

/** A relative `suggestion` goes into the bundle of `near`, since a bundle deploys only its own files. */
export function askNewRulesFile(
  { project }: Workspace,
  title: string,
  suggestion: string,
  near = activeFile(),
): Promise<string> {
  const bundle = near && project.configuration.bundleFolder(near);
  const isInWorkspace = bundle && isWithin(folderOf(near) ?? near, bundle);
  return askNewFile(title, RULES, isInWorkspace ? resolveFrom(bundle, suggestion) : suggestion, near);
}

/** `suggestion` is relative to the workspace folder of `near`, or absolute. */
export async function askNewFile(
  title: string,
  { prompt, extensions }: FileKind,
  suggestion: string,
  near?: string,
): Promise<string> {
  const faultOf = (file: string): string | undefined => {
    if (!extensions.includes(extname(file).slice(1).toLowerCase()))
      return `End the name in .${extensions.join(" or .")}.`;
    return kindOf(file) && "That file exists. Choose another name.";
  };
  const folder = await askFolder(title, near);
  if (folder === undefined) {
    const file = await askWhereToSave({ title, filters: { Files: [...extensions] } });
    const fault = faultOf(file);
    if (fault) throw new Refusal(fault);
    return file;
  }
  const value = relative(folder, resolveFrom(folder, suggestion));
  const nameStart = value.lastIndexOf("/") + 1;
  const path = await askText({
    title,
    value,
    valueSelection: [nameStart, value.indexOf(".", nameStart)],
    prompt: workspaceFolders().length > 1 ? `${prompt}, in ${basename(folder)}` : prompt,
    validateInput: (text) => faultOf(resolveFrom(folder, text.trim())),
  });
  return resolveFrom(folder, path);
}

/** A dataset's or table's last name, as a file's on any platform. */
export function stemFor(name: string): string {
  return (name.replaceAll("`", "").split(".").at(-1) ?? name).replace(/[^\p{L}\p{N}_-]+/gu, "_");
}

/** Never replaces a file. */
export async function createFile(services: Services, file: string, text: string): Promise<void> {
  await applyChange(services, (project) => changeOf(project, [], [{ file, text }]));
}
