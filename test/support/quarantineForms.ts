import { addQuarantine } from "../../src/generate/quarantine";
import { ROOT, workspaceOf } from "./workspace";

/**
 * Every way of declaring a dataset that can be given a quarantine. Each drops some rows of the table
 * `trips (id, tip, fare, code)` and keeps others. The table `drifting` has the same rows in another order each time.
 */
export interface Form {
  readonly code: string;
  /** The dataset, where it is not `t`. */
  readonly name?: string;
  /** The quarantine, where it is not the dataset's name with `_quarantine`. */
  readonly quarantine?: string;
  /** The dataset that then has the drop rules, where they move. */
  readonly movedTo?: string;
  /** The private table that holds the rows, for a query whose rows can vary. */
  readonly stored?: string;
  /** Two runs give other rows. */
  readonly isRandom?: boolean;
  /** A column that each table fills for itself. */
  readonly ignored?: string;
  /** The list of broken rules, where it is not `_broken_rules`. */
  readonly column?: string;
  /** Tables of the pipeline that it reads again. */
  readonly readAgain?: readonly string[];
}

/** The values that the project's settings have, and other ones that a pipeline runs with. */
const DEV_PARAMETERS = { env: "dev", floor: "100", table: "dev_t" };
export const PARAMETERS = { env: "prod", floor: "0", table: "prod_t" };

const DP = "from pyspark import pipelines as dp\nfrom pyspark.sql import functions as F\n\n";
const DLT = "import dlt\n\n";
const PAID = '"paid", "fare > 0"';
const DROP_DICT = '{"paid": "fare > 0"}';
const BATCH = 'spark.read.table("trips")';
const STREAM = 'spark.readStream.table("trips")';

const python = (result: string, decorator = "@dp.table", above = "", rule = PAID) =>
  `${DP}${above}\n${decorator}\n@dp.expect_or_drop(${rule})\ndef t():\n    return ${result}\n`;
const legacy = (decorator: string, reader = "read", steps = "") =>
  `${DLT}@dlt.${decorator}\n@dlt.expect_or_drop(${PAID})\ndef t():\n    return dlt.${reader}${steps || '("trips")'}\n`;
const target = (rest: string, options = "") =>
  `${DP}dp.create_streaming_table("t", expect_all_or_drop=${DROP_DICT}${options})\n\n${rest}\n`;
const flow = (name: string, result: string, options = "") =>
  `@dp.append_flow(target="t"${options})\ndef ${name}():\n    return ${result}\n`;

const RULE = "CONSTRAINT paid EXPECT (fare > 0) ON VIOLATION DROP ROW";
const sql = (kind: string, rest: string, list = RULE) => `CREATE ${kind} t (${list}) ${rest}`;
const batch = (query: string, list = RULE) => sql("OR REFRESH MATERIALIZED VIEW", `AS ${query};`, list);
const streaming = (rest: string, list = RULE) => sql("OR REFRESH STREAMING TABLE", `${rest};`, list);
const flows = (...statements: string[]) =>
  [streaming(""), ...statements.map((each) => `${each};`)].join("\n");
const drop = (condition: string) => RULE.replace("fare > 0", condition);

const CDC = { quarantine: "t_changes_quarantine", movedTo: "t_changes" };
const STORED = { stored: "t_unchecked" };
const RANDOM = { ...STORED, isRandom: true };

const PYTHON_FORMS: Record<string, Form> = {
  "dp.table of a stream": { code: python(STREAM) },
  "dp.materialized_view": { code: python(BATCH, '@dp.materialized_view(name="t", comment="Trips")') },
  "a private table": { code: python(BATCH, "@dp.materialized_view(private=True)") },
  "options from a dict": { code: python(BATCH, '@dp.table(name="t", **dict(zip(["private"], [True])))') },
  "dp.temporary_view": { code: python(BATCH, "@dp.temporary_view") },
  "dlt.table": { code: legacy("table(temporary=True)") },
  "dlt.create_table": { code: legacy("create_table()") },
  "dlt.view of a stream": { code: legacy("view", "read_stream") },
  "dlt.create_view": { code: legacy("create_view") },
  "decorators imported by name, in reverse": {
    code: `from dlt import table, expect_or_drop\n@expect_or_drop(name="paid", inv="fare > 0")  # refunds\n@table\ndef t(): return ${BATCH}\n`,
  },
  "rules that are a Column, a constant or built at run time": {
    code: `${DP}FLOOR = spark.conf.get("floor")
def rules_for(names):
    return {name: f"{name} IS NOT NULL" for name in names}

@dp.table
# Tips are optional.
@dp.expect_or_drop("tip", (F.col("tip") > 0) | F.col("tip").isNull())
@dp.expect_all_or_drop(rules_for(["code"]))
@dp.expect("coded", "code = 'A1'")
@dp.expect_or_drop("paid", f"fare > {FLOOR}")  # set for each target
def t(source="trips"):
    return spark.read.table(source)
`,
  },
  "a name from the configuration": {
    code: python(BATCH, '@dp.table(name=spark.conf.get("table"))'),
    name: "prod_t",
  },
  "a factory": {
    code: `${DP}def make(name, rules):
    @dp.table(name=name)
    @dp.expect_all_or_drop(rules)
    def build():
        return ${BATCH}

make("t", ${DROP_DICT})
make("u", {"early": "id < 3"})
`,
  },
  "a loop": {
    code: `${DP}for name, floor in [("t", 0), ("u", 9)]:
    @dp.table(name=name)
    @dp.expect_or_drop("paid", f"fare > {floor}")
    def build(floor=floor):
        return ${BATCH}.where(f"id >= {floor}")
`,
  },
  "a generated column": {
    code: python(
      BATCH,
      '@dp.table(schema="id INT, tip INT, fare INT, code STRING, total INT GENERATED ALWAYS AS (tip + fare)")',
      "",
      '"paid", "total > 0"',
    ),
  },
  "an alias in a rule": { code: python(`${BATCH}.alias("r")`, "@dp.table", "", '"paid", "r.fare > 0"') },
  "append flows, one of them once": {
    code: target(
      flow("early", `${STREAM}.where("id < 9")`) + flow("late", `${BATCH}.where("id >= 9")`, ", once=True"),
    ),
  },
  "append flows whose functions have one name": {
    code: target(
      flow("f", `${STREAM}.where("id < 9")`, ', name="early"') +
        flow("f", `${STREAM}.where("id >= 9")`, ', name="late"'),
    ),
  },
  "append flows in a loop": {
    code: target(`for rest in [0, 1]:
    @dp.append_flow(target="t", name=f"part_{rest}")
    def part(rest=rest):
        return ${STREAM}.where(f"id % 2 = {rest}")`),
  },
  "a function and an append flow": {
    code: python(`${STREAM}.where("id < 9")`) + flow("late", `${STREAM}.where("id >= 9")`),
  },
  replace_flow: {
    code: target(
      flow("f", STREAM, ', replace_using=["id"], sequence_by="id"').replace("append_", "replace_"),
    ),
  },
  "dp.table with replace_using": {
    code: python(STREAM, '@dp.table(replace_using=["id"], sequence_by="id")'),
  },
  "a private CDC target": {
    ...CDC,
    code: target(
      'dp.create_auto_cdc_flow(target="t", source="trips", keys=["id"], sequence_by="id")',
      ", private=True",
    ),
  },
  "apply_changes, with variables that are used again": {
    ...CDC,
    code: `${DLT}table, source = "t", "trips"
dlt.create_target_table(
    name=table,
    # Refunds have a table of their own.
    expect_all_or_drop=${DROP_DICT},  # since May
)
dlt.apply_changes(table, source, ["id"], "id")

table, source = "u", "orders"
dlt.create_streaming_live_table(table)
dlt.apply_changes(table, source, ["id"], "id")
`,
  },
  "a CDC target named by the configuration": {
    name: "prod_t",
    quarantine: "prod_t_changes_quarantine",
    movedTo: "prod_t_changes",
    code: `${DP}NAME = "default." + spark.conf.get("table")\ndp.create_streaming_table(NAME[8:], expect_all_or_drop=${DROP_DICT})\ndp.create_auto_cdc_flow(NAME[8:], "trips", ["id"], "id")\n`,
  },
  "a column of the clock that no rule reads": {
    code: python(`${BATCH}.withColumn("at", F.current_timestamp()).select("id", "fare", F.col("at"))`),
    ignored: "at",
  },
  "dropDuplicates by a key": {
    ...STORED,
    code: python('spark.read.table("drifting").dropDuplicates(["fare"])'),
  },
  "dropDuplicates in a stream": {
    ...STORED,
    code: legacy(
      "table",
      "read_stream",
      '("drifting").dropDuplicates(["tip", "code"]).unionByName(dlt.read_stream("trips"))',
    ),
  },
  "limit in a view": {
    ...STORED,
    code: python('spark.read.table("drifting").limit(5)', "@dp.temporary_view"),
  },
  sample: { ...RANDOM, code: python(`${BATCH}.sample(0.9)`) },
  "a filter on the clock": {
    ...RANDOM,
    code: python(`${BATCH}.where(F.pmod(F.hash("id", F.current_timestamp()), F.lit(9)) > 0)`),
  },
  "a helper that makes up a column": {
    ...RANDOM,
    code: python(
      `${BATCH}.transform(noisy)`,
      "@dp.table",
      'def noisy(rows):\n    noise = F.rand() - 0.5\n    return rows.withColumn("noise", noise).withColumn("fare", F.col("noise"))\n',
    ),
  },
  "a view that picks rows": {
    ...STORED,
    code: python(
      'spark.read.table("some")',
      "@dp.table",
      '@dp.temporary_view\ndef some():\n    return spark.sql("SELECT * FROM drifting LIMIT 5")\n',
    ),
  },
  "a stream that looks rows up": {
    ...STORED,
    code: python(`${STREAM}.join(spark.read.table("drifting").select("id"), "id")`),
  },
  "a CDC flow from a view that picks rows": {
    ...CDC,
    stored: "t_changes_unchecked",
    isRandom: true,
    code: target(
      `@dp.temporary_view\ndef some():\n    return ${STREAM}.where("rand() < 0.9")\n\ndp.create_auto_cdc_flow("t", "some", ["id"], "id")`,
    ),
  },
};

const SQL_FORMS: Record<string, Form> = {
  "a materialized view": { code: batch("SELECT * FROM trips") },
  "a streaming table with clauses": {
    code: streaming(
      "COMMENT 'Trips' CLUSTER BY (id) TBLPROPERTIES ('delta.columnMapping.mode' = 'name', quality = 'silver')\nAS SELECT id, /* cents */ fare FROM STREAM(trips) -- the end\n",
    ),
  },
  "a private table": { code: sql("PRIVATE STREAMING TABLE", "AS SELECT * FROM STREAM trips") },
  "a temporary view": { code: sql("TEMPORARY VIEW", "AS WITH a AS (SELECT * FROM trips) SELECT * FROM a") },
  "a query without AS": { code: sql("MATERIALIZED VIEW", "SELECT id, fare FROM trips") },
  "a LIVE TABLE": { code: sql("OR REFRESH TEMPORARY LIVE TABLE", "AS SELECT id, fare FROM LIVE.trips") },
  "a STREAMING LIVE TABLE": {
    code: sql("STREAMING LIVE TABLE", "AS SELECT id, fare FROM STREAM(LIVE.trips)"),
  },
  "an INCREMENTAL LIVE TABLE": { code: sql("INCREMENTAL LIVE TABLE", "AS SELECT * FROM STREAM(LIVE.trips)") },
  "a STREAMING LIVE VIEW": { code: sql("STREAMING LIVE VIEW", "AS SELECT id, fare FROM STREAM(LIVE.trips)") },
  "a managed table": { code: sql("TABLE", "FLOW INSERT BY NAME SELECT * FROM STREAM trips") },
  "a notebook": {
    code: `-- Databricks notebook source\n${sql("MATERIALIZED VIEW", "AS SELECT id, fare FROM trips")}\n\n-- COMMAND ----------\n\nCREATE MATERIALIZED VIEW u AS SELECT 1 AS id`,
  },
  parameters: {
    name: "prod_t",
    code: "CREATE MATERIALIZED VIEW ${env}_t (CONSTRAINT ${env}_paid EXPECT (fare > ${floor}) ON VIOLATION DROP ROW) AS SELECT id, fare FROM trips",
  },
  "an alias of the only table": { code: batch("SELECT * FROM trips r", drop("r.fare > 0")) },
  "an alias in a join": {
    code: batch("SELECT r.id, r.fare FROM trips r JOIN trips s ON r.id = s.id", drop("r.fare > 0")),
  },
  "a column list that renames": {
    code: sql("TEMPORARY VIEW", "AS SELECT id, tip * fare FROM trips", `trip, amount, ${drop("amount > 0")}`),
  },
  "a column list that swaps": {
    code: sql("TEMPORARY VIEW", "AS SELECT * FROM trips", `id, fare, tip COMMENT 'Was fare', code, ${RULE}`),
  },
  "a typed column list that renames": {
    code: batch("SELECT id, tip * fare FROM trips", `trip INT, amount INT, ${drop("amount > 0")}`),
  },
  "a typed column list in another order": {
    code: batch("SELECT id, fare FROM trips", `fare INT, id INT, ${RULE}`),
  },
  "generated and identity columns": {
    code: streaming(
      "AS SELECT id, tip, fare FROM STREAM trips",
      `id INT, tip INT, fare INT, n BIGINT GENERATED ALWAYS AS IDENTITY, total INT GENERATED ALWAYS AS (tip + fare), ${drop("total > 0")}`,
    ),
    ignored: "total",
  },
  "a source with a list of broken rules": {
    code: `CREATE MATERIALIZED VIEW rejects AS SELECT *, array('old') AS _broken_rules FROM trips;\n${batch("SELECT * FROM rejects")}`,
    column: "_broken_rules_2",
    readAgain: ["rejects"],
  },
  "an inline flow": { code: streaming("FLOW INSERT BY NAME SELECT id, fare FROM STREAM trips") },
  "an inline flow that runs once": { code: streaming("FLOW INSERT ONCE BY NAME SELECT id, fare FROM trips") },
  "an inline REPLACE USING flow": {
    code: streaming("FLOW REPLACE USING (id) SEQUENCE BY id BY NAME SELECT id, fare FROM STREAM trips"),
  },
  "append flows, with ONCE before and after INTO": {
    code: flows(
      "CREATE FLOW a AS INSERT ONCE INTO t BY NAME SELECT * FROM trips WHERE id < 9",
      "CREATE FLOW b COMMENT 'Into t' AS INSERT INTO ONCE t BY NAME SELECT * FROM trips WHERE id BETWEEN 9 AND 17",
      "CREATE FLOW c DEPENDS ON (a) AS INSERT INTO t BY NAME (SELECT * FROM STREAM trips WHERE id > 17)",
    ),
  },
  "a query and an append flow": {
    code: `${streaming("AS SELECT * FROM STREAM trips WHERE id < 9")}\nCREATE FLOW f AS INSERT INTO t BY NAME SELECT * FROM STREAM trips`,
  },
  "a REPLACE USING flow": {
    code: flows(
      "CREATE FLOW f AS INSERT INTO t BY NAME REPLACE USING (id) SEQUENCE BY tip SELECT id, tip, fare FROM STREAM trips",
    ),
  },
  "AUTO CDC": {
    ...CDC,
    code: flows(
      "CREATE FLOW f AS AUTO CDC INTO t FROM STREAM(trips) r KEYS (r.id) SEQUENCE BY id STORED AS SCD TYPE 2",
    ),
  },
  "an inline CDC flow": {
    ...CDC,
    code: streaming(
      "FLOW AUTO CDC FROM STREAM trips KEYS (id) APPLY AS DELETE WHEN code = 'x' SEQUENCE BY id",
    ),
  },
  "APPLY CHANGES in a named flow": {
    ...CDC,
    code: flows(
      "CREATE FLOW f AS\nAPPLY CHANGES INTO LIVE.t FROM STREAM(LIVE.trips) KEYS (id) SEQUENCE BY id",
    ),
  },
  "APPLY CHANGES, with parameters and comments": {
    name: "prod_t",
    quarantine: "prod_t_changes_quarantine",
    movedTo: "prod_t_changes",
    code: `CREATE STREAMING TABLE \${env}_t (
  -- Refunds have a table of their own.
  CONSTRAINT \${env}_paid EXPECT (fare > \${floor}) /* cents */ ON VIOLATION DROP ROW, -- since May
  -- Only counted.
  CONSTRAINT tipped EXPECT (tip > 0)
);
APPLY CHANGES INTO \${env}_t FROM STREAM(trips) KEYS (id) SEQUENCE BY id;`,
  },
  "a column of the clock that no rule reads": {
    code: batch("SELECT *, current_timestamp() AS at FROM trips ORDER BY at"),
    ignored: "at",
  },
  LIMIT: { ...STORED, code: batch("SELECT * FROM drifting LIMIT 5") },
  TABLESAMPLE: { ...RANDOM, code: sql("LIVE VIEW", "AS SELECT * FROM trips TABLESAMPLE (90 PERCENT)") },
  "the first row of each key": {
    ...STORED,
    code: batch(
      "SELECT id, fare FROM (SELECT *, row_number() OVER (PARTITION BY id DIV 6 ORDER BY 1 + 0 * id) AS n FROM drifting) WHERE n = 1",
    ),
  },
  "a rule on a column of the clock": {
    ...RANDOM,
    code: streaming(
      "AS SELECT id, current_timestamp() AS at FROM STREAM trips",
      drop("pmod(hash(id, at), 2) = 0"),
    ),
  },
  "a view that picks rows": {
    ...STORED,
    code: `CREATE TEMPORARY VIEW few AS SELECT * FROM drifting LIMIT 5;\n${batch("SELECT * FROM few")}`,
  },
  "a flow that runs once and picks rows": {
    stored: "f_unchecked",
    code: flows("CREATE FLOW f AS INSERT ONCE INTO t BY NAME SELECT * FROM drifting LIMIT 5"),
  },
  "a CDC flow from a query that picks rows": {
    ...CDC,
    ...RANDOM,
    code: flows(
      "APPLY CHANGES INTO t FROM (SELECT * FROM STREAM trips WHERE rand() < 0.9) KEYS (id) SEQUENCE BY id",
    ),
  },
};

const titled = (language: string, forms: Record<string, Form>) =>
  Object.entries(forms).map(([title, form]): [string, Form] => [`${language}: ${title}`, form]);

export const FORMS = [...titled("Python", PYTHON_FORMS), ...titled("SQL", SQL_FORMS)];

/** Gives the form's first dataset with drop rules a quarantine, in a project whose settings are those for development. */
export function quarantineForm(code: string) {
  const path = /^(CREATE|--)/.test(code) ? "a.sql" : "a.py";
  const configuration = JSON.stringify(DEV_PARAMETERS);
  const bundle = `resources:\n  pipelines:\n    p:\n      configuration: ${configuration}\n      libraries:\n        - file: { path: ${path} }\n`;
  const workspace = workspaceOf({ "databricks.yml": bundle, [path]: code });
  const file = `${ROOT}/${path}`;
  const contents = () => workspace.project.contents(file)!;
  const dataset = contents().datasets.find(({ groups }) => groups.some(({ action }) => action === "drop"))!;
  const before = workspace.outline();
  const proposal = addQuarantine(contents(), dataset, workspace.project);
  workspace.apply([{ file, edits: proposal.edits }]);
  const again = () =>
    addQuarantine(
      contents(),
      contents().datasets.find(({ name }) => name === dataset.name)!,
      workspace.project,
    );
  return { workspace, dataset, before, proposal, again, code: workspace.text(path) };
}
