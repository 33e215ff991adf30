import { Cursor, type Failure } from "./cursor";
import { explain } from "./explain";
import { AN_OPERATOR } from "./mistakes/scene";
import { readExpression } from "./operators";
import { type Token, tokenize } from "./tokens";
import type { Expression, SyntaxProblem } from "./tree";
import { children } from "./walk";

/** AND, OR and IN lists are flat and count once, however long. */
const MAX_DEPTH = 1000;

export interface ParsedCondition {
  /** With problems, as much as could be read. */
  readonly tree: Expression;
  readonly problems: SyntaxProblem[];
}

/** Parses a Spark SQL expression. It never throws. */
export function parseCondition(text: string): ParsedCondition {
  const cursor = new Cursor(text, tokenize(text));
  const tree = readBounded(cursor, readWhole);
  const { failure, problems } = cursor;
  if (!failure) return { tree, problems };
  if (dependsOnParameter(cursor, failure)) {
    return { tree: { kind: "parameter", start: 0, end: text.length, text, marker: false }, problems: [] };
  }
  const problem = explain(cursor, failure);
  // What follows a misplaced quote is not what the author wrote as code.
  const isQuoteOpen = cursor.tokens.at(-2)?.kind === "unclosed";
  return { tree, problems: isQuoteOpen ? [problem] : [...problems, problem] };
}

/** Reads tokens that need not be the text's own. `stoppedAt` is the index of the first that does not fit. */
export function parseTokens(
  text: string,
  tokens: readonly Token[],
): { tree: Expression; stoppedAt?: number } {
  const cursor = new Cursor(text, tokens);
  return { tree: readBounded(cursor, readWhole), stoppedAt: cursor.failure?.index };
}

function readWhole(cursor: Cursor): Expression {
  const tree = readExpression(cursor);
  if (!cursor.atEnd()) cursor.fail(AN_OPERATOR);
  return tree;
}

/** Reads an expression whose tree is shallow enough to recurse over. */
export function readBounded(cursor: Cursor, read: (cursor: Cursor) => Expression): Expression {
  const first = cursor.index;
  const tree = cursor.resolve(read);
  if (cursor.index - first < MAX_DEPTH || !isTooDeep(tree)) return tree;
  const span = { start: tree.start, end: tree.end };
  const message = `This chains more than ${MAX_DEPTH} operators. Group them with brackets, or use a function such as concat.`;
  cursor.problems.push({ span, message });
  return { kind: "missing", ...span };
}

function isTooDeep(tree: Expression): boolean {
  let level = [tree];
  for (let depth = 0; depth <= MAX_DEPTH && level.length > 0; depth++) level = level.flatMap(children);
  return level.length > 0;
}

/** A `${key}` is replaced as text, so it may hold an operator, a list or half a CASE. */
function dependsOnParameter({ tokens }: Cursor, { index }: Failure): boolean {
  const kind = tokens[index]?.kind;
  if (kind === "unclosed" || kind === "invalid") return false;
  if (kind === "end") return tokens[index - 1]?.kind === "parameter";
  return tokens.some((token, position) => position <= index + 1 && token.kind === "parameter");
}
