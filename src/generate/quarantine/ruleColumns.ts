import type { Dataset, RuleGroup } from "../../model/contents";
import { chainOf, type Query } from "../../model/query";
import { Refusal } from "../../model/refusal";
import { type Columns, NO_COLUMNS } from "../../model/schema";
import { applyEdits, slice } from "../../model/text";
import { inferColumns } from "../../project/columns/infer";
import { isNamed } from "../../project/columns/lists";
import { HISTORY_COLUMNS } from "../../project/ingestionSpec";
import type { EntryList } from "../../sources/sql/entryList";
import { analyze, type ColumnReference } from "../../sql/analysis/analyze";
import { Cursor } from "../../sql/syntax/cursor";
import { readDataType } from "../../sql/syntax/dataType";
import { parseCondition } from "../../sql/syntax/parse";
import { parseQuery } from "../../sql/syntax/query";
import { skipUntil } from "../../sql/syntax/queryClauses";
import { tokenize } from "../../sql/syntax/tokens";

export interface NamedCondition {
  readonly name: string;
  readonly condition: string;
}

export function conditionsOf(groups: readonly RuleGroup[]): NamedCondition[] {
  return groups.flatMap(({ rules }) =>
    rules.map(({ name, condition }) => ({ name: name.text, condition: condition.text })),
  );
}

/** A column that the table fills in as it writes a row, so that a query need not give it. */
export interface FilledColumn {
  readonly name: string;
  /** For a generated column. Without one, it is an identity column or has a default. */
  readonly expression?: string;
}

/** The filled columns of a column list. The spans of `list` are in `text`. */
export function filledColumns(text: string, list: EntryList | undefined): FilledColumn[] {
  return (list?.entries ?? []).flatMap((entry): FilledColumn[] => {
    const { name } = entry;
    if (name === undefined) return [];
    const written = slice(text, entry);
    const cursor = new Cursor(written, tokenize(written));
    cursor.take();
    const type = cursor.token.start;
    if (entry.field) readDataType(cursor);
    const cast = ` AS ${written.slice(type, cursor.end)})`;
    skipUntil(cursor, () => cursor.at("GENERATED") || cursor.at("DEFAULT"));
    if (cursor.atEnd()) return [];
    if (!entry.field || !cursor.acceptAll("GENERATED", "ALWAYS", "AS", "(")) return [{ name }];
    const start = cursor.end;
    cursor.skipToClose();
    return [{ name, expression: `CAST(${written.slice(start, cursor.end - 1)}${cast}` }];
  });
}

export function referencesIn(condition: string, columns: Columns = NO_COLUMNS): readonly ColumnReference[] {
  return analyze(parseCondition(condition).tree, { columns, ansi: true }).references;
}

/** The condition with each generated column spelt out, so that it can be evaluated on the query's rows. */
export function withoutGenerated(condition: string, filled: readonly FilledColumn[]): string {
  if (filled.length === 0) return condition;
  const edits = referencesIn(condition).flatMap(({ column }) => {
    const text = filled.find((each) => isNamed(each, column.name))?.expression;
    return text === undefined ? [] : { span: column, text };
  });
  return applyEdits(condition, edits);
}

/** What a query's own code shows of its columns. */
export function outputOf(query: Query | undefined): Columns {
  return query ? inferColumns(query, { ansi: true, table: () => NO_COLUMNS }) : NO_COLUMNS;
}

/** Lakeflow may find a column further back in the query, or in the table. A quarantine sees only the query's rows. */
export function requireReturned(
  dataset: Dataset,
  rules: readonly NamedCondition[],
  query: Query | undefined,
  filled: readonly FilledColumn[],
  output = outputOf(query),
): void {
  const removed = query ? removedBy(query) : [];
  for (const { name, condition } of rules) {
    for (const { column, path, field } of referencesIn(withoutGenerated(condition, filled), output)) {
      if (field) continue;
      if (filled.some((each) => isNamed(each, column.name)))
        throw new Refusal(
          `${name} reads ${column.name}, which ${dataset.name} fills in only as it writes a row. Select that column by name in the query first, or make the rule a fail rule.`,
        );
      const isRemoved = removed.some((each) => isNamed(column, each));
      if (isRemoved || (output.complete && path.length === 0))
        throw new Refusal(
          `${name} reads ${column.name}, which the query of ${dataset.name} does not return. Use a column that it returns first.`,
        );
    }
  }
}

/** The columns that a query's last steps drop or rename. */
function removedBy(query: Query): string[] {
  const steps = chainOf(query);
  return steps.slice(steps.findLastIndex(({ kind }) => kind === "opaque") + 1).flatMap((step) => {
    if (step.kind === "drop") return step.names;
    if (step.kind === "rename") return step.from;
    if (step.kind !== "sql") return [];
    const stars = parseQuery(step.text).query.items.flatMap(({ expression }) =>
      expression.kind === "star" ? expression : [],
    );
    return stars.length === 1
      ? stars.flatMap(({ except }) =>
          except.flatMap((path) => (path.length === 1 ? path.map(({ name }) => name) : [])),
        )
      : [];
  });
}

/** Rules can only move before a CDC flow if its source has their columns. */
export function requireBeforeFlow(
  dataset: Dataset,
  rules: readonly NamedCondition[],
  filled: readonly FilledColumn[],
): void {
  for (const { name, condition } of rules) {
    for (const { column } of referencesIn(condition)) {
      const isHistory = HISTORY_COLUMNS.some((each) => isNamed(column, each));
      if (isHistory || filled.some((each) => isNamed(each, column.name)))
        throw new Refusal(
          `${name} reads ${column.name}, which ${isHistory ? "the CDC flow adds" : `${dataset.name} fills in`}, so it cannot be checked before the flow. Make it a fail rule first.`,
        );
    }
  }
}

/** Where rules read what belongs to a source and not to its rows: `_metadata`, or an alias before a column. */
export function readingSource(
  rules: readonly NamedCondition[],
  output: Columns,
  aliases: ReadonlySet<string>,
): (NamedCondition & ColumnReference)[] {
  const columns = { fields: output.fields, complete: false };
  return rules.flatMap((rule) =>
    referencesIn(rule.condition, columns).flatMap((reference) => {
      const name = reference.column.name.toLowerCase();
      const isOfSource = name === "_metadata" || (reference.path.length > 0 && aliases.has(name));
      return isOfSource && !reference.field ? { ...rule, ...reference } : [];
    }),
  );
}
