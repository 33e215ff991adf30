import { describe, expect, test } from "vitest";
import { addHelperView } from "../../../src/generate/helperViews";
import { guardJson } from "../../../src/generate/quarantine/guardJson";
import { outOfStep } from "../../../src/generate/quarantine/outOfStep";
import { addRules } from "../../../src/refactor/addRules";
import { type Change, changed } from "../../support/patterns";
import { workspaceOf } from "../../support/workspace";

const DP = "from pyspark import pipelines as dp\n\n\n";
const RULE = "CONSTRAINT k EXPECT (id > 0) ON VIOLATION DROP ROW";
const TABLE = `CREATE STREAMING TABLE t (${RULE})`;
const TARGET = `${DP}dp.create_streaming_table("t", expect_all_or_drop={"k": "id > 0"})\n`;
const FLOW = '@dp.append_flow(target="t")\ndef f():\n    return spark.readStream.table("a")\n';
const python = (decorator: string, result = 'spark.read.table("a")', name = "t") =>
  `@dp.${decorator}\n@dp.expect_or_drop("k", "id > 0")\ndef ${name}():\n    return ${result}\n`;

describe("a flow keeps its own words", () => {
  test("REPLACE USING stays on the table, and the quarantine collects the bad rows", () => {
    const flow = "CREATE FLOW f AS INSERT INTO t BY NAME REPLACE USING (id) SEQUENCE BY s";
    expect(changed(`${TABLE};\n${flow} SELECT id, s FROM STREAM a;`, "t").code).toMatchInlineSnapshot(`
      "CREATE STREAMING TABLE t (CONSTRAINT k EXPECT (id > 0) ON VIOLATION DROP ROW);

      CREATE STREAMING TABLE t_quarantine;
      CREATE TEMPORARY VIEW f_unchecked
      AS SELECT id, s FROM STREAM a;

      CREATE FLOW f AS INSERT INTO t BY NAME REPLACE USING (id) SEQUENCE BY s SELECT * FROM STREAM(f_unchecked);

      CREATE FLOW f_quarantine
      AS INSERT INTO t_quarantine BY NAME
      SELECT * FROM (
        SELECT *, array_compact(array(
          CASE WHEN (id > 0) THEN NULL ELSE 'k' END
        )) AS _broken_rules
        FROM STREAM(f_unchecked)
      )
      WHERE size(_broken_rules) > 0;"
    `);
  });

  test.each(["INSERT ONCE INTO", "INSERT INTO ONCE"])("%s", (verb) => {
    const { code } = changed(`${TABLE};\nCREATE FLOW f AS ${verb} t BY NAME SELECT * FROM a`, "t");
    expect(code).toContain(`CREATE FLOW f_quarantine\nAS ${verb} t_quarantine BY NAME`);
  });

  test("an inline flow that runs once", () => {
    const { code } = changed(`${TABLE} FLOW INSERT ONCE BY NAME SELECT * FROM a`, "t");
    expect(code).toContain("CREATE STREAMING TABLE t_quarantine\nFLOW INSERT ONCE BY NAME\nSELECT");
  });

  test("a flow that gives the table's schema", () => {
    const { code } = changed(
      `${TABLE};\nCREATE FLOW f AS INSERT INTO s.t BY NAME SELECT * FROM STREAM a`,
      "t",
    );
    expect(code).toContain("INSERT INTO s.t_quarantine BY NAME");
  });

  test("an inline CDC flow is not taken for a query", () => {
    const code = `${TABLE} FLOW AUTO CDC FROM STREAM a KEYS (id) APPLY AS DELETE WHEN gone SEQUENCE BY n`;
    expect(workspaceOf({ "a.sql": code }).dataset("t")).toMatchObject({ name: "t", query: undefined });
  });
});

test.each([
  [
    `${TABLE}; CREATE FLOW f AS INSERT INTO t BY NAME REPLACE WHERE d > 1 SELECT * FROM a`,
    "REPLACE WHERE flow",
  ],
  [`${TABLE} FLOW REPLACE WHERE d > 1 BY NAME SELECT * FROM a`, "REPLACE WHERE flow"],
  [DP + python('table(replace_where="d > 1")'), "REPLACE WHERE flow"],
  [`${TABLE} FLOW AUTO CDC FROM SNAPSHOT (SELECT * FROM STREAM a) KEYS (id)`, "not fed by a stream"],
  [`${TABLE}; CREATE FLOW f AS AUTO CDC ONCE INTO t FROM a KEYS (id) SEQUENCE BY n`, "not fed by a stream"],
  [`${TARGET}dp.create_auto_cdc_flow("t", "a", once=True)`, "not fed by a stream"],
  [`${TARGET}for a in b:\n    dp.create_auto_cdc_flow("t", a)`, "Several flows"],
  [`${TABLE}; CREATE FLOW f AS INSERT INTO t (id) SELECT 1`, '"(id) …"'],
  [`${TABLE}; CREATE FLOW f AS INSERT OVERWRITE t SELECT 1`, '"INSERT OVERWRITE t …"'],
  [`${TABLE}; CREATE FLOW f AS INSERT INTO t BY NAME UPSERT ON id SELECT 1`, '"UPSERT ON id …"'],
  [`${TABLE} AS SELECT * FROM STREAM a; MERGE INTO t USING b ON x`, '"MERGE INTO t …"'],
  [`${TABLE} FLOW IMPORT CHECKPOINT '/a' INSERT BY NAME SELECT 1`, "IMPORT CHECKPOINT"],
  [`${TABLE} SCHEDULE EVERY 1 DAY AS SELECT * FROM STREAM a`, '"SCHEDULE EVERY 1 …"'],
  [`${TABLE} DEFAULT COLLATION UTF8_LCASE AS SELECT * FROM STREAM a`, "DEFAULT COLLATION"],
  [`${TABLE} AS SELECT 'a FROM STREAM a`, "never closed"],
  [
    `${TABLE};\nCREATE FLOW f AS INSERT INTO t BY NAME SELECT 1;\nCREATE FLOW f_quarantine AS INSERT INTO u BY NAME SELECT 1`,
    "a flow named f_quarantine",
  ],
  [`CREATE VIEW t (${RULE}) AS SELECT * FROM a`, "published view"],
  [DP + python("table").replace("\ndef", " def"), "on lines of its own"],
  [TARGET + FLOW.replace("append_", "update_"), "update_flow"],
  [TARGET + FLOW.replace('"t"', '"t", import_checkpoint="/a"'), "import_checkpoint=…"],
  [`${TARGET + FLOW}def feed(name):\n    dp.append_flow(target=name)(g)`, "target name may write to t"],
  [
    `${DP}expect = dp.expect if lax else dp.expect_or_drop\n${python("table").replace("@dp.expect_or_drop", "@expect")}`,
    "Only a run would show",
  ],
  [
    `CREATE STREAMING TABLE t (id BIGINT GENERATED ALWAYS AS IDENTITY, n INT, ${RULE}) AS SELECT n FROM STREAM a`,
    "t fills in",
  ],
  [`CREATE STREAMING TABLE t (id INT DEFAULT 1, n INT, ${RULE}) AS SELECT * FROM STREAM a`, "t fills in"],
  [
    `CREATE STREAMING TABLE t (n INT, id INT GENERATED ALWAYS AS (n), ${RULE}); APPLY CHANGES INTO t FROM STREAM a KEYS (n)`,
    "t fills in",
  ],
  [DP + python('table(schema=f"id INT GENERATED ALWAYS AS (n + {step})")'), "t fills in"],
  [`CREATE MATERIALIZED VIEW t (n, id, ${RULE}) AS SELECT id, n FROM a`, "in another order"],
  [`${TABLE} AS SELECT id AS key FROM STREAM a`, "does not return"],
  [`${TABLE} AS SELECT * EXCEPT (id) FROM STREAM a`, "does not return"],
  [DP + python("table", 'spark.table("a").withColumnRenamed("id", "key")'), "does not return"],
  [
    `${TABLE.replace("id", "_metadata.file_size")} AS SELECT * FROM STREAM read_files('/a')`,
    "only the query knows",
  ],
])("%j is refused", (code, reason) => expect(() => changed(code, "t")).toThrow(reason));

test("a name that SQL computes is refused", () => {
  const name = "IDENTIFIER('t')";
  expect(() => changed(`CREATE STREAMING TABLE ${name} (${RULE}) AS SELECT * FROM STREAM a`, name)).toThrow(
    "is computed",
  );
});

test("a rule may read a column with a default that the query gives", () => {
  const code = `CREATE STREAMING TABLE t (id INT DEFAULT 1, ${RULE}) AS SELECT id FROM STREAM a`;
  expect(changed(code, "t").code).toContain("CASE WHEN (id > 0)");
});

describe("the pipeline's other files", () => {
  test.each([
    [{ "b.py": DP + FLOW }, "A flow in b.py writes to t"],
    [
      { "b.sql": "CREATE STREAMING TABLE u; CREATE FLOW g AS INSERT INTO t BY NAME SELECT 1" },
      "A flow in b.sql",
    ],
    [{ "b.sql": "CREATE STREAMING TABLE t_quarantine" }, "b.sql already has a dataset named t_quarantine"],
  ])("%j stand in the way", (beside, reason) => {
    expect(() => changed(TARGET + FLOW, "t", undefined, beside)).toThrow(reason);
  });

  test("do not include a copy of the pipeline", () => {
    const copy = {
      "b.sql": `${TABLE}; CREATE STREAMING TABLE t_quarantine; CREATE FLOW g AS INSERT INTO t BY NAME SELECT 1`,
    };
    expect(changed(TARGET + FLOW, "t", undefined, { "a.py": "", ...copy }).code).toContain(
      'target="t_quarantine"',
    );
  });

  test("may give the rows a list of broken rules", () => {
    const upstream = { "b.sql": "CREATE STREAMING TABLE a AS SELECT * FROM STREAM s.orders_quarantine" };
    expect(changed(`${TABLE} AS SELECT * FROM STREAM a`, "t", undefined, upstream).code).toContain(
      "AS _broken_rules_2",
    );
    expect(changed(DP + python("table"), "t", undefined, upstream).notes.join()).toContain(
      "quarantine replaces",
    );
  });
});

describe("what is generated is as private as its dataset", () => {
  const unique: Change = (contents, dataset) =>
    addHelperView(contents, dataset, { kind: "unique-key", columns: ["id"] }, { action: "warn" });
  const guard: Change = (contents, dataset) =>
    guardJson(contents, dataset, { column: "a", source: 0, nullPasses: true });

  test.each([
    [
      `import dlt\n${python("view").replaceAll("dp.", "dlt.")}`,
      undefined,
      '@dlt.table(name="t_quarantine", temporary=True)',
    ],
    [DP + python("temporary_view"), undefined, '@dp.materialized_view(name="t_quarantine", private=True)'],
    [DP + python("temporary_view"), unique, '(name="t_unique_id", private=True)'],
    [DP + python("table(private=HIDE)"), guard, '(name="t_guarded_quarantine", private=HIDE)'],
    [
      `CREATE TEMPORARY VIEW t (${RULE}) AS SELECT * FROM STREAM a`,
      undefined,
      "PRIVATE STREAMING TABLE t_quarantine",
    ],
    [`CREATE LIVE VIEW t (${RULE}) AS SELECT * FROM a`, undefined, "TEMPORARY LIVE TABLE t_quarantine"],
    ["CREATE PRIVATE MATERIALIZED VIEW t AS SELECT 1", unique, "PRIVATE MATERIALIZED VIEW t_unique_id"],
  ])("%j", (code, change, declaration) => expect(changed(code, "t", change).code).toContain(declaration));
});

test.each([
  [
    `${TABLE} TBLPROPERTIES (delta.columnMapping.mode = 'name', 'q' = 's') AS SELECT * FROM STREAM a`,
    "t_quarantine\nTBLPROPERTIES (delta.columnMapping.mode = 'name')\n",
  ],
  [
    DP + python('table(table_properties={"delta.feature.timestampNtz": ON, "q": "s"})'),
    'table_properties={"delta.feature.timestampNtz": ON}',
  ],
  [
    `${DP}P = {"delta.columnMapping.mode": "id"}\n${python("table(table_properties=P)")}`,
    ': P["delta.columnMapping.mode"]}',
  ],
])("the quarantine of %j can hold the same columns", (code, properties) => {
  expect(changed(code, "t").code).toContain(properties);
});

describe("two datasets with one dict of drop rules", () => {
  const applying = (name: string, variable: string) =>
    `\n\n@dp.table\n@dp.expect_all_or_drop(${variable})\ndef ${name}():\n    return spark.table("${name}_raw")\n`;
  const first = changed(`${DP}RULES = {"k": "id > 0"}${applying("t", "RULES")}`, "t").code;

  test.each([
    ["the original dict", first + applying("u", "RULES")],
    ["the quarantine's dict", first + applying("u", "t_drop_rules")],
    [
      "the quarantine's dict, above its dataset",
      first.replace("\n\ndef t_unchecked", `${applying("u", "t_drop_rules")}$&`),
    ],
  ])("each get a quarantine, with %s", (_, code) => {
    const { workspace, propose, code: result } = changed(code, "u");
    expect(result).toContain("quarantined(u_unchecked(), u_drop_rules)");
    expect(workspace.outline().sort()).toEqual(["t > drop > k: id > 0", "u > drop > k: id > 0"]);
    expect(propose().edits).toEqual([]);
    expect(changed(result, "t").code).toBe(result);
  });

  test.each(["t", "u"])("a new rule of %s reaches that one alone, and its quarantine", (name) => {
    const workspace = workspaceOf({ "a.py": first + applying("u", "t_drop_rules") });
    workspace.apply(
      addRules(workspace.project, workspace.dataset(name), [
        { name: "n", condition: "n > 0", action: "drop" },
      ]),
    );
    const stale = outOfStep(workspace.project.contents("/project/a.py")!).map((dataset) => dataset.name);
    expect(stale).toEqual(name === "t" ? ["t"] : []);
    const result = changed(workspace.text("a.py"), name);
    expect(result.workspace.outline().filter((line) => line.includes("n > 0"))).toEqual([
      `${name} > drop > n: n > 0`,
    ]);
    const variable = new RegExp(`quarantined\\(${name}_unchecked\\(\\), (\\w+)`).exec(result.code)![1];
    expect(result.code).toContain(`@dp.expect_all_or_drop(${variable})\ndef ${name}()`);
  });
});

describe("comments go with their rules", () => {
  test("from a keyword", () => {
    const code = `${DP}dp.create_streaming_table(
    "t",  # the name
    # Keys only.
    expect_all_or_drop=rules(),  # from the wiki
    # Counted.
    expect_all={"w": "n > 0"},
)
dp.create_auto_cdc_flow("t", "a")
`;
    const result = changed(code, "t").code;
    expect(result.slice(result.indexOf("t_drop_rules"), result.indexOf("@dp.temp"))).toMatchInlineSnapshot(`
      "t_drop_rules = {
          # Keys only.
          # from the wiki
          **(rules() or {}),
      }


      dp.create_streaming_table(
          "t",  # the name
          # Counted.
          expect_all={"w": "n > 0"},
      )


      "
    `);
  });

  test("and stay where there is none", () => {
    const code = python("table").replace("def t", "@dp.expect_all_or_drop({\n    # Later.\n})\ndef t");
    expect(changed(DP + code, "t").code).toContain("# Later.\ndef t()");
  });

  test("from a SQL list", () => {
    const code = `CREATE STREAMING TABLE t (\n  -- The key.\n  ${RULE}, -- since May\n  -- Counted.\n  CONSTRAINT w EXPECT (n > 0)\n);\nAPPLY CHANGES INTO t FROM STREAM a KEYS (id)`;
    const result = changed(code, "t").code;
    expect(result.slice(0, result.indexOf("\nAS SELECT"))).toMatchInlineSnapshot(`
      "CREATE STREAMING TABLE t (
        -- Counted.
        CONSTRAINT w EXPECT (n > 0)
      );
      CREATE TEMPORARY VIEW t_changes (
        -- The key.
        -- since May
        CONSTRAINT k EXPECT (id > 0) ON VIOLATION DROP ROW
      )"
    `);
  });

  test("and outlast an update of the quarantine", () => {
    const { code } = changed(`${TABLE} AS SELECT * FROM STREAM a`, "t");
    const edited = code.replace("EXPECT (id > 0)", "EXPECT (id > 1)").replace("'k' END", "'k' END -- mine");
    expect(changed(edited, "t").code).toMatch(/-- mine\s+CASE WHEN \(id > 1\)/);
  });
});

test.each([
  [`${TABLE} AS SELECT * FROM STREAM a`, undefined, undefined],
  [`${TABLE.replace(" ON VIOLATION DROP ROW", "")} AS SELECT * FROM STREAM a`, undefined, ["k"]],
  [`${TARGET}dp.apply_changes("t", "a")`, ["k"], undefined],
  [`${TARGET.replace("_or_drop", "")}dp.apply_changes("t", "a")`, ["k"], ["k"]],
])("%j declares the rules that move and those that now drop", (code, moved, promoted) => {
  const { proposal } = changed(code, "t");
  const names = (key: "moved" | "promoted") => proposal[key]?.map(({ name }) => name.text);
  expect([names("moved"), names("promoted")]).toEqual([moved, promoted]);
});

describe("a quarantine from release 0.1.0", () => {
  const PICKER = 'def quarantined(rows, rules):\n    return rows.where("_broken_rules")\n\n';
  const RULES = 't_drop_rules = {"k": "id > 0"}\n';
  const QUERY =
    "SELECT * FROM (SELECT *, array_compact(array(CASE WHEN (id > 0) THEN NULL ELSE 'k' END)) AS _broken_rules FROM a) WHERE size(_broken_rules) > 0";

  test.each([
    `${DP + PICKER + RULES}def t_unchecked():
    return spark.table("a")
@dp.temporary_view
@dp.expect_all_or_drop(t_drop_rules)
def t():
    return t_unchecked()
@dp.table(name="t_quarantine")
def t_quarantine():
    return quarantined(t_unchecked(), t_drop_rules)
`,
    `${DP + PICKER}dp.create_streaming_table("t")
${RULES}@dp.temporary_view(name="t_changes")
@dp.expect_all_or_drop(t_drop_rules)
def t_changes():
    return spark.readStream.table("a")
@dp.table(name="t_changes_quarantine")
def t_changes_quarantine():
    return quarantined(spark.readStream.table("a"), t_drop_rules)
dp.create_auto_cdc_flow("t", "t_changes")
`,
    `${TABLE}; CREATE STREAMING TABLE t_quarantine;
CREATE FLOW f AS INSERT ONCE INTO t BY NAME SELECT * FROM a;
CREATE FLOW f_quarantine AS INSERT INTO ONCE t_quarantine BY NAME ${QUERY};`,
  ])("is left as it is: %j", (code) => expect(changed(code, "t").proposal).toEqual({ edits: [], notes: [] }));

  test("is mended where it overlooked a column list", () => {
    const code = `CREATE TEMPORARY VIEW t (id, ${RULE}) AS SELECT * FROM a;\nCREATE MATERIALIZED VIEW t_quarantine AS ${QUERY};`;
    const result = changed(code, "t");
    expect(result.code).toContain("AS renamed (id)");
    expect(result.code.match(/FROM t_unchecked/g)).toHaveLength(2);
    expect(result.propose().edits).toEqual([]);
  });
});
