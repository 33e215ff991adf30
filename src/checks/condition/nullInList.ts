import { slice } from "../../model/text";
import { operandSql } from "../../sql/logic/negation";
import type { In } from "../../sql/syntax/tree";
import { atEach, type Condition, type ConditionCheck, type ConditionFinding } from "../conditionCheck";
import { changeTo } from "./support/fixes";
import { isMeantAsNull, NONE_IS_A_COLUMN } from "./support/nulls";
import { isUnderNot } from "./support/polarity";

export const nullInList: ConditionCheck = {
  code: "null-in-list",
  severity: "warning",
  reason:
    "NULL equals nothing, not even NULL. With it in the list, `NOT IN` is never true, and `IN` still does " +
    "not match a NULL, which is info.",
  example: { bad: "state NOT IN ('VOID', NULL)", good: "state NOT IN ('VOID')" },
  ...atEach("in", (node, condition) =>
    node.items.some((item) => isMeantAsNull(item, condition)) ? findingFor(node, condition) : undefined,
  ),
};

function findingFor(node: In, condition: Condition): ConditionFinding {
  const { text, tree } = condition;
  const operand = operandSql(text, node.operand);
  const values = node.items
    .filter((item) => !isMeantAsNull(item, condition))
    .map((item) => slice(text, item));
  const list = `(${values.join(", ")})`;
  const none = node.items.some((item) => item.kind === "null") ? undefined : NONE_IS_A_COLUMN;
  if (node.negated) {
    return {
      span: node,
      message: none
        ? `${none} Take it out.`
        : "NOT IN is never true when its list holds NULL. Take the NULL out.",
      fixes: [
        changeTo(
          node,
          values.length > 0 ? `${operand} NOT IN ${list}` : `${operand} IS NOT NULL`,
          !isUnderNot(tree, node),
        ),
      ],
    };
  }
  const either = `${operand} IS NULL OR ${operand} IN ${list}`;
  return {
    span: node,
    message: `${none ?? "The NULL in this list matches nothing, not even a NULL."} Test for it with IS NULL.`,
    severity: none || isUnderNot(tree, node) ? undefined : "info",
    fixes: [
      changeTo(node, values.length === 0 ? `${operand} IS NULL` : node === tree ? either : `(${either})`),
    ],
  };
}
