import { endOfLine } from "../model/lines";
import { slice, type Span } from "../model/text";
import { beginsLine, isNotebookMark } from "../sources/codeLines";
import { SET_OPERATORS } from "../sql/syntax/queryClauses";
import { type Token, tokenize } from "../sql/syntax/tokens";

export interface Statement {
  /** Without its semicolon. */
  readonly span: Span;
  /** The comment right above it, as plain text. */
  readonly comment?: string;
  /** Those inside it, at the end of its last line, and right below it. */
  readonly remarks: readonly string[];
}

const BEFORE_INNER_SELECT = new Set([...SET_OPERATORS.keys(), "ALL", "DISTINCT", "|>", "."]);
/** A cell's title describes its query as a comment would. */
const CELL_TITLE = /^-- DBTITLE \d,/;

/** A part of a condition that has been commented out. */
const TURNED_OFF = /^(?:AND|OR|and|or)\s/;

/** The statements in a span of SQL. A query needs no semicolon before the next one. */
export function statementsIn(text: string, { start, end }: Span): Statement[] {
  const comments: Span[] = [];
  const tokens = tokenize(text.slice(0, end), start, comments);
  const statements: Statement[] = [];
  let first: Token | undefined;
  let depth = 0;
  let hasSelect = false;
  let nextComment = 0;
  for (const [index, token] of tokens.entries()) {
    const previous = tokens[index - 1] ?? token;
    const isTerminator = token.key === ";" || token.kind === "end";
    const isNextQuery =
      hasSelect && depth <= 0 && beginsQuery(tokens, index) && !BEFORE_INNER_SELECT.has(previous.key);
    if (first && (isTerminator || isNextQuery)) {
      const from = nextComment;
      while ((comments[nextComment]?.start ?? Infinity) < first.start) nextComment++;
      const comment = commentAbove(text, comments.slice(from, nextComment), first.start);
      const inside = nextComment;
      const lineEnd = endOfLine(text, token.key === ";" ? token.end : previous.end);
      const next = token.key === ";" ? tokens[index + 1] : token;
      const limit = Math.min(lineEnd, next?.start ?? end);
      while ((comments[nextComment]?.start ?? Infinity) < limit) nextComment++;
      nextComment = endOfRunBelow(text, comments, nextComment, lineEnd, next);
      const remarks = comments.slice(inside, nextComment).map((each) => plainText([slice(text, each)]));
      statements.push({
        span: { start: first.start, end: previous.end },
        comment,
        remarks: remarks.filter(Boolean),
      });
      [first, depth, hasSelect] = [undefined, 0, false];
    }
    if (!isTerminator) first ??= token;
    if (token.key === "(") depth++;
    else if (token.key === ")") depth--;
    else if (token.key === "SELECT" && depth === 0) hasSelect = true;
  }
  return statements;
}

/** Passes the comments right below a query. Where the next query follows them at once, they describe that one. */
function endOfRunBelow(
  text: string,
  comments: readonly Span[],
  first: number,
  lineEnd: number,
  next: Token | undefined,
): number {
  let [index, offset] = [first, lineEnd];
  for (
    let comment = comments[index];
    comment && comment.start < (next?.start ?? Infinity);
    comment = comments[++index]
  ) {
    const written = slice(text, comment);
    if (!isAdjacent(text, offset, comment.start) || isNotebookMark(written)) break;
    offset = comment.end;
    if (TURNED_OFF.test(plainText([written]))) first = index + 1;
  }
  const describesNext =
    next && next.kind !== "end" && next.key !== ";" && isAdjacent(text, offset, next.start);
  return describesNext ? first : index;
}

function isAdjacent(text: string, end: number, start: number): boolean {
  return /^[ \t]*(?:\r?\n[ \t]*)?$/.test(text.slice(end, start));
}

function beginsQuery(tokens: readonly Token[], index: number): boolean {
  const key = tokens[index]?.key;
  return key === "SELECT" || (key === "WITH" && tokens[index + 2]?.key === "AS");
}

/** Only comments on lines of their own count, back to the nearest blank line. */
function commentAbove(text: string, comments: readonly Span[], offset: number): string | undefined {
  const lines: string[] = [];
  for (const comment of comments.toReversed()) {
    const written = slice(text, comment).replace(CELL_TITLE, "");
    if (!isAdjacent(text, comment.end, offset) || !beginsLine(text, comment.start) || isNotebookMark(written))
      break;
    lines.push(written);
    offset = comment.start;
  }
  return plainText(lines.reverse()) || undefined;
}

function plainText(comments: readonly string[]): string {
  const words = comments.map((comment) => comment.replace(/^--+|^\/\*+|\*\/$|^[ \t]*\*(?!\/)/gm, ""));
  return words.join(" ").replace(/\s+/g, " ").trim();
}
