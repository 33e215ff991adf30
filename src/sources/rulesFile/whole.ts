import type { FileContents, RulesFile } from "../../model/contents";
import { LineIndex } from "../../model/lines";
import { basename } from "../../model/paths";
import { ownFormOf } from "../../model/placement";
import { Refusal } from "../../model/refusal";
import { slice } from "../../model/text";
import { parseData, type Data } from "../data";
import { MapEditor } from "../data/mapEditor";
import { type DataFormat, formatOf } from "../data/quoting";
import type { NewEntry } from "../data/render";
import { type DataEntry, membersOf } from "../data/tree";
import { GROUP_ACTIONS } from "./layout";

/** Problems that can hide a rule from whoever reads the file's groups. */
const HIDING_RULES = new Set([
  "json-syntax",
  "yaml-syntax",
  "duplicate-key",
  "non-string-condition",
  "misspelt-group",
  "rules-file-structure",
]);

/** For work that copies all of a file's rules, and so must not start while any may be out of sight. */
export function refuseHiddenRules({ document, findings }: Pick<Data, "document" | "findings">): void {
  const problem = findings.find((finding) => HIDING_RULES.has(finding.code));
  if (!problem) return;
  const { line } = new LineIndex(document.text).positionAt(problem.span.start);
  throw new Refusal(`Fix ${basename(document.file)} first. ${problem.message} (line ${line + 1})`);
}

/** A grouped or flat file with every rule in sight. `feature` names what needs it. */
export function readWhole(contents: FileContents, feature: string): { data: Data; rulesFile: RulesFile } {
  const { document, rulesFile } = contents;
  if (rulesFile) ownFormOf(rulesFile, feature);
  refuseHiddenRules(contents);
  if (!rulesFile) throw new Refusal(`${basename(document.file)} is not a rules file.`);
  return { data: parseData(document), rulesFile };
}

/** What the file holds beside its rules, such as `table` and `dataset_checks`. Within one format, it stays as written. */
export function otherKeys(data: Data, format: DataFormat): NewEntry[] {
  // An alias would arrive without its anchor.
  const isCopyable = (entry: DataEntry): boolean =>
    format === formatOf(data.document) &&
    entry.parent === data.root &&
    !/(?<!\S)\*\w/.test(slice(data.document.text, entry.span));
  return membersOf(data.root)
    .filter(({ key }) => !GROUP_ACTIONS.has(key.text))
    .map((entry) => ({
      key: entry.key.text,
      value: { plain: entry.node.value },
      written: isCopyable(entry) ? new MapEditor(data).lift(entry) : undefined,
    }));
}
