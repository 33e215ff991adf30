import { gather } from "../../model/collections";
import { insertion, slice } from "../../model/text";
import { tokenize } from "../../sql/syntax/tokens";
import { atEach, type ConditionCheck } from "../conditionCheck";
import { excerpt } from "./support/fixes";

export const missingComma: ConditionCheck = {
  code: "missing-comma",
  severity: "warning",
  reason:
    "Spark joins strings that stand side by side, so a comma left out of a list makes one value of two.",
  example: { bad: "currency IN ('USD', 'EUR' 'GBP')", good: "currency IN ('USD', 'EUR', 'GBP')" },
  ...atEach("in", ({ items }, { text }) =>
    gather(items, (item) => {
      if (item.kind !== "string") return undefined;
      if (!/['"]\s+['"]/.test(slice(text, item))) return undefined;
      const parts = tokenize(slice(text, item)).slice(0, -1);
      const unparted = parts.filter(({ end }, index) => end < (parts[index + 1]?.start ?? end));
      if (unparted.length === 0) return undefined;
      const edits = unparted.map(({ end }) => insertion(item.start + end, ","));
      return {
        span: item,
        message: `With no comma between them, these strings are the one value ${excerpt(item.value)}.`,
        fixes: [{ title: `Add the comma${edits.length > 1 ? "s" : ""}`, edits }],
      };
    }),
  ),
};
