import type { Fix } from "../../model/problem";
import { insertion, moved, slice, type Span } from "../../model/text";
import { hasDoubtfulPair } from "../../sql/regex/escaping";
import type { DataFormat } from "./quoting";

/** The escapes that a double-quoted string may hold. */
export const ESCAPE: Readonly<Record<DataFormat, string>> = {
  json: String.raw`\\(?:["\\/bfnrt]|u[\da-fA-F]{4})`,
  yaml: String.raw`\\(?:["\\/0abtnvfreNLP_ \t\r\n]|x[\da-fA-F]{2}|u[\da-fA-F]{4}|U00(?:0[\da-fA-F]|10)[\da-fA-F]{4})`,
};

/** Stands in for a backslash that begins no escape, so that a parser gets past it. Unicode never assigns it. */
const STRAY_BACKSLASH = "\ufdd0";
/** The same for a backslash that begins an escape only by accident. */
const ACCIDENTAL_ESCAPE = "\ufdd1";
const MASKS = /[\ufdd0\ufdd1]/g;
/** A string of the SQL, as it is written between the host's double quotes. */
const SQL_STRING = /'[^']*'|\\"[^"]*"/g;

export function maskStrayBackslashes(text: string, format: DataFormat): string {
  return text.replace(new RegExp(`${ESCAPE[format]}|\\\\`, "g"), (match) =>
    match.length === 1 ? STRAY_BACKSLASH : match,
  );
}

/**
 * Takes one string, with its stray backslashes masked. Whoever left one single was not escaping, so the
 * `\t` of `'C:\temp\data'` is no tab either. Outside the SQL's quotes, `\n` is still a line break.
 */
export function maskAccidentalEscapes(masked: string): string {
  if (!masked.includes(STRAY_BACKSLASH)) return masked;
  const mask = (part: string): string =>
    part.replace(/\\[^]/g, (escape) =>
      /[^\WuU]/.test(escape.charAt(1)) ? ACCIDENTAL_ESCAPE + escape.charAt(1) : escape,
    );
  return hasStrayOutsideQuotes(masked) ? mask(masked) : masked.replace(SQL_STRING, mask);
}

function hasStrayOutsideQuotes(masked: string): boolean {
  return masked.replace(SQL_STRING, "").includes(STRAY_BACKSLASH);
}

export function unmaskBackslashes(text: string): string {
  return text.replace(MASKS, "\\");
}

/** Something that Python's parser rejects. */
export interface Slip {
  readonly span: Span;
  readonly message: string;
  readonly fixes?: readonly Fix[];
}

/** One slip for all the backslashes that a string leaves single. `masked` has the stray ones masked. */
export function strayBackslashes(masked: string, span: Span, format: DataFormat): Slip | undefined {
  const written = maskAccidentalEscapes(slice(masked, span));
  const first = written.indexOf(STRAY_BACKSLASH);
  if (first < 0) return undefined;
  const next = String.fromCodePoint(written.codePointAt(first + 1) ?? 32);
  const edits = Array.from(written.matchAll(MASKS), ({ index }) => insertion(span.start + index, "\\"));
  const mayBeMeant =
    written.includes(`${STRAY_BACKSLASH}'`) ||
    hasDoubtfulPair(unmaskBackslashes(written)) ||
    (written.includes(ACCIDENTAL_ESCAPE) && hasStrayOutsideQuotes(written));
  return {
    span: moved({ start: first, end: first + 1 + next.length }, span.start),
    message: `\\${next} is not an escape in ${format.toUpperCase()}, so the file cannot be loaded. Between double quotes, write a backslash as \\\\.`,
    fixes: [{ title: `Double the backslash${edits.length > 1 ? "es" : ""}`, edits, safe: !mayBeMeant }],
  };
}
