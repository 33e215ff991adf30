import { ACTIONS } from "../../../model/rule";
import type { Columns, Field } from "../../../model/schema";
import { slice, type Span, type TextEdit } from "../../../model/text";
import { parseQuery, type Select } from "../../../sql/syntax/query";
import { quoteIdentifier } from "../../../sql/syntax/quote";
import { UNKNOWN } from "../../../sql/types";
import { statementsAbove } from "../../sqlBlocks";
import { forbidsFullRefresh, SUFFIXES } from "../plan";
import { filledColumns, outputOf, requireReturned } from "../ruleColumns";
import { NO_FULL_REFRESH, type SharedQuery, type Storage } from "../sharing";
import { aliasFor } from "./aliases";
import { positionalNames } from "./columnList";
import type { Flow, Insertion } from "./flows";
import { rulesOf, wordsOf } from "./ruleList";
import type { SqlSite } from "./site";

/** The relation that a clean table and its quarantine both read, and the edits that declare it. */
export interface SharedRows {
  readonly relation: string;
  readonly streams: boolean;
  readonly edits: TextEdit[];
}

/** A query that is more than `SELECT * FROM table` moves to a view, or to a private table if its rows can vary. */
export function shareRows(site: SqlSite, flow: Flow<Insertion>, isShared: boolean): SharedRows {
  const { text, table, lineEnd } = site;
  const { scope, sharing } = site.request;
  const sql = slice(text, flow.rows);
  const { query } = parseQuery(sql);
  const source = onlyTable(sql, query);
  // Once the query has moved, its columns are those of the dataset that holds it.
  const [holder] =
    isShared && source && query.from[0]?.kind === "table" ? scope.named(query.from[0].name) : [];
  const own = outputOf(holder?.query ?? { kind: "sql", text: sql });
  const names = positionalNames(site, flow, own);
  const { trace, storage } = sharing.storageFor({
    code: sql,
    resolved: flow.created ? undefined : scope.dataset.query,
    isShared,
    isRenamed: names !== undefined,
    obstacle: obstacleOf(site, flow),
  });
  const streams = trace.mode === "stream";
  const output = names ? { fields: names.map(untyped), complete: true } : own;
  const stays = source !== undefined && !storage && !names;
  if (!stays || !isShared) requireColumns(site, sql, output, stays);
  if (stays) return { relation: source, streams, edits: [] };

  const renamed =
    names &&
    `SELECT * FROM (${lineEnd}${sql}${lineEnd}) AS renamed (${names.map(quoteIdentifier).join(", ")})`;
  const base = flow.created?.name ?? table.written;
  const declared = declareRows(site, flow.statement, base, renamed ?? sql, streams, storage);
  const relation = declared.relation + aliasFor(site, query, output, names !== undefined);
  const repointed = { span: flow.rows, text: `SELECT * FROM ${relation}` };
  return { relation, streams, edits: [...declared.edits, repointed] };
}

function untyped(name: string): Field {
  return { name, type: UNKNOWN };
}

/** The drop rules must find their columns in the query's rows. If the query moves, the others must still find theirs. */
function requireColumns(site: SqlSite, sql: string, output: Columns, stays: boolean): void {
  const { text, table } = site;
  const { dataset } = site.request.scope;
  const query = { kind: "sql", text: sql } as const;
  requireReturned(dataset, site.rules, query, filledColumns(text, table.list), output);
  if (stays) return;
  const listed = (table.list?.entries ?? []).flatMap(({ name }) => name ?? []).map(untyped);
  const fields = [...output.fields, ...listed];
  requireReturned(dataset, rulesOf(text, table, ...ACTIONS), query, [], { ...output, fields });
}

/** Declares a query above a statement, as a view, or with `storage` as a private table. */
export function declareRows(
  site: SqlSite,
  statement: Span,
  base: string,
  sql: string,
  streams: boolean,
  storage: Storage | undefined,
): SharedRows {
  const name = site.claimName(base, SUFFIXES.unchecked);
  if (storage) site.request.sharing.noteStored(name, storage);
  const header = storage ? site.privateHeader(name, streams) : site.viewHeader(name, streams);
  const edits = [statementsAbove(site.text, statement, [`${header}${site.lineEnd}AS ${sql}`])];
  return { relation: site.relation(name, streams), streams, edits };
}

export function obstacleOf({ table }: SqlSite, { created }: Flow): SharedQuery["obstacle"] {
  return ({ mode }) => {
    if (created?.dependsOn) return "the new table would not wait for the flows in DEPENDS ON";
    const isKept = table.properties.some(({ key, value }) => forbidsFullRefresh(key, value));
    return isKept && mode === "stream" ? NO_FULL_REFRESH : undefined;
  };
}

/** The relation of `SELECT * FROM table`, as written. */
function onlyTable(sql: string, { from: [only], ctes }: Select): string | undefined {
  const written = only?.kind === "table" && ctes.length === 0 ? slice(sql, only) : undefined;
  return written !== undefined && wordsOf(sql) === wordsOf(`SELECT * FROM ${written}`) ? written : undefined;
}
