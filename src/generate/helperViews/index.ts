import type { Dataset, FileContents } from "../../model/contents";
import { Refusal } from "../../model/refusal";
import type { Action } from "../../model/rule";
import type { Project } from "../../project/project";
import { PythonContents } from "../../sources/python";
import type { Proposal } from "../quarantine/plan";
import { PipelineScope } from "../quarantine/scope";
import { traceDataset } from "../quarantine/trace";
import { type Assertion, helperViewFor } from "./assertion";
import { pythonHost } from "./python";
import { sqlHost } from "./sql";

export type { Assertion } from "./assertion";
export { assertionIn } from "./recognise";

export interface HelperRule {
  /** Dropping a helper view's rows would drop nothing from the dataset. */
  readonly action: Exclude<Action, "drop">;
  readonly name?: string;
}

/** Adds a materialized view below a dataset, whose one rule checks the assertion. A plain view would never be run. */
export function addHelperView(
  contents: FileContents,
  dataset: Dataset,
  assertion: Assertion,
  rule: HelperRule,
  project?: Project,
): Proposal {
  const { text } = contents.document;
  if (dataset.kind === "view" && traceDataset(contents, dataset).mode === "stream")
    throw new Refusal(
      `${dataset.name} is a view of a stream, which cannot be read whole. Check the table that it feeds.`,
    );
  const host = contents instanceof PythonContents ? pythonHost(contents, dataset) : sqlHost(text, dataset);
  const relationOf = (table: string): string => (/[.$]/.test(table) ? "" : host.live) + host.nameInSql(table);
  const { ruleName, condition, lines } = helperViewFor(assertion, dataset.name, relationOf);
  const suffix = `_${ruleName}`;
  const view = dataset.name + suffix;
  new PipelineScope(contents, dataset, project).requireFreeName(view);
  const draft = { name: rule.name ?? ruleName, condition, action: rule.action };
  const edits = host.add(suffix, draft, lines);
  const effect =
    rule.action === "fail" ? "fails the update, but takes no row out" : "is counted, and takes no row out";
  const notes = [`${view} checks ${dataset.name} after it is written. A violation ${effect}.`];
  if (assertion.kind !== "row-counts-match") notes.push("A key with a NULL in it passes.");
  return { edits, notes };
}
