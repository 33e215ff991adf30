import { WarehouseEngine } from "../../databricks";
import { nativePath } from "../../disk/paths";
import { join, writtenFrom } from "../../model/paths";
import { ownerName } from "../../model/placement";
import { counted } from "../../model/wording";
import { tableKey } from "../../project/datasetIndex";
import type { Target } from "../commands/names";
import { askText, choose, inform, withCancel } from "../prompts/ask";
import { askWhereToSave } from "../prompts/files";
import { ANY_OWNER, targetOwner } from "../prompts/targets";
import type { Services } from "../services";
import { bind } from "../workspace/projectSettings";
import { connectionOf } from "./signIn";
import { askTable } from "./tableChoice";
import { warehouseOf } from "./warehouse";

const TITLE = "Save a Sample";

export async function saveSample(services: Services, target: Target): Promise<void> {
  const owner = await targetOwner(services.workspace, target, TITLE, ANY_OWNER);
  const connection = await connectionOf(services);
  const { name, role, isPublished } = await askTable(services, connection, TITLE, owner());
  const warehouse = await warehouseOf(services, connection);
  const rows = await askText({
    title: TITLE,
    value: "10000",
    prompt: `How many rows to fetch, on the warehouse ${warehouse.name}`,
    validateInput: (text) =>
      /^[1-9]\d{0,6}$/.test(text.trim()) ? undefined : "Enter a number, such as 10000.",
  });
  const host = connection.profile.host.replace(/^.*\/\//, "");
  const file = await askPlace(
    join(services.databricks.storage, "samples", safe(host), `${safe(tableKey(name))}.jsonl`),
  );

  const engine = new WarehouseEngine(connection, { warehouseId: warehouse.id });
  const saved = await withCancel(TITLE, (watch) =>
    engine.saveSample(name, { file: nativePath(file), rows: Number(rows) }, watch),
  );
  await bind(services, owner(), "sample", (folder) => ({ path: writtenFrom(folder, file), role }));
  const sentences = [
    `Saved ${counted(saved.rows, "row")} of ${name}. Try on Data now uses them for ${ownerName(owner())}, offline too.`,
    isPublished && "They are from after drops.",
    saved.leftOut.length > 0 && `Left out, because of their types: ${saved.leftOut.join(", ")}.`,
  ];
  inform(sentences.filter(Boolean).join(" "));
}

async function askPlace(outside: string): Promise<string> {
  const isOutside = await choose(TITLE, "These are real rows, so they should not be committed", [
    { value: true, label: "Outside the repository", detail: nativePath(outside) },
    { value: false, label: "Somewhere else…" },
  ]);
  return isOutside ? outside : askWhereToSave({ title: TITLE, filters: { "JSON Lines": ["jsonl"] } });
}

function safe(name: string): string {
  return name.replace(/[^\p{L}\p{N}_.-]+/gu, "_");
}
