import { endOfLine } from "../../model/lines";
import { slice, type Span } from "../../model/text";
import { type Token, tokenize } from "../../sql/syntax/tokens";

export const CELL_SEPARATOR = /^-- COMMAND -{10}[ \t]*\r?$/gm;

const AFTER_CREATE = new Set(
  "OR PRIVATE TEMPORARY TEMP STREAMING INCREMENTAL LIVE MATERIALIZED FLOW VIEW".split(" "),
);
const SWALLOWED_CODE = /\bON\s+VIOLATION\b|\n\s*(?:CONSTRAINT|CREATE|AS|\))(?!\w)/i;

/** The tokens of each statement from `from` on, closed by an `end` token. A notebook's cells need no semicolon. */
export function statementsOf(text: string, from = 0): Token[][] {
  const statements: Token[][] = [];
  for (const { start, end } of cellsOf(text, from)) {
    const tokens = tokensOfCell(text.slice(0, end), start);
    let first = 0;
    tokens.forEach((token, index) => {
      const isTerminator = token.key === ";" || token.kind === "end";
      if (!isTerminator && !beginsStatement(token, tokens[index + 1])) return;
      if (index > first)
        statements.push(tokens.slice(first, index).concat(endAfter(tokens[index - 1] ?? token)));
      first = isTerminator ? index + 1 : index;
    });
  }
  return statements;
}

export function sqlComments(text: string): Span[] {
  const comments: Span[] = [];
  for (const { start, end } of cellsOf(text, 0)) tokenize(text.slice(0, end), start, comments);
  return comments;
}

function cellsOf(text: string, from: number): Span[] {
  const ends = Array.from(text.slice(from).matchAll(CELL_SEPARATOR), ({ index }) => from + index);
  return [...ends, text.length].map((end, index) => ({ start: ends[index - 1] ?? from, end }));
}

function endAfter({ end }: Span): Token {
  return { kind: "end", key: "", start: end, end };
}

/** The statement before may be half typed, without its semicolon. */
function beginsStatement({ key }: Token, next: Token | undefined): boolean {
  if (key === "CREATE") return AFTER_CREATE.has(next?.key ?? "");
  return key === "APPLY" && next?.key === "CHANGES";
}

/** A quote that is still open while typing is kept to its own line, so the rules after it stay. */
function tokensOfCell(text: string, start: number): Token[] {
  const tokens = tokenize(text, start);
  const unclosed = tokens.at(-2);
  if (unclosed?.kind !== "unclosed" || text.startsWith("/*", unclosed.start)) return tokens;
  const quote = text[unclosed.start];
  const open =
    tokens.find((token) => text[token.start] === quote && SWALLOWED_CODE.test(slice(text, token))) ??
    unclosed;
  const line = text.slice(open.start, endOfLine(text, open.start));
  const end = open.start + (line.includes(")") ? line.lastIndexOf(")") : line.length);
  return [
    ...tokens.slice(0, tokens.indexOf(open)),
    { ...open, kind: "unclosed", end },
    ...tokenize(text, end),
  ];
}
