import { gather } from "../../model/collections";
import { operandSql } from "../../sql/logic/negation";
import { withoutParentheses } from "../../sql/syntax/walk";
import { atEach, type ConditionCheck, perCondition } from "../conditionCheck";
import { changeTo } from "./support/fixes";
import { isMeantAsNull, NONE_IS_A_COLUMN } from "./support/nulls";

export const nullComparison: ConditionCheck = {
  code: "null-comparison",
  severity: "warning",
  reason:
    "A comparison with NULL gives NULL on every row, and NULL does not pass. Use `IS NULL` or `IS NOT NULL`.",
  example: { bad: "fee != NULL", good: "fee IS NOT NULL" },
  ...atEach("comparison", (node, condition) => {
    if (node.operator === "<=>") return undefined;
    const { left, operator, right } = node;
    const nothing = [right, left].find((side) => isMeantAsNull(withoutParentheses(side), condition));
    if (!nothing) return undefined;
    const other = nothing === right ? left : right;
    const message =
      withoutParentheses(nothing).kind === "null"
        ? "A comparison with NULL is never true, whatever the value."
        : NONE_IS_A_COLUMN;
    if (operator !== "=" && operator !== "!=")
      return { span: node, message: `${message} Compare with a value.` };
    const test = operator === "=" ? "IS NULL" : "IS NOT NULL";
    const sql = `${operandSql(condition.text, other)} ${test}`;
    return {
      span: node,
      message: `${message} Use ${test}.`,
      fixes: [changeTo(node, firstOperandsOf(condition).has(node) ? `(${sql})` : sql, true)],
    };
  }),
};

/** IS binds less tightly than a comparison, so in the place of one of these it needs brackets. */
const firstOperandsOf = perCondition(
  ({ nodes }) =>
    new Set(
      gather(nodes, (test) =>
        test.kind === "comparison" ? test.left : "negated" in test ? test.operand : undefined,
      ),
    ),
);
