import { describe, expect, test } from "vitest";
import { generateQuarantine } from "../../../src/generate/quarantine";
import { changed } from "../../support/patterns";

const DP = "from pyspark import pipelines as dp\nfrom pyspark.sql import functions as F\n";
const DROP = "(CONSTRAINT k EXPECT (n > 0) ON VIOLATION DROP ROW)";
const python = (body: string, above = "", rule = '"n > 0"', decorator = "table") =>
  `${DP}${above}\n@dp.${decorator}\n@dp.expect_or_drop("k", ${rule})\ndef t():\n    ${body.replaceAll("\n", "\n    ")}\n`;
const batch = (steps: string, above?: string) => python(`return spark.read.table("a")${steps}`, above);
const stream = (steps: string, above?: string) => python(`return spark.readStream.table("a")${steps}`, above);
const sql = (query: string) =>
  `CREATE ${query.includes("STREAM") ? "STREAMING TABLE" : "MATERIALIZED VIEW"} t ${DROP} AS ${query}`;

/** What the rows are stored for, if they are. */
function causeIn(code: string, beside?: Record<string, string>) {
  const { notes, propose } = changed(code, "t", undefined, beside);
  expect(propose().edits).toEqual([]);
  return /depends on (.*), so it can give other rows/.exec(notes.join("\n"))?.[1];
}

describe("a query whose rows can vary is evaluated once", () => {
  test.each([
    [batch('.dropDuplicates(["id"])'), "dropDuplicates()"],
    [batch('.orderBy("id").limit(3).alias("few")'), "limit()"],
    [batch('.sampleBy("id", {})'), "sampleBy()"],
    [batch('.where("day > current_date - 7")'), "current_date()"],
    [batch('.withColumn("n", F.expr("unix_timestamp()"))'), "unix_timestamp()"],
    [batch('.selectExpr("rand() AS r").withColumnRenamed("r", "n")'), "rand()"],
    [batch('.withColumns({"r": F.rand()}).select((F.col("r") - 1).alias("n"))'), "rand()"],
    [batch('.groupBy("id").agg(F.first("n").alias("n"))'), "first()"],
    [batch('.withColumn("u", F.uuid()).withColumn("n", F.expr("hash(*)"))'), "uuid()"],
    [batch('.select("n", F.explode(F.shuffle("a")).alias("b"))'), "shuffle()"],
    [batch('.withColumn("n", NOW)', "NOW = F.current_timestamp()"), "current_timestamp()"],
    [batch(".where(F.col('d') > date.today())", "from datetime import date"), "datetime.date.today()"],
    [
      batch('.withColumn("n", roll())', "import random\n@F.udf\ndef roll():\n    return random.random()"),
      "random.random()",
    ],
    [batch('.withColumn("n", f("a"))', "f = F.udf(len).asNondeterministic()"), "a non-deterministic UDF"],
    [
      python(
        'rows = spark.table("a")\nfor step in [top]:\n    rows = step(rows)\nreturn rows',
        "def top(rows): return rows.limit(1)",
      ),
      "limit()",
    ],
    [
      python(
        'return Tools().top(spark.table("a"))',
        "class Tools:\n    def top(self, rows): return self.cut(rows)\n    def cut(self, rows): return rows.limit(1)",
      ),
      "limit()",
    ],
    [python('spark.table("a").limit(1).createTempView("b")\nreturn spark.sql("SELECT * FROM b")'), "limit()"],
    [python('return spark.sql(f"SELECT * FROM {a} LIMIT {n}")'), "LIMIT"],
    [
      python(
        'return spark.table(f"{x}_v")',
        '@dp.temporary_view(name=f"{x}_v")\ndef v(): return spark.table("a").limit(1)',
      ),
      "limit()",
    ],
    [
      stream(
        '.withWatermark("at", "1 hour").groupBy(F.window("at", "1 hour")).count().withColumn("n", F.lit(1))',
      ),
      "a watermark",
    ],
    [stream('.join(spark.table("b"), "id", "left")'), "a join of a stream"],
    [
      python('return spark.readStream.option("cloudFiles.cleanSource", "DELETE").load("/a")'),
      "the option cloudFiles.cleanSource",
    ],
    [python('return spark.readStream.format("pubsub").load()'), "the source pubsub"],
    [sql("SELECT * FROM a WHERE id IN (SELECT id FROM b LIMIT 3)"), "LIMIT"],
    [sql("SELECT * FROM a QUALIFY row_number() OVER (PARTITION BY id ORDER BY at) = 1"), "row_number()"],
    [sql("SELECT * FROM a JOIN b ON a.at < now()"), "now()"],
    [sql("WITH b AS (SELECT rand() AS r FROM a) SELECT r + 1 AS n FROM b"), "rand()"],
    [sql("SELECT n FROM a UNION ALL SELECT rand() AS r FROM b"), "rand()"],
    [sql("SELECT * FROM (SELECT rand() AS r FROM a) AS b (n)"), "rand()"],
    [sql("SELECT at < now() AS late, count(*) AS n FROM a GROUP BY ALL"), "now()"],
    [sql("SELECT ai_classify(text, array('a')) AS n FROM a"), "ai_classify()"],
    [sql("SELECT * FROM STREAM a WHERE id IN (SELECT id FROM b)"), "a join of a stream"],
    [sql("SELECT * FROM STREAM read_files('/a', cleanSource => 'MOVE')"), "the option cleanSource"],
    [
      `CREATE TEMPORARY VIEW v (CONSTRAINT w EXPECT (at < now()) ON VIOLATION DROP ROW) AS SELECT * FROM a;${sql("SELECT * FROM v")}`,
      "now()",
    ],
  ])("%j", (code, cause) => expect(causeIn(code)).toBe(cause));

  test.each([
    ["from tools import top", "top", { "tools.py": "def top(rows):\n    return rows.limit(1)\n" }],
    ["import lib.tools", "lib.tools.top", { "lib/tools.py": "def top(rows):\n    return rows.limit(1)\n" }],
    [
      "from tools import *",
      "top",
      { "tools.py": "from more import top\n", "more.py": "top = lambda rows: rows.limit(1)\n" },
    ],
  ])("through %s", (line, helper, modules) => {
    expect(causeIn(batch(`.transform(${helper})`, line), modules)).toBe("limit()");
  });

  test("through a view in another file, but not through a table", () => {
    const upstream = (kind: string) => ({ "b.sql": `CREATE ${kind} a AS SELECT * FROM b LIMIT 1` });
    expect(causeIn(batch(""), upstream("TEMPORARY VIEW"))).toBe("LIMIT");
    expect(causeIn(batch(""), upstream("MATERIALIZED VIEW"))).toBeUndefined();
  });

  test("in a private table, and a stream then needs a full refresh", () => {
    const { code, notes } = changed(stream('.dropDuplicates(["id"])'), "t");
    expect(code.slice(code.indexOf("t_drop_rules"))).toMatchInlineSnapshot(`
      "t_drop_rules = {"k": "n > 0"}


      @dp.table(name="t_unchecked", private=True)
      def t_unchecked():
          return spark.readStream.table("a").dropDuplicates(["id"])


      @dp.table
      @dp.expect_all_or_drop(t_drop_rules)
      def t():
          return spark.readStream.table("t_unchecked")


      @dp.table(name="t_quarantine")
      def t_quarantine():
          return quarantined(spark.readStream.table("t_unchecked"), t_drop_rules)
      "
    `);
    expect(notes.join(" ")).toContain("t needs a full refresh");
  });

  test.each([
    [batch(""), '"a")', '"a").limit(1)'],
    [sql("SELECT id, n FROM a"), "n FROM a", "n FROM a LIMIT 1"],
  ])("also when it changes after %j has its quarantine", (code, before, after) => {
    const result = changed(changed(code, "t").code.replace(before, after), "t");
    expect(result.notes.join()).toContain("stored once");
    expect(result.code.match(/table\("t_unchecked"\)|FROM t_unchecked_2/g)).toHaveLength(2);
    expect(result.propose().edits).toEqual([]);
  });
});

test.each([
  batch(".dropDuplicates().distinct()"),
  batch('.withColumn("at", F.current_timestamp()).select("n", "at").orderBy("at")'),
  batch('.withColumn("file", F.input_file_name()).where("file LIKE \'%.csv\'")'),
  batch('.groupBy("id").agg(F.sum("n").alias("n"), F.first("name").alias("name"))'),
  batch('.withColumn("n", F.lit("first (of 3), limit 3"))'),
  batch('.where(F.col("at") > START)', "import datetime\nSTART = datetime.datetime.now()"),
  batch("", "def unused(rows):\n    return rows.limit(1)"),
  python(
    'rows = spark.table("a").withColumn("at", F.now())\nnames = ["n"]\nif "at" in rows.columns:\n    names.append("at")\nreturn rows.select(*names)',
  ),
  stream('.withWatermark("at", "1 hour").selectExpr(", ".join(names))'),
  sql("SELECT n, uuid, unix_timestamp(at) AS at, limit FROM a WHERE now > random"),
  sql("SELECT id, count(*) AS n, current_timestamp() AS at FROM a GROUP BY ALL"),
  sql("SELECT a.* FROM a JOIN b USING (id)"),
  sql("SELECT * FROM STREAM a UNION ALL SELECT * FROM STREAM b"),
])("both tables evaluate %j, whose rows cannot vary", (code) => expect(causeIn(code)).toBeUndefined());

test.each([
  [batch(".transform(tidy)", "from elsewhere import tidy"), "The code of tidy() cannot be read"],
  [sql("SELECT * FROM a WHERE is_open(id)"), "The code of is_open() cannot be read"],
  [sql("SELECT shop.f.score(id) AS n FROM a"), "The code of score() cannot be read"],
  [
    python('return spark.table("a").withColumn("at", F.now())', "", "rule"),
    "reads a column that comes from now()",
  ],
  [python('return spark.table("a")', "", '"at < current_date"'), "while it is at the rule's limit"],
])("the doubt about %j is told", (code, note) => {
  expect(changed(code, "t").notes.join(" ")).toContain(note);
});

test.each([
  [python('return spark.table("a")', "", '"rand() < 0.5"'), "k calls rand()"],
  [python('return spark.table("a")', "", "F.rand() < 0.5"), "A drop rule calls rand()"],
  [python('return spark.readStream.table("a")', "", 'f"at > now() - {age}"'), "calls now()"],
  [
    sql("SELECT * FROM STREAM a").replace("n > 0", "at < current_timestamp"),
    "Compute current_timestamp() as a column",
  ],
  [sql("SELECT first(n) AS n FROM STREAM a GROUP BY id"), "aggregates a stream without a watermark"],
  [stream('.groupBy("id").agg(F.first("n").alias("n"))'), "aggregates a stream without a watermark"],
  [python("return source.limit(1)"), "does not show whether it reads a stream"],
  [
    python('return (spark.readStream if live else spark.read).table("a").sample(0.1)'),
    "does not show whether",
  ],
  [
    python(
      'return spark.readStream.table("a").withWatermark("at", "1 day").distinct()',
      "",
      undefined,
      "temporary_view",
    ),
    "would lose its watermark",
  ],
  [
    python('return spark.table("a").alias("r").limit(1)', "", '"r.n > 0"'),
    "k reads r, which only the query knows",
  ],
  [
    python(
      'return spark.readStream.table("a").sample(0.1)',
      "",
      undefined,
      'table(table_properties={"pipelines.reset.allowed": "false"})',
    ),
    "pipelines.reset.allowed forbids",
  ],
  [
    sql("SELECT * FROM STREAM a WHERE rand() < 0.1").replace(
      " AS ",
      " TBLPROPERTIES (pipelines.reset.allowed = false) AS ",
    ),
    "pipelines.reset.allowed forbids",
  ],
])("%j is refused", (code, reason) => expect(() => changed(code, "t")).toThrow(reason));

test("Auto Loader's old name is no unknown function", () => {
  const code = `CREATE STREAMING TABLE t ${DROP} AS SELECT * FROM cloud_files('/a', 'json')`;
  expect(changed(code, "t").notes.join()).not.toContain("cannot be read");
});

test("a rule on the clock does not keep a quarantine from being brought up to date", () => {
  const { code } = changed(sql("SELECT * FROM STREAM a"), "t");
  const result = changed(code.replace("EXPECT (n > 0)", "EXPECT (at < now())"), "t");
  expect(result.code).toContain("CASE WHEN (at < now())");
  expect(result.notes.join()).toContain("k calls now()");
});

test.each(["inline", "sql", "loader"] as const)(
  "a new stream in the style %s cannot drop by the clock",
  (style) => {
    const rules = [{ name: "k", condition: "at < now()", action: "drop" }] as const;
    const options = { rules, style, name: "t", table: "a", rulesPath: "r.json" };
    expect(() => generateQuarantine({ ...options, kind: "streaming-table" })).toThrow("k calls now()");
    expect(generateQuarantine(options).notes.join()).toContain("k calls now()");
  },
);
