import type { SourceDocument } from "../../model/document";
import { startOfNextLine } from "../../model/lines";
import { ESCAPE } from "./escapes";
import type { DataScalar } from "./tree";

/** Where each UTF-16 unit of a decoded string is written. */
export interface Alignment {
  readonly starts: readonly number[];
  readonly ends: readonly number[];
  /** Where text added at the end belongs. */
  readonly last: number;
  readonly escapes: ReadonlyMap<number, string>;
}

const LINE_BREAKS = String.raw`[ \t]*[\r\n][ \t\r\n]*`;
/** By style, what is not simply itself. A run of blanks is taken whole, to be scanned once. */
const PIECES = {
  json: new RegExp(`${ESCAPE.json}|\\\\'`, "y"),
  double: new RegExp(`\\\\[\\r\\n][ \\t\\r\\n]*|${ESCAPE.yaml}|${LINE_BREAKS}|[ \\t]+`, "y"),
  single: new RegExp(`''|${LINE_BREAKS}|[ \\t]+`, "y"),
  plain: new RegExp(`${LINE_BREAKS}|[ \\t]+`, "y"),
  block: /[ \t\r\n]+/y,
};

/** Walks the literal beside the text that a parser decoded from it. */
export function alignScalar(document: SourceDocument, { span, style, text }: DataScalar): Alignment {
  const quoteWidth = style === "single" || style === "double" ? 1 : 0;
  const isClosed = document.text[span.end - 1] === document.text[span.start];
  const last = span.end - (isClosed ? quoteWidth : 0);
  const first = style === "block" ? startOfNextLine(document.text, span.start) : span.start + quoteWidth;
  const written = document.text.slice(first, last);
  const pieces = PIECES[document.language === "json" ? "json" : style];
  const starts: number[] = [];
  const ends: number[] = [];
  const escapes = new Map<number, string>();

  for (let at = 0; at < written.length && starts.length < text.length;) {
    pieces.lastIndex = at;
    let piece = pieces.exec(written)?.[0] ?? written.charAt(at);
    // The parser was told to keep this backslash.
    if (/^\\[^\\]/.test(piece) && text.startsWith(piece, starts.length)) piece = "\\";
    if (/^\\[a-zA-Z0_]/.test(piece)) escapes.set(starts.length, piece);
    const count = style === "block" ? blockWidth(piece, text, starts.length) : flowWidth(piece);
    for (let unit = 0; unit < count; unit++) {
      const isItself = count === piece.length;
      starts.push(first + at + (isItself ? unit : 0));
      ends.push(first + at + (isItself ? unit + 1 : piece.length));
    }
    at += piece.length;
  }
  return { starts, ends, last, escapes };
}

/** How many units of text a piece of a plain or quoted scalar gives. */
function flowWidth(piece: string): number {
  if (piece.length === 1) return 1;
  const breaks = piece.match(/\r\n?|\n/g)?.length ?? 0;
  if (breaks > 0) return piece.startsWith("\\") ? breaks - 1 : Math.max(1, breaks - 1);
  if (piece.startsWith("\\U")) return parseInt(piece.slice(2), 16) > 0xffff ? 2 : 1;
  return /^[ \t]/.test(piece) ? piece.length : 1;
}

/** A block has no escapes, so each run of white space in it is one run of the text. */
function blockWidth(piece: string, text: string, offset: number): number {
  if (!/[ \t\r\n]/.test(piece)) return 1;
  PIECES.block.lastIndex = offset;
  return PIECES.block.exec(text)?.[0].length ?? 0;
}
