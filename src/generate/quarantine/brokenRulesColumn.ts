import type { Dataset } from "../../model/contents";
import { freeName } from "../../model/freeName";
import { slice } from "../../model/text";
import { ColumnResolver } from "../../project/columns/resolver";
import { BROKEN_RULES, type QuarantineRequest, SUFFIXES } from "./plan";
import { traceDataset } from "./trace";

const MENTION = new RegExp(String.raw`\b${BROKEN_RULES}\w*`, "gi");

/**
 * A name for the list of broken rules that the rows do not have already, as those of another quarantine do.
 * Any sign of the name upstream counts, since a needless number on it does no harm.
 */
export function brokenRulesColumn({ scope, sharing }: QuarantineRequest): string {
  const resolver = scope.project && new ColumnResolver(scope.project);
  const taken = new Set<string>();
  const addMentions = (dataset: Dataset): void => {
    const code = slice(scope.contentsOf(dataset).document.text, dataset.span);
    for (const name of code.match(MENTION) ?? []) taken.add(name.toLowerCase());
  };
  addMentions(scope.dataset);
  const tables = new Set(sharing.tables);
  for (const table of tables) {
    if (table.toLowerCase().endsWith(SUFFIXES.quarantine)) taken.add(BROKEN_RULES);
    for (const { name } of resolver?.ofTable(table, scope.dataset)?.fields ?? [])
      taken.add(name.toLowerCase());
    for (const upstream of scope.named(table)) {
      addMentions(upstream);
      for (const name of traceDataset(scope.contentsOf(upstream), upstream).tables) tables.add(name);
    }
  }
  return freeName(BROKEN_RULES, taken);
}
