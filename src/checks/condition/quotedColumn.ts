import { gather } from "../../model/collections";
import type { TextEdit } from "../../model/text";
import { findField } from "../../sql/analysis/fields";
import { isValueLiteral, strictnessOf } from "../../sql/logic/strictness";
import { fallbacksOf, nullTestOf } from "../../sql/logic/terms";
import { quoteIdentifier } from "../../sql/syntax/quote";
import type { Expression, StringLiteral } from "../../sql/syntax/tree";
import { children } from "../../sql/syntax/walk";
import type { Condition, ConditionCheck, ConditionFinding } from "../conditionCheck";
import { changeTo } from "./support/fixes";

export const quotedColumn: ConditionCheck = {
  code: "quoted-column",
  severity: "warning",
  reason:
    "In Spark SQL, double quotes make a string just as single quotes do, so the rule tests the word and " +
    "not the column. Write the name bare, or in backticks.",
  example: { bad: '"email" IS NOT NULL', good: "email IS NOT NULL" },
  needs: "string",
  run: (condition) => {
    const quoted = gather(condition.nodes, (node) =>
      isTest(node) ? quotedNames(node, condition) : undefined,
    );
    if (quoted.length === 0) return [];
    const reported = new Set(quoted);
    const unreported = otherQuotedNames(reported, condition);
    return [...reported].map((literal) => findingFor(literal, unreported, condition));
  },
};

const NAME = /^[\p{L}_][\p{L}\p{N}_ -]*$/u;

function isTest(node: Expression): boolean {
  return node.kind === "comparison" || "negated" in node || nullTestOf(node) !== undefined;
}

/** The strings that a test with no column in it has where its column should be. */
function quotedNames(test: Expression, { columns }: Condition): StringLiteral[] {
  const operands = children(test);
  const literal = operands[0] && subjectOf(operands[0]);
  if (!literal || !operands.every(isFixed)) return [];
  const nullTest = nullTestOf(test);
  const others = operands.slice(1);
  const isColumn = ({ value }: StringLiteral): boolean => findField(columns.fields, value) !== undefined;
  const texts = others.filter((other) => other.kind === "string");
  if (isColumn(literal)) return [literal, ...texts.filter((other) => other.quote === '"' && isColumn(other))];
  if (!NAME.test(literal.value)) return [];
  if (columns.complete) return literal.quote === '"' && nullTest ? [literal] : [];
  // Two strings of one kind may be a setting that Python has filled in: 'dev' = 'prod'.
  if (texts.some((other) => other.quote === literal.quote)) return [];
  return literal.quote === '"' || nullTest || others.some((other) => other.kind === "number")
    ? [literal]
    : [];
}

function subjectOf(node: Expression): StringLiteral | undefined {
  if (node.kind === "string") return node;
  if (node.kind === "call" && node.syntax === "unit") return undefined;
  const input = (fallbacksOf(node) ?? strictnessOf(node, true).inputs)[0];
  return input && subjectOf(input);
}

/** The same on every row. */
function isFixed(node: Expression): boolean {
  if (isValueLiteral(node) || node.kind === "null") return true;
  const inside = children(node);
  if (inside.length > 0) return inside.every(isFixed);
  return node.kind === "call" && /^(current_date|current_timestamp|now)$/.test(node.name);
}

/** Whoever puts one column in double quotes does so with the others, where no check can tell them from text. */
function otherQuotedNames(reported: ReadonlySet<StringLiteral>, { nodes, columns }: Condition): TextEdit[] {
  const names = new Set([...reported].flatMap(({ quote, value }) => (quote === '"' ? value : [])));
  if (names.size === 0) return [];
  return gather(nodes, (node) => {
    if (node.kind !== "string" || node.quote !== '"' || reported.has(node)) return undefined;
    const isName = names.has(node.value) || findField(columns.fields, node.value) !== undefined;
    return isName ? { span: node, text: quoteIdentifier(node.value) } : undefined;
  });
}

function findingFor(
  literal: StringLiteral,
  others: readonly TextEdit[],
  { columns }: Condition,
): ConditionFinding {
  const name = quoteIdentifier(literal.value);
  const quoted = literal.quote + literal.value + literal.quote;
  const fix = changeTo(
    literal,
    name,
    others.length === 0 && findField(columns.fields, literal.value) !== undefined,
  );
  const all = { title: `${fix.title}, and unquote the other columns too`, edits: [...fix.edits, ...others] };
  return {
    span: literal,
    message: `${quoted} is a string, not a column, so this test is the same on every row. Write ${name}.`,
    fixes: others.length === 0 ? [fix] : [all, fix],
  };
}
