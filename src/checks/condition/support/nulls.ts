import type { Expression } from "../../../sql/syntax/tree";
import type { Condition } from "../../conditionCheck";

export const NONE_IS_A_COLUMN = "Spark takes Python's None for the name of a column.";

/** NULL, or Python's `None` written in its place. */
export function isMeantAsNull(node: Expression, { text, analysis }: Condition): boolean {
  if (node.kind !== "column") return node.kind === "null";
  return node.name === "None" && text[node.start] !== "`" && !analysis.resolutionOf(node);
}
