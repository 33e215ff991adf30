import { slice } from "../../../model/text";
import { addition, removal, replacement } from "../fixes";
import type { Token } from "../tokens";
import type { SyntaxProblem } from "../tree";
import { A_VALUE, AN_OPERATOR, problem, type Scene } from "./scene";

const LOOK_ALIKES: Readonly<Record<string, string>> = {
  "≥": ">=",
  "≤": "<=",
  "≠": "!=",
  "–": "-",
  "—": "-",
  "−": "-",
  "×": "*",
  "（": "(",
  "）": ")",
  "，": ",",
};

export function strayCharacter({ text, token, expected }: Scene): SyntaxProblem | undefined {
  if (token.kind === "hint")
    return problem(token, "A comment that begins with /*+ is a query hint. Remove the +.");
  if (token.kind === "placeholder")
    return problem(token, "The table placeholder belongs in a query, not in a condition.");
  if (token.kind !== "invalid") return undefined;
  const character = slice(text, token);
  const meant = LOOK_ALIKES[character];
  if (meant) {
    // A word processor also makes a dash of the -- of a comment, and 1–5 is a range.
    const isSure = !"–—".includes(character) || expected === A_VALUE;
    const advice = "()".includes(meant) ? "( and ) instead of （ and ）" : `${meant} instead of ${character}`;
    return problem(token, `Write ${advice}.`, replacement(token, meant, isSure));
  }
  if (/[\p{C}\p{Z}]/u.test(character)) {
    const name = `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}`;
    const isInWord = /^\w.+\w$/su.test(text.slice(Math.max(0, token.start - 1), token.end + 1));
    const space = isInWord ? [{ ...replacement(token, " "), title: `Change ${name} to a space` }] : [];
    const message = `There is an invisible character here (${name}). Remove it.`;
    return { ...problem(token, message), fixes: [removal(token, name), ...space] };
  }
  if (character === "#")
    return problem(token, "A SQL comment begins with --. A name that holds # needs backticks.");
  if (character === "{")
    return problem(token, "Nothing fills in these braces. A pipeline parameter is written ${key}.");
  return problem(
    token,
    `${character} means nothing in SQL. Put text in quotes, and a column name in backticks.`,
  );
}

export function strayPunctuation({ token, previous, next, expected }: Scene): SyntaxProblem | undefined {
  if (token.key === ";" && expected === AN_OPERATOR) {
    const fix = next.kind === "end" ? removal(token, "the semicolon", true) : undefined;
    return problem(token, "A condition has no semicolon.", fix);
  }
  if (
    token.key === "," &&
    expected === AN_OPERATOR &&
    previous.kind === "number" &&
    next.kind === "number" &&
    next.start === token.end
  ) {
    return problem(token, "A number has no commas. Write 10000 or 0.5.");
  }
  if (token.key === "," && expected === AN_OPERATOR)
    return problem(token, "Join conditions with AND or OR, not a comma.");
  if (token.key === ")" && previous.key === ",") {
    return problem(previous, "Expected a value after this comma.", removal(previous, "the comma"));
  }
  if (expected !== A_VALUE || previous.kind !== "symbol" || token.kind !== "symbol") return undefined;
  const span = { start: previous.start, end: token.end };
  const joined = previous.key + token.key;
  if (joined === ">=" || joined === "<=" || joined === "<>") {
    return problem(span, `Write ${joined} without a space.`, replacement(span, joined, true));
  }
  if (joined === "//")
    return problem(span, "Spark SQL has no //. A comment begins with --, and whole division is DIV.");
  if (joined.startsWith(">>") && previous.end === token.start) {
    return problem(span, "Spark misreads >> after the word ARRAY, MAP or STRUCT. Use shiftright().");
  }
  return undefined;
}

export function unbalancedBracket({
  tokens,
  index,
  token,
  previous,
  expected,
}: Scene): SyntaxProblem | undefined {
  if ((token.key === ")" || token.key === "]") && expected === AN_OPERATOR) {
    return problem(
      token,
      `This ${token.key} closes nothing. Remove it, or add the opening bracket.`,
      removal(token, token.key),
    );
  }
  if (token.kind !== "end" || (expected !== ")" && expected !== "]")) return undefined;
  const open: Token[] = [];
  for (const each of tokens.slice(0, index)) {
    if (each.key === "(" || each.key === "[") open.push(each);
    else if (each.key === ")" || each.key === "]") open.pop();
  }
  const bracket = open.at(-1) ?? previous;
  return problem(
    bracket,
    `This ${bracket.key} is never closed. Add ${expected}.`,
    addition(previous.end, expected),
  );
}
