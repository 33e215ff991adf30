import { guardChoices, guardJson } from "../../generate/quarantine/guardJson";
import { editable } from "../../refactor/fileEdits";
import type { Target } from "../commands/names";
import { askText, choose, plainLabel, required } from "../prompts/ask";
import { DATASET, targetOwner } from "../prompts/targets";
import type { Services } from "../services";
import { propose } from "./propose";

const TITLE = "Guard This JSON Column";

export async function guardJsonColumn(services: Services, target: Target): Promise<void> {
  const { workspace } = services;
  const dataset = await targetOwner(workspace, target, TITLE, DATASET);
  const { columns, sources } = guardChoices(editable(workspace.project, dataset().file), dataset());
  const prompt = "The column of JSON text that goes to the UDF";
  const column =
    columns[await indexAmong(columns, prompt)] ??
    (await askText({ title: TITLE, prompt, validateInput: required("a column") }));
  const source = await indexAmong(sources, `Which source has ${column}?`);
  const nullPasses = await choose(TITLE, `What if ${column} is NULL?`, [
    { value: false, label: "Quarantine the row", description: "the UDF never sees None" },
    { value: true, label: "Let it pass", description: "the UDF handles None" },
  ]);
  await propose(services, dataset, "Guard", (contents, now, project) =>
    guardJson(contents, now, { column, source, nullPasses }, project),
  );
}

async function indexAmong(labels: readonly string[], prompt: string): Promise<number> {
  const choices = labels.map((label, value) => ({ value, label: plainLabel(label) }));
  return labels.length > 1 ? choose(TITLE, prompt, choices) : 0;
}
