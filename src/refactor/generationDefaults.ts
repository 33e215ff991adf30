import type { LoaderOptions, RulesPath } from "../generate";
import type { RulesFile } from "../model/contents";
import { basename, dataFormatOf, stemOf } from "../model/paths";
import { ownFormOf } from "../model/placement";
import { Refusal } from "../model/refusal";
import type { RuleDraft } from "../model/rule";
import { placementsFor, tableNamed, tablesOf } from "../model/scopes";
import { listed } from "../model/wording";
import type { Project } from "../project/project";
import { commentedDraft } from "../sources/comments";
import { editable } from "./fileEdits";

/** Stands in generated code where nothing names the table to read. */
export const TABLE_PLACEHOLDER = "catalog.schema.source_table";

/** Never the table's own name, which would make the dataset read itself. */
export function suggestedDatasetName({ file }: RulesFile, table: string | undefined): string {
  const base = table?.split(".").at(-1) ?? stemOf(file);
  return `${base.replace(/\W+/g, "_").replace(/^_|_$/g, "") || "data"}_checked`;
}

export function loaderOptionsFor(rulesFile: RulesFile, rulesPath: RulesPath): LoaderOptions {
  const format = dataFormatOf(rulesFile.file) ?? "json";
  return {
    form: ownFormOf(rulesFile, "a loader"),
    format,
    rulesPath,
    groups: rulesFile.groups.map(({ key }) => key),
  };
}

/** `rules_path` for rules.json, and `orders_rules_path` for orders.json. */
export function suggestedConfigurationKey(file: string): string {
  const stem = stemOf(file).replace(/\W+/g, "_");
  return /(?:^|_)rules$/i.test(stem) ? `${stem}_path` : `${stem}_rules_path`;
}

/** The rules that code for a table applies. `names` may each say which of a file's several tables is meant. */
export function rulesToGenerate(
  project: Project,
  rulesFile: RulesFile,
  names: readonly (string | undefined)[],
): RuleDraft[] {
  const tables = tablesOf(rulesFile);
  const table = names.map((name) => name && tableNamed(rulesFile, name)).find(Boolean);
  if (!table && tables.length > 1)
    throw new Refusal(
      `${basename(rulesFile.file)} has rules for several tables: ${listed(tables, 10)}. Name one of them as the table.`,
    );
  const { document } = editable(project, rulesFile.file);
  return placementsFor(rulesFile, table).map((placement) => commentedDraft(document, placement));
}
