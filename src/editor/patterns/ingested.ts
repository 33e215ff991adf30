import { annotated } from "../../generate";
import { type CheckedOptions, generateChecked, isDefiniteName } from "../../generate/ingested";
import type { RulesFile } from "../../model/contents";
import { basename } from "../../model/paths";
import { Refusal } from "../../model/refusal";
import type { RuleDraft } from "../../model/rule";
import type { IngestedTable } from "../../project/ingestionSpec";
import { rulesToGenerate } from "../../refactor/generationDefaults";
import { askText, choose, plainLabel } from "../prompts/ask";
import { confirmDespiteErrors, createCodeFile, pythonApiFor } from "../prompts/newCode";
import { askRulesTable } from "../prompts/scope";
import { ownerChoice, RULES_FILE } from "../prompts/targets";
import type { Services } from "../services";
import type { Workspace } from "../workspace/workspace";

const TITLE = "Check an Ingested Table";

export async function checkIngestedTable(services: Services): Promise<void> {
  const { workspace } = services;
  const ingested = await askIngested(workspace);
  const name = isDefiniteName(ingested.name)
    ? ingested.name
    : await askText({
        title: TITLE,
        value: ingested.name,
        prompt: "The table's full name",
        validateInput: (text) =>
          isDefiniteName(text) ? undefined : "Name one table, without * or bundle variables.",
      });
  const rules = await askRules(workspace);
  const style = await choose<CheckedOptions["style"]>(TITLE, "In which language?", [
    { value: "inline", label: "Python" },
    { value: "sql", label: "SQL" },
  ]);
  const generated = generateChecked(
    { ...ingested, name },
    { rules, style, api: pythonApiFor(workspace, ingested.file) },
  );
  const code = annotated(generated, style);
  await createCodeFile(services, TITLE, { name: `${name}_checked`, style, code }, ingested.file);
}

async function askIngested({ project }: Workspace): Promise<IngestedTable> {
  const tables = project.configuration.ingestion.tables();
  if (tables.length === 0)
    throw new Refusal("There is no Lakeflow Connect ingestion spec in this workspace.");
  const choices = tables.map((table) => ({
    value: table,
    label: `$(table) ${plainLabel(table.name)}`,
    description: plainLabel(basename(table.file)),
  }));
  return choose(TITLE, "Pick an ingested table", choices);
}

async function askRules(workspace: Workspace): Promise<RuleDraft[]> {
  const files = workspace.owners().filter((owner) => RULES_FILE.accepts(owner));
  if (files.length === 0) return [];
  const chosen = await choose<RulesFile | undefined>(TITLE, "Start with the rules of a file?", [
    { value: undefined, label: "$(add) No, I will add rules" },
    ...files.map((file) => ownerChoice(workspace, file)),
  ]);
  if (!chosen) return [];
  await confirmDespiteErrors(workspace, chosen);
  return rulesToGenerate(workspace.project, chosen, [await askRulesTable(TITLE, chosen)]);
}
