import { slice } from "../../model/text";
import { type Cursor, type Failure, LESS_NESTING, MAX_NESTING } from "./cursor";
import { addition } from "./fixes";
import { strayCharacter, strayPunctuation, unbalancedBracket } from "./mistakes/punctuation";
import { typographicQuotes, unclosedQuote } from "./mistakes/quotes";
import { problem, type Scene } from "./mistakes/scene";
import {
  foreignSyntax,
  keywordForValue,
  leadingKeyword,
  missingQuotes,
  misspeltKeyword,
  surplusKeyword,
} from "./mistakes/words";
import type { Token } from "./tokens";
import type { SyntaxProblem } from "./tree";

type Explanation = (scene: Scene) => SyntaxProblem | undefined;

const NO_TOKEN: Token = { kind: "end", key: "", start: 0, end: 0 };

/** Most telling first. */
const EXPLANATIONS: readonly Explanation[] = [
  typographicQuotes,
  unclosedQuote,
  leadingKeyword,
  strayCharacter,
  strayPunctuation,
  foreignSyntax,
  surplusKeyword,
  misspeltKeyword,
  unbalancedBracket,
  keywordForValue,
  missingQuotes,
];

/** Says why reading stopped, and what to do about it. */
export function explain({ text, tokens }: Cursor, { index, expected }: Failure): SyntaxProblem {
  const token = tokens[index] ?? NO_TOKEN;
  const previous = tokens[index - 1] ?? NO_TOKEN;
  const next = tokens[index + 1] ?? NO_TOKEN;
  if (expected === LESS_NESTING)
    return problem(token, `This is nested more than ${MAX_NESTING} levels deep. Flatten it.`);
  const scene = { text, tokens, index, expected, token, previous, next };
  for (const explanation of EXPLANATIONS) {
    const found = explanation(scene);
    if (found) return found;
  }
  const wanted = expected === "," ? "a comma" : expected === ")" ? "an operator, a comma or )" : expected;
  if (token.kind !== "end") return problem(token, `Expected ${wanted} before ${excerpt(text, token)}.`);
  if (index === 0) return problem({ start: 0, end: text.length }, `This is empty. Expected ${wanted}.`);
  const fix = expected === "END" ? addition(previous.end, " END") : undefined;
  return problem(previous, `Expected ${wanted} after ${excerpt(text, previous)}.`, fix);
}

function excerpt(text: string, token: Token): string {
  if (token.key === ",") return "the comma";
  if (token.key === ".") return "the dot";
  return token.end - token.start > 30 ? `${text.slice(token.start, token.start + 27)}…` : slice(text, token);
}
