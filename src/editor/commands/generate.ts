import * as vscode from "vscode";
import { annotated, generatePipeline, type PipelineOptions } from "../../generate";
import { generateQuarantine } from "../../generate/quarantine";
import type { Dataset, RuleOwner, RulesFile } from "../../model/contents";
import { ownerName, ownFormOf } from "../../model/placement";
import { addRules } from "../../refactor/addRules";
import { loadRulesFile } from "../../refactor/applyRulesFile";
import {
  loaderOptionsFor,
  rulesToGenerate,
  suggestedDatasetName,
  TABLE_PLACEHOLDER,
} from "../../refactor/generationDefaults";
import { type Loader, loaderAdvice } from "../../refactor/linkLoader";
import { askText, type Choice, choose, inform, required } from "../prompts/ask";
import { askLoader } from "../prompts/loader";
import {
  confirmDespiteErrors,
  confirmUnfitRules,
  createCodeFile,
  languageOf,
  pythonApiFor,
  type Style,
} from "../prompts/newCode";
import { askRulesTable } from "../prompts/scope";
import { DATASET, type Live, pickOwner, RULES_FILE, targetOwner } from "../prompts/targets";
import type { Services } from "../services";
import { applyAndTell } from "../workspace/applyChange";
import { requireDecoded } from "../workspace/onDisk";
import { reveal } from "../workspace/reveal";
import type { Workspace } from "../workspace/workspace";
import type { Target } from "./names";

const TITLE = "Generate Pipeline Code";

const STYLES: readonly Choice<Style>[] = [
  { value: "inline", label: "Python decorators", detail: "The rules are written out in the code" },
  { value: "loader", label: "Python loader", detail: "The code reads the rules file on each update" },
  { value: "sql", label: "SQL constraints", detail: "CONSTRAINT … EXPECT clauses" },
];

const KINDS: readonly Choice<PipelineOptions["kind"]>[] = [
  { value: "materialized-view", label: "Materialized view", detail: "Reads the whole table" },
  { value: "streaming-table", label: "Streaming table", detail: "Reads each new row once" },
];

export async function generateCode(services: Services, target: Target): Promise<void> {
  const { workspace } = services;
  const rulesFile = await targetOwner(workspace, target, TITLE, RULES_FILE);
  await requireDecoded(workspace, rulesFile().file);
  await confirmDespiteErrors(workspace, rulesFile());
  const style = await askStyle(rulesFile(), [
    { value: "quarantine", label: "With a quarantine table…", detail: "Keeps the rows that the rules drop" },
  ]);
  if (style === "quarantine") return generateQuarantineCode(services, rulesFile);
  const language = languageOf(style);
  const speaksIt = (owner: RuleOwner): owner is Dataset =>
    owner.type === "dataset" && workspace.project.document(owner.file)?.language === language;
  const datasets = workspace.owners().filter(speaksIt);
  const place = await choose(TITLE, "Where does the code go?", [
    { value: "file", label: "$(new-file) A new file" },
    ...(datasets.length > 0 ? [{ value: "dataset", label: "$(table) An existing dataset…" }] : []),
    { value: "clipboard", label: "$(clippy) The clipboard" },
  ]);
  if (place === "dataset")
    return intoDataset(services, rulesFile, style, await pickOwner(workspace, TITLE, DATASET, datasets));

  const { options, loader } = await askPipeline(workspace, rulesFile, style);
  const code = generatePipeline(options);
  if (place === "clipboard") {
    await vscode.env.clipboard.writeText(code);
    const advice = loader ? loaderAdvice(workspace.project, rulesFile().file, loader) : [];
    return inform(["The code is on the clipboard.", ...advice].join(" "));
  }
  await createCodeFile(services, TITLE, { name: options.name, style, code }, rulesFile().file, loader);
}

/** A new file with a clean table and its quarantine. */
export async function generateQuarantineCode(services: Services, rulesFile: Live<RulesFile>): Promise<void> {
  const style = await askStyle<never>(rulesFile(), []);
  const { options, loader } = await askPipeline(services.workspace, rulesFile, style);
  const code = annotated(generateQuarantine(options), style);
  await createCodeFile(services, TITLE, { name: options.name, style, code }, rulesFile().file, loader);
}

async function askStyle<Other extends string>(
  rulesFile: RulesFile,
  others: readonly Choice<Other>[],
): Promise<Style | Other> {
  const question = `How should the code apply ${ownerName(rulesFile)}?`;
  const style = await choose<Style | Other>(TITLE, question, [...STYLES, ...others]);
  if (style === "loader") ownFormOf(rulesFile, "a loader");
  return style;
}

async function askPipeline(
  workspace: Workspace,
  rulesFile: Live<RulesFile>,
  style: Style,
): Promise<{ options: PipelineOptions; loader: Loader | undefined }> {
  const { file } = rulesFile();
  const scope = await askRulesTable(TITLE, rulesFile());
  const known = scope ?? rulesFile().table;
  const kind = await choose(TITLE, "What kind of dataset?", KINDS);
  const table = await askText({
    title: TITLE,
    value: known,
    placeHolder: TABLE_PLACEHOLDER,
    prompt: "The table to read",
    validateInput: required("a table"),
  });
  const name = await askText({
    title: TITLE,
    value: suggestedDatasetName(rulesFile(), table),
    prompt: "The new dataset's name",
    validateInput: required("a name"),
  });
  const loader = style === "loader" ? await askLoader(workspace, TITLE, file) : undefined;
  const api = pythonApiFor(workspace, file);
  const rules = rulesToGenerate(workspace.project, rulesFile(), [scope]);
  const loading = loader && loaderOptionsFor(rulesFile(), loader.rulesPath);
  return { options: { ...loading, rules, style, api, kind, name, table }, loader };
}

async function intoDataset(
  services: Services,
  rulesFile: Live<RulesFile>,
  style: Style,
  dataset: Live<Dataset>,
): Promise<void> {
  const { workspace } = services;
  const table = await askRulesTable(TITLE, rulesFile());
  await confirmUnfitRules(
    workspace,
    rulesFile(),
    rulesToGenerate(workspace.project, rulesFile(), [table]),
    dataset(),
  );
  const loader = style === "loader" ? await askLoader(workspace, TITLE, rulesFile().file) : undefined;
  const { edits } = await applyAndTell(services, (project) =>
    loader
      ? loadRulesFile(project, dataset(), rulesFile(), loader)
      : addRules(project, dataset(), rulesToGenerate(project, rulesFile(), [table])),
  );
  await reveal(workspace, () => ({ file: dataset().file, span: dataset().nameSpan }));
  if (edits.length === 0) inform(`${dataset().name} already has these rules.`);
}
