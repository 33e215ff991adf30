import * as vscode from "vscode";
import { severityOf } from "../../checks/registry";
import type { PipelineOptions } from "../../generate";
import type { Dataset, RulesFile } from "../../model/contents";
import { dirname, foldersAbove, isWithin } from "../../model/paths";
import { ownerName } from "../../model/placement";
import type { Finding } from "../../model/problem";
import type { RuleDraft } from "../../model/rule";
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

/** The rules may be sound in their own file, and still name columns that this dataset lacks. */
export async function confirmUnfitRules(
  { checker }: Workspace,
  rulesFile: RulesFile,
  rules: readonly RuleDraft[],
  dataset: Dataset,
): Promise<void> {
  const [inFile, onDataset] = [checker.judgeFor(rulesFile), checker.judgeFor(dataset)];
  const isError = (finding: Pick<Finding, "code" | "severity">): boolean => severityOf(finding) === "error";
  const errors = rules.flatMap(({ name, condition }) => {
    const error = onDataset(condition).findings.find(isError);
    return error && !inFile(condition).findings.some(isError) ? `${name}: ${error.message}` : [];
  });
  if (errors.length === 0) return;
  const message = `${counted(errors.length, "rule")} would have an error on ${dataset.name}.`;
  await confirm(message, errors.slice(0, 5).join("\n"), "Generate Anyway");
}
