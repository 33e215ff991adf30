import { gather } from "../../model/collections";
import type { RuleOwner } from "../../model/contents";
import { ownerName } from "../../model/placement";
import { slice } from "../../model/text";
import { constantOf } from "../../sql/logic/constants";
import { negationOf, operandSql } from "../../sql/logic/negation";
import { nullTestOf, operandsOf } from "../../sql/logic/terms";
import type { Expression } from "../../sql/syntax/tree";
import { withoutParentheses } from "../../sql/syntax/walk";
import { changeTo, excerpt } from "../condition/support/fixes";
import { wordsOf } from "../condition/support/naming";
import { type CheckedRule, type RuleSetCheck, verifiedReport } from "../ruleSetCheck";

export const invertedRule: RuleSetCheck = {
  code: "inverted-rule",
  severity: "warning",
  reason:
    "A condition describes the rows to keep. A drop rule `sku IS NULL` keeps only the rows that have no SKU. " +
    "Columns that are meant to be empty, such as `_rescued_data` or `deleted_at`, and quarantine tables are left alone.",
  example: { bad: "sku IS NULL", good: "sku IS NOT NULL" },
  run: (rules) =>
    rules.filter(seemsInverted).flatMap((checked) => {
      const { condition } = checked.verdict;
      if (!condition) return [];
      const { text, tree } = condition;
      const effect =
        checked.group.action === "drop"
          ? "drops every row except those"
          : "fails the update on every row except those";
      const opposite = operandsOf(tree, "or")
        .flatMap((part) => operandsOf(part, "and"))
        .map((part) => oppositeOf(text, part));
      return verifiedReport(checked, {
        code: invertedRule.code,
        span: tree,
        message: `This rule ${effect} where ${excerpt(slice(text, tree))}. A condition describes the good rows.`,
        fixes: [changeTo(tree, opposite.join(withoutParentheses(tree).kind === "and" ? " OR " : " AND "))],
      });
    }),
};

/** Words in the name of a column that is empty on a good row. */
const USUALLY_EMPTY = new RegExp(
  "^_|rescue|corrupt|delet|remov|purg|archiv|cancel|clos(ed|ing|e_)|expir|terminat|revok|void|refund|return|reject|" +
    "err|exception|fail|fault|warn|invalid|violat|issue|problem|reason|quarantin|dup|anomal|fraud|block|suspend|" +
    "deactiv|disabl|deceas|death|churn|supersed|replac|merged|legacy|deprecat|parent|unexpected|unknown|extra|" +
    "overflow|ssn|password|secret|pii|(^|_)(end|ended|to|until|thru|bad|dq|old|raw|left|right)(_|$)",
);
/** Words in the name of a rule that asks for an empty column. */
const ASKS_FOR_EMPTY =
  /(must|should)_?(be_)?(null|empty|blank)|^(no|not|without|never)_(?!null|missing|empty|blank)|(^|_)(only|keep|absent|removed|masked|redacted|unset|active|current|open|pending|new|un\w+ed)(_|$)/;
/** Words in the name of a dataset that is there to hold bad rows. */
const HOLDS_BAD_ROWS =
  /quarantin|invalid|reject|error|fail|missing|null|orphan|unmatched|anomal|exception|violat|discard|dead_?letter|dirty|corrupt|refund|return|(^|_)(bad|dlq|dropped|without|no)(_|$)/;
const NEVER_NEGATIVE = /^((unit_)?price|qty|quantity|age)$/;
const IDENTIFIER = /(^|_)(id|key)$/;

export function seemsInverted({ verdict, group, rule, owner }: CheckedRule): boolean {
  if (group.action === "warn" || !verdict.traits?.describesBadRows) return false;
  return !ASKS_FOR_EMPTY.test(wordsOf(rule.name.text)) && !holdsBadRows(owner);
}

function holdsBadRows(owner: RuleOwner): boolean {
  const table = owner.type === "rules-file" ? (owner.table ?? "") : "";
  return HOLDS_BAD_ROWS.test(wordsOf(`${ownerName(owner)} ${table}`));
}

export function describesBadRows(tree: Expression): boolean {
  const kind = withoutParentheses(tree).kind === "and" ? "and" : "or";
  const parts = operandsOf(tree, kind);
  const flawed = gather(parts, flawedColumn);
  if (flawed.length < parts.length) return false;
  const names = new Set(flawed.map(wordsOf));
  if ([...names].some((name) => USUALLY_EMPTY.test(name))) return false;
  // `a IS NULL OR b IS NULL` is also how to say that a row has at most one of the two.
  return (
    kind === "and" ||
    names.size === 1 ||
    (names.has("id") && [...names].every((name) => IDENTIFIER.test(name)))
  );
}

/** The column that the test finds NULL, blank or impossibly low. */
function flawedColumn(test: Expression): string | undefined {
  const nullTest = nullTestOf(test);
  if (nullTest) return nullTest.negated ? undefined : nameOf(nullTest.operand);
  if (test.kind !== "comparison") return undefined;
  const { left, operator, right } = test;
  const value = constantOf(right)?.value;
  if (operator === "=" && value === "") {
    return nameOf(left.kind === "call" && left.name === "trim" ? (left.args[0] ?? left) : left);
  }
  const name = (operator === "<" || operator === "<=") && value === 0 ? nameOf(left) : undefined;
  return name !== undefined && NEVER_NEGATIVE.test(wordsOf(name)) ? name : undefined;
}

/** A qualified name is left alone: `other.id IS NULL` is how to keep the rows that a join did not match. */
function nameOf(node: Expression): string | undefined {
  return node.kind === "column" ? node.name : undefined;
}

function oppositeOf(text: string, test: Expression): string {
  const operand = nullTestOf(test)?.operand;
  return operand ? `${operandSql(text, operand)} IS NOT NULL` : negationOf(text, test);
}
