import type { DatasetKind } from "../../model/contents";
import { slice, type Span } from "../../model/text";
import { Cursor } from "../../sql/syntax/cursor";
import { skipUntil } from "../../sql/syntax/queryClauses";
import { startsQuery } from "../../sql/syntax/subqueries";
import { isName, nameOf, type Token } from "../../sql/syntax/tokens";
import type { SyntaxProblem } from "../../sql/syntax/tree";
import { type EntryList, readEntryList, readStrayConstraints } from "./entryList";
import { atExpectation, DATASET_CLAUSES } from "./expectation";

/** A CREATE statement that a pipeline could run. */
export interface Declaration {
  readonly span: Span;
  /** With its parameters as written. */
  readonly name: string;
  readonly nameSpan: Span;
  readonly kind: DatasetKind;
  /** `pipeline`: only a pipeline has this form. `shared`: other SQL has it too. `ordinary`: mostly other SQL. */
  readonly form: "pipeline" | "shared" | "ordinary";
  readonly list?: EntryList;
  readonly query?: Span;
  readonly problems: readonly SyntaxProblem[];
}

const PIPELINE_WORDS = ["REFRESH", "PRIVATE", "STREAMING", "INCREMENTAL", "LIVE"];
const MODIFIERS = new Set([...PIPELINE_WORDS, "OR", "REPLACE", "TEMPORARY", "TEMP", "MATERIALIZED"]);

export function readDeclaration(text: string, tokens: readonly Token[]): Declaration | undefined {
  const cursor = new Cursor(text, tokens);
  const { start } = cursor.token;
  if (!cursor.accept("CREATE")) return undefined;
  const words = new Set<string>();
  while (MODIFIERS.has(cursor.token.key)) words.add(cursor.take().key);
  if (!cursor.at("TABLE") && !cursor.at("VIEW")) return undefined;
  words.add(cursor.take().key);
  cursor.acceptAll("IF", "NOT", "EXISTS");
  const named = readName(cursor);
  if (!named || isGrammarDiagram(cursor)) return undefined;

  let list = cursor.at("(") && !startsQuery(cursor, 1) ? readEntryList(cursor) : undefined;
  const isFamiliar = DATASET_CLAUSES.has(cursor.token.key) && tokens.at(-2)?.key !== "DATA";
  while (!cursor.atEnd() && !atQuery(cursor)) {
    // An inline CDC flow has no query, though it has the word AS.
    if (cursor.acceptAll("FLOW", "AUTO", "CDC")) skipUntil(cursor, () => false);
    else if (!list && cursor.at("(") && atExpectation(cursor, 1)) {
      cursor.report(
        cursor.token,
        "The list of constraints belongs right after the dataset's name. Move it there.",
      );
      list = readEntryList(cursor);
    } else if (atExpectation(cursor, 0)) {
      list = readStrayConstraints(cursor, named.nameSpan, list);
    } else if (cursor.take().key === "(") cursor.skipToClose();
  }
  cursor.accept("AS");

  const end = tokens.at(-1)?.end ?? start;
  const hasRules = list?.entries.some((entry) => entry.expectation) ?? false;
  const isPipeline = hasRules || PIPELINE_WORDS.some((word) => words.has(word));
  if (!isPipeline && words.has("TABLE")) return undefined;
  const isShared =
    isFamiliar && (words.has("MATERIALIZED") || (words.has("TEMPORARY") && !words.has("REPLACE")));
  return {
    span: { start, end },
    name: named.name,
    nameSpan: named.nameSpan,
    kind: kindOf(words),
    form: isPipeline ? "pipeline" : isShared ? "shared" : "ordinary",
    list,
    query: cursor.atEnd() ? undefined : { start: cursor.token.start, end },
    problems: cursor.problems,
  };
}

function kindOf(words: ReadonlySet<string>): DatasetKind {
  if (words.has("VIEW")) return words.has("MATERIALIZED") ? "materialized-view" : "view";
  if (words.has("STREAMING") || words.has("INCREMENTAL")) return "streaming-table";
  // LIVE TABLE is the old name of a materialized view.
  return words.has("LIVE") ? "materialized-view" : "table";
}

/** A name runs to the next space or bracket, which keeps hyphens and the marks of templates in it. */
export function readName(cursor: Cursor): Pick<Declaration, "name" | "nameSpan"> | undefined {
  const { start } = cursor.token;
  if ((!isName(cursor.token) && cursor.token.kind !== "invalid") || atQuery(cursor)) return undefined;
  if (cursor.at("IDENTIFIER") && cursor.peek().key === "(" && !atExpectation(cursor, 2)) {
    cursor.take();
    cursor.take();
    cursor.skipToClose();
    const nameSpan = { start, end: cursor.end };
    return { name: slice(cursor.text, nameSpan), nameSpan };
  }
  let name = "";
  do name += nameOf(cursor.text, cursor.take());
  while (cursor.token.start === cursor.end && !cursor.atEnd() && !cursor.at("(") && !cursor.at("["));
  return { name: name.replace(/^live\./i, ""), nameSpan: { start, end: cursor.end } };
}

/** The table that a CREATE FLOW statement writes to. */
export function readFlowTarget(text: string, tokens: readonly Token[]): string | undefined {
  const cursor = new Cursor(text, tokens);
  if (!cursor.acceptAll("CREATE", "FLOW")) return undefined;
  while (!cursor.atEnd() && !cursor.accept("INTO")) cursor.take();
  cursor.accept("ONCE");
  return readName(cursor)?.name;
}

/** The reference manual marks optional parts with square brackets. */
function isGrammarDiagram(cursor: Cursor): boolean {
  const { tokens } = cursor;
  return (
    cursor.at("[") || tokens.some(({ key }, index) => key === "VIOLATION" && tokens[index - 2]?.key === "[")
  );
}

function atQuery(cursor: Cursor): boolean {
  if (!cursor.at("AS"))
    return cursor.at("SELECT") || (cursor.peek(-1).key === "NAME" && startsQuery(cursor, 0));
  return cursor.peek(-1).key !== "STORED";
}
