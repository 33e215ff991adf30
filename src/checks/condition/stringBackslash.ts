import { gather } from "../../model/collections";
import type { Fix } from "../../model/problem";
import { slice } from "../../model/text";
import { layoutOfString } from "../../sql/syntax/strings";
import type { Expression, StringLiteral } from "../../sql/syntax/tree";
import { type Condition, type ConditionCheck, type ConditionFinding, perCondition } from "../conditionCheck";
import { excerpt } from "./support/fixes";
import { regexesOf } from "./support/regexes";

export const stringBackslash: ConditionCheck = {
  code: "string-backslash",
  severity: "warning",
  reason:
    "A SQL string uses up single backslashes, so `'C:\\data'` is `C:data` and `'C:\\temp'` holds a tab. Write " +
    "two, or four in a `LIKE` pattern, and escape them again in a Python, JSON or quoted YAML string.",
  example: { bad: "folder = 'C:\\data'", good: "folder = 'C:\\\\data'" },
  needs: "string",
  run: (condition) =>
    BACKSLASH_OR_CONTROL.test(condition.text)
      ? gather(condition.nodes, (node) => (node.kind === "string" ? findingFor(node, condition) : undefined))
      : [],
};

/** The letter after the backslash that Python, JSON or YAML made each control character from. */
const CONTROL_LETTERS: Readonly<Record<string, string>> = {
  "\x07": "a",
  "\b": "b",
  "\x1b": "e",
  "\f": "f",
  "\n": "n",
  "\r": "r",
  "\t": "t",
  "\v": "v",
};
const BACKSLASH_OR_CONTROL = /\\|:\p{Cc}/u;
const BROKEN_PATH = /^%?[c-h]:\p{Cc}\w/iu;
/** What was probably a backslash when it was typed. Quotes and `\u` are escaped on purpose. */
const TYPED_BACKSLASH = /\\(?:\\|['"]|u[\da-f]{4}|)|\p{Cc}(?=\w)/giu;
const REGEX_ESCAPE = /\\[dws\d](?!\w)/i;

const likePatternsIn = perCondition(({ nodes }) => gather(nodes, likePatternsOf));

function findingFor(literal: StringLiteral, condition: Condition): ConditionFinding | undefined {
  const { text } = condition;
  const written = slice(text, literal);
  if (!BACKSLASH_OR_CONTROL.test(written) || regexesOf(condition).some((use) => use.literal === literal))
    return undefined;
  const patterns = likePatternsIn(condition);
  const isInPattern = patterns.some(({ start, end }) => start <= literal.start && literal.end <= end);
  const cause = lossIn(text, literal) ?? (patterns.includes(literal) ? badLikeEscapeIn(literal) : undefined);
  if (!cause) return undefined;
  const count = (isInPattern ? 2 : 1) * (literal.raw ? 1 : 2);
  return {
    span: literal,
    message: `${cause} For one backslash${isInPattern ? " in a LIKE pattern" : ""}, write ${"\\".repeat(count)}.`,
    fixes: fixesFor(written, literal.start, "\\".repeat(count)),
  };
}

/** The patterns in which a backslash is the escape character. */
function likePatternsOf(node: Expression): readonly Expression[] | undefined {
  if (node.kind === "quantifiedLike") return node.patterns;
  const escapes = node.kind === "like" && node.operator !== "rlike" && (node.escape?.value ?? "\\") === "\\";
  return escapes ? [node.pattern] : undefined;
}

function lossIn(text: string, literal: StringLiteral): string | undefined {
  if (BROKEN_PATH.test(literal.value))
    return "A backslash of this path has become a tab or another control character.";
  const lost = layoutOfString(text, literal).escapes.find(
    ({ swallowed, value }) => swallowed && /[\p{L}\d]/u.test(value),
  );
  return (
    lost &&
    `The SQL string drops the backslash of ${slice(text, lost)}, so Spark sees ${excerpt(literal.value)}.`
  );
}

function badLikeEscapeIn({ value }: StringLiteral): string | undefined {
  const isValid = value.includes("${") || !value.replace(/\\[\\%_]/g, "").includes("\\");
  return isValid
    ? undefined
    : "Spark rejects this pattern: LIKE allows a backslash only before %, _ or another backslash.";
}

/** None where some backslashes are doubled and some are not, or they seem meant for a regex. */
function fixesFor(written: string, start: number, backslashes: string): Fix[] {
  const typed = [...written.matchAll(TYPED_BACKSLASH)].filter(
    ([each]) => each.length === 1 || each === "\\\\",
  );
  const isUniform = new Set(typed.map(([each]) => each.length)).size === 1;
  const isKnown = typed.every(([each]) => each.startsWith("\\") || each in CONTROL_LETTERS);
  if (!isUniform || !isKnown || REGEX_ESCAPE.test(written)) return [];
  const edits = typed.map(({ 0: each, index }) => ({
    span: { start: start + index, end: start + index + each.length },
    text: backslashes + (CONTROL_LETTERS[each] ?? ""),
  }));
  return [{ title: "Escape the backslashes", edits }];
}
