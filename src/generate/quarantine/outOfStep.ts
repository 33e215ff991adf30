import type { Dataset, FileContents } from "../../model/contents";
import { PythonContents } from "../../sources/python";
import { sharedVariable } from "../../sources/python/writer/quarantineRules";
import { BROKEN_RULES, quarantining } from "./plan";
import { staleLists } from "./sql/ruleList";

/** The datasets whose generated quarantine no longer takes exactly the rows that they drop. */
export function outOfStep(contents: FileContents): Dataset[] {
  const { datasets, document } = contents;
  if (datasets.length === 0 || !document.text.includes(BROKEN_RULES)) return [];
  if (!(contents instanceof PythonContents)) return [...staleLists(contents).keys()];
  return datasets.filter(
    (dataset) => quarantining(dataset, false).length > 1 && sharedVariable(contents.module, dataset),
  );
}
