import type { Dataset, FileContents } from "../../../model/contents";
import { chainOf, type Query } from "../../../model/query";
import { PythonContents } from "../../../sources/python";
import { type Definition, type Expression, pathTo } from "../../../sources/python/syntax/tree";
import { writtenText } from "../../pythonText";
import { quarantining } from "../plan";
import type { PipelineScope } from "../scope";
import { tracePython } from "./pythonTrace";
import { ANY_COLUMN, QueryTrace, type ReadMode, ROWS } from "./queryTrace";
import { traceSql } from "./sqlTrace";

/** SQL, or Python code of the dataset's file. */
export type Traceable = string | Expression | Definition;

/** The trace of a piece of code alone, without the views that it reads. */
export function traceCode(contents: FileContents, code: Traceable): QueryTrace {
  const trace = new QueryTrace();
  trace.mode = add(trace, contents, code);
  return trace;
}

/** The trace of a query and of the views that it reads, which each of its readers evaluates again. */
export function traceQuery(scope: PipelineScope, code: Traceable, resolved?: Query): QueryTrace {
  const { contents } = scope;
  const trace = traceCode(contents, code);
  const seen = new Set<Dataset>();
  addResolvedTables(trace, resolved);
  // The set grows while it is gone through.
  for (const name of trace.tables) {
    for (const view of [...scope.named(name), ...declaredAs(contents, name)]) {
      if (view.kind !== "view" || seen.has(view)) continue;
      seen.add(view);
      addDataset(trace, scope.contentsOf(view), view);
      if (view.listedNames?.length) trace.use(ROWS, ANY_COLUMN);
      for (const { rules } of quarantining(view, false))
        for (const { condition } of rules) traceSql(trace, condition.text);
    }
  }
  return trace;
}

export function traceDataset(contents: FileContents, dataset: Dataset): QueryTrace {
  const trace = new QueryTrace();
  trace.mode = addDataset(trace, contents, dataset);
  return trace;
}

function addDataset(trace: QueryTrace, contents: FileContents, dataset: Dataset): ReadMode {
  if (!(contents instanceof PythonContents))
    return dataset.query?.kind === "sql" ? traceSql(trace, dataset.query.text) : undefined;
  addResolvedTables(trace, dataset.query);
  const node = contents.sites.find((site) => site.dataset === dataset)?.node;
  return node?.type === "def" ? add(trace, contents, node) : undefined;
}

function add(trace: QueryTrace, contents: FileContents, code: Traceable): ReadMode {
  if (typeof code === "string") return traceSql(trace, code);
  return contents instanceof PythonContents
    ? tracePython(trace, contents.run, contents.module, code)
    : undefined;
}

/** The reader has worked out names that the code puts together. */
function addResolvedTables(trace: QueryTrace, query: Query | undefined): void {
  const resolved = new QueryTrace();
  for (const step of query ? chainOf(query) : []) {
    if (step.kind === "table") trace.tables.add(step.name);
    else if (step.kind === "sql") traceSql(resolved, step.text);
  }
  for (const name of resolved.tables) trace.tables.add(name);
}

/** The datasets whose name is this f-string, as it is written. */
function declaredAs(contents: FileContents, name: string): Dataset[] {
  if (!(contents instanceof PythonContents) || !name.includes("${")) return [];
  return contents.datasets.filter(({ nameSpan }) => {
    const node = pathTo(contents.module.statements, nameSpan).findLast(({ type }) => type === "string");
    return node?.type === "string" && writtenText(contents.module, node) === name;
  });
}
