import { parseEvents, YAMLException, type Event } from "js-yaml";
import { endOfLine, startOfLine } from "../../model/lines";
import { maskStrayBackslashes, type Slip } from "./escapes";
import { MAX_DEPTH } from "./tree";

/** A file with its familiar slips hidden from the parser. Every offset stays as it was. */
export interface Masked {
  /** What the parser is given. */
  readonly parsed: string;
  /** What strings are decoded from: only tabs that indent and stray backslashes differ from the file. */
  readonly decoded: string;
  /** By offset, the values that need quotes and why. */
  readonly unquoted: ReadonlyMap<number, Unquoted>;
}

interface Unquoted {
  readonly reason: string;
  /** The whole of it can only have been meant as text. */
  readonly isSure: boolean;
}

const QUOTED = String.raw`"[^"\\\r\n]*(?:\\.[^"\\\r\n]*)*"|'[^'\r\n]*(?:''[^'\r\n]*)*'(?!')`;
const KEY_AND_VALUE = new RegExp(
  String.raw`^( *(?:- +)*(?!- )(?:${QUOTED}|[^\s"'#{[].{0,1024}?):[ \t]+)(\S.*)$`,
  "gm",
);
const STARTS_QUOTED = new RegExp(`^(?:${QUOTED})`);
const WELL_FORMED = /^(?:\*[\w-]+$|&[\w-]+(?:\s|$)|!![a-z]+(?:\s|$)|[|>][-+\d]{0,2}$|[#[{])/;
const SQL_QUOTED = /'[^'\\]*(?:\\.[^'\\]*)*('?)|"[^"\\]*(?:\\.[^"\\]*)*("?)|`[^`]*(`?)/g;

/** How much text may be parsed over again to get past lines that only js-yaml objects to. */
const REPARSE_BUDGET = 20_000_000;

export function unmasked(text: string): Masked {
  return { parsed: text, decoded: text, unquoted: new Map() };
}

/** A line that only looks like `key: value`, inside a longer string, is masked to no effect. */
export function maskSlips(text: string): Masked {
  const spaced = text.replace(/^[ \t]+/gm, (indent) => " ".repeat(indent.length));
  const decoded = maskStrayBackslashes(spaced, "yaml");
  const unquoted = new Map<number, Unquoted>();
  const parsed = decoded.replace(KEY_AND_VALUE, (line, key: string, rest: string, lineStart: number) => {
    const start = lineStart + key.length;
    const value = withoutComment(text.slice(start, start + rest.length));
    const slip = whyUnreadable(value);
    if (!slip) return line;
    unquoted.set(start, slip);
    return key + "x".repeat(value.length) + rest.slice(value.length);
  });
  return { parsed, decoded, unquoted };
}

/** The SQL with everything between its quotes blanked out. A quote that remains is not closed. */
export function withoutSqlStrings(sql: string): string {
  return sql.replace(SQL_QUOTED, (quoted, single?: string, double?: string, backtick?: string) =>
    single || double || backtick ? "_".repeat(quoted.length) : quoted,
  );
}

/** The rest of a line up to the comment that its author meant: a # between SQL quotes is none. */
export function withoutComment(line: string): string {
  const comment = withoutSqlStrings(line).search(/\s#/);
  return (comment < 0 ? line : line.slice(0, comment)).trimEnd();
}

function whyUnreadable(value: string): Unquoted | undefined {
  const first = value.charAt(0);
  if (WELL_FORMED.test(value)) return undefined;
  if (first === '"' || first === "'") {
    const quoted = STARTS_QUOTED.exec(value)?.[0];
    if (quoted === undefined || /^(?:\s*[,}\]]|\s+#|$)/.test(value.slice(quoted.length))) return undefined;
    // In `"a > 0" AND b`, the quotes are YAML's, and must not become SQL's.
    const isSure = !value.endsWith(first) && !/^\s*(?:AND\b|OR\b|&&|\|\|)/i.test(value.slice(quoted.length));
    return { reason: `YAML ends this value at its second ${first}`, isSure };
  }
  if (first === "!")
    return { reason: "YAML takes a leading ! for a tag, not for text", isSure: !/^!\w+ /.test(value) };
  if (/^(?:[`@%*&|>,]|[-?] )/.test(value)) {
    const name = first === "`" ? "a backtick" : first;
    return { reason: `A YAML value without quotes cannot start with ${name}`, isSure: first === "`" };
  }
  const colon = /:(?:\s|$)/;
  if (!colon.test(value.replace(/\s#.*/, ""))) return undefined;
  const reason = "YAML takes a colon before a space or a line end for the start of a map";
  return { reason, isSure: !colon.test(withoutSqlStrings(value)) };
}

/**
 * js-yaml's events, or where the file goes wrong. PyYAML lets quotes and brackets run on at any indentation,
 * and a comment touch a closing quote, so those are blanked out for js-yaml.
 */
export function eventsOf(source: string): Event[] | Slip {
  let text = source;
  for (let spent = 0; ; spent += text.length) {
    try {
      return parseEvents(text, { maxDepth: MAX_DEPTH });
    } catch (error) {
      if (!(error instanceof YAMLException)) throw error;
      const offset = Math.min(error.mark?.position ?? 0, text.length);
      const eased = spent < REPARSE_BUDGET ? ease(text, offset, error.reason) : text;
      if (eased !== text) {
        text = eased;
        continue;
      }
      // An error in joined lines comes from whatever was left open on the first of them.
      const firstBreak = endOfLine(source, startOfLine(text, Math.min(offset, text.trimEnd().length)));
      const isJoined = firstBreak < offset && text[firstBreak] === " ";
      return isJoined ? slipFor("deficient", source, firstBreak) : slipFor(error.reason, source, offset);
    }
  }
}

function ease(text: string, offset: number, reason: string): string {
  const blank = (start: number, end: number): string =>
    text.slice(0, start) + " ".repeat(end - start) + text.slice(end);
  if (text[offset] === "#" && /["'}\]]/.test(text.charAt(offset - 1)))
    return blank(offset, endOfLine(text, offset));
  if (reason !== "deficient indentation") return text;
  let end = offset;
  while (/[ \t\r\n]/.test(text.charAt(end - 1))) end--;
  const lineStart = startOfLine(text, end);
  const comment = withoutSqlStrings(text.slice(lineStart, end)).search(/(?<![^ ])#/);
  return blank(comment < 0 ? end : lineStart + comment, offset);
}

const MESSAGES: readonly (readonly [RegExp, string])[] = [
  [
    /^bad indentation/,
    "This does not line up with the entries around it, or follows a value that has ended.",
  ],
  [
    /expected ':'|multiline key/,
    'A colon and a space are missing after a name. Write each entry as "name: value".',
  ],
  [/whitespace character is expected/, "Put a space after the colon."],
  [/quoted scalar|deficient/, "A quote or bracket is not closed."],
  [/within a flow collection/, "A bracket is not closed."],
  [/missed comma/, "A comma or a closing bracket is missing."],
  [/non-printable|valid JSON character|null byte/, "YAML allows no control characters. Remove this one."],
  [/maxDepth/, `Nesting stops at ${MAX_DEPTH} levels.`],
];

function slipFor(reason: string, text: string, offset: number): Slip {
  const message =
    MESSAGES.find(([pattern]) => pattern.test(reason))?.[1] ?? `This is not valid YAML: ${reason}.`;
  const end = endOfLine(text, offset);
  if (end > offset && !reason.includes("multiline key")) return { span: { start: offset, end }, message };
  // The parser has run past the fault, which is on the last line that it finished.
  const before = text.slice(0, end > offset ? startOfLine(text, offset) : offset).trimEnd();
  const line = before.slice(startOfLine(before, before.length)).trimStart();
  return { span: { start: before.length - line.length, end: before.length }, message };
}
