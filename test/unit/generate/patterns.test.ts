import { describe, expect, test } from "vitest";
import { addHelperView, type Assertion, assertionIn } from "../../../src/generate/helperViews";
import { generateChecked } from "../../../src/generate/ingested";
import { guardChoices, guardJson } from "../../../src/generate/quarantine/guardJson";
import { type Change, changed } from "../../support/patterns";
import { workspaceOf } from "../../support/workspace";

describe("helper views", () => {
  const unique: Assertion = { kind: "unique-key", columns: ["id"] };
  const reference: Assertion = {
    kind: "reference-exists",
    columns: ["sku"],
    table: "shop.items",
    keys: ["id"],
  };
  const counts: Assertion = { kind: "row-counts-match", table: "raw" };
  const adding =
    (assertion: Assertion): Change =>
    (contents, dataset) =>
      addHelperView(contents, dataset, assertion, { action: "fail" });
  const PYTHON =
    'from pyspark import pipelines as dp\n\n\n@dp.table\ndef t():\n    return spark.readStream.table("raw")\n';
  const SQL = "CREATE STREAMING TABLE t AS SELECT * FROM STREAM raw;\n";

  test.each([
    ["count(*) = count(DISTINCT id)", unique],
    ["(count(DISTINCT id) = count(id))", unique],
    ["count(1) OVER (PARTITION BY id) = 1", unique],
    ["row_number() OVER (PARTITION BY id ORDER BY n) = 1", unique],
    ["sku IN (SELECT DISTINCT id FROM shop.items)", reference],
    ["EXISTS (SELECT 1 FROM shop.items i WHERE t.sku = i.id)", reference],
    ["count(*) = (SELECT count(*) FROM raw)", counts],
    ["count(other) = count(DISTINCT id)", undefined],
    ["count(*) OVER (PARTITION BY id) = 2", undefined],
    ["sku NOT IN (SELECT id FROM items)", undefined],
    ["sku IN (SELECT id FROM items WHERE sold)", undefined],
    ["count(*) = (SELECT count(*) FROM raw WHERE ok)", undefined],
    ["avg(qty) > 3", undefined],
    ["count(", undefined],
  ])("what %s means", (condition, assertion) => {
    expect(assertionIn(condition)).toEqual(assertion);
  });

  test("in Python", () => {
    expect(changed(PYTHON, "t", adding(unique)).code.slice(PYTHON.length)).toMatchInlineSnapshot(`
      "

      @dp.materialized_view(name="t_unique_id")
      @dp.expect_or_fail("unique_id", "rows_with_key = 1")
      def t_unique_id():
          return spark.sql("""
              SELECT id, count(*) AS rows_with_key
              FROM t
              WHERE id IS NOT NULL
              GROUP BY id
          """)
      "
    `);
  });

  test("in SQL", () => {
    expect(changed(SQL, "t", adding(reference)).code.slice(SQL.length)).toMatchInlineSnapshot(`
      "
      CREATE OR REFRESH MATERIALIZED VIEW t_known_sku (
        CONSTRAINT known_sku EXPECT (reference_found) ON VIOLATION FAIL UPDATE
      )
      AS SELECT child.sku, parent.id IS NOT NULL AS reference_found
      FROM t AS child
      LEFT JOIN (SELECT DISTINCT id FROM shop.items) AS parent
        ON child.sku = parent.id
      WHERE child.sku IS NOT NULL;
      "
    `);
  });

  test.each([PYTHON, SQL])("read back without a problem, and are added once", (code) => {
    for (const assertion of [unique, reference, counts, { ...unique, columns: ['a "b"\\', "é"] }]) {
      const { workspace, propose } = changed(code, "t", adding(assertion));
      expect(workspace.marks()).toEqual([]);
      expect(workspace.outline()).toEqual([expect.stringContaining("> fail >")]);
      expect(propose).toThrow("already has a dataset named");
    }
  });

  test.each([
    ['f"{schema}.t"', "${schema}.t", "FROM {schema}.t"],
    ['spark.conf.get("name", "t")', "t", 'FROM {spark.conf.get("name", "t")}'],
  ])("follow the computed name %s", (written, name, reading) => {
    const columns = ["{id}"];
    const { code } = changed(
      PYTHON.replace("dp.table", `dp.table(name=${written})`),
      name,
      adding({ ...unique, columns }),
    );
    expect(code).toContain('spark.sql(f"""\n        SELECT `{{id}}`,');
    expect(code).toContain(reading);
  });

  test("cannot read a view of a stream", () => {
    expect(() => changed(PYTHON.replace("dp.table", "dp.temporary_view"), "t", adding(unique))).toThrow(
      "view of a stream",
    );
  });
});

describe("guarding a JSON column", () => {
  const pipeline = (body: string) => `from pyspark import pipelines as dp
from pyspark.sql import functions as F
from tools import flatten_udf

@F.pandas_udf("string")
def tidy(texts): ...

shorten = F.udf(len)

@dp.table
def t():
    ${body}
`;
  const guard: Change = (contents, dataset) =>
    guardJson(contents, dataset, { column: "body", source: 0, nullPasses: true });
  const choicesOf = (body: string) => {
    const { project, dataset } = workspaceOf({ "a.py": pipeline(body) });
    return guardChoices(project.contents("/project/a.py")!, dataset("t"));
  };

  test("finds the UDFs' columns and the sources", () => {
    const body = `return spark.readStream.format("x").load("/a").join(spark.table("b")).select(tidy("a"), shorten(F.col("b").cast("string")), flatten_udf(df.c), F.upper("d"))`;
    expect(choicesOf(body)).toEqual({
      columns: ["a", "b", "c"],
      sources: ['spark.readStream.format("x").load("/a")', 'spark.table("b")'],
    });
  });

  test("points the dataset to the guarded source, once", () => {
    const body =
      'return (spark.readStream\n        .table("raw")\n        .withColumn("body", tidy("body")))';
    const { code, notes, workspace, propose } = changed(pipeline(body), "t", guard);
    expect(code).toContain('return (spark.readStream.table("t_guarded")\n');
    expect(workspace.outline()).toEqual([
      expect.stringContaining("t_guarded > drop > valid_json_body: body IS NULL OR"),
    ]);
    expect(workspace.dataset("t_guarded_quarantine")).toBeDefined();
    expect(workspace.marks()).toEqual([]);
    expect(notes.join()).toContain("needs a full refresh");
    expect(propose).toThrow("already reads t_guarded");
  });

  test.each([
    ['return spark.table("a").withColumn("body", F.col("value")).select(tidy("body"))', "makes body itself"],
    [
      'return spark.table("a").selectExpr("CAST(value AS STRING) AS body").select(tidy("body"))',
      "makes body itself",
    ],
    ['name = "a"\n    return spark.table(name).select(tidy("body"))', "depends on name"],
    [
      'return spark.read.json("/a").select("_metadata.file_name", tidy("body"))',
      "metadata of its source's files",
    ],
    ['return rows().select(tidy("body"))', "does not read a table"],
  ])("refuses %s", (body, reason) => {
    expect(() => changed(pipeline(body), "t", guard)).toThrow(reason);
  });
});

describe("downstream of an ingested table", () => {
  test.each([1, 2, undefined] as const)("SCD type %s is not streamed", (scdType) => {
    const { code } = generateChecked({ name: "a.b.c", scdType }, { style: "sql", rules: [] });
    expect(code).toMatch(/MATERIALIZED VIEW c_checked[^]*FROM a.b.c;/);
    expect(code.includes("__END_AT")).toBe(scdType === 2);
  });

  test("an append-only table is, and drop rules bring a quarantine", () => {
    const rules = [{ name: "k", condition: "id > 0", action: "drop" }] as const;
    const { code } = generateChecked({ name: "a.b.c", scdType: "append-only" }, { style: "inline", rules });
    expect(code).toMatch(/readStream.table\("a.b.c"\)[^]*c_checked_quarantine/);
  });

  test.each(["a.b.*", "${var.catalog}.b.c"])("%s is no table", (name) => {
    expect(() => generateChecked({ name }, { style: "sql", rules: [] })).toThrow("not one table's name");
  });
});
