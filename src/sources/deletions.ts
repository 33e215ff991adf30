import { endOfLine, startOfLine, startOfNextLine } from "../model/lines";
import type { Span, TextEdit } from "../model/text";

/**
 * Edits that take pieces of code out, with the white space that they leave: whole lines where the pieces have
 * them to themselves, and otherwise the spaces on one side. They leave room for the insertions among `others`.
 */
export function deletions(
  text: string,
  spans: readonly Span[],
  others: readonly TextEdit[] = [],
): TextEdit[] {
  const cuts = joined(
    "",
    joined(text, spans).map((span) => withItsSpace(text, span)),
  );
  return cuts.flatMap((cut) => {
    const inside = others.map(({ span }) => span.start).filter((at) => cut.start < at && at < cut.end);
    const edges = [cut.start, ...inside.sort((a, b) => a - b), cut.end];
    const gap = inside.length === 0 ? gapFor(text, cut) : "";
    return edges.slice(1).map((end, index) => ({ span: { start: edges[index] ?? end, end }, text: gap }));
  });
}

/** Makes one span of those that overlap, or that only white space parts. */
function joined(text: string, spans: readonly Span[]): Span[] {
  const result: { start: number; end: number }[] = [];
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    const last = result.at(-1);
    const isNear = last && (start <= last.end || /^\s+$/.test(text.slice(last.end, start)));
    if (last && isNear) last.end = Math.max(last.end, end);
    else result.push({ start, end });
  }
  return result;
}

function withItsSpace(text: string, { start, end }: Span): Span {
  const before = text.slice(startOfLine(text, start), start);
  const after = text.slice(end, endOfLine(text, end));
  const beginsLine = before.trim() === "";
  if (beginsLine && after.trim() === "")
    return { start: start - before.length, end: startOfNextLine(text, end) };
  if (beginsLine || (/[({]$/.test(before) && after.trim() !== ""))
    return { start, end: end + after.length - after.trimStart().length };
  return { start: start - before.length + before.trimEnd().length, end };
}

/** A space, where removing the span would run two words together. */
function gapFor(text: string, { start, end }: Span): string {
  return /[\w`}]/.test(text.charAt(start - 1)) && /\w/.test(text.charAt(end)) ? " " : "";
}
