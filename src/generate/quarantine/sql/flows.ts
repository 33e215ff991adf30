import { slice, type Span } from "../../../model/text";
import { oneLine } from "../../../model/wording";
import { readName } from "../../../sources/sql/declaration";
import { Cursor } from "../../../sql/syntax/cursor";
import { skipUntil } from "../../../sql/syntax/queryClauses";
import { startsQuery } from "../../../sql/syntax/subqueries";
import type { Token } from "../../../sql/syntax/tokens";

/** How rows get into a table. Whatever the documented grammar does not cover is `unknown`. */
export type Writing =
  | Insertion
  /** `rows` is the relation after FROM. */
  | { readonly kind: "cdc"; readonly rows: Span; readonly hasDeletes: boolean }
  | { readonly kind: "snapshot" | "replace-where" }
  | { readonly kind: "unknown"; readonly part: string };

/** Each row of a query is written once. REPLACE USING is one too, as it only removes rows that are older. */
export interface Insertion {
  readonly kind: "insert";
  readonly rows: Span;
  /** Databricks has documented ONCE both before and after INTO. */
  readonly verb: "AS" | "INSERT" | "INSERT ONCE" | "INSERT INTO" | "INSERT ONCE INTO" | "INSERT INTO ONCE";
  readonly isByName: boolean;
}

/** A table's own query or inline flow, or a statement that writes to it. */
export type Flow<Kind extends Writing = Writing> = Kind & {
  readonly statement: Span;
  /** The table's name as this statement writes it. */
  readonly target: string;
  /** For a statement of its own, with its name and its DEPENDS ON clause as written. */
  readonly created?: { readonly name: string; readonly dependsOn?: string };
};

export function spanOf(tokens: readonly Token[]): Span {
  return { start: tokens[0]?.start ?? 0, end: tokens.at(-1)?.end ?? 0 };
}

/** A statement other than a declaration, if it writes to a table. `table` is that table's name without backticks. */
export function readFlow(
  text: string,
  tokens: readonly Token[],
): (Flow & { readonly table: string }) | undefined {
  const cursor = new Cursor(text, tokens);
  const created = readCreateFlow(cursor);
  const { index } = cursor;
  skipUntil(cursor, () => cursor.at("INTO") || cursor.at("OVERWRITE"));
  cursor.take();
  if (!cursor.accept("ONCE")) cursor.accept("TABLE");
  const verb = tokens
    .slice(index, cursor.index)
    .map(({ key }) => key)
    .join(" ");
  const named = readName(cursor);
  if (!named) return undefined;
  const flow = { statement: spanOf(tokens), target: slice(text, named.nameSpan), table: named.name, created };
  if (/^(?:AUTO CDC|APPLY CHANGES)(?: ONCE)? INTO(?: ONCE)?$/.test(verb))
    return { ...flow, ...readCdc(cursor) };
  if (!created || (verb !== "INSERT INTO" && verb !== "INSERT ONCE INTO" && verb !== "INSERT INTO ONCE")) {
    cursor.moveTo(index);
    return { ...flow, ...unknown(cursor) };
  }
  const isByName = cursor.acceptAll("BY", "NAME");
  if (cursor.acceptAll("REPLACE", "WHERE")) return { ...flow, kind: "replace-where" };
  acceptReplaceUsing(cursor);
  return { ...flow, ...readRows(cursor, verb, isByName) };
}

/** What follows the clauses of a declaration. Undefined when nothing does. */
export function readOwnFlow(cursor: Cursor): Writing | undefined {
  if (cursor.atEnd()) return undefined;
  if (!cursor.accept("FLOW")) {
    cursor.accept("AS");
    return readRows(cursor, "AS", false);
  }
  if (cursor.acceptAll("AUTO", "CDC")) return readCdc(cursor);
  if (cursor.acceptAll("REPLACE", "WHERE")) return { kind: "replace-where" };
  if (!acceptReplaceUsing(cursor) && !cursor.accept("INSERT")) return unknown(cursor);
  const verb = cursor.accept("ONCE") ? "INSERT ONCE" : "INSERT";
  return cursor.acceptAll("BY", "NAME") ? readRows(cursor, verb, true) : unknown(cursor);
}

function readCreateFlow(cursor: Cursor): Flow["created"] {
  const named = cursor.acceptAll("CREATE", "FLOW") ? readName(cursor) : undefined;
  if (!named) return undefined;
  if (cursor.accept("COMMENT")) while (cursor.token.kind === "string") cursor.take();
  const { start } = cursor.token;
  const waits = cursor.acceptAll("DEPENDS", "ON", "(") && cursor.skipToClose();
  const dependsOn = waits ? cursor.text.slice(start, cursor.end) : undefined;
  cursor.accept("AS");
  return { name: slice(cursor.text, named.nameSpan), dependsOn };
}

function acceptReplaceUsing(cursor: Cursor): boolean {
  if (!cursor.acceptAll("REPLACE", "USING", "(")) return false;
  cursor.skipToClose();
  if (cursor.acceptAll("SEQUENCE", "BY")) {
    cursor.dottedName();
    if (cursor.at("(") && !atQuery(cursor)) {
      cursor.take();
      cursor.skipToClose();
    }
  }
  return true;
}

function atQuery(cursor: Cursor): boolean {
  let distance = 0;
  while (cursor.peek(distance).key === "(") distance++;
  return cursor.peek(distance).key === "SELECT" || startsQuery(cursor, distance);
}

function readRows(cursor: Cursor, verb: Insertion["verb"], isByName: boolean): Writing {
  if (!atQuery(cursor)) return unknown(cursor);
  return {
    kind: "insert",
    rows: { start: cursor.token.start, end: spanOf(cursor.tokens).end },
    verb,
    isByName,
  };
}

function readCdc(cursor: Cursor): Writing {
  cursor.accept("ONCE");
  if (cursor.acceptAll("FROM", "SNAPSHOT", "(")) return { kind: "snapshot" };
  if (!cursor.accept("FROM")) return unknown(cursor);
  const { start } = cursor.token;
  skipUntil(cursor, () => cursor.at("KEYS") && cursor.peek().key === "(");
  if (cursor.atEnd()) return { kind: "unknown", part: "a CDC flow without KEYS" };
  const rows = { start, end: cursor.end };
  skipUntil(cursor, () => cursor.at("APPLY") && cursor.peek().key === "AS");
  return { kind: "cdc", rows, hasDeletes: !cursor.atEnd() };
}

/** Names the first words that are not understood. */
export function unknown(cursor: Cursor): Extract<Writing, { kind: "unknown" }> {
  const words = oneLine(cursor.text.slice(cursor.token.start, cursor.peek(2).end));
  return { kind: "unknown", part: words === "" ? "an unfinished statement" : `"${words} …"` };
}
