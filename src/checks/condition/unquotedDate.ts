import { slice } from "../../model/text";
import { atEach, type ConditionCheck } from "../conditionCheck";
import { changeTo } from "./support/fixes";

export const unquotedDate: ConditionCheck = {
  code: "unquoted-date",
  severity: "warning",
  reason: "Without quotes a date is a subtraction: `2024-01-31` is the number 1992.",
  example: { bad: "placed_on >= 2024-01-31", good: "placed_on >= DATE '2024-01-31'" },
  ...atEach("binary", (node, { text }) => {
    if (node.operator === "/" && SLASHED_DATE.test(slice(text, node)))
      return {
        span: node,
        message: "Without quotes, Spark divides these numbers. Write a date as DATE '2024-01-31'.",
      };
    if (node.operator !== "-" || !DATE.test(slice(text, node))) return undefined;
    const date = `DATE '${slice(text, node)}'`;
    return {
      span: node,
      message: `Without quotes, Spark subtracts these numbers. Write ${date}.`,
      fixes: [changeTo(node, date)],
    };
  }),
};

const DATE = /^(?:\d{4}-(?:0\d|1[0-2])-[0-3]\d|(?:19|20)\d\d-(?:0?[1-9]|1[0-2])-[0-3]?\d)$/;
/** Which number is the month cannot be told, so there is no fix. */
const SLASHED_DATE = /^(?:[0-3]?\d\/[0-3]?\d\/(?:19|20)\d\d|(?:19|20)\d\d\/0\d\/[0-3]?\d)$/;
