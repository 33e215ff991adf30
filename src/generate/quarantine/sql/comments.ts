import { endOfLine, indentAt, lineEndOf, startOfLine, startOfNextLine } from "../../../model/lines";
import { slice, type Span, type TextEdit } from "../../../model/text";
import { beginsLine } from "../../../sources/codeLines";
import { tokenize } from "../../../sql/syntax/tokens";

export function commentsIn(text: string, { start, end }: Span): Span[] {
  const comments: Span[] = [];
  tokenize(text.slice(0, end), start, comments);
  return comments;
}

/** Replaces code, and keeps above the new code each of its comments that the new code lacks. */
export function replacing(text: string, span: Span, code: string): TextEdit {
  const lost = commentsIn(text, span)
    .map((comment) => slice(text, comment))
    .filter((comment) => !code.includes(comment));
  const newLine = lineEndOf(text) + indentAt(text, span.start);
  return { span, text: lost.map((comment) => comment + newLine).join("") + code };
}

/** The comments of an entry of a list: those on lines of their own above it, in it, and at the end of its line. */
export function commentsOfEntry(text: string, entry: Span, previousEnd: number, nextStart: number): Span[] {
  const above = commentsIn(text, { start: previousEnd, end: entry.start }).filter(({ start }) =>
    beginsLine(text, start),
  );
  const lineEnd = endOfLine(text, entry.end);
  const beside = commentsIn(text, { start: entry.end, end: nextStart }).filter(
    ({ start }) => start < lineEnd,
  );
  return [...above, ...commentsIn(text, entry), ...beside];
}

/** A comment without its marks. */
export function commentText(text: string, comment: Span): string {
  return slice(text, comment)
    .replace(/^--|^\/\*([^]*)\*\/$/, "$1")
    .trim();
}

/** Takes a comment out, with its line if it has that to itself. */
export function commentRemoval(text: string, { start, end }: Span): TextEdit {
  const isAlone = beginsLine(text, start) && text.slice(end, endOfLine(text, end)).trim() === "";
  if (isAlone)
    return { span: { start: startOfLine(text, start), end: startOfNextLine(text, end) }, text: "" };
  const before = text.slice(startOfLine(text, start), start);
  const endsLine = text.startsWith("--", start);
  return {
    span: { start: start - (endsLine ? before.length - before.trimEnd().length : 0), end },
    text: endsLine ? "" : " ",
  };
}
