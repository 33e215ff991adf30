import { applyEditsWithin, type Span, type TextEdit } from "../../../model/text";

/** How a literal is written, which decides how text goes into it. */
export interface LiteralForm {
  /** The whole token. */
  readonly span: Span;
  /** Its prefix and opening quotes. */
  readonly opening: string;
  readonly quote: string;
  readonly raw: boolean;
  /** Characters that are written twice, in an f-string or a template. */
  readonly doubled: string;
}

/** A run of a string's text. Unless it is as long as its span, it maps to the file only as a whole. */
export interface Piece {
  readonly text: string;
  readonly span: Span;
  /** Undefined when the text is computed by the code at `span`. */
  readonly form?: LiteralForm;
  /** An escape, or the like, that an edit must not cut. */
  readonly atomic?: boolean;
}

const ESCAPED: Readonly<Record<string, string>> = {
  "\\": "\\",
  "'": "'",
  '"': '"',
  a: "\x07",
  b: "\b",
  f: "\f",
  n: "\n",
  r: "\r",
  t: "\t",
  v: "\v",
  "\n": "",
  "\r\n": "",
};
const SPECIAL = /\\(?:[0-7]{1,3}|x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|\r\n|[^{}])|\r\n?|\{\{|\}\}/g;
const RAW_SPECIAL = /\r\n?|\{\{|\}\}/g;
const PREFIX_LETTERS = "rfuRFU";

/** Undefined for bytes, and for a literal that is not closed. */
export function formOf(source: string, span: Span): LiteralForm | undefined {
  let at = span.start;
  while (at < span.start + 2 && PREFIX_LETTERS.includes(source.charAt(at))) at++;
  const mark = source.charAt(at);
  if (mark !== '"' && mark !== "'") return undefined;
  const prefix = source.slice(span.start, at).toLowerCase();
  const isTriple = at + 3 <= span.end && source[at + 1] === mark && source[at + 2] === mark;
  const quote = isTriple ? mark.repeat(3) : mark;
  if (at + 2 * quote.length > span.end || !source.endsWith(quote, span.end)) return undefined;
  const opening = source.slice(span.start, at + quote.length);
  return { span, opening, quote, raw: prefix.includes("r"), doubled: prefix.includes("f") ? "{}" : "" };
}

export function bodyOf({ span, opening, quote }: LiteralForm): Span {
  return { start: span.start + opening.length, end: span.end - quote.length };
}

/** Decodes part of a literal's body. Undefined when an escape is malformed or needs Unicode's names. */
export function decode(source: string, span: Span, form: LiteralForm): Piece[] | undefined {
  const written = source.slice(span.start, span.end);
  if (!/[\\\r{}]/.test(written)) return [{ text: written, span, form }];
  const pieces: Piece[] = [];
  let done = 0;
  const push = (text: string, end: number, atomic: boolean): void => {
    if (end > done)
      pieces.push({ text, span: { start: span.start + done, end: span.start + end }, form, atomic });
    done = end;
  };
  for (const { 0: special, index } of written.matchAll(form.raw ? RAW_SPECIAL : SPECIAL)) {
    const isBrace = special === "{{" || special === "}}";
    if (isBrace && !form.doubled) continue;
    const text = isBrace ? special.charAt(0) : special.startsWith("\r") ? "\n" : unescape(special.slice(1));
    if (text === undefined) return undefined;
    if (text === special) continue;
    push(written.slice(done, index), index, false);
    push(text, index + special.length, true);
  }
  push(written.slice(done), written.length, false);
  return pieces;
}

function unescape(escape: string): string | undefined {
  if (/^[0-7]/.test(escape)) return String.fromCharCode(parseInt(escape, 8));
  if (!/^[xuUN]/.test(escape)) return ESCAPED[escape] ?? `\\${escape}`;
  const code = parseInt(escape.slice(1), 16);
  return code <= 0x10ffff ? String.fromCodePoint(code) : undefined;
}

/** Control characters, line separators and halves of surrogate pairs. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\u2028\u2029\ufeff]/gu;
const NAMED_ESCAPES: Readonly<Record<string, string>> = { "\n": "\\n", "\r": "\\r", "\t": "\\t" };

function escapeUnprintable(character: string): string {
  const code = character.charCodeAt(0);
  const [letter, width] = code < 0x100 ? ["x", 2] : ["u", 4];
  return NAMED_ESCAPES[character] ?? `\\${letter}${code.toString(16).padStart(width, "0")}`;
}

/** Text as it is written inside a literal. Undefined when a raw literal cannot hold it. */
export function encode(text: string, form: LiteralForm, lineEnd: string): string | undefined {
  const lines = form.quote.length === 3 ? text.split("\n") : [text];
  if (form.raw && lines.some((line) => line.search(UNPRINTABLE) >= 0)) return undefined;
  let written = lines.map((line) => (form.raw ? line : escape(line, form.quote))).join(lineEnd);
  for (const character of form.doubled) written = written.replaceAll(character, character + character);
  return written;
}

function escape(text: string, quote: string): string {
  return text
    .replaceAll("\\", "\\\\")
    .replaceAll(quote, `\\${quote}`)
    .replace(UNPRINTABLE, escapeUnprintable);
}

/** Whether the edited literal still ends where it should, and no escape forms across the edge of an edit. */
export function takesEdits(source: string, form: LiteralForm, edits: readonly TextEdit[]): boolean {
  const { start, end } = bodyOf(form);
  const inside = edits
    .filter(({ span }) => span.start <= end && span.end >= start)
    .sort((a, b) => a.span.start - b.span.start || a.span.end - b.span.end);
  if (inside.some(({ span }) => span.start < start || span.end > end)) return false;
  const body = applyEditsWithin(source, { start, end }, inside);
  const parts = inside.flatMap(({ span, text }, index) => [
    source.slice(inside[index - 1]?.span.end ?? start, span.start),
    text,
  ]);
  parts.push(source.slice(inside.at(-1)?.span.end ?? start, end));
  const textOf = (written: string): string | undefined =>
    decode(written, { start: 0, end: written.length }, { ...form, doubled: "" })
      ?.map(({ text }) => text)
      .join("");
  return (
    isEnclosed(body, form.quote, source.charAt(form.span.end)) && textOf(body) === parts.map(textOf).join("")
  );
}

/** `next` is the character after the literal, which makes three quotes of an empty one. */
function isEnclosed(body: string, quote: string, next: string): boolean {
  const bare = (body + quote).replace(/\\(?:\r\n|[^])/g, "_");
  if (quote.length === 1 && (/[\r\n]/.test(bare) || (body === "" && next === quote))) return false;
  return bare.indexOf(quote) === bare.length - quote.length && bare.endsWith(quote);
}

export type Quote = '"' | "'";

/** A Python literal for the text. As Black does, it takes the other quotes when they need fewer escapes. */
export function pythonString(text: string, preferred: Quote = '"'): string {
  const other = preferred === '"' ? "'" : '"';
  const quote = text.split(other).length < text.split(preferred).length ? other : preferred;
  return quote + escape(text, quote) + quote;
}
