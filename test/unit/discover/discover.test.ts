import { describe, expect, test } from "vitest";
import { discoverRules } from "../../../src/discover";
import { failedOf } from "../../../src/model/engine";
import { printSchema } from "../../../src/sql/syntax/dataType";
import { workspaceOf } from "../../support/workspace";
import { dataOf, engine } from "../dry-run/support";
import { sampleOf, SOURCES } from "./sources";

const lines = (rules: readonly { name: string; condition: string }[]) =>
  rules
    .filter(({ name }) => !name.startsWith("not_null"))
    .map(({ name, condition }) => `${name}: ${condition}`);

/** Discovers from columns given as functions of the row's index. */
function discoverFrom(columns: Record<string, (index: number) => unknown>, rows = 1000) {
  const record = (index: number) =>
    Object.fromEntries(Object.entries(columns).map(([name, at]) => [name, at(index)]));
  return discoverRules(
    engine,
    dataOf({ "a.json": JSON.stringify(Array.from({ length: rows }, (_, at) => record(at))) }),
  );
}

const cycle =
  (...values: unknown[]) =>
  (index: number) =>
    values[index % values.length];

test("proposes rules that a person would keep", async () => {
  const { proposals, nearMisses } = await discoverRules(
    engine,
    dataOf({ "a.csv": sampleOf("orders", 0, 2000) }),
  );
  expect(lines(proposals)).toMatchInlineSnapshot(`
    [
      "valid_value_order_id: \`order_id\` IS NULL OR \`order_id\` >= 0",
      "valid_pattern_reference: \`reference\` IS NULL OR CAST(\`reference\` AS STRING) RLIKE '(?:^[A-Z][A-Z][A-Z]-[0-9]+$)'",
      "valid_value_customer_id: \`customer_id\` IS NULL OR \`customer_id\` >= 0",
      "valid_pattern_sku: \`sku\` IS NULL OR CAST(\`sku\` AS STRING) RLIKE '(?:^[A-Z][A-Z][A-Z]-[0-9]{4}$)'",
      "valid_length_sku: \`sku\` IS NULL OR length(\`sku\`) = 8",
      "valid_value_quantity: \`quantity\` IS NULL OR \`quantity\` >= 0",
      "valid_value_discount: \`discount\` IS NULL OR \`discount\` BETWEEN 0 AND 1",
      "valid_pattern_currency: \`currency\` IS NULL OR CAST(\`currency\` AS STRING) RLIKE '(?:^[A-Z][A-Z][A-Z]$)'",
      "valid_length_currency: \`currency\` IS NULL OR length(\`currency\`) = 3",
      "valid_set_currency: \`currency\` IS NULL OR \`currency\` IN ('EUR', 'GBP', 'USD')",
      "valid_date_ordered_at: \`ordered_at\` IS NULL OR try_cast(\`ordered_at\` AS DATE) >= DATE '1900-01-01'",
      "valid_date_shipped_on: \`shipped_on\` IS NULL OR try_cast(\`shipped_on\` AS DATE) >= DATE '1900-01-01'",
      "consistent_date_ordered_at_shipped_on: \`ordered_at\` IS NULL OR \`shipped_on\` IS NULL OR CAST(\`ordered_at\` AS DATE) <= \`shipped_on\`",
    ]
  `);
  expect(nearMisses.map(({ name, evidence }) => `${name}: ${evidence}`)).toMatchInlineSnapshot(`
    [
      "valid_value_amount: 99.8% of 2,000 values are zero or more; 4 do not.",
      "valid_set_status: 99.8% of 2,000 values are one of these 7; 5 do not.",
    ]
  `);
});

describe.each(Object.keys(SOURCES))("on %s", (source) => {
  test("proposals pass, give no problem, and at least 95% hold on the next rows", async () => {
    let proposed = 0;
    const broken: string[] = [];
    for (const rows of [100, 500, 3000]) {
      const data = dataOf({ "a.csv": sampleOf(source, 0, rows) });
      const { proposals } = await discoverRules(engine, data);
      const first = await engine.run(data, proposals);
      expect(first.rules.filter((rule) => rule.status !== "ok" || failedOf(rule) > 0)).toEqual([]);

      const warn = Object.fromEntries(proposals.map(({ name, condition }) => [name, condition]));
      const files = { "rules.json": JSON.stringify({ warn, drop: {}, fail: {} }) };
      expect(workspaceOf(files, { schema: printSchema(first.columns) }).marks()).toEqual([]);
      expect(workspaceOf(files).marks()).toEqual([]);

      const second = await engine.run(dataOf({ "b.csv": sampleOf(source, rows, rows) }), proposals);
      proposed += proposals.length;
      broken.push(
        ...lines(
          second.rules
            .filter((rule) => rule.status !== "ok" || failedOf(rule) > 0)
            .map((rule) => ({ ...rule, name: `${rows} ${rule.name}` })),
        ),
      );
    }
    expect(proposed).toBeGreaterThan(50);
    expect(broken.length / proposed, broken.join("\n")).toBeLessThanOrEqual(0.05);
  });
});

test("copies no personal value, and puts no ceiling on what grows", async () => {
  const { proposals } = await discoverFrom({
    first_name: cycle("ANA", "EVE"),
    handled: cycle("Ana", "Bo"),
    createdBy: cycle("ana", "eve"),
    contact: cycle("ana@example.com", "eve@example.com"),
    orderId: (index) => index >> 2,
    n: (index) => index,
    year: cycle(2023, 2024),
    ticket: (index) => `T-${1000 + index}`,
  });
  expect(JSON.stringify(proposals)).not.toMatch(/ana|eve/i);
  expect(lines(proposals)).toMatchInlineSnapshot(`
    [
      "valid_pattern_contact: \`contact\` IS NULL OR CAST(\`contact\` AS STRING) RLIKE '^[^@ ]+@[^@ ]+[.][^@ ]+$'",
      "valid_value_orderId: \`orderId\` IS NULL OR \`orderId\` >= 0",
      "valid_value_n: \`n\` IS NULL OR \`n\` >= 0",
      "valid_value_year: \`year\` IS NULL OR \`year\` >= 0",
      "valid_pattern_ticket: \`ticket\` IS NULL OR CAST(\`ticket\` AS STRING) RLIKE '(?:^[A-Z]-[0-9]+$)'",
    ]
  `);
});

test("tells day first from month first only when the data does", async () => {
  const { proposals } = await discoverFrom({
    eu: cycle("13/01/2024", "01/02/2024"),
    us: cycle("1/13/2024 9:05", "1/2/2024 9:30"),
    either: cycle("01/02/2024", "03/04/2024"),
  });
  expect(lines(proposals)).toEqual([
    "valid_date_eu: `eu` IS NULL OR try_to_timestamp(`eu`, 'dd/MM/yyyy') IS NOT NULL",
    "valid_date_us: `us` IS NULL OR try_to_timestamp(`us`, 'M/d/yyyy H:mm') IS NOT NULL",
  ]);
});

test("offers near misses apart, and their rows can be seen", async () => {
  const rows = Array.from({ length: 1000 }, (_, at) =>
    at === 41 ? "x,{oops" : `AB-${String(at).padStart(4, "0")},[${at}]`,
  );
  const data = dataOf({ "a.csv": ["code,body", ...rows].join("\n") });
  const { proposals, nearMisses } = await discoverRules(engine, data);
  expect(lines(proposals)).toEqual([]);
  expect(nearMisses.map(({ name }) => name)).toEqual([
    "valid_pattern_code",
    "valid_length_code",
    "valid_json_body",
  ]);
  expect(nearMisses[0]!.evidence).toBe("99.9% of 1,000 values have the shape AA-####; 1 does not.");
  const failing = await engine.failingRows(data, nearMisses, { offset: 0, limit: 5 });
  expect(failing.rows).toEqual([{ number: 42, cells: ["x", "{oops"], broken: [0, 1, 2] }]);
});

test("reaches into structs, and keeps odd names apart", async () => {
  const { proposals, notes } = await discoverFrom(
    { a: () => ({ b: true }), "a b": () => true, "x`y": () => true, gap: cycle(1, null) },
    4,
  );
  expect(proposals.map(({ name, condition }) => `${name}: ${condition}`)).toEqual([
    "not_null_a: `a` IS NOT NULL",
    "not_null_a_b: `a`.`b` IS NOT NULL",
    "not_null_a_b_2: `a b` IS NOT NULL",
    "not_null_x_y: `x``y` IS NOT NULL",
  ]);
  expect(notes).toEqual([expect.stringContaining("only 4 rows")]);
});

test("proposes nothing from no rows", async () => {
  expect((await discoverRules(engine, dataOf({ "a.csv": "a,b\n" }))).proposals).toEqual([]);
});

test("a pattern is found in a large sample, whichever share of its rows is looked at", async () => {
  const steps = [2, 3, 5, 7, 11, 13, 17, 19];
  // One value in 59 is odd, which is just few enough.
  const code = (step: number) => (index: number) =>
    index % step === 0
      ? null
      : index % 59 === 0
        ? "?".repeat(1 + (index % 23))
        : `AB-${String(index % 1000).padStart(3, "0")}`;
  const columns = Object.fromEntries(steps.map((step) => [`code_${step}`, code(step)]));
  const { nearMisses } = await discoverFrom(columns, 60_000);
  expect(nearMisses.filter(({ kind }) => kind === "pattern")).toHaveLength(steps.length);
});
