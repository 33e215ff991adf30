import { describe, expect, test } from "vitest";
import { attachLoader, type AttachOptions, generatePipeline, repointLoader } from "../../../src/generate";
import { Refusal } from "../../../src/model/refusal";
import type { RuleDraft } from "../../../src/model/rule";
import { applyEdits } from "../../../src/model/text";
import { linkPython, py, ruleNamed } from "../../support/python";
import { ROOT, workspaceOf } from "../../support/workspace";

const rules: RuleDraft[] = [
  { name: "has id", condition: "id IS NOT NULL", action: "fail", comment: "Orders join on it." },
  { name: "qty", condition: "qty > 0", action: "warn" },
  { name: "pin", condition: String.raw`pin RLIKE '\\d'`, action: "warn" },
];
const base = { rules, name: "shop.clean-orders", table: "raw.orders" };

describe("generatePipeline", () => {
  test("inline", () =>
    expect(generatePipeline({ ...base, style: "inline" })).toMatchInlineSnapshot(`
    "from pyspark import pipelines as dp


    @dp.materialized_view(name="shop.clean-orders")
    @dp.expect_all(
        {
            "qty": "qty > 0",
            "pin": "pin RLIKE '\\\\\\\\d'",
        }
    )
    # Orders join on it.
    @dp.expect_or_fail("has id", "id IS NOT NULL")
    def clean_orders():
        return spark.read.table("raw.orders")
    "
  `));

  test("a loader of a grouped file that lacks a group", () => {
    const options = { rulesPath: "/Volumes/a/b/c/orders.json", groups: ["warn", "drop"] };
    expect(generatePipeline({ ...base, style: "loader", ...options })).toMatchInlineSnapshot(`
      "import json

      from pyspark import pipelines as dp

      with open("/Volumes/a/b/c/orders.json", encoding="utf-8") as file:
          rules = json.load(file)


      @dp.materialized_view(name="shop.clean-orders")
      @dp.expect_all(rules["warn"])
      @dp.expect_all_or_drop(rules["drop"])
      @dp.expect_all_or_fail(rules.get("fail", {}))
      def clean_orders():
          return spark.read.table("raw.orders")
      "
    `);
  });

  test("a loader of a flat file named in the configuration", () => {
    const options = { form: "flat", format: "yaml", rulesPath: { configurationKey: "rules" } } as const;
    expect(generatePipeline({ ...base, style: "loader", api: "dlt", kind: "streaming-table", ...options }))
      .toMatchInlineSnapshot(`
      "import dlt
      import yaml

      with open(spark.conf.get("rules"), encoding="utf-8") as file:
          rules = yaml.safe_load(file)


      @dlt.table(name="shop.clean-orders")
      @dlt.expect_all(rules["expectations"])
      def clean_orders():
          return spark.readStream.table("raw.orders")
      "
    `);
  });

  test("SQL", () => {
    expect(generatePipeline({ ...base, style: "sql", kind: "streaming-table", table: "${catalog}.a; b" }))
      .toMatchInlineSnapshot(`
      "CREATE OR REFRESH STREAMING TABLE shop.\`clean-orders\` (
        -- Orders join on it.
        CONSTRAINT \`has id\` EXPECT (id IS NOT NULL) ON VIOLATION FAIL UPDATE,
        CONSTRAINT qty EXPECT (qty > 0),
        CONSTRAINT pin EXPECT (pin RLIKE '\\\\d')
      )
      AS SELECT * FROM STREAM(\${catalog}.\`a; b\`);
      "
    `);
  });

  test.each(["class", "2024", "日本", "spark", "rules", 'a"\n)'])("a dataset can be named %j", (name) => {
    const { datasets } = linkPython(
      generatePipeline({ ...base, name, style: "loader", rulesPath: "r.json" }),
    );
    expect(datasets).toMatchObject([{ name, query: { kind: "table", name: "raw.orders" } }]);
  });

  test("refuses to lose a rule to another of its name", () => {
    expect(() => generatePipeline({ ...base, rules: [...rules, ...rules], style: "inline" })).toThrow(
      Refusal,
    );
  });
});

describe("attachLoader", () => {
  const options: AttachOptions = { form: "grouped", format: "json", rulesPath: "r.json" };
  function attach(text: string, given = options, remove: string[] = [], index = 0) {
    const contents = linkPython(text);
    const removed = remove.map((name) => ruleNamed(contents, name));
    return applyEdits(text, attachLoader(contents, contents.datasets[index]!, { ...given, remove: removed }));
  }
  const pipeline = py`
    """Orders."""

    import dlt


    # The clean orders.
    @dlt.table
    @dlt.expect("a", "x")
    def orders():
        orders_rules = 1


    dlt.create_streaming_table("items", expect_all={"b": "y"}, expect_all_or_drop=more)
  `;

  test("extracts rules from a function and from a streaming table", () => {
    expect(attach(attach(pipeline, options, ["a"]), { ...options, rulesPath: "s.json" }, ["b"], 1))
      .toMatchInlineSnapshot(`
      """"Orders."""

      import json
      import dlt

      with open("r.json", encoding="utf-8") as rules_file:
          orders_rules_2 = json.load(rules_file)


      # The clean orders.
      @dlt.table
      @dlt.expect_all(orders_rules_2["warn"])
      @dlt.expect_all_or_drop(orders_rules_2["drop"])
      @dlt.expect_all_or_fail(orders_rules_2["fail"])
      def orders():
          orders_rules = 1


      with open("s.json", encoding="utf-8") as rules_file:
          items_rules = json.load(rules_file)

      dlt.create_streaming_table(
          "items",
          expect_all=items_rules["warn"],
          expect_all_or_drop={**(more or {}), **items_rules["drop"]},
          expect_all_or_fail=items_rules["fail"],
      )
      "
    `);
  });

  test.each<AttachOptions>([options, { form: "flat", format: "yaml", rulesPath: { configurationKey: "k" } }])(
    "a second time changes nothing",
    (given) => {
      for (const index of [0, 1]) {
        const once = attach(pipeline, given, [], index);
        expect(once).not.toBe(pipeline);
        expect(attach(once, given, [], index)).toBe(once);
      }
    },
  );

  test("keeps a notebook's header and cells, and a variable named json", () => {
    const text =
      "# Databricks notebook source\njson = 1\n\n# COMMAND ----------\n# DBTITLE 1,T\n@dp.table\ndef t(): pass\n";
    expect(attach(text, { ...options, form: "flat" })).toMatchInlineSnapshot(`
      "# Databricks notebook source
      import json as json_module

      json = 1

      # COMMAND ----------
      # DBTITLE 1,T
      with open("r.json", encoding="utf-8") as rules_file:
          t_rules = json_module.load(rules_file)


      @dp.table
      @dp.expect_all(t_rules["expectations"])
      def t(): pass
      "
    `);
  });
});

describe("repointLoader", () => {
  function repoint(pipeline: string, to: string) {
    const { project } = workspaceOf({ "r.yaml": "expectations:\n  a: x > 0\n", "p.py": pipeline });
    return applyEdits(
      pipeline,
      repointLoader(project.contents(`${ROOT}/p.py`)!, `${ROOT}/r.yaml`, `${ROOT}/${to}`),
    );
  }
  const loader = { ...base, style: "loader", format: "yaml" } as const;
  const flat = generatePipeline({ ...loader, form: "flat", rulesPath: "/Volumes/a/b/c/r.yaml" });

  test("gives the loader of the grouped copy", () => {
    expect(repoint(flat, "g.yaml")).toBe(generatePipeline({ ...loader, rulesPath: "/Volumes/a/b/c/g.yaml" }));
  });

  test("follows variables, and changes the parser", () => {
    const text = py`
      import yaml
      NAME = "r.yaml"
      with open(f"{root}/{NAME}") as f:
          rules = yaml.load(f, Loader=yaml.SafeLoader)["expectations"]
      dp.create_streaming_table("t", expect_all=rules)
    `;
    expect(repoint(text, "r.json")).toMatchInlineSnapshot(`
      "import json
      import yaml
      NAME = "r.json"
      with open(f"{root}/{NAME}") as f:
          rules = json.load(f)
      dp.create_streaming_table(
          "t",
          expect_all=rules["warn"],
          expect_all_or_drop=rules["drop"],
          expect_all_or_fail=rules["fail"],
      )
      "
    `);
  });

  test("keeps the action that the flat file was applied with", () => {
    expect(repoint(flat.replace("expect_all", "expect_all_or_drop")).match(/@.*expect.*/g))
      .toMatchInlineSnapshot(`
      [
        "@dp.expect_all_or_drop(rules["drop"])",
        "@dp.expect_all(rules["warn"])",
        "@dp.expect_all_or_fail(rules["fail"])",
      ]
    `);
  });
});
