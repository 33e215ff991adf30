import { describe, expect, test } from "vitest";
import { addQuarantine, generateQuarantine } from "../../../src/generate/quarantine";
import { outOfStep } from "../../../src/generate/quarantine/outOfStep";
import type { RuleDraft } from "../../../src/model/rule";
import { addRules } from "../../../src/refactor/addRules";
import type { Change } from "../../../src/refactor/change";
import { changeAction } from "../../../src/refactor/changeActions";
import { deleteRule, renameRule, setCondition } from "../../../src/refactor/editRules";
import { changed } from "../../support/patterns";
import { workspaceOf } from "../../support/workspace";

const DP = "from pyspark import pipelines as dp\n\n\n";
const KEYED = 'expect_all_or_drop={"k": "id > 0"}';
const DROP = "(CONSTRAINT k EXPECT (id > 0) ON VIOLATION DROP ROW)";
const table = (decorators: string, body = 'return spark.readStream.table("raw")') =>
  `${DP}@dp.table\n${decorators}\ndef t():\n    ${body}\n`;
const afterPicker = (code: string) => code.slice(code.indexOf("> 0)\n") + 5);

/** The result must read back without a problem, and a second run must change nothing. */
function quarantined(code: string, name = "t", beside?: Record<string, string>) {
  const result = changed(code, name, undefined, beside);
  expect(result.workspace.marks(), result.code).toEqual([]);
  expect(result.propose().edits, result.code).toEqual([]);
  return result;
}

test("a Python dataset keeps its name, options, comments and other rules", () => {
  const { code } = quarantined(`${DP}# Orders
@dp.table(name="t", schema="id INT, qty INT", partition_cols=["id"], private=True)
@dp.expect_or_drop("has_id", "id IS NOT NULL")  # the key
@dp.expect("small", "qty < 100")
@dp.expect_all_or_drop({
    # Returns are elsewhere.
    "sold": "qty > 0",
})
def orders():
    """All orders."""
    rows = spark.readStream.table("raw")
    return rows.select("id", "qty")
`);
  expect(code).toMatchInlineSnapshot(`
    "from pyspark import pipelines as dp
    from pyspark.sql import functions as F


    def quarantined(rows, rules):
        """The rows that break a rule, each with the names of the rules it breaks."""
        names = []
        for name, rule in rules.items():
            passes = F.expr(rule) if isinstance(rule, str) else rule
            # Only TRUE passes, so FALSE and NULL both give the name.
            names.append(F.when(passes, None).otherwise(name))
        broken = F.array_compact(F.array(*names).cast("array<string>"))
        return rows.withColumn("_broken_rules", broken).where(F.size("_broken_rules") > 0)


    t_drop_rules = {
        # the key
        "has_id": "id IS NOT NULL",
        # Returns are elsewhere.
        "sold": "qty > 0",
    }


    def orders_unchecked():
        rows = spark.readStream.table("raw")
        return rows.select("id", "qty")


    # Orders
    @dp.table(name="t", schema="id INT, qty INT", partition_cols=["id"], private=True)
    @dp.expect_all_or_drop(t_drop_rules)
    @dp.expect("small", "qty < 100")
    def orders():
        """All orders."""
        return orders_unchecked()


    @dp.table(name="t_quarantine", private=True)
    def orders_quarantine():
        return quarantined(orders_unchecked(), t_drop_rules)
    "
  `);
});

test("a SQL query moves to a view that both tables read", () => {
  const { code } = quarantined(`-- Orders
CREATE OR REFRESH PRIVATE STREAMING TABLE t (id INT, ${DROP.slice(1)} CLUSTER BY (id)
AS SELECT id FROM STREAM(raw); -- the end
`);
  expect(code).toMatchInlineSnapshot(`
    "CREATE TEMPORARY VIEW t_unchecked
    AS SELECT id FROM STREAM(raw);

    -- Orders
    CREATE OR REFRESH PRIVATE STREAMING TABLE t (id INT, CONSTRAINT k EXPECT (id > 0) ON VIOLATION DROP ROW) CLUSTER BY (id)
    AS SELECT * FROM STREAM(t_unchecked); -- the end

    CREATE OR REFRESH PRIVATE STREAMING TABLE t_quarantine
    AS SELECT * FROM (
      SELECT *, array_compact(array(
        CASE WHEN (id > 0) THEN NULL ELSE 'k' END
      )) AS _broken_rules
      FROM STREAM(t_unchecked)
    )
    WHERE size(_broken_rules) > 0;
    "
  `);
});

test("a CDC target is quarantined before its flow", () => {
  const { code, notes } = quarantined(
    `${DP}dp.create_streaming_table("s.t", ${KEYED}, expect_all={"w": "n > 0"})

dp.create_auto_cdc_flow("s.t", "raw", ["id"], "n", apply_as_deletes="op = 'D'")
`,
    "s.t",
  );
  expect(afterPicker(code)).toMatchInlineSnapshot(`
    "

    t_drop_rules = {"k": "id > 0"}


    dp.create_streaming_table("s.t", expect_all={"w": "n > 0"})


    @dp.temporary_view(name="t_changes")
    @dp.expect_all_or_drop(t_drop_rules)
    def t_changes():
        return spark.readStream.table("raw")


    @dp.table(name="s.t_changes_quarantine")
    def t_changes_quarantine():
        return quarantined(spark.readStream.table("raw"), t_drop_rules)


    dp.create_auto_cdc_flow("s.t", "t_changes", ["id"], "n", apply_as_deletes="op = 'D'")
    "
  `);
  expect(notes.join()).toContain("A delete that breaks a rule");
});

const SHAPES: Record<string, string> = {
  "no rules": table("", "pass").replace("\n\ndef", "\ndef"),
  "one line": `import dlt\n@dlt.view\n@dlt.expect_or_drop('k', 'id > 0')\ndef t(): return dlt.read('raw')`,
  "decorators in reverse": `import dlt\n@dlt.expect_or_drop("k", "id > 0")\n@dlt.table\ndef t():\n\tif x:\n\t\treturn a\n\telse:\n\t\treturn b\n\t\t# last\n\nx = 1\n`,
  "imported names": `from dlt import table, expect_or_drop\n@table\n@expect_or_drop("k", "id > 0")\ndef t():\n  return x\n`,
  "taken names": `F = quarantined = t_drop_rules = t_unchecked = 1\n${table('@dp.expect_or_drop("k", "id > 0")')}`,
  "keyword arguments": table('@dp.expect_or_drop(inv="id > 0", name="k")'),
  "a factory": `${DP}def make(rules):\n    @dp.table(name="t")\n    @dp.expect_all_or_drop(rules)\n    def build():\n        return x\n    return build\n`,
  "a notebook": `# Databricks notebook source\nimport dlt\n\n# COMMAND ----------\n\n# DBTITLE 1,T\n@dlt.table\n@dlt.expect_or_drop("k", "id > 0")\ndef t():\n  return x\n\n# COMMAND ----------\n`,
  apply_changes: `import dlt\ndlt.create_streaming_table(\n  name="t",\n  ${KEYED},\n)\ndlt.apply_changes(target="t", source="raw", keys=["id"])\n`,
  "a keyword that is None": `${DP}dp.create_streaming_table("t", expect_all_or_drop=None)\n@dp.append_flow("t", name=None)\ndef f():\n    return x\n`,
  "legacy SQL": `CREATE LIVE TABLE t ${DROP} AS SELECT id FROM LIVE.raw`,
  "a SQL view": `CREATE TEMPORARY VIEW t ${DROP} AS WITH a AS (SELECT 1 id) SELECT * FROM a;`,
  "a SQL alias": `CREATE STREAMING TABLE \`t\` ${DROP.replace("id", "r.id")} AS SELECT * FROM STREAM(raw) r;`,
  "SQL files": `CREATE STREAMING TABLE t ${DROP} AS SELECT * FROM STREAM read_files('/a', format => 'json');`,
  "an inline flow": `CREATE STREAMING TABLE t ${DROP} FLOW INSERT BY NAME SELECT id FROM STREAM raw;`,
  "an inline CDC flow": `CREATE STREAMING TABLE t ${DROP} FLOW AUTO CDC FROM STREAM raw KEYS (id) APPLY AS DELETE WHEN x SEQUENCE BY n;`,
  "APPLY CHANGES": `CREATE STREAMING LIVE TABLE t ${DROP};\nAPPLY CHANGES INTO LIVE.t FROM STREAM(LIVE.raw) KEYS (id) SEQUENCE BY n`,
  "a SQL notebook": `-- Databricks notebook source\nCREATE STREAMING TABLE t ${DROP} AS SELECT id FROM STREAM raw\n\n-- COMMAND ----------\n\nCREATE MATERIALIZED VIEW u AS SELECT 1`,
};

describe.each(["\n", "\r\n"])("with the line end %j", (lineEnd) => {
  test.each(Object.entries(SHAPES))("%s", (_, code) => {
    const result = quarantined(code.replaceAll("\n", lineEnd) + lineEnd);
    const names = result.workspace.project
      .contents(`/project/${result.path}`)!
      .datasets.map(({ name }) => name);
    expect(names.filter((name) => /^t(_changes)?(_quarantine)$|^t$/.test(name))).toHaveLength(2);
    expect(result.code.replaceAll(lineEnd, "")).not.toMatch(/[\r\n]/);
  });
});

test("rules from a file stay linked to it", () => {
  const code = table('@dp.expect_all(rules["expectations"])').replace(
    DP,
    `import yaml\n${DP}rules = yaml.safe_load(open("r.yaml"))\n`,
  );
  const { workspace } = quarantined(code, "t", { "r.yaml": "expectations:\n  k: id > 0\n" });
  expect(workspace.outline()).toContain("t > drop > k: id > 0");
  expect(workspace.project.datasetsLoading("/project/r.yaml")).toHaveLength(1);
});

test("each new piece goes in the right cell of a notebook", () => {
  const cells = [
    "import dlt",
    '@dlt.table\n@dlt.expect_or_drop("k", "id > 0")\ndef t():\n    return x',
    "y = 1",
  ];
  const notebook = {
    nbformat: 4,
    metadata: { language_info: { name: "python" } },
    cells: cells.map((source) => ({ cell_type: "code", metadata: {}, source: source.split(/(?<=\n)/) })),
  };
  const workspace = workspaceOf({ "a.ipynb": JSON.stringify(notebook, null, 1) });
  const { file } = workspace.dataset("t");
  const { edits } = addQuarantine(workspace.project.contents(file)!, workspace.dataset("t"));
  workspace.apply([{ file, edits }]);
  const after = JSON.parse(workspace.text("a.ipynb")) as typeof notebook;
  expect(after.cells.map(({ source }) => source.join("").trim())).toEqual([
    expect.stringMatching(/^import dlt/),
    expect.stringMatching(/def quarantined[^]*return quarantined\(t_unchecked\(\), t_drop_rules\)$/),
    "y = 1",
  ]);
  expect(workspace.text("a.ipynb")).toContain("import functions as F");
  expect(workspace.marks()).toEqual([]);
});

test("two datasets of a file share one helper", () => {
  const second = '\n\n@dp.table\n@dp.expect_or_drop("k", "id > 0")\ndef u():\n    return x\n';
  const { code } = quarantined(quarantined(table('@dp.expect_or_drop("k", "id > 0")') + second, "u").code);
  expect(code.match(/def quarantined|import functions/g)).toHaveLength(2);
});

test.each([
  [table('@dp.expect("k", "id > 0")'), "t needs a full refresh"],
  [table('@dp.expect_or_drop("k", "id > 0")'), "needs no full refresh"],
  [table('@dp.expect_or_fail("k", "id > 0")'), "stays empty"],
  [table('@dp.expect_or_quarantine("k", "id > 0")'), "becomes a drop rule"],
  [`CREATE STREAMING TABLE t ${DROP} WITH ROW FILTER f ON (id) AS SELECT * FROM STREAM raw`, "Row filters"],
  [
    `CREATE STREAMING TABLE s ${DROP} AS SELECT * FROM STREAM raw;\nCREATE STREAMING TABLE t ${DROP};\nAPPLY CHANGES INTO t FROM STREAM s KEYS (id)`,
    "s has a drop rule that this repeats",
  ],
])("the notes on %j", (code, note) => {
  expect(quarantined(code).notes.join(" ")).toContain(note);
});

test.each([
  [table('@audited\n@dp.expect_or_drop("k", "id > 0")'), "@audited may change the rows"],
  [table('@dp.expect_or_drop("k", "id > 0")\n@dp.expect_or_drop("k", "id > 1")'), 'Two rules are named "k"'],
  [table("@dp.expect_or_drop(*pair)"), "cannot be read"],
  [
    `${table("@dp.expect_all(x)")}@dp.table\ndef t_quarantine(): pass`,
    "already has a dataset named t_quarantine",
  ],
  [`${DP}class A:\n  @dp.table(name="t")\n  def f(): return n`, "directly in a class"],
  [`${DP}dp.create_streaming_table("t", ${KEYED})`, "No flow in this file"],
  [
    `${DP}dp.create_streaming_table("t")\ndp.create_auto_cdc_from_snapshot_flow("t", "s")`,
    "not fed by a stream",
  ],
  [
    `${DP}dp.create_streaming_table("t")\ndp.apply_changes("t", "a")\ndp.apply_changes("t", "b")`,
    "Several flows",
  ],
  [
    `CREATE STREAMING TABLE t ${DROP.replace("id", "__END_AT")}; APPLY CHANGES INTO t FROM STREAM s KEYS (id)`,
    "the CDC flow adds",
  ],
  [
    `CREATE MATERIALIZED VIEW t ${DROP.replace("id", "r.id")} AS SELECT s.id FROM raw r, other s`,
    "k reads r.id, which only the query knows",
  ],
  ["CREATE MATERIALIZED VIEW t (CONSTRAINT k EXPECT (id > 0) AS SELECT 1", "Mend the declaration"],
])("%j is refused", (code, reason) => {
  expect(() => changed(code, "t")).toThrow(reason);
});

describe("after the rules change", () => {
  const added: RuleDraft = { name: "n", condition: "n > 0", action: "drop" };
  const stale = ({ workspace, path }: ReturnType<typeof quarantined>) =>
    outOfStep(workspace.project.contents(`/project/${path}`)!).map(({ name }) => name);

  test("Python's two tables keep sharing them", () => {
    const result = quarantined(table('@dp.expect_or_drop("k", "id > 0")\n@dp.expect("w", "w > 0")'));
    const { workspace } = result;
    workspace.apply(addRules(workspace.project, workspace.dataset("t"), [added]));
    workspace.apply(changeAction(workspace.project, workspace.rule("w"), "drop"));
    expect(workspace.dataset("t").groups.map(({ rules }) => rules.length)).toEqual([3]);
    for (const name of ["k", "n", "w"]) workspace.apply(deleteRule(workspace.project, workspace.rule(name)));
    expect(workspace.text("a.py")).toMatch(
      /t_drop_rules = \{\s*\}[^]*@dp.expect_all_or_drop\(t_drop_rules\)/,
    );
  });

  test("a decorator that was added by hand is found and moved", () => {
    const result = quarantined(table('@dp.expect_or_drop("k", "id > 0")'));
    result.workspace.write(
      "a.py",
      result.code.replace("def t()", '@dp.expect_or_drop("n", "n > 0")\ndef t()'),
    );
    expect(stale(result)).toEqual(["t"]);
    result.apply();
    expect(stale(result)).toEqual([]);
    expect(result.workspace.outline()).toEqual(["t > drop > k: id > 0", "t > drop > n: n > 0"]);
  });

  test("a SQL quarantine is brought up to date, and keeps the user's columns", () => {
    const result = quarantined(`CREATE MATERIALIZED VIEW t ${DROP} AS SELECT * FROM raw`);
    const { workspace } = result;
    workspace.write("a.sql", result.code.replace("SELECT * FROM (", "SELECT *, 1 AS mine FROM ("));
    expect(stale(result)).toEqual([]);
    workspace.write("a.sql", workspace.text("a.sql").replace("id > 0", "id > 5"));
    expect(stale(result)).toEqual(["t"]);
    result.apply();
    expect(workspace.text("a.sql")).toMatch(/AS mine[^]*WHEN \(id > 5\)/);
  });

  test("a SQL quarantine follows each edit of a rule", () => {
    const { workspace: w } = quarantined(`CREATE MATERIALIZED VIEW t ${DROP} AS SELECT * FROM raw`);
    const listed = (change: Change) => {
      w.apply(change);
      expect([change.cautions, w.marks()]).toEqual([[], []]);
      return [...w.text("a.sql").matchAll(/WHEN \((.*)\) THEN NULL ELSE '(\w+)'/g)].map(
        ([, condition, name]) => `${name}: ${condition}`,
      );
    };
    expect(listed(setCondition(w.project, w.rule("k"), "id > 5"))).toEqual(["k: id > 5"]);
    expect(listed(renameRule(w.project, w.rule("k"), "key"))).toEqual(["key: id > 5"]);
    const added = addRules(w.project, w.dataset("t"), [{ name: "n", condition: "n > 0", action: "drop" }]);
    expect(listed(added)).toEqual(["key: id > 5", "n: n > 0"]);
    expect(listed(changeAction(w.project, w.rule("n"), "warn"))).toEqual(["key: id > 5"]);
    expect(listed(deleteRule(w.project, w.rule("key")))).toEqual([]);
    expect(w.outline()).toEqual(["t > warn > n: n > 0"]);
  });

  test.each([
    ["id > rand()", "calls rand()"],
    ["luck > 0.5", "Its query has to change too"],
  ])("a SQL quarantine that cannot simply follow %s is asked about", (condition, reason) => {
    const { workspace: w } = quarantined(
      `CREATE MATERIALIZED VIEW t ${DROP} AS SELECT id, rand() AS luck FROM raw`,
    );
    const { cautions } = setCondition(w.project, w.rule("k"), condition);
    expect(cautions.flatMap(({ message, details }) => [message, ...details]).join()).toContain(reason);
  });

  test("a SQL quarantine follows a new query", () => {
    const { code } = quarantined(`CREATE MATERIALIZED VIEW t ${DROP} AS SELECT * FROM raw`);
    expect(
      quarantined(code.replace("FROM raw;", "FROM raw WHERE x;")).code.match(/FROM t_unchecked/g),
    ).toHaveLength(2);
  });

  test.each([
    [SHAPES["a keyword that is None"]!, '\n@dp.append_flow("t")\ndef g():\n    return y\n'],
    [
      `CREATE STREAMING TABLE t ${DROP};\nCREATE FLOW f AS INSERT INTO t BY NAME SELECT * FROM STREAM a;`,
      "\nCREATE FLOW g AS INSERT INTO t BY NAME SELECT * FROM STREAM b;",
    ],
  ])("a new flow gets its twin", (code, flow) => {
    expect(quarantined(quarantined(code).code + flow).code.match(/\b[fg]_quarantine/g)).toEqual([
      "f_quarantine",
      "g_quarantine",
    ]);
  });

  test.each(["apply_changes", "APPLY CHANGES"])(
    "a new drop rule of the target of %s moves before the flow",
    (shape) => {
      const { workspace, apply } = quarantined(SHAPES[shape]!);
      workspace.apply(addRules(workspace.project, workspace.dataset("t"), [added]));
      apply();
      expect(workspace.outline()).toEqual(["t_changes > drop > k: id > 0", "t_changes > drop > n: n > 0"]);
      expect(workspace.marks()).toEqual([]);
    },
  );
});

describe.each(["inline", "sql"] as const)("a new file in the style %s", (style) => {
  const generate = (rules: RuleDraft[], name = "t") =>
    generateQuarantine({ rules, style, name, table: "a.b" });
  const read = (code: string) => workspaceOf({ [style === "sql" ? "a.sql" : "a.py"]: code });
  const warning: RuleDraft = { name: `it's "w"`, condition: "w > 0 -- why", action: "warn" };

  test("leaves warn rules alone beside a drop rule", () => {
    const { code, notes } = generate([warning, { name: "k", condition: "id > 0", action: "drop" }]);
    expect(
      read(code)
        .outline()
        .map((line) => line.split(":")[0]),
    ).toEqual([`t > warn > it's "w"`, "t > drop > k"]);
    expect([...read(code).marks(), ...notes]).toEqual([]);
  });

  test("says when it makes them drop, or has no rule to quarantine by", () => {
    expect(read(generate([warning]).code).outline()[0]).toContain("t > drop");
    expect(generate([warning]).notes.join()).toContain("the warn rules now drop");
    expect(generate([]).notes.join()).toContain("t_quarantine stays empty");
  });

  test.each(["shop.silver.t", "my table", "é'\"", "quarantined", "F", "class"])("named %s", (name) => {
    const workspace = read(generate([warning], name).code);
    expect(workspace.dataset(`${name}_quarantine`)).toBeDefined();
    expect(workspace.marks()).toEqual([]);
  });
});
