import { gather } from "../../model/collections";
import { regexesOf } from "../condition/support/regexes";
import { type RuleSetCheck, verifiedReport } from "../ruleSetCheck";

export const hostEscape: RuleSetCheck = {
  code: "host-escape",
  severity: "warning",
  reason:
    "Python, JSON and quoted YAML read backslashes before Spark does. They make a backspace of `\\b`, and " +
    "Python a control character of `\\1`, so the regex never sees a word boundary or a back reference.",
  example: {
    file: "rules.json",
    bad: String.raw`{"warn": {"says_paid": "note RLIKE '\bpaid\b'"}, "drop": {}, "fail": {}}`,
    good: String.raw`{"warn": {"says_paid": "note RLIKE '\\\\bpaid\\\\b'"}, "drop": {}, "fail": {}}`,
  },
  run: (rules) =>
    gather(rules, (checked) => {
      const { rule, verdict } = checked;
      const { escapes } = rule.condition;
      const space = [...(escapes ?? [])].find(([, written]) => written === "\\_")?.[0];
      if (space !== undefined) {
        const span = { start: space, end: space + 1 };
        return verifiedReport(checked, {
          code: hostEscape.code,
          span,
          message:
            "Between double quotes, YAML turns \\_ into a no-break space, so Spark never sees the underscore. Escape the backslash.",
          fixes: [{ title: "Escape the backslash", edits: [{ span, text: "\\_" }] }],
        });
      }
      const isSuspect = escapes && [...escapes.values()].some((written) => MEANT_FOR_REGEX.test(written));
      const condition = isSuspect && verdict.condition;
      if (!condition) return undefined;
      return regexesOf(condition).flatMap(({ literal }) => {
        const lost = [...escapes].filter(
          ([offset, written]) =>
            literal.start < offset && offset < literal.end && MEANT_FOR_REGEX.test(written),
        );
        const [first] = lost;
        if (!first) return [];
        const edits = lost.map(([offset, written]) => ({
          span: { start: offset, end: offset + 1 },
          text: literal.raw ? written : `\\${written}`,
        }));
        return verifiedReport(checked, {
          code: hostEscape.code,
          span: literal,
          message: `The string around the condition turns ${first[1]} into a control character, so the regex never sees it. Escape the backslash.`,
          fixes: [{ title: "Escape the backslash", edits, safe: true }],
        });
      });
    }),
};

/** The other escapes, such as `\n` and `\t`, give the character that the regex would have matched. */
const MEANT_FOR_REGEX = /^\\[bP1-9]$/;
