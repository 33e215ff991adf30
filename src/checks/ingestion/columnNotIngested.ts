import { basename } from "../../model/paths";
import type { Finding } from "../../model/problem";
import type { Columns, ColumnSelection } from "../../model/schema";
import { isKeptOut } from "../../project/columns/ingested";
import { isNamed } from "../../project/columns/lists";
import { analyze } from "../../sql/analysis/analyze";
import { nearestName } from "../../sql/analysis/nearest";
import { replacement } from "../../sql/syntax/fixes";
import { parseCondition } from "../../sql/syntax/parse";
import { quoteIdentifier } from "../../sql/syntax/quote";
import type { Name } from "../../sql/syntax/tree";
import type { Check } from "../check";
import type { CodedFinding } from "../conditionCheck";
import type { Verdict } from "../conditions";
import { unknownColumn } from "../types/unknownColumn";
import { exampleSpec } from "./exampleSpec";

const pipeline = (column: string): string => `CREATE OR REFRESH MATERIALIZED VIEW checked_customers (
  CONSTRAINT identified EXPECT (${column} IS NOT NULL)
) AS SELECT * FROM shop.bronze.customers;
`;

export const columnNotIngested: Check = {
  code: "column-not-ingested",
  severity: "error",
  reason:
    "A column that an ingestion spec's `exclude_columns` or `include_columns` keeps out never reaches the destination table, so Spark refuses a rule on it in a dataset that passes the table through.",
  example: {
    file: "customers.sql",
    bad: pipeline("ssn"),
    good: pipeline("id"),
    beside: { "ingestion.yml": exampleSpec("exclude_columns: [ssn]") },
  },
};

type RelatedFinding = CodedFinding & Pick<Finding, "related">;

/** A verdict's findings, and one for each use of a column that is kept out. That says more than "unknown". */
export function withKeptOutColumns(
  text: string,
  verdict: Verdict,
  columns: Columns,
): readonly RelatedFinding[] {
  const { fields, selections } = columns;
  if (!selections) return verdict.findings;
  const isUnknown = ({ code }: CodedFinding): boolean => code === unknownColumn.code;
  const analysis = verdict.findings.some(isUnknown)
    ? analyze(parseCondition(text).tree, { columns, ansi: true })
    : verdict.condition?.analysis;
  const keptOut = (analysis?.references ?? []).flatMap(({ column, path: [next], field }) => {
    const mayBeAlias = next && fields.some((known) => isNamed(known, next.name));
    return !field && !mayBeAlias && isKeptOut(column.name, selections) ? column : [];
  });
  const isReplaced = (finding: CodedFinding): boolean =>
    isUnknown(finding) && keptOut.some(({ start }) => start === finding.span.start);
  return [
    ...verdict.findings.filter((finding) => !isReplaced(finding)),
    ...verdict.withVerifiedFixes(keptOut.flatMap((column) => findingOn(column, columns) ?? [])),
  ];
}

function findingOn(column: Name, { fields, selections = [] }: Columns): RelatedFinding | undefined {
  const [first] = selections;
  if (!first) return undefined;
  const name = quoteIdentifier(column.name);
  const spec = basename(first.file);
  const isExcluded = first.key === "exclude_columns";
  const known = fields.map((field) => field.name);
  const nearest = isExcluded ? undefined : nearestName(column.name, known);
  const cause = isExcluded
    ? `${spec} lists it in exclude_columns. Take it off that list, or remove the rule.`
    : `it is not among the include_columns in ${spec}. ${nearest ? `Did you mean ${quoteIdentifier(nearest)}?` : "Add it there, or remove the rule."}`;
  return {
    code: columnNotIngested.code,
    span: { start: column.start, end: column.end },
    message: `${name} is not ingested: ${cause}`,
    fixes: nearest ? [replacement(column, quoteIdentifier(nearest))] : undefined,
    related: selections.map((selection) => placeInSpec(selection, column.name)),
  };
}

function placeInSpec(selection: ColumnSelection, column: string): NonNullable<Finding["related"]>[number] {
  const listed = selection.columns.find((each) => isNamed(each, column));
  const { file, span } = listed ?? selection;
  return { file, span, message: listed ? "Excluded here" : "Only these columns are ingested" };
}
