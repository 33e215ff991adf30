import type { Fix } from "../../../model/problem";
import { insertion, slice, type Span, type TextEdit } from "../../../model/text";
import { addition } from "../fixes";
import type { SyntaxProblem } from "../tree";
import { problem, type Scene } from "./scene";

/** For each straight quote, the marks that a word processor makes of it. */
const TYPOGRAPHIC = { "'": "‘’‚", '"': "“”„" } as const;
type Quote = keyof typeof TYPOGRAPHIC;

/** What may follow a string. An apostrophe is followed by something else. */
const AFTER_STRING = String.raw`\s*(?:$|[,;)\]=!<>|&+:≠≤≥），]|--|/\*|(?:AND|OR|IS|IN|NOT|[IR]?LIKE|REGEXP|BETWEEN|WHEN|THEN|ELSE|END|ESCAPE|AS|FROM|COLLATE)\b)`;

/** `'a’ OR b = ‘c'` is one valid string, so nothing would show this mistake once the others are mended. */
const HALVES_THAT_PAIR = /'[^'‘’]*’[^'‘’]*‘[^'‘’]*'|"[^"“”]*”[^"“”]*“[^"“”]*"/;

/** A string that a typographic quote opens or closes. */
export function typographicQuotes({ text, tokens, index, token }: Scene): SyntaxProblem | undefined {
  // A straight quote that a typographic one closes runs on to the end, or into the next string.
  const runsOn = tokens.some(
    ({ kind, start }) => kind === "unclosed" || (kind === "invalid" && /[’”]/.test(text.charAt(start))),
  );
  const strings = runsOn
    ? tokens.slice(0, index + 1).filter(({ kind }) => kind === "string" || kind === "unclosed")
    : [];
  for (const { start, end, kind } of [token, ...strings.slice(-2)]) {
    const string = stringAt(text, start);
    if (!string || (kind !== "invalid" && kind !== "unclosed" && string.span.end >= end)) continue;
    const { span, quote } = string;
    if (text[span.start] === quote && text[span.end - 1] === quote) continue;
    const message = "These are typographic quotes. Use straight ones.";
    return { span, message, fixes: fixesFor(text, span, quote) };
  }
  return undefined;
}

function stringAt(text: string, start: number): { span: Span; quote: Quote } | undefined {
  for (const quote of ["'", '"'] as const) {
    const mark = `[${quote}${TYPOGRAPHIC[quote]}]`;
    const ending = new RegExp(`${mark}.*?${mark}(?=${AFTER_STRING})`, "iy");
    const shortest = new RegExp(`${mark}.*?${mark}`, "y");
    ending.lastIndex = shortest.lastIndex = start;
    const written = ending.exec(text) ?? shortest.exec(text);
    if (written) return { span: { start, end: start + written[0].length }, quote };
  }
  return undefined;
}

/** Only the quotes change, so that escapes and computed parts between them stay as they are written. */
function fixesFor(text: string, { start, end }: Span, quote: Quote): Fix[] {
  const at = (offset: number, mark: string): TextEdit => ({
    span: { start: offset, end: offset + 1 },
    text: mark,
  });
  if (slice(text, { start, end }) === text.trim())
    return [
      {
        title: "Remove the quotes around the condition",
        edits: [at(start, ""), at(end - 1, "")],
        safe: true,
      },
    ];
  const inner = [...text.slice(start + 1, end - 1).matchAll(/\\.|['"‘’‚“”„]/g)].flatMap(
    ({ 0: mark, index }) => (mark.length === 1 ? { mark, offset: start + 1 + index } : []),
  );
  const ends = [
    at(start, quote),
    ...inner.filter(({ mark }) => mark === quote).map(({ offset }) => insertion(offset, "\\")),
    at(end - 1, quote),
  ];
  const straightened = inner.flatMap(({ mark, offset }) => {
    const straight = TYPOGRAPHIC["'"].includes(mark)
      ? "'"
      : TYPOGRAPHIC['"'].includes(mark)
        ? '"'
        : undefined;
    return straight ? at(offset, straight === quote ? `\\${quote}` : straight) : [];
  });
  // A mark of the string's own kind may be where it was meant to end.
  const safe = inner.every(({ mark }) => mark !== quote) && !HALVES_THAT_PAIR.test(text);
  if (straightened.length === 0) return [{ title: "Use straight quotes", edits: ends, safe }];
  // Only the data can tell whether O’Brien is spelt with the typographic apostrophe.
  return [
    { title: "Use straight quotes, inside the text too", edits: [...ends, ...straightened] },
    { title: "Use straight quotes around the text only", edits: ends },
  ];
}

/** Wherever reading stopped, a quote left open is the likeliest cause: it swaps text and code. */
export function unclosedQuote({ text, tokens, index }: Scene): SyntaxProblem | undefined {
  const open = tokens.at(-2);
  if (open?.kind !== "unclosed") return undefined;
  const written = slice(text, open);
  if (written.startsWith("/*")) return problem(open, "This comment is never closed. End it with */.");
  const quote = written.charAt(/^r/i.test(written) ? 1 : 0);
  const noun = quote === "`" ? "name" : "string";
  if (index < tokens.length - 2) {
    const suspect = tokens.slice(0, index + 1).findLast((token) => text[token.start] === quote) ?? open;
    return problem(suspect, `A ${quote} is missing here or nearby, so the last ${noun} is never closed.`);
  }
  if (written.includes(`\\${quote}`) && quote !== "`") {
    return problem(
      open,
      `This string is never closed, because \\${quote} is a quote inside it. For a backslash, write \\\\.`,
    );
  }
  const fix = /^.[^\s(),]+$/.test(written) ? addition(open.end, quote) : undefined;
  return problem(open, `This ${noun} is never closed. End it with ${quote}.`, fix);
}
