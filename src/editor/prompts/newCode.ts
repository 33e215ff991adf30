import * as vscode from "vscode";
import type { PipelineOptions } from "../../generate";
import type { RulesFile } from "../../model/contents";
import { dirname, foldersAbove, isWithin } from "../../model/paths";
import { ownerName } from "../../model/placement";
import { counted } from "../../model/wording";
import { createPipeline } from "../../refactor/applyRulesFile";
import type { Loader } from "../../refactor/linkLoader";
import { EXTENSION_PREFIX } from "../commands/names";
import type { Services } from "../services";
import { applyAndTell, revealCreated } from "../workspace/applyChange";
import { folderOf } from "../workspace/folders";
import type { Workspace } from "../workspace/workspace";
import { confirm } from "./ask";
import { askNewFile, stemFor } from "./newFile";

export type Style = PipelineOptions["style"];

export function languageOf(style: Style): "sql" | "python" {
  return style === "sql" ? "sql" : "python";
}

/** Asks where a new dataset's file goes, suggesting the folder of the others, and writes it. With `loader`, the code opens `near`. */
export async function createCodeFile(
  services: Services,
  title: string,
  { name, style, code }: { name: string; style: Style; code: string },
  near: string,
  loader?: Loader,
): Promise<void> {
  const { workspace } = services;
  const extension = languageOf(style) === "sql" ? "sql" : "py";
  const root = folderOf(near);
  const datasets = workspace
    .owners()
    .filter(({ type, file }) => type === "dataset" && root && isWithin(root, file));
  // The nearest, since one repository may hold several projects.
  const [sibling] = [...foldersAbove(near)].flatMap(
    (folder) => datasets.find(({ file }) => isWithin(folder, file)) ?? [],
  );
  const suggestion = `${sibling ? dirname(sibling.file) : "pipelines"}/${stemFor(name)}.${extension}`;
  const file = await askNewFile(title, { prompt: "The new file", extensions: [extension] }, suggestion, near);
  const change = await applyAndTell(services, (project) =>
    createPipeline(project, { file, text: code }, loader && { file: near, loader }),
  );
  await revealCreated(workspace, change, file);
}

export function pythonApiFor(workspace: Workspace, file: string): PipelineOptions["api"] {
  return vscode.workspace.getConfiguration(EXTENSION_PREFIX, workspace.open.uri(file)).get("pythonApi");
}

export async function confirmDespiteErrors({ checker }: Workspace, rulesFile: RulesFile): Promise<void> {
  const errors = checker.problems(rulesFile.file).filter(({ severity }) => severity === "error");
  if (!errors[0]) return;
  await confirm(
    `${ownerName(rulesFile)} has ${counted(errors.length, "error")}.`,
    errors[0].message,
    "Generate Anyway",
  );
}
