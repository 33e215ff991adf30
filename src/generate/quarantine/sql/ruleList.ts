import type { Dataset, FileContents } from "../../../model/contents";
import { lineEndOf } from "../../../model/lines";
import type { Action } from "../../../model/rule";
import { slice, type Span, type TextEdit } from "../../../model/text";
import { tableKey } from "../../../project/datasetIndex";
import { enclosable } from "../../../sources/sql/clause";
import { Cursor } from "../../../sql/syntax/cursor";
import { quoteString } from "../../../sql/syntax/quote";
import { tokenize } from "../../../sql/syntax/tokens";
import { BROKEN_RULES, SUFFIXES } from "../plan";
import { filledColumns, type NamedCondition, withoutGenerated } from "../ruleColumns";
import { replacing } from "./comments";
import type { Flow, Insertion } from "./flows";
import { SqlStatements, type Table } from "./statements";

/** A rule as it is written, with its parameters. `entry` is its whole clause. */
export interface WrittenRule extends NamedCondition {
  readonly action: Action;
  readonly entry: Span;
  readonly conditionSpan: Span;
}

export function rulesOf(text: string, { list }: Table, ...actions: Action[]): WrittenRule[] {
  return (list?.entries ?? []).flatMap((entry) => {
    if (!entry.expectation || !actions.includes(entry.expectation.action)) return [];
    const { name, condition, action } = entry.expectation;
    return { name, condition: slice(text, condition), action, entry, conditionSpan: condition };
  });
}

/** An item for each rule: its name if the row breaks it. CASE takes NULL as it takes FALSE. */
export function ruleList(text: string, table: Table, rules: readonly NamedCondition[]): string {
  const filled = filledColumns(text, table.list);
  const lineEnd = lineEndOf(text);
  const newLine = `${lineEnd}    `;
  const items = rules.map(
    ({ name, condition }) =>
      `CASE WHEN (${enclosable(withoutGenerated(condition, filled), newLine)}) THEN NULL ELSE ${quoteString(name)} END`,
  );
  return items.length === 0 ? "CAST(NULL AS STRING)" : `${newLine}${items.join(`,${newLine}`)}${lineEnd}  `;
}

export function quarantineQuery(list: string, relation: string, column: string, lineEnd: string): string {
  return [
    "SELECT * FROM (",
    `  SELECT *, array_compact(array(${list})) AS ${column}`,
    `  FROM ${relation}`,
    ")",
    `WHERE size(${column}) > 0`,
  ].join(lineEnd);
}

/** SQL without its layout and comments, for comparing. */
export function wordsOf(sql: string): string {
  return tokenize(sql)
    .map((token) => token.key || slice(sql, token))
    .join(" ")
    .trimEnd();
}

/** A flow of a generated quarantine, with its list of rules and the column that the list makes. */
export type Twin = Flow<Insertion> & { readonly list: Span; readonly column: string };

function asTwin(text: string, flow: Flow): Twin | undefined {
  if (flow.kind !== "insert") return undefined;
  const cursor = new Cursor(text, tokenize(text.slice(0, flow.rows.end), flow.rows.start));
  while (!cursor.atEnd()) {
    if (!cursor.acceptAll("ARRAY_COMPACT", "(", "ARRAY", "(")) {
      cursor.take();
      continue;
    }
    const start = cursor.end;
    cursor.skipToClose();
    const list = { start, end: cursor.end - 1 };
    const column = cursor.acceptAll(")", "AS") ? slice(text, cursor.token) : "";
    if (column.toLowerCase().startsWith(BROKEN_RULES)) return { ...flow, list, column };
  }
  return undefined;
}

/** The flows of a dataset's generated quarantine. A view's quarantine may be in any schema. */
export function twinsOf(statements: SqlStatements, datasets: readonly Dataset[], dataset: Dataset): Twin[] {
  const wanted = tableKey(dataset.name + SUFFIXES.quarantine);
  const quarantine =
    datasets.find(({ name }) => tableKey(name) === wanted) ??
    datasets.find(({ name }) => dataset.kind === "view" && tableKey(name).endsWith(`.${wanted}`));
  const flows = quarantine ? statements.flowsOf(statements.tableAt(quarantine.span)) : [];
  return flows.flatMap((flow) => asTwin(statements.text, flow) ?? []);
}

/** Gives each of a quarantine's queries this list of rules. The rest of it may be the user's, and stays. */
export function listEdits(text: string, twins: readonly Twin[], list: string): TextEdit[] {
  return twins
    .filter((twin) => wordsOf(slice(text, twin.list)) !== wordsOf(list))
    .map((twin) => replacing(text, twin.list, list));
}

/** Makes a quarantine's query read this relation and apply this list. */
export function twinEdits(text: string, twin: Twin, list: string, relation: string): TextEdit[] {
  if (wordsOf(slice(text, twin.rows)).includes(wordsOf(`FROM ${relation})`)))
    return listEdits(text, [twin], list);
  return [replacing(text, twin.rows, quarantineQuery(list, relation, twin.column, lineEndOf(text)))];
}

/** The datasets whose quarantine lists other rules than they drop by, with the edits that mend the lists. */
export function staleLists({ document: { text }, datasets }: FileContents): Map<Dataset, TextEdit[]> {
  const statements = new SqlStatements(text);
  const quarantines = datasets.filter(({ name }) => tableKey(name).endsWith(SUFFIXES.quarantine));
  const stale = new Map<Dataset, TextEdit[]>();
  for (const dataset of datasets) {
    const twins = twinsOf(statements, quarantines, dataset);
    if (twins.length === 0) continue;
    const table = statements.tableAt(dataset.span);
    const edits = listEdits(text, twins, ruleList(text, table, rulesOf(text, table, "drop")));
    if (edits.length > 0) stale.set(dataset, edits);
  }
  return stale;
}
