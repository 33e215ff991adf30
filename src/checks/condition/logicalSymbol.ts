import type { Fix } from "../../model/problem";
import { spaced } from "../../sql/syntax/fixes";
import { isTest, type LogicalSymbol, logicalSymbols } from "../../sql/syntax/logicalSymbols";
import type { Expression } from "../../sql/syntax/tree";
import { children } from "../../sql/syntax/walk";
import type { ConditionCheck, ConditionFinding } from "../conditionCheck";

export const logicalSymbol: ConditionCheck = {
  code: "logical-symbol",
  severity: "warning",
  reason:
    "In Spark SQL, `||` joins text, and `|` and `&` work on bits. Between two tests Spark often accepts " +
    "them, and then compares something that nobody meant. Write `OR` and `AND`.",
  example: { bad: "state = 'NEW' || state = 'PAID'", good: "state = 'NEW' OR state = 'PAID'" },
  needs: "binary",
  run: ({ text, nodes }) => {
    const isSuspect = nodes.some(isSymbol) && nodes.some((node) => isMisreadTest(node, text));
    const finding = isSuspect ? findLogicalSymbols(text) : undefined;
    return finding ? [finding] : [];
  },
};

const BITS = "works on the bits of numbers";
const MEANINGS: Readonly<Record<string, string>> = { "||": "joins text", "|": BITS, "&": BITS };

function isSymbol(node: Expression): boolean {
  return node.kind === "binary" && node.operator in MEANINGS;
}

/** Spark reads two tests around a symbol as one inside the other. Looking for that spares a second parse. */
function isMisreadTest(node: Expression, text: string): boolean {
  if (node.kind === "not") return text[node.start] === "!";
  const isPredicate = node.kind === "comparison" || "negated" in node;
  return (isPredicate || isSymbol(node)) && children(node).some(isTest);
}

/** One finding for all such symbols, because mending `&&` alone can leave a `||` that Spark accepts. */
export function findLogicalSymbols(text: string): ConditionFinding | undefined {
  const symbols = logicalSymbols(text);
  const sure = symbols.filter(({ certainty }) => certainty === "sure");
  const first = symbols.find(({ certainty }) => certainty !== "possible");
  if (!first) return undefined;
  const { key, start, end } = first.token;
  const meaning = MEANINGS[key];
  const cause = meaning ? `In Spark SQL, ${key} ${meaning}.` : `Spark SQL has no ${key}.`;
  const isCertain = sure.length === symbols.length;
  const advice =
    key === "||" ? "Check the others too." : "Check each || too: it joins text, and does not mean OR.";
  return {
    span: { start, end },
    message: `${cause} Use ${first.keyword}.${isCertain ? "" : ` ${advice}`}`,
    fixes: isCertain
      ? [{ ...withKeywords(text, sure), safe: true }]
      : [
          withKeywords(text, symbols),
          ...(sure.length > 0 ? [withKeywords(text, sure, ", and keep || where it may join text")] : []),
        ],
  };
}

function withKeywords(text: string, symbols: readonly LogicalSymbol[], proviso = ""): Fix {
  const changes = new Set(symbols.map(({ token, keyword }) => `${token.key} to ${keyword}`));
  return {
    title: `Change ${[...changes].join(" and ")}${proviso}`,
    edits: symbols.map(({ token: { start, end }, keyword }) => ({
      span: { start, end },
      text: spaced(text, { start, end }, keyword),
    })),
  };
}
