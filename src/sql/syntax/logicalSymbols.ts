import { firstFrom } from "../../model/collections";
import { parseTokens } from "./parse";
import { type Token, tokenize } from "./tokens";
import type { Expression } from "./tree";
import { walk } from "./walk";

/** A symbol that stands for AND or OR in other languages, and may have been meant so here. */
export interface LogicalSymbol {
  readonly token: Token;
  readonly keyword: "AND" | "OR";
  /**
   * `sure`: it stands between two tests. `likely`: it or a neighbour must, as in `a = b || c || d = e`.
   * `possible`: it may just as well join text, as in `a = b || c`.
   */
  readonly certainty: "sure" | "likely" | "possible";
}

/** A symbol, with the operands that it has as a keyword. The `&&` of a BETWEEN has none. */
interface Join {
  readonly token: Token;
  readonly sides: readonly Expression[];
}

/** What an operand is by its form alone. A column or a call can be either. */
type Role = "test" | "value" | "either";

const KEYWORDS: Readonly<Record<string, LogicalSymbol["keyword"]>> = {
  "&&": "AND",
  "&": "AND",
  "||": "OR",
  "|": "OR",
};
const MAX_READINGS = 20;

/** Reads the condition with keywords in place of the symbols, to see what then stands on each side. */
export function logicalSymbols(text: string): LogicalSymbol[] {
  if (!/[|&]/.test(text)) return [];
  const tokens = tokenize(text);
  const having = (...keys: string[]): Token[] => tokens.filter(({ key }) => keys.includes(key));
  const doubled = having("&&", "||");
  const single = having("&", "|");
  // `flags & 1 = 1 || flags & 2 = 2` reads well only with the single symbols left as they are.
  const first = symbolsAmong(text, tokens, doubled);
  const second = single.length > 0 ? symbolsAmong(text, tokens, [...doubled, ...single]) : undefined;
  return [...(first ?? []), ...(second ?? []).filter(({ token }) => !first || token.key.length === 1)].sort(
    (a, b) => a.token.start - b.token.start,
  );
}

/** Undefined when the condition cannot be read that way. */
function symbolsAmong(
  text: string,
  tokens: readonly Token[],
  candidates: readonly Token[],
): LogicalSymbol[] | undefined {
  const asKeywords = new Set(candidates);
  for (let readings = 0; readings < MAX_READINGS && asKeywords.size > 0; readings++) {
    const { tree, stoppedAt } = parseTokens(
      text,
      tokens.map((token) =>
        asKeywords.has(token) ? { ...token, kind: "word", key: KEYWORDS[token.key] ?? "" } : token,
      ),
    );
    if (stoppedAt === undefined) return symbolsOf(joinsIn(text, tree, asKeywords));
    const misplaced = tokens[stoppedAt];
    if (!misplaced || !asKeywords.delete(misplaced)) break;
  }
  return undefined;
}

function joinsIn(text: string, tree: Expression, candidates: ReadonlySet<Token>): Join[] {
  const gaps: { end: number; sides: readonly Expression[] }[] = [];
  walk(tree, (node) => {
    if (node.kind !== "and" && node.kind !== "or") return;
    for (const [index, right] of node.operands.entries()) {
      const left = node.operands[index - 1];
      if (left) gaps.push({ end: right.start, sides: [lastOf(text, left), firstOf(right)] });
    }
  });
  gaps.sort((a, b) => a.end - b.end);
  return [...candidates]
    .sort((a, b) => a.start - b.start)
    .map((token) => {
      const sides = firstFrom(gaps, ({ end }) => token.end <= end)?.sides ?? [];
      return { token, sides: (sides[0]?.end ?? 0) <= token.start ? sides : [] };
    });
}

function symbolsOf(joins: readonly Join[]): LogicalSymbol[] {
  const pipes = joins.filter(({ token, sides }) => token.key === "||" && sides.length > 0);
  const likely = new Set(
    runsBetweenTests(pipes).flatMap((run) =>
      run.every(hasValue) ? run.slice(0, 1) : run.filter((join) => !hasValue(join)),
    ),
  );
  // In `a LIKE '%' || b || '%'`, the last string shows that b is text.
  const texts = new Set(
    pipes.flatMap((join) => (hasValue(join) ? join.sides.filter((side) => !isTest(side)) : [])),
  );
  const possible = new Set(pipes.filter(({ sides }) => !sides.some((side) => texts.has(side))));
  return joins.flatMap((join) => {
    const { token, sides } = join;
    const isSure = token.key === "&&" || (sides.length > 0 && sides.every(isTest));
    const certainty = isSure
      ? "sure"
      : likely.has(join)
        ? "likely"
        : possible.has(join)
          ? "possible"
          : undefined;
    return certainty ? { token, keyword: KEYWORDS[token.key] ?? "OR", certainty } : [];
  });
}

/** Each series of symbols that leads from one test to the next, with nothing but operands between them. */
function runsBetweenTests(joins: readonly Join[]): Join[][] {
  const runs: Join[][] = [];
  let run: Join[] = [];
  for (const join of joins) {
    const [left, right] = join.sides;
    if (isTest(left)) run = [join];
    else if (run.at(-1)?.sides[1] === left) run.push(join);
    else run = [];
    if (isTest(right)) runs.push(run);
  }
  return runs;
}

function hasValue({ sides }: Join): boolean {
  return sides.some((side) => roleOf(side) === "value");
}

/** Whether the node is true or false by its form alone. */
export function isTest(node: Expression | undefined): boolean {
  return node !== undefined && roleOf(node) === "test";
}

function firstOf(node: Expression): Expression {
  return node.kind === "and" ? (node.operands[0] ?? node) : node;
}

/** The NOT of `NOT a || b = c` says nothing about `a`. A `!` does, since it comes from another language too. */
function lastOf(text: string, node: Expression): Expression {
  if (node.kind === "and") return lastOf(text, node.operands.at(-1) ?? node);
  return node.kind === "not" && text[node.start] !== "!" ? lastOf(text, node.operand) : node;
}

function roleOf(node: Expression): Role {
  switch (node.kind) {
    case "parentheses":
      return roleOf(node.inner);
    case "and":
    case "or":
      // Its own operator may be one of the symbols.
      return node.operands.some((operand) => roleOf(operand) === "value")
        ? "value"
        : node.operands.some((operand) => roleOf(operand) === "test")
          ? "test"
          : "either";
    case "is":
      // `a = b || c IS NOT FALSE` is a way to let NULL pass.
      return node.test === "null" ? "test" : "either";
    case "comparison":
    case "distinct":
    case "between":
    case "in":
    case "like":
    case "quantifiedLike":
    case "not":
      return "test";
    case "string":
    case "number":
    case "typed":
    case "interval":
    case "binary":
      return "value";
    default:
      return "either";
  }
}
