import type { FileContents } from "../../model/contents";
import { basename } from "../../model/paths";
import { Refusal } from "../../model/refusal";
import { PythonContents } from "../../sources/python";
import { flowCalls } from "./python/flowCalls";
import { mayBeSameTable, type PipelineScope } from "./scope";
import { SqlStatements } from "./sql/statements";

/** The bad rows of a flow in another file would be dropped and not kept. */
export function requireFlowsInFile(scope: PipelineScope): void {
  const { name, kind } = scope.dataset;
  if (kind === "view" || kind === "materialized-view") return;
  const other = scope.otherFiles().find((contents) => writesTo(contents, name));
  if (other)
    throw new Refusal(
      `A flow in ${basename(other.document.file)} writes to ${name}. Move it to the table's file first.`,
    );
}

function writesTo(contents: FileContents, table: string): boolean {
  const { language, text } = contents.document;
  if (contents.datasets.some(({ name }) => mayBeSameTable(name, table))) return false;
  if (contents instanceof PythonContents)
    return flowCalls(contents).some(({ table: name }) => name?.isKnown && mayBeSameTable(name.text, table));
  return (
    language === "sql" &&
    /\bINTO\b/i.test(text) &&
    new SqlStatements(text).flowsInto(table).some(({ created, kind }) => created ?? kind === "cdc")
  );
}
