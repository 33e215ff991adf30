import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { beforeAll, describe, expect, test } from "vitest";
import type { PipelineOptions } from "../../src/generate";
import { addHelperView, type Assertion } from "../../src/generate/helperViews";
import { generateChecked } from "../../src/generate/ingested";
import { generateQuarantine } from "../../src/generate/quarantine";
import { guardJson } from "../../src/generate/quarantine/guardJson";
import type { RuleDraft } from "../../src/model/rule";
import { quoteString } from "../../src/sql/syntax/quote";
import { changed } from "../support/patterns";
import { FORMS, PARAMETERS, quarantineForm } from "../support/quarantineForms";
import { findPython } from "./support/python";

/** Every mix of a passing, a failing and a NULL value. */
const TRIPS = [2, -1, null]
  .flatMap((tip) => [5, -5, null].flatMap((fare) => ["A1", "x", null].map((code) => ({ tip, fare, code }))))
  .map((trip, id) => ({ id, ...trip }));

const ODD_NAME = `it's "a" \\ \`cöde\``;
const RULES: RuleDraft[] = [
  { name: "tip", condition: "tip > 0 OR tip IS NULL", action: "drop" },
  { name: "fare", condition: "fare > 0 -- a comment", action: "drop" },
  { name: ODD_NAME, condition: String.raw`code RLIKE '^[A-Z]\\d$'`, action: "drop" },
  { name: "tipped", condition: "tip IS NOT NULL", action: "warn" },
  { name: "has_id", condition: "id IS NOT NULL", action: "fail" },
];
const DROPS = RULES.filter(({ action }) => action === "drop");
const BROKEN = TRIPS.map(({ tip, fare, code }) =>
  [tip === -1 && "tip", fare !== 5 && "fare", code !== "A1" && ODD_NAME].filter(Boolean),
);

const VALID_JSON = ['{"a": 1}', ' [1, {"b": null}] ', "null", '"text"', "1.5"];
const INVALID_JSON = [
  "",
  " ",
  "{",
  "{'a': 1}",
  "{a: 1}",
  '{"a": 1} x',
  '{"a": 1}{"b": 2}',
  "1, 2",
  "[1]]",
  '{"a": 1}}',
  '1, "b": 2',
  "NaN",
  '{"a": 1, "a": 2}',
];
const PAYLOADS = [...VALID_JSON, ...INVALID_JSON, null];

const literal = (value: unknown) => (typeof value === "string" ? quoteString(value) : String(value));
const table = (columns: string, rows: unknown[][]) =>
  `SELECT * FROM VALUES ${rows.map((row) => `(${row.map(literal).join()})`).join()} AS t(${columns})`;
const SOURCES = {
  trips: table("id, tip, fare, code", TRIPS.map(Object.values)),
  events: table(
    "id, payload",
    PAYLOADS.map((payload, id) => [id, payload]),
  ),
  lines: table("`order id`, n", [
    [1, 1],
    [1, 2],
    [2, 1],
    [2, 1],
    [9, 1],
    [null, 1],
    [null, 1],
  ]),
  orders: table("id", [[1], [1], [2], [null]]),
  history: table("id, __START_AT, __END_AT", [
    [1, 1, 2],
    [2, 2, 1],
    [3, 1, null],
  ]),
};

type Row = { id: number } & Record<string, unknown>;

interface Outcome {
  tables: Record<string, Row[]>;
  /** The rows that each table dropped, with the drop rules that they broke. */
  dropped: Record<string, { row: Row; rules: string[] }[]>;
  /** How many rows broke each rule. */
  metrics: Record<string, Record<string, number>>;
  published: string[];
  /** How each flow of a table writes. */
  modes: Record<string, string[]>;
  failure: string | null;
}

const cases: Record<string, object> = {};
let outcomes: Record<string, Outcome>;

/** All pipelines run in one Spark session before the first test. */
function pipeline(title: string, code: string, more: object = {}) {
  cases[title] = { ...more, [/^(CREATE|--)/.test(code) ? "sql" : "python"]: code };
  return () => outcomes[title]!;
}

function onSpark(title: string, code: string, check: (outcome: Outcome) => void, more: object = {}) {
  const outcome = pipeline(title, code, more);
  test(title, () => check(outcome()));
}

beforeAll(async () => {
  const { python, env } = findPython();
  const script = fileURLToPath(new URL("support/pipelines.py", import.meta.url));
  const running = promisify(execFile)(python, [script], { env, maxBuffer: Infinity });
  running.child.stdin!.end(JSON.stringify({ sources: SOURCES, cases }));
  outcomes = JSON.parse((await running).stdout) as typeof outcomes;
}, 1_200_000);

function expectSplit({ tables, failure }: Outcome, quarantine = "t_quarantine", broken = BROKEN) {
  expect(failure).toBeNull();
  const landed = [...tables.t!, ...tables[quarantine]!].sort((a, b) => a.id - b.id);
  expect(landed).toEqual(
    TRIPS.map((trip, id) => (broken[id]!.length > 0 ? { ...trip, _broken_rules: broken[id] } : trip)),
  );
}

const generated = (options: Partial<PipelineOptions>) =>
  generateQuarantine({ rules: RULES, style: "inline", name: "t", table: "trips", ...options }).code;
const dictOf = (rules: RuleDraft[]) =>
  Object.fromEntries(rules.map(({ name, condition }) => [name, condition]));

describe.each(["inline", "sql"] as const)("from a rules file, %s", (style) => {
  for (const kind of ["materialized-view", "streaming-table"] as const) {
    onSpark(
      `${style} ${kind}: each row lands once, and every rule is counted`,
      generated({ style, kind }),
      (outcome) => {
        expectSplit(outcome);
        expect(outcome.metrics).toEqual({ t: { tip: 9, fare: 18, [ODD_NAME]: 18, tipped: 9 } });
      },
    );
  }
  const failing = [...DROPS, { name: "low", condition: "id < 20", action: "fail" } as const];
  onSpark(`${style}: a fail rule stops the update`, generated({ style, rules: failing }), ({ failure }) =>
    expect(failure).toBe("violated low"),
  );
  const warnings = DROPS.map((rule) => ({ ...rule, action: "warn" }) as const);
  onSpark(`${style}: a file of warnings`, generated({ style, rules: warnings }), expectSplit);
  onSpark(`${style}: no rules`, generated({ style, rules: [] }), (outcome) =>
    expectSplit(
      outcome,
      "t_quarantine",
      TRIPS.map(() => []),
    ),
  );
  onSpark(
    `${style}: downstream of an SCD 2 table`,
    generateChecked({ name: "history", scdType: 2 }, { style, rules: [] }).code,
    ({ metrics }) => expect(metrics).toEqual({ history_checked: { ordered_scd2_interval: 1 } }),
  );
});

onSpark("a loader", generated({ style: "loader", api: "dlt", rulesPath: "r.json" }), expectSplit, {
  files: { "r.json": JSON.stringify({ warn: {}, drop: dictOf(DROPS), fail: {} }) },
});

const DRIFTING = ["SELECT * FROM trips ORDER BY id", "SELECT * FROM trips WHERE id <> 1 ORDER BY id DESC"];

/** Rows in an order and a form that can be compared. */
const sorted = (rows: readonly object[], ...ignored: (string | undefined)[]) =>
  rows
    .map((row) =>
      JSON.stringify(
        Object.entries(row)
          .filter(([name]) => !ignored.includes(name))
          .sort(),
      ),
    )
    .sort();

describe("in an existing dataset", () => {
  for (const [title, form] of FORMS) {
    const { name = "t", quarantine = `${name}_quarantine`, column = "_broken_rules", stored, ignored } = form;
    const settings = {
      parameters: PARAMETERS,
      show: [name],
      readAgain: [...(form.readAgain ?? []), ...(stored ? [stored] : [])],
      drifting: form.code.includes("drifting") ? DRIFTING : undefined,
    };
    const original = pipeline(`${title}, before`, form.code, settings);
    const check = (after: Outcome) => {
      const before = original();
      expect([before.failure, after.failure]).toEqual([null, null]);
      const [clean, rejects] = [after.tables[name]!, after.tables[quarantine]!];
      if (stored) expect(sorted([...clean, ...rejects], column)).toEqual(sorted(after.tables[stored]!));
      if (!form.isRandom) {
        const dropped = before.dropped[name]!.map(({ row, rules }) => ({ ...row, [column]: rules.sort() }));
        const named = rejects.map((row) => ({ ...row, [column]: (row[column] as string[]).sort() }));
        expect(sorted(clean, ignored)).toEqual(sorted(before.tables[name]!, ignored));
        expect(sorted(named, ignored)).toEqual(sorted(dropped, ignored));
        expect(Math.min(clean.length, rejects.length)).toBeGreaterThan(0);
      }
      expect(after.modes[name]).toEqual(before.modes[name]);
      expect(after.published.filter((each) => !each.endsWith("_quarantine"))).toEqual(before.published);
      expect(after.published.includes(quarantine)).toBe(before.published.includes(name));
    };
    onSpark(title, quarantineForm(form.code).code, check, settings);
  }

  onSpark(
    "the stand-in gives two readers of a view other rows, as Lakeflow may",
    `CREATE TEMPORARY VIEW few AS SELECT id FROM drifting LIMIT 1;
CREATE MATERIALIZED VIEW a AS SELECT * FROM few;
CREATE MATERIALIZED VIEW b AS SELECT * FROM few;`,
    ({ tables }) => expect(tables).toEqual({ a: [{ id: 0 }], b: [{ id: 26 }] }),
    { drifting: DRIFTING },
  );
  onSpark(
    "the stand-in rejects a streaming table of a batch",
    "CREATE STREAMING TABLE t AS SELECT * FROM trips",
    ({ failure }) => expect(failure).toContain("t is streaming, and its query is not"),
  );

  const dict = JSON.stringify(dictOf(DROPS.slice(0, 2)));
  const first = changed(
    `import dlt
@dlt.table
@dlt.expect_all_or_drop(${dict})
@dlt.expect_or_quarantine(${JSON.stringify(ODD_NAME)}, "code = 'A1'")
def u():
    return dlt.read("trips")
`,
    "u",
  ).code;
  const second = `\n@dlt.table\n@dlt.expect_all_or_drop(u_drop_rules)\ndef t():\n    return dlt.read("trips")\n`;
  onSpark("two datasets that share a dict of rules", changed(first + second, "t").code, (outcome) => {
    expectSplit(outcome);
    expect(outcome.tables.u_quarantine).toEqual(outcome.tables.t_quarantine);
  });
});

onSpark(
  "a new SQL file that reads another quarantine",
  `CREATE MATERIALIZED VIEW old_quarantine AS SELECT *, array('old') AS _broken_rules FROM trips;
${generated({ style: "sql", table: "old_quarantine", rules: DROPS.slice(0, 1) })}`,
  ({ tables, failure }) => {
    expect(failure).toBeNull();
    expect(tables.t_quarantine).toHaveLength(9);
    expect(tables.t_quarantine![0]).toMatchObject({ _broken_rules: ["old"], _broken_rules_2: ["tip"] });
  },
  { readAgain: ["old_quarantine"] },
);

describe.each([
  [
    "Python",
    `from pyspark import pipelines as dp\n@dp.materialized_view\ndef t():\n    return spark.read.table("lines")\n`,
  ],
  ["SQL", "CREATE MATERIALIZED VIEW t AS SELECT * FROM lines"],
])("helper views in %s", (language, code) => {
  const VIOLATIONS: [Assertion, Record<string, number>][] = [
    [{ kind: "unique-key", columns: ["order id"] }, { unique_order_id: 2 }],
    [{ kind: "unique-key", columns: ["order id", "n"] }, { unique_order_id_n: 1 }],
    [
      { kind: "reference-exists", columns: ["order id"], table: "orders", keys: ["id"] },
      { known_order_id: 1 },
    ],
    [{ kind: "reference-exists", columns: ["n"], table: "orders", keys: ["id"] }, {}],
    [{ kind: "row-counts-match", table: "orders" }, { as_many_rows_as_orders: 1 }],
    [{ kind: "row-counts-match", table: "lines" }, {}],
  ];
  const withViews = VIOLATIONS.reduce(
    (text, [assertion]) =>
      changed(text, "t", (contents, dataset) =>
        addHelperView(contents, dataset, assertion, { action: "warn" }),
      ).code,
    code,
  );
  onSpark(
    `${language} views count the violations, and let NULL keys pass`,
    withViews,
    ({ metrics, tables, failure }) => {
      expect(failure).toBeNull();
      expect(Object.assign({}, ...Object.values(metrics))).toEqual(
        Object.assign({}, ...VIOLATIONS.map(([, counts]) => counts)),
      );
      expect(tables.t_known_order_id).toHaveLength(5);
    },
    { readAgain: ["t"] },
  );
});

describe("a JSON column", () => {
  const parsing = (reader: string) => `import json
import dlt
from pyspark.sql.functions import udf

@udf("string")
def compact(text):
    return text and json.dumps(json.loads(text))

@dlt.table
def t():
    return dlt.${reader}("events").withColumn("compact", compact("payload"))
`;
  onSpark("stops the update while it is unguarded", parsing("read"), ({ failure }) =>
    expect(failure).toContain("JSONDecodeError"),
  );
  for (const [reader, nullPasses] of [
    ["read", true],
    ["read_stream", false],
  ] as const) {
    onSpark(
      `is guarded for ${reader}`,
      changed(parsing(reader), "t", (contents, dataset) =>
        guardJson(contents, dataset, { column: "payload", source: 0, nullPasses }),
      ).code,
      ({ tables, failure }) => {
        const payloads = (name: string) =>
          tables[name]!.sort((a, b) => a.id - b.id).map(({ payload }) => payload);
        expect(failure).toBeNull();
        expect(payloads("t")).toEqual([...VALID_JSON, ...(nullPasses ? [null] : [])]);
        expect(payloads("t_guarded_quarantine")).toEqual([...INVALID_JSON, ...(nullPasses ? [] : [null])]);
      },
      { readAgain: ["t_guarded"] },
    );
  }
  onSpark(
    "is guarded once where its source picks rows",
    changed(
      `${parsing("read").replace('"events"', '"some"').replace("@dlt.table", '@dlt.view\ndef some():\n    return dlt.read("events").sample(0.8)\n\n@dlt.table(temporary=True)')}`,
      "t",
      (contents, dataset) => guardJson(contents, dataset, { column: "payload", source: 0, nullPasses: true }),
    ).code,
    ({ tables, failure, published }) => {
      expect(failure).toBeNull();
      const landed = [...tables.t!, ...tables.t_guarded_quarantine!];
      expect(sorted(landed, "compact", "_broken_rules")).toEqual(sorted(tables.t_guarded_unchecked!));
      expect(published).toEqual([]);
    },
    { readAgain: ["t_guarded", "t_guarded_unchecked"] },
  );
});
