import { gather } from "../../model/collections";
import { applyEdits, insertion, slice } from "../../model/text";
import { hasDoubtfulPair } from "../../sql/regex/escaping";
import { parseRegex } from "../../sql/regex/parse";
import { parseCondition } from "../../sql/syntax/parse";
import type { StringLiteral } from "../../sql/syntax/tree";
import type { ConditionCheck, ConditionFinding } from "../conditionCheck";
import { excerpt } from "./support/fixes";
import { regexesOf } from "./support/regexes";

export const regexBackslash: ConditionCheck = {
  code: "regex-backslash",
  severity: "warning",
  reason:
    "A SQL string uses up one backslash before the regex is read, so `'\\d'` looks for the letter d and " +
    "`'\\.'` for any character. Write two, and escape both again in a Python, JSON or quoted YAML string.",
  example: { bad: "pin RLIKE '^\\d{4}$'", good: "pin RLIKE '^\\\\d{4}$'" },
  needs: "string",
  run: (condition) => gather(regexesOf(condition), ({ literal }) => lostBackslashes(condition.text, literal)),
};

/** After a backslash, these give in SQL what they would in a regex. */
const SURVIVORS = /[\\'"nrtuU%_]/;

/** Undefined when the regex means the same without them, as `[\.]` does. */
export function lostBackslashes(text: string, literal: StringLiteral): ConditionFinding | undefined {
  if (literal.raw) return undefined;
  const written = slice(text, literal);
  if (!written.includes("\\")) return undefined;
  const lost: number[] = [];
  let escapedInRegex = false;
  for (const { 0: token, index } of written.matchAll(/\\?[^]/g)) {
    if (token.length === 2 && !escapedInRegex && !SURVIVORS.test(token.charAt(1))) lost.push(index);
    escapedInRegex = token === "\\\\" && !escapedInRegex;
  }
  if (lost.length === 0) return undefined;
  const doubled = applyEdits(
    written,
    lost.map((offset) => insertion(offset, "\\")),
  );
  const meant = parseCondition(doubled).tree;
  const meaning = meant.kind === "string" ? meaningOf(meant.value) : undefined;
  if (meaning === undefined || meaning === meaningOf(literal.value)) return undefined;
  const seen = excerpt(literal.value.replaceAll("\b", "<backspace>").replaceAll("\x1a", "<control-Z>"));
  // In grep, \| and \{ are operators, and whoever meant that has the regex they wanted.
  const mayBeMeant = lost.some((offset) => "|{".includes(written.charAt(offset + 1)));
  const isMixed = hasDoubtfulPair(written);
  const every = [...written.matchAll(/\\(?!['"])/g)].map(({ index }) =>
    insertion(literal.start + index, "\\"),
  );
  const edits = lost.map((offset) => insertion(literal.start + offset, "\\"));
  return {
    span: literal,
    message: `The SQL string uses up single backslashes, so Spark sees the regex ${seen}. Double them.`,
    fixes: isMixed
      ? [
          { title: "Double every backslash", edits: every },
          { title: "Double the single backslashes", edits },
        ]
      : [{ title: "Double the backslashes", edits, safe: !mayBeMeant }],
  };
}

function meaningOf(pattern: string): string | undefined {
  const { regex } = parseRegex(pattern);
  return (
    regex &&
    JSON.stringify(regex.root, (key, value: unknown) => (key === "start" || key === "end" ? 0 : value))
  );
}
