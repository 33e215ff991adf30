import {
  Ambiguity,
  type Imported,
  type ImportOptions,
  importRules,
  type Question,
  remarksOn,
  summaryOf,
  variablesOf,
} from "../../import";
import type { RuleOwner } from "../../model/contents";
import type { SourceDocument } from "../../model/document";
import { basename, dataFormatOf, stemOf } from "../../model/paths";
import { Refusal } from "../../model/refusal";
import { counted } from "../../model/wording";
import type { Target } from "../commands/names";
import { askText, type Choice, choose, confirm, plainLabel, report, showLines } from "../prompts/ask";
import { addOffers, askDestination, newFile } from "../prompts/destination";
import { askFile } from "../prompts/files";
import { askNewRulesFile, stemFor } from "../prompts/newFile";
import { ownerChoice } from "../prompts/targets";
import type { Services } from "../services";
import { requireDecoded } from "../workspace/onDisk";
import { activeFile } from "../workspace/openFiles";
import type { Workspace } from "../workspace/workspace";

const TITLE = "Import Rules";
const MOST_REMARKS_IN_A_DIALOG = 8;

export async function importFromFile(services: Services, target: Target): Promise<void> {
  const { workspace } = services;
  const file = await askSource(workspace, target);
  await requireDecoded(workspace, file);
  const document = dataFormatOf(file) && workspace.project.document(file);
  if (!document) throw new Refusal(`${basename(file)} cannot be read as JSON or YAML.`);
  const imported = await asking(document, { variables: await askVariables(document) });
  await acknowledge(imported, basename(file));

  const owner = await askOwner(workspace, file);
  const { table, rules } = imported;
  const suggestion = `rules/${table ? stemFor(table) : stemOf(file)}.expectations.yaml`;
  const destination = owner
    ? await askDestination(services, { owner }, TITLE)
    : newFile(services, await askNewRulesFile(workspace, TITLE, suggestion, file), table);
  const { added, notes } = await addOffers(services, destination, rules);
  void report(summaryOf(imported, added), notes);
}

async function askSource({ project }: Workspace, target: Target): Promise<string> {
  const given = target.owner?.file ?? target.file;
  if (given !== undefined) return given;
  const active = activeFile();
  const form = active && project.contents(active)?.rulesFile?.form;
  if (active && dataFormatOf(active) && (form ?? "other") === "other") {
    const isMeant = await choose(TITLE, "Which file holds the rules?", [
      { value: true, label: `$(file) ${plainLabel(basename(active))}` },
      { value: false, label: "$(folder-opened) Another file…" },
    ]);
    if (isMeant) return active;
  }
  const filters = { "DQX checks, ODCS contracts and rule lists": ["yaml", "yml", "json"] };
  return askFile({ title: TITLE, filters });
}

async function askVariables(document: SourceDocument): Promise<Map<string, string>> {
  const values = new Map<string, string>();
  for (const name of variablesOf(document)) {
    const prompt = `The value of {{ ${name} }}. Leave it empty to skip the checks that use it.`;
    const value = await askText({ title: TITLE, prompt });
    if (value !== "") values.set(name, value);
  }
  return values;
}

async function asking(document: SourceDocument, options: ImportOptions): Promise<Imported> {
  try {
    return importRules(document, options);
  } catch (error) {
    if (!(error instanceof Ambiguity)) throw error;
    return asking(document, { ...options, ...(await answerTo(error.question)) });
  }
}

function answerTo(question: Question): Promise<ImportOptions> {
  if (question.about === "table") {
    const tables = question.tables.map((table) => ({ value: { table }, label: plainLabel(table) }));
    return choose(TITLE, "Which table's rules?", tables);
  }
  const item = plainLabel(question.item);
  return choose<ImportOptions>(TITLE, `What do list items such as ${question.item} mean?`, [
    {
      value: { listItems: "text" },
      label: "Text",
      description: `${item} is the value '${item}'`,
      detail: "As DQX reads them up to version 0.15",
    },
    {
      value: { listItems: "sql" },
      label: "SQL",
      description: `${item} is a column or an expression`,
      detail: "As DQX reads them since version 0.16",
    },
  ]);
}

/** What is left out must be seen before the user relies on the rest. */
async function acknowledge(imported: Imported, file: string): Promise<void> {
  const remarks = remarksOn(imported, file);
  const { rules, leftOut } = imported;
  const isLong = remarks.length > MOST_REMARKS_IN_A_DIALOG;
  if (isLong || (rules.length === 0 && remarks.length > 0)) await showLines(remarks);
  if (rules.length === 0) throw new Refusal(`${file} has no rule that can be imported.`);
  if (remarks.length === 0) return;
  const heading = `${rules.length} of ${counted(rules.length + leftOut.length, "rule")} can be imported.`;
  const detail = isLong ? "The editor lists what is left out, and the notes." : remarks.join("\n\n");
  await confirm(heading, detail, "Import");
}

/** Undefined for a new file. */
async function askOwner(workspace: Workspace, source: string): Promise<RuleOwner | undefined> {
  const owners = workspace.owners().filter(({ file }) => file !== source);
  const choices: Choice<RuleOwner | undefined>[] = [
    { value: undefined, label: "$(new-file) New rules file…" },
    ...owners.map((owner) => ownerChoice(workspace, owner)),
  ];
  return owners.length === 0 ? undefined : choose(TITLE, "Where do the rules go?", choices);
}
