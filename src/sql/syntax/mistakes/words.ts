import { slice } from "../../../model/text";
import { removal, replacement, spaced } from "../fixes";
import { INFIX_OPERATORS } from "../operators";
import { quoteIdentifier } from "../quote";
import { nearestWord } from "../spelling";
import { INFIX_WORDS } from "../subqueries";
import type { Token } from "../tokens";
import type { SyntaxProblem } from "../tree";
import { A_LIST, A_VALUE, AFTER_IS, AN_OPERATOR, problem, type Scene } from "./scene";

const OPERATOR_WORDS = [
  "BETWEEN",
  "LIKE",
  "RLIKE",
  "ILIKE",
  "AND",
  "NOT",
  "WHEN",
  "THEN",
  "ELSE",
  "END",
  "OR",
  "IS",
  "IN",
];
const NEED_A_VALUE_BEFORE = new Set([...INFIX_WORDS, "THEN", "ELSE", "WHEN", "END", "AS"]);

/** Operators of other languages, and what to write instead. */
const FOREIGN_OPERATORS: Readonly<Record<string, string>> = {
  ISNULL: "IS NULL",
  NOTNULL: "IS NOT NULL",
  EQ: "=",
  NE: "!=",
  GT: ">",
  GE: ">=",
  LT: "<",
  LE: "<=",
  MOD: "%",
  MATCHES: "RLIKE",
  "~": "RLIKE",
};

export function leadingKeyword({ tokens: [first, second], expected }: Scene): SyntaxProblem | undefined {
  if (expected !== AN_OPERATOR || !first || !second || second.kind === "end") return undefined;
  if (first.key === "SELECT")
    return problem(first, "This is a query. A rule takes only a condition that good rows meet.");
  if (first.key !== "WHERE") return undefined;
  const fix = removal({ start: first.start, end: second.start }, "WHERE");
  return problem(first, "Write the condition without WHERE.", fix);
}

export function foreignSyntax({
  text,
  tokens,
  index,
  token,
  previous,
  next,
  expected,
}: Scene): SyntaxProblem | undefined {
  // After a value it would have been read, so what it follows is a whole test.
  if (token.key === "||" && (expected === AN_OPERATOR || expected === ")")) {
    const isBeforeText = next.kind === "string" || next.kind === "number";
    const fix = { ...replacement(token, spaced(text, token, "OR"), true), title: "Change || to OR" };
    return problem(token, "In Spark SQL, || joins text. Use OR.", isBeforeText ? undefined : fix);
  }
  if (token.key === "[" && expected === A_LIST) {
    const close = tokens.slice(index + 1).find(({ key }) => key === "]" || key === "[");
    const edits = [token, close ?? token].map(({ start, end }, side) => ({
      span: { start, end },
      text: "()".charAt(side),
    }));
    const fix = close?.key === "]" ? { title: "Change to round brackets", edits, safe: true } : undefined;
    return problem(token, "The list after IN takes round brackets.", fix);
  }
  if (token.key === "[" && expected === A_VALUE) {
    return problem(token, "Write an array as array(1, 2), and an unusual column name in backticks.");
  }
  if (expected === AFTER_IS && (token.kind === "string" || token.kind === "number")) {
    return problem(token, `IS takes ${AFTER_IS}. Compare with a value by = or !=.`);
  }
  if (previous.key === "INTERVAL")
    return problem(previous, "An interval is a number and a unit: INTERVAL 7 DAYS.");
  if (previous.key === "NOT" && tokens[index - 2]?.kind === "symbol" && expected !== A_VALUE) {
    return problem(previous, "After an operator, NOT and its condition need brackets: a = (NOT b).");
  }
  const meant = FOREIGN_OPERATORS[token.key];
  if (!meant || expected === A_VALUE || expected === AFTER_IS) return undefined;
  const fix = token.kind === "word" ? replacement(token, meant) : undefined;
  return problem(token, `Spark SQL has no ${slice(text, token)} operator. Use ${meant}.`, fix);
}

export function surplusKeyword({
  text,
  tokens,
  index,
  token,
  previous,
  next,
  expected,
}: Scene): SyntaxProblem | undefined {
  if (token.key === "ON" && next.key === "VIOLATION") {
    return problem(
      { start: token.start, end: next.end },
      "The action is not part of the condition. Remove it here.",
    );
  }
  if (token.key === "NOT" && next.key === "=") {
    const span = { start: token.start, end: next.end };
    return problem(span, "Write != instead of NOT =.", replacement(span, "!=", true));
  }
  if (expected !== AFTER_IS || !["IN", "LIKE", "ILIKE", "RLIKE", "BETWEEN"].includes(token.key))
    return undefined;
  const isAt = index - (previous.key === "IS" ? 1 : 2);
  const is = tokens[isAt] ?? previous;
  const fix = removal({ start: is.start, end: tokens[isAt + 1]?.start ?? is.end }, "IS");
  return problem(is, `Write ${slice(text, token)} without IS.`, fix);
}

export function misspeltKeyword({ text, token, next, expected }: Scene): SyntaxProblem | undefined {
  const suspect = token.key === "NOT" ? next : token;
  if (suspect.kind !== "word") return undefined;
  const candidates = expected === AFTER_IS ? ["NOT", "DISTINCT"] : [expected, ...OPERATOR_WORDS];
  const meant = nearestWord(suspect.key, candidates);
  if (!meant) return undefined;
  return problem(
    suspect,
    `Did you mean ${meant} instead of ${slice(text, suspect)}?`,
    replacement(suspect, meant),
  );
}

/** In `a > AND b`, AND is read as a column, so reading stops only at the word after it. */
export function keywordForValue({
  tokens,
  index,
  token,
  previous,
  expected,
}: Scene): SyntaxProblem | undefined {
  if (token.kind === "end" || expected === A_VALUE || expected === A_LIST || expected === AFTER_IS)
    return undefined;
  if (NEED_A_VALUE_BEFORE.has(previous.key) && previous.key !== "END" && previous.key !== "AS") {
    return problem(previous, `Expected a value before ${previous.key}.`);
  }
  if (token.key === "NOT" && expected === AN_OPERATOR && tokens[index + 1]?.kind !== "end") {
    return problem(
      token,
      "After a value, NOT goes with IN, LIKE or BETWEEN. Otherwise write IS NOT, != or AND NOT.",
    );
  }
  return undefined;
}

export function missingQuotes({ text, token, previous, next, expected }: Scene): SyntaxProblem | undefined {
  if (token.key === "%" && previous.key.endsWith("LIKE"))
    return problem(token, "Put the pattern in quotes: LIKE '%a%'.");
  const isTwoWords = expected === AN_OPERATOR && previous.kind === "word" && token.kind === "word";
  const endsName = INFIX_OPERATORS.has(next.key) || INFIX_WORDS.has(next.key);
  const isPlain = (word: Token): boolean => quoteIdentifier(word.key) === word.key;
  if (!isTwoWords || !endsName || !isPlain(previous) || !isPlain(token)) return undefined;
  const span = { start: previous.start, end: token.end };
  const message = `An operator is missing after ${slice(text, previous)}, or this is one name and needs backticks.`;
  return problem(span, message, replacement(span, quoteIdentifier(slice(text, span))));
}
