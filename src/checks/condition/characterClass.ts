import { gather } from "../../model/collections";
import type { Span } from "../../model/text";
import { layoutOfString } from "../../sql/syntax/strings";
import type { StringLiteral } from "../../sql/syntax/tree";
import type { ConditionCheck, ConditionFinding } from "../conditionCheck";
import { changeTo } from "./support/fixes";
import { regexesOf } from "./support/regexes";

export const characterClass: ConditionCheck = {
  code: "character-class",
  severity: "warning",
  reason:
    'Inside square brackets a bar is no "or" but one more character that is allowed, and the range `A-z` ' +
    "takes in the six signs that lie between `Z` and `a`.",
  example: { bad: "hash RLIKE '^[a-f|0-9]+$'", good: "hash RLIKE '^[a-f0-9]+$'" },
  needs: "string",
  run: (condition) => gather(regexesOf(condition), ({ literal }) => inLiteral(condition.text, literal)),
};

const ESCAPE_OR_CLASS = /\\[^]|\[(?:\\[^]|[^\\[\]])*\]/g;
/** Bars between letters, digits and their ranges. Among other signs, a bar may well be meant. */
const ALTERNATIVES = /^\[\^?(?:\w(?:-\w)?)+(?:\|(?:\w(?:-\w)?)+)+\]$/;
const WORDS = /^\[(?=.*\w\w)[\w|]+\]$/;

function inLiteral(text: string, literal: StringLiteral): ConditionFinding[] {
  if (!/\||A-z/.test(literal.value)) return [];
  return [...literal.value.matchAll(ESCAPE_OR_CLASS)].flatMap(({ 0: set, index }) => {
    const spanOf = (start: number, length: number): Span =>
      layoutOfString(text, literal).toText({ start: index + start, end: index + start + length });
    if (ALTERNATIVES.test(set)) {
      const edits = [...set.matchAll(/\|/g)].map((bar) => ({ span: spanOf(bar.index, 1), text: "" }));
      // Whole words between the bars were meant as a group.
      if (WORDS.test(set)) {
        const group = `(${set.slice(1, -1)})`;
        return {
          span: spanOf(0, set.length),
          message: `${set} matches one character, and the bar is one of them. For a choice of words, write ${group}.`,
          fixes: [changeTo(spanOf(0, set.length), group)],
        };
      }
      return {
        span: spanOf(0, set.length),
        message: `In ${set} the bar does not mean "or": it lets the character | through. Remove it.`,
        fixes: [{ title: "Remove the bar", edits }],
      };
    }
    if (!set.includes("A-z")) return [];
    const edits = [...set.matchAll(/A-z/g)].map((range) => ({
      span: spanOf(range.index, 3),
      text: "A-Za-z",
    }));
    return {
      span: spanOf(set.indexOf("A-z"), 3),
      message: "The range A-z also holds [ \\ ] ^ _ and the backtick. Write A-Za-z for letters.",
      fixes: [{ title: "Change to A-Za-z", edits }],
    };
  });
}
