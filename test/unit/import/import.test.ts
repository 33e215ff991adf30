import { describe, expect, it } from "vitest";
import { type ImportOptions, importRules, remarksOn, variablesOf } from "../../../src/import";
import { Refusal } from "../../../src/model/refusal";
import { printRulesFile } from "../../../src/sources/rulesFile/print";
import { contract, dqx, IMPORT_CASES, imported } from "../../support/importCases";
import { documentOf } from "../../support/rulesFiles";
import { mutate } from "../../support/syntaxGenerator";
import { workspaceOf } from "../../support/workspace";

function report(text: string, options?: ImportOptions): string {
  const result = imported(text, options);
  const rules = result.rules.map(({ action, name, condition }) => `${action} ${name}: ${condition}`);
  return [...rules, ...remarksOn(result, "f")].join("\n");
}

const conditionOf = (text: string, options?: ImportOptions) => imported(text, options).rules[0]?.condition;

it("imports rules in which our own checks find nothing", () => {
  const found = IMPORT_CASES.flatMap(({ source, options }) => {
    const { rules, leftOut } = imported(source, options);
    expect({ count: rules.length, leftOut }, source).toEqual({ count: 1, leftOut: [] });
    const text = printRulesFile({ form: "grouped", format: "yaml", rules });
    return workspaceOf({ "a.expectations.yaml": text }).marks();
  });
  expect(found).toEqual([]);
});

describe("DQX", () => {
  it("names each rule once, and says what it leaves out", () => {
    expect(
      report(`- {name: qty ok, criticality: warn, filter: shop = 'web', check: {function: is_in_range, arguments: {column: qty, min_limit: 1, max_limit: 99.50}}}
- check: {function: is_not_null, for_each_column: [sku, Größe]}
- {name: set, check: {function: is_not_null, for_each_column: [a, b]}}
- {criticality: warn, check: {function: is_not_null, arguments: {column: sku}}}
- check: {function: is_unique, arguments: {columns: [sku]}}
- check: {function: my_check, arguments: {column: sku}}
- check: {function: is_equal_to, arguments: {column: a, value: 1, rounded: true}}
- check: {function: is_not_less_than, arguments: {column: a, limit: "{{ low }}"}}
- check: {function: sql_expression, arguments: {expression: count(*) > 0}}
- check: {function: sql_expression, arguments: {expression: "a) OR (b"}}
- check: {function: regex_match, arguments: {column: a, regex: "("}}
- {criticality: fatal, check: {function: is_not_null, arguments: {column: z}}}
- check: {function: is_in_range, arguments: {column: a, min_limit: 1}}
`),
    ).toMatchInlineSnapshot(`
      "warn qty ok: NOT COALESCE((shop = 'web'), FALSE) OR NOT COALESCE((qty < 1 OR qty > 99.50), FALSE)
      drop sku_is_not_null: sku IS NOT NULL
      drop Größe_is_not_null: \`Größe\` IS NOT NULL
      drop set_a: a IS NOT NULL
      drop set_b: b IS NOT NULL
      warn sku_is_not_null_2: sku IS NOT NULL
      f:5: left out is_unique: It looks at several rows or at another table, and an expectation sees one row.
      f:6: left out sku_my_check: No SQL equivalent of my_check is known.
      f:7: left out a_is_equal_to: What its argument rounded does to the check is not known.
      f:8: left out a_is_not_less_than: It uses the variable low, which was given no value.
      f:9: left out check_count_0: Spark would reject it. A rule sees one row at a time, but count combines many rows. Compute it in a view of its own, with GROUP BY if need be, and put the rule on that view.
      f:10: left out check_a_OR_b: a) OR (b is not valid SQL. This ) closes nothing. Remove it, or add the opening bracket.
      f:11: left out a_regex_match: Spark would reject it. Spark rejects this regex. This ( is never closed. Add ), or escape it to match a bracket.
      f:12: left out z_is_not_null: Its criticality is "fatal", not error or warn.
      f:13: left out a_is_in_range: It has no max_limit."
    `);
  });

  it.each([
    ["Price (USD)", "`Price (USD)`"],
    ["order", "order"],
    ["upper (a)", "upper (a)"],
    ["% done", "`% done`"],
    ["geo.lat", "geo.lat"],
    ["`geo.lat`", "`geo.lat`"],
    ["upper(a)", "upper(a)"],
    ["net-pay", "(net-pay)"],
  ])("writes the column %s as %s", (column, sql) => {
    expect(conditionOf(dqx("is_not_null", `column: "${column}"`))).toBe(`${sql} IS NOT NULL`);
  });

  it("takes a known column for a name", () => {
    const columns = [{ name: "net-pay", type: { kind: "int" } } as const];
    expect(conditionOf(dqx("is_not_null", "column: net-pay"), { columns })).toBe("`net-pay` IS NOT NULL");
  });

  it("asks about list items only when they can be read both ways", () => {
    const list = (items: string, key = "column") => dqx("is_in_list", `${key}: c, allowed: [${items}]`);
    expect(() => imported(list("open"))).toThrow("text to DQX up to 0.15");
    expect(() => imported(list(`"'a'", b`))).toThrow("The list item b");
    expect(conditionOf(list("open"), { listItems: "text" })).toBe("c IS NULL OR c IN ('open')");
    expect(conditionOf(list("open", "col_name"))).toBe("c IS NULL OR c IN ('open')");
    expect(conditionOf(list("open, on hold"))).toBe("c IS NULL OR c IN ('open', 'on hold')");
  });

  it("finds the variables to ask for", () => {
    const text = dqx("is_not_null", "column: '{{col}}'") + dqx("sql_query", "query: 'FROM {{ input_view }}'");
    expect(variablesOf(documentOf("a.yaml", text))).toEqual(["col"]);
  });
});

describe("ODCS", () => {
  it("imports what each row must meet, and lists the rest", () => {
    expect(
      report(`${contract(
        "name: id, required: true, unique: true, quality: [{metric: nullValues, mustBe: 0}]",
        "name: mail, logicalTypeOptions: {format: email, pattern: '(a)\\1'}",
        "name: qty, quality: [{id: few, metric: nullValues, mustBeLessThan: 1, unit: percent}, {name: set, metric: nullValues, mustBe: 0, severity: error}]",
      )}  quality:
  - {metric: rowCount, mustBeGreaterThan: 0}
  - {type: text, description: Checked by hand.}
  - {type: custom, engine: soda, implementation: x}
  - {type: sql, query: "SELECT COUNT(*) FROM {object} WHERE id IN (SELECT id FROM gone)", mustBe: 0}
`),
    ).toMatchInlineSnapshot(`
      "warn id_required: id IS NOT NULL
      warn set: qty IS NOT NULL
      f:6: left out id_unique: It looks at several rows or at another table, and an expectation sees one row.
      f:6: left out id_null_values: It says the same as id_required.
      f:7: left out mail_format: A format does not say exactly which values are wrong. Add a pattern, or write the rule.
      f:7: left out mail_pattern: \\1 in its pattern does not mean the same to Spark as in ECMA-262.
      f:8: left out few: mustBeLessThan: 1 percent limits a total over the table, and an expectation judges each row.
      f:10: left out row_count: It looks at several rows or at another table, and an expectation sees one row.
      f:11: left out text: It is prose, with nothing to run.
      f:12: left out custom: It is written for soda.
      f:13: left out sql: A subquery cannot be part of a row rule: it looks at other rows, and a rule sees one. Do that in the dataset's query, and put a rule on the resulting column.
      f:8: note on set: The severity "error" is not warn, drop or fail, so it is read as warn."
    `);
  });

  it("asks which table, of several with rules", () => {
    const two = `${contract("name: a, required: true")}- {name: empty}\n- {name: lines, physicalName: t_lines, properties: [{name: b, required: true}]}\n`;
    expect(() => imported(two)).toThrow("has rules for orders, lines.");
    expect(() => imported(two, { table: "other" })).toThrow("has rules for orders, lines.");
    expect(imported(two, { table: "lines" })).toMatchObject({
      table: "t_lines",
      rules: [{ name: "b_required" }],
    });
  });
});

it("says what it inverts, leaves out and reads as warn in a layout", () => {
  expect(report("expect_or_drop:\n  id: id IS NOT NULL\n  bad: a >\nexpect_or_quarantine:\n  id: fee < 0\n"))
    .toMatchInlineSnapshot(`
    "drop id: id IS NOT NULL
    warn id_2: NOT COALESCE((fee < 0), FALSE)
    f:3: left out bad: Spark would reject it. Expected a value after >.
    f:5: note on id: expect_or_quarantine selects the bad rows and does not take them out of the main table, so the condition is inverted and read as warn."
  `);
  expect(
    report(
      "expectations:\n- {name: a, constraint: a > 0, severity: error}\n- {name: b, constraint: b > 0, enabled: false}\n- {name: c}\n",
    ),
  ).toMatchInlineSnapshot(`
    "warn a: a > 0
    f:3: left out b: It is turned off.
    f:4: left out c: It has no SQL condition.
    f:2: note on a: "error" is not warn, drop or fail, so it is read as warn."
  `);
});

it.each([
  ["", "holds no rules"],
  ["models: []", "holds no rules"],
  ["- check: {function: 'x", "Fix source.yaml first"],
  ["expect_or_drop:\n  a: a > 0\n  a: b > 0", "(line 3)"],
  ["- criticality:\xa0error\n  check:\n    function: is_null", "no-break space"],
  ["kind: DataContract\napiVersion: v2.2.2", "Only version 3"],
])("refuses %j", (text, message) => {
  expect(() => imported(text)).toThrow(message);
});

it("numbers rules of one name, around the names that others have", () => {
  const names = ["a", "a", "a_3", "a", "a"];
  const text = names.map((name, at) => `- {name: ${name}, constraint: c > ${at}, action: drop}\n`).join("");
  expect(imported(text).rules.map(({ name }) => name)).toEqual(["a", "a_2", "a_3", "a_4", "a_5"]);
});

it("leaves out a pattern that is nested deeper than the stack", () => {
  const pattern = `${"(".repeat(50_000)}a${")".repeat(50_000)}`;
  const { leftOut } = imported(contract(`name: c, logicalTypeOptions: {pattern: "${pattern}"}`));
  expect(leftOut).toMatchObject([{ message: "Its pattern is nested too deeply." }]);
});

it("imports or refuses any cut or damaged source", () => {
  const sources = IMPORT_CASES.map(({ source }) => source);
  const cut = sources.map((source, at) => source.slice(0, (at * 37) % source.length));
  const crashing = [...cut, ...[1, 2, 3, 4, 5].flatMap((seed) => mutate(seed, sources))].filter((text) => {
    try {
      imported(text);
      return false;
    } catch (error) {
      return !(error instanceof Refusal);
    }
  });
  expect(crashing).toEqual([]);
});

it("the comments on a DQX check go with its rule", () => {
  const text =
    "# Checks\n\n# agreed with ops\n- criticality: error  # blocks\n  check:\n    function: is_not_null\n    arguments: {column: id}\n- check:\n    function: is_not_null\n    arguments: {column: qty}\n";
  const { rules } = importRules(documentOf("dqx.yaml", text));
  expect(rules.map(({ comment }) => comment)).toEqual(["agreed with ops\nblocks", undefined]);
});
