import { endOfLine, lineEndOf, startOfLine } from "../model/lines";
import { Refusal } from "../model/refusal";
import { insertion, type Span, type TextEdit } from "../model/text";
import { aboveComments } from "../sources/codeLines";
import { tokenize } from "../sql/syntax/tokens";

/** A dataset's name as written in SQL, with a suffix. */
export function suffixedSql(written: string, suffix: string): string {
  if (!/[\p{L}\d_`}]$/u.test(written))
    throw new Refusal(
      `The name ${written} is computed, so no other can be made from it. Write it out first.`,
    );
  return written.replace(/`?$/, (end) => suffix + end);
}

/** The last part of a name, which is all that a view or a private table has. */
export function unqualifiedSql(written: string): string {
  const dot = tokenize(written).findLast(({ key }) => key === ".");
  return written.slice(dot?.end ?? 0);
}

/** The words that declare a table which stays out of the catalog, in the dialect of a file. */
export function privateHeader(sql: string, streams: boolean): string {
  const legacy = `TEMPORARY ${streams ? "STREAMING " : ""}LIVE TABLE`;
  const current = `PRIVATE ${streams ? "STREAMING TABLE" : "MATERIALIZED VIEW"}`;
  return `CREATE OR REFRESH ${livePrefix(sql) ? legacy : current}`;
}

/** What goes before the name of a dataset of this pipeline. Older pipelines need it, and newer ones ignore it. */
export function livePrefix(sql: string): string {
  return tokenize(sql).some(({ key }) => key === "LIVE") ? "LIVE." : "";
}

/** Puts statements, given without their semicolons, above another and its comment. */
export function statementsAbove(text: string, { start }: Span, statements: readonly string[]): TextEdit {
  const at = start === startOfLine(text, start) ? aboveComments(text, start, "--") : start;
  return insertion(at, statements.map((statement) => `${statement};${lineEndOf(text).repeat(2)}`).join(""));
}

/** Puts statements below another, which gets a semicolon if it lacks one. */
export function statementsBelow(text: string, { end }: Span, statements: readonly string[]): TextEdit {
  const added = statements.map((statement) => `${lineEndOf(text).repeat(2)}${statement};`).join("");
  const [next] = tokenize(text, end);
  const isNear = next?.key === ";" && !/^-- COMMAND/m.test(text.slice(end, next.start));
  if (!isNear) return insertion(end, `;${added}`);
  const lineEnd = endOfLine(text, next.end);
  return insertion(/^\s*(?:--.*)?$/.test(text.slice(next.end, lineEnd)) ? lineEnd : next.end, added);
}
