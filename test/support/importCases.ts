import { type ImportOptions, importRules } from "../../src/import";
import { admit } from "../../src/refactor/admit";
import { documentOf } from "./rulesFiles";

export function imported(text: string, options?: ImportOptions) {
  const result = importRules(documentOf("source.yaml", text), options);
  return { ...result, rules: admit(result.rules).added };
}

export const dqx = (fn: string, args: string, rest = "") =>
  `- check: {function: ${fn}, arguments: {${args}}}\n${rest && `  ${rest}\n`}`;

export const contract = (...properties: string[]) =>
  `apiVersion: v3.1.0\nkind: DataContract\nschema:\n- name: orders\n  properties:\n${properties.map((each) => `  - {${each}}\n`).join("")}`;

const typed = (options: string) => contract(`name: c, logicalTypeOptions: {${options}}`);
const quality = (rule: string) => contract(`name: c, quality: [{${rule}}]`);

export interface ImportCase {
  /** A file with one rule, on the column `c`. */
  readonly source: string;
  /** Values of `c`, in SQL. */
  readonly passing: readonly string[];
  readonly failing: readonly string[];
  readonly options?: ImportOptions;
}

const row = (source: string, passing: string, failing: string, options?: ImportOptions): ImportCase => ({
  source,
  passing: passing.split(" | "),
  failing: failing.split(" | "),
  options,
});
const hours = (count: number) => `current_timestamp() + INTERVAL ${count} HOURS`;

/** Beside `c`, each row has `five` = 5, `nothing` = NULL, `day` = 2024-03-10 and `Unit Price` = c. */
export const IMPORT_CASES: readonly ImportCase[] = [
  row(dqx("is_not_null", "column: c"), "1", "NULL"),
  row(dqx("is_not_null", "column: Unit Price"), "1", "NULL"),
  row(dqx("is_not_null", "col_name: c"), "1", "NULL"),
  row(dqx("is_not_null", "column: 'nullif(c, 0) + 1'"), "1", "0 | NULL"),
  row(dqx("is_null", "column: c"), "NULL", "1"),
  row(dqx("is_empty", "column: c"), "'' | NULL", "' '"),
  row(dqx("is_null_or_empty", "column: c, trim_strings: true"), "' ' | NULL", "'a'"),
  row(dqx("has_valid_string_case", "column: c, case: upper"), "'É1' | NULL", "'Ab'"),
  row(dqx("is_not_empty", "column: c"), "'a' | ' ' | NULL", "''"),
  row(dqx("is_not_empty", "column: c, trim_strings: true"), "'a' | NULL", "'' | ' '"),
  row(dqx("is_not_null_and_not_empty", "column: c"), "'a' | ' '", "'' | NULL"),
  row(dqx("is_not_null_and_not_empty", "column: c"), "0", "NULL"),
  row(dqx("is_not_null_and_not_empty", "column: c, trim_strings: true"), "'a'", "' ' | NULL"),
  row(dqx("is_not_null_and_not_empty_array", "column: c"), "array(1)", "array() | NULL"),
  row(dqx("is_in_list", "column: c, allowed: [1, 2]"), "1 | NULL", "3"),
  row(dqx("is_in_list", `column: c, allowed: ["'open'"]`), "'open' | NULL", "'OPEN'"),
  row(dqx("is_in_list", `column: c, allowed: ["it's", five]`), "'it\\'s' | 'five' | NULL", "'5'"),
  row(dqx("is_in_list", "column: c, allowed: [five, 1]"), "5 | 1 | NULL", "2", { listItems: "sql" }),
  row(dqx("is_in_list", "column: c, allowed: [Open], case_sensitive: false"), "'OPEN' | NULL", "'x'", {
    listItems: "text",
  }),
  row(dqx("is_not_null_and_is_in_list", "column: c, allowed: [1]"), "1", "2 | NULL"),
  row(dqx("is_not_null_and_is_in_list", `column: c, allowed: ["'a'"]`), "'a'", "'b' | NULL"),
  row(dqx("is_not_in_list", "column: c, forbidden: [1]"), "2 | NULL", "1"),
  row(dqx("is_not_in_list", `column: c, forbidden: ["'a'"]`), "'b' | NULL", "'a'"),
  row(dqx("is_in_range", "column: c, min_limit: 0.5, max_limit: 1.5"), "0.5 | 1.5 | NULL", "0.49 | 1.51"),
  row(dqx("is_in_range", "column: c, min_limit: nothing, max_limit: five * 2"), "-1 | 10 | NULL", "11"),
  row(
    dqx("is_in_range", "column: c, min_limit: 2024-01-01, max_limit: '2024-12-31'"),
    "DATE '2024-01-01' | NULL",
    "DATE '2025-01-01'",
  ),
  row(dqx("is_not_in_range", "column: c, min_limit: 1, max_limit: 3"), "0 | 4 | NULL", "1 | 3"),
  row(dqx("is_not_less_than", "column: c, limit: -1"), "-1 | NULL", "-2"),
  row(dqx("is_not_less_than", "column: c, limit: '{{ low }}'"), "3 | NULL", "2", {
    variables: new Map([["low", "3"]]),
  }),
  row(
    dqx("is_not_greater_than", "column: c, limit: 2024-01-01 10:00:00"),
    "TIMESTAMP '2024-01-01 10:00:00' | NULL",
    "TIMESTAMP '2024-01-01 10:00:01'",
  ),
  row(dqx("is_equal_to", "column: c, value: five"), "5 | NULL", "4"),
  row(dqx("is_equal_to", "column: c, value: -1, allow_nulls: false"), "-1", "1 | NULL"),
  row(dqx("is_equal_to", "column: c, value: -1, abs_tolerance: 0.5"), "-1.5 | NULL", "-0.4"),
  row(
    dqx("is_equal_to", "column: c, value: 100, abs_tolerance: 0.5, rel_tolerance: 0.01"),
    "101 | NULL",
    "102",
  ),
  row(dqx("is_not_equal_to", "column: c, value: 100, rel_tolerance: 0.01"), "102 | NULL", "101 | 100"),
  row(dqx("is_not_equal_to", `column: c, value: "'x'"`), "'y' | NULL", "'x'"),
  row(dqx("regex_match", String.raw`column: c, regex: '^\d{4}$'`), "'1234' | NULL", "'dddd'"),
  row(dqx("regex_match", String.raw`column: c, regex: '\.', negate: true`), "'ab' | NULL", "'a.b'"),
  row(dqx("is_valid_date", "column: c"), "'2024-02-29' | NULL", "'2023-02-29'"),
  row(dqx("is_valid_date", "column: c, date_format: dd/MM/yyyy"), "'31/01/2024' | NULL", "'soon'"),
  row(
    dqx("is_valid_timestamp", `column: c, timestamp_format: "yyyy-MM-dd'T'HH:mm"`),
    "'2024-01-31T10:00' | NULL",
    "'soon'",
  ),
  row(dqx("is_not_in_future", "column: c"), `${hours(-1)} | NULL`, hours(1)),
  row(dqx("is_not_in_future", "column: c, offset: 7200"), `${hours(1)} | NULL`, hours(3)),
  row(dqx("is_not_in_near_future", "column: c, offset: 7200"), `${hours(-1)} | ${hours(3)} | NULL`, hours(1)),
  row(dqx("is_data_fresh", "column: c, max_age_minutes: 120"), `${hours(-1)} | NULL`, hours(-3)),
  row(dqx("is_older_than_n_days", "column: c, days: 2"), "current_date() - 3 | NULL", "current_date() - 2"),
  row(
    dqx("is_older_than_n_days", "column: c, days: 2, negate: true"),
    "current_date() - 2 | NULL",
    "current_date() - 3",
  ),
  row(
    dqx("is_older_than_col2_for_n_days", "column1: c, column2: day, days: 1"),
    "DATE '2024-03-08' | NULL",
    "DATE '2024-03-09'",
  ),
  row(dqx("sql_expression", "expression: c > 0 -- weight"), "4 | NULL", "-1"),
  row(dqx("sql_expression", "expression: c > 0, negate: true"), "-1 | NULL", "4"),
  row(dqx("is_not_less_than", "column: c, limit: 5", "filter: c < 0 OR c > 2"), "1 | 5 | NULL", "-1 | 3"),
  row(
    dqx("is_not_null_and_is_in_list", "column: c, allowed: [1]", "filter: c IS NULL OR c > nothing"),
    "1 | 2",
    "NULL",
  ),

  row(contract("name: c, required: true"), "1", "NULL"),
  row(contract("name: price, physicalName: Unit Price, required: true"), "1", "NULL"),
  row(contract("name: c, enum: [{value: a}, {value: NO}]"), "'a' | 'NO' | NULL", "'b'"),
  row(
    contract("name: c, properties: [{name: zip, required: true}]"),
    "named_struct('zip', 1) | NULL",
    "named_struct('zip', NULL)",
  ),
  row(
    contract("name: c, items: {logicalTypeOptions: {minimum: 1}}"),
    "array(1, NULL) | array() | NULL",
    "array(1, 0)",
  ),
  row(typed("minLength: 2"), "'ab' | NULL", "'a'"),
  row(typed("maxLength: 2"), "'é😀' | NULL", "'abc'"),
  row(typed("minimum: 0.5"), "0.5 | NULL", "0.49"),
  row(typed("maximum: 9, exclusiveMaximum: true"), "8 | NULL", "9"),
  row(typed("maximum: 9, exclusiveMaximum: false"), "9 | NULL", "10"),
  row(typed("exclusiveMinimum: 0"), "1 | NULL", "0"),
  row(typed("minimum: '2024-01-01'"), "DATE '2024-01-01' | NULL", "DATE '2023-12-31'"),
  row(
    typed("maximum: '2024-01-01T12:00', defaultTimezone: Europe/Oslo"),
    "TIMESTAMP '2024-01-01 11:00:00' | NULL",
    "TIMESTAMP '2024-01-01 11:00:01'",
  ),
  row(typed("multipleOf: 5"), "-10 | NULL", "7"),
  row(typed("multipleOf: 0.01"), "0.07D | NULL", "0.075D"),
  row(typed("minItems: 1"), "array(1) | NULL", "array()"),
  row(typed("maxItems: 1"), "array(1) | NULL", "array(1, 2)"),
  row(typed("uniqueItems: true"), "array(1, 2) | NULL", "array(1, 1)"),
  row(typed(String.raw`pattern: '^\d+$'`), "'12' | NULL", String.raw`'d' | '12\n'`),
  row(typed("pattern: '(?i)^a'"), "'A' | NULL", "'b'"),
  row(quality("metric: nullValues, mustBe: 0"), "1", "NULL"),
  row(
    quality("metric: missingValues, arguments: {missingValues: [null, '', N/A]}, mustBeLessThan: 1"),
    "'a'",
    "'' | 'N/A' | NULL",
  ),
  row(quality("metric: missingValues, arguments: {missingValues: ['']}, mustBe: 0"), "'a' | NULL", "''"),
  row(
    quality("metric: invalidValues, arguments: {validValues: [kg, 1, null]}, mustBe: 0"),
    "'kg' | '1' | NULL",
    "'lb'",
  ),
  row(
    quality("metric: invalidValues, arguments: {pattern: '^a'}, mustBeLessOrEqualTo: 0, unit: percent"),
    "'ab' | NULL",
    "'b'",
  ),
  row(quality("rule: validValues, validValues: [1, 2]"), "1 | NULL", "3"),
  row(
    quality("type: sql, query: 'SELECT COUNT(*) FROM {object} WHERE {property} < 0;', mustBe: 0"),
    "0 | NULL",
    "-1",
  ),
  row(
    quality(
      "type: custom, engine: dqx, implementation: {check: {function: is_not_less_than, arguments: {limit: 1}}}",
    ),
    "1 | NULL",
    "0",
  ),

  row("expect_or_drop:\n  sold: c > 0", "1", "0 | NULL"),
  row("expect_or_quarantine:\n  refund: c < 0 OR c > 9 -- odd", "0 | NULL", "-1 | 10"),
  row("c > 0:\n  action: fail", "1", "0 | NULL"),
];
