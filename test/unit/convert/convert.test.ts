import { describe, expect, test } from "vitest";
import { convertPastedQuery, findQueries, offersOf } from "../../../src/convert";
import { slice } from "../../../src/model/text";
import { admit } from "../../../src/refactor/admit";
import { mutate } from "../../support/syntaxGenerator";
import { workspaceOf } from "../../support/workspace";

const FROM = "SELECT * FROM {{DATAFRAME}}";
const passes = (invalid: string): string => `NOT COALESCE((${invalid}), FALSE)`;
const outcomes = (text: string): string[] =>
  findQueries(text).map((query) => query.condition ?? query.refusal.construct);

test.each([
  [`${FROM} WHERE age < 18;`, "age < 18"],
  [
    "select *\r\nfrom <<dataframe>>\r\nwhere a in (\r\n\t1, -- one\r\n\t2 /* two */\r\n) -- end",
    "a in (1, 2)",
  ],
  [`${FROM} WHERE note = '; LIMIT 1 -- {{DATAFRAME}}  JOIN'`, "note = '; LIMIT 1 -- {{DATAFRAME}}  JOIN'"],
  [`${FROM} t WHERE T.addr.city = addr.t.zip OR \`t\`.\`a b\` = t`, "addr.city = addr.t.zip OR `a b` = t"],
  [`${FROM} AS t WHERE t.null IS NULL`, "`null` IS NULL"],
  [`${FROM} t WHERE exists(t.items, t -> t.qty < 0)`, "exists(items, t -> t.qty < 0)"],
  [`${FROM} t WHERE exists(t.xs, x -> x = t.x)`, "exists(xs, x_1 -> x_1 = x)"],
  [`${FROM} WHERE {{DATAFRAME}}.a > 1 AND {{DATAFRAME}}.b`, "a > 1 AND b"],
  ["SELECT id, upper(name) AS n FROM {{DATAFRAME}} WHERE limit > offset ORDER BY id DESC", "limit > offset"],
  [`${FROM} WHERE a -/**/- b > 1`, "a - - b > 1"],
])("converts %j", (query, invalid) => {
  expect(outcomes(query)).toEqual([passes(invalid)]);
});

test.each([
  [`${FROM} a JOIN b ON a.id = b.id WHERE x`, "JOIN"],
  [`${FROM}, b WHERE x`, "JOIN"],
  ["SELECT id FROM {{DATAFRAME}} GROUP BY id HAVING count(*) > 1", "GROUP BY"],
  [`${FROM} WHERE x ORDER BY y LIMIT 5`, "LIMIT"],
  [`${FROM} WHERE x QUALIFY rank() OVER (ORDER BY y) = 1`, "QUALIFY"],
  [`${FROM} WHERE x UNION ALL ${FROM} WHERE y`, "UNION"],
  [`WITH c AS (${FROM}) SELECT * FROM c WHERE x`, "WITH"],
  [`${FROM} TABLESAMPLE (1 PERCENT) WHERE x`, "TABLESAMPLE"],
  [`${FROM} LATERAL VIEW explode(xs) v AS x WHERE x`, "LATERAL VIEW"],
  ["SELECT DISTINCT a FROM {{DATAFRAME}} WHERE x", "DISTINCT"],
  [`${FROM} WHERE id NOT IN (SELECT id FROM {{DATAFRAME}})`, "subquery"],
  [`SELECT * FROM (${FROM}) WHERE x`, "subquery"],
  [`${FROM} WHERE x > avg(x)`, "aggregate"],
  ["SELECT count(*) FROM {{DATAFRAME}} WHERE x", "aggregate"],
  [`${FROM} WHERE sum(x) OVER () > 1`, "window"],
  ["SELECT explode(xs) FROM {{DATAFRAME}} WHERE x", "generator"],
  ["SELECT my_total(x) FROM {{DATAFRAME}} WHERE x", "unknown function"],
  [`${FROM} WHERE rand() < 0.1`, "non-deterministic function"],
  [`${FROM} t(a, b) WHERE a`, "column alias list"],
  [`${FROM} WHERE a > :least`, "parameter marker"],
  [FROM, "WHERE"],
  ["SELECT * FROM orders WHERE x", "table"],
  [`${FROM} WHERE a > 1) OR (b`, "syntax error"],
  [`${FROM} WHERE a ORDER BY a FETCH FIRST 1 ROWS ONLY`, "syntax error"],
  ["DELETE FROM {{DATAFRAME}} WHERE x", "statement"],
])("refuses %j", (query, construct) => {
  expect(outcomes(query)).toEqual([construct]);
});

describe("finding queries", () => {
  const found = (text: string): (string | undefined)[][] =>
    findQueries(text).map(({ span, description }) => [slice(text, span), description]);

  test("in SQL, with or without semicolons", () => {
    const text = `-- A header\n\n-- Too young,\n-- by law\n${FROM} WHERE a; -- of a\n${FROM} WHERE b\n\n/* Last */\n${FROM} WHERE c`;
    expect(found(text)).toEqual([
      [`${FROM} WHERE a`, "Too young, by law"],
      [`${FROM} WHERE b`, undefined],
      [`${FROM} WHERE c`, "Last"],
    ]);
  });

  test("in Markdown", () => {
    const text = `Here's one.\r\n\r\n1. **Too young**:\r\n\`\`\`sql\r\n${FROM} WHERE \`a\`\r\n\`\`\`\r\n\`\`\`python\nselect()\n\`\`\`\n\`\`\`${FROM} WHERE b\`\`\`\nThat's all.`;
    expect(found(text)).toEqual([
      [`${FROM} WHERE \`a\``, "Too young"],
      [`${FROM} WHERE b`, undefined],
    ]);
  });

  test.each([
    ["a byte order mark", `\ufeff-- Why\n${FROM} WHERE a`],
    ["a lone CR at each line's end", `-- Why\r${FROM} WHERE a\r`],
    ["a cell's title", `-- Databricks notebook source\n-- DBTITLE 1,Why\n${FROM} WHERE a`],
    ["a fence after a byte order mark", `\ufeff\`\`\`sql\n-- Why\n${FROM} WHERE a\n\`\`\``],
  ])("with %s", (_, text) => {
    expect(found(text)).toEqual([[`${FROM} WHERE a`, "Why"]]);
  });

  test("in JSON below a comment", () => {
    expect(outcomes(`// Exported\n["${FROM} WHERE a"]`)).toEqual([passes("a")]);
  });

  test("in JSON that is nested deeper than the stack", () => {
    const [query] = findQueries(`[{"sql": ${"[".repeat(100_000)}`);
    expect(query?.refusal?.message).toMatch(/^The JSON is nested too deeply/);
  });

  test("in BuckGPT's rule objects", () => {
    const sql = `${FROM} WHERE a`;
    const rules = [
      { sql, audit_status: "PASSED", description: "Too young" },
      { sql: `\`\`\`sql\n${sql};\n\`\`\``, audit_status: "PASSED" },
      { sql, audit_status: "FAILED" },
      { sql },
      { sql: `${sql}; ${sql}`, audit_status: "PASSED" },
      1,
    ];
    const expected = [passes("a"), passes("a"), "audit", "audit", "several statements", "sql"];
    expect(outcomes(JSON.stringify(rules))).toEqual(expected);
    expect(outcomes(`\ufeff${JSON.stringify({ rules }, null, 2)}`)).toEqual(expected);
    expect(found(JSON.stringify(rules))[0]).toEqual([JSON.stringify(rules[0]), "Too young"]);
    expect(outcomes('[{"sql": ')).toEqual(["JSON"]);
  });

  test("in damaged text", () => {
    const text = `-- Why\nSELECT t.a FROM {{DATAFRAME}} t WHERE exists(t.xs, x -> x = t.x) ORDER BY 1;\n${FROM} WHERE b`;
    for (const damaged of mutate(1, Array<string>(500).fill(text)))
      expect(findQueries(damaged)).not.toEqual([]);
  });

  test.each([
    ["Markdown", `Why:\n\`\`\`sql\n${FROM} WHERE a\n\`\`\`\n~~~json\n["${FROM} WHERE b"]\n~~~`],
    ["JSON", JSON.stringify({ rules: [{ sql: `${FROM} WHERE a`, audit_status: "PASSED" }] }, null, 1)],
  ])("in cut or damaged %s, each lies inside the text", (_, text) => {
    const cut = Array.from(text, (_, end) => text.slice(0, end));
    const astray = [...cut, ...mutate(1, Array<string>(300).fill(text))].filter((damaged) =>
      findQueries(damaged).some(({ span }) => span.start > span.end || span.end > damaged.length),
    );
    expect(astray).toEqual([]);
  });
});

describe("drafts", () => {
  test("are numbered after the highest name, and only warn", () => {
    const queries = findQueries(`-- Why\n${FROM} WHERE a; ${FROM} WHERE b`);
    const { project, rulesFile } = workspaceOf({
      "rules.yaml": "expectations:\n  BuckGPT_Rule_009: x > 0\n  BuckGPT_Rule_002: y > 0\n  rule_77: z > 0\n",
    });
    expect(admit(offersOf(queries), { project, owner: rulesFile("rules.yaml") }).added).toEqual([
      { name: "BuckGPT_Rule_010", condition: passes("a"), action: "warn", comment: "Why" },
      { name: "BuckGPT_Rule_011", condition: passes("b"), action: "warn" },
    ]);
  });

  test("are all or nothing", () => {
    expect(() => offersOf(findQueries(`${FROM} WHERE a; ${FROM} WHERE b LIMIT 1`))).toThrow(
      /Query 2: LIMIT cannot/,
    );
    expect(() => offersOf(findQueries("-- nothing"))).toThrow("no query");
  });
});

test("a query pasted as a condition is told from a condition", () => {
  expect(convertPastedQuery("SELECT * FROM shop.orders WHERE orders.a < 0;")?.condition).toBe(
    passes("a < 0"),
  );
  expect(convertPastedQuery(`${FROM} WHERE a LIMIT 1`)?.refusal?.construct).toBe("LIMIT");
  expect(convertPastedQuery("(SELECT max(a) FROM t) > 0")).toBeUndefined();
  expect(convertPastedQuery("select > 0 AND from IS NULL")).toBeUndefined();
});

test.each([
  ["WHERE a = 0\n-- AND b = 1 (off)\n", ["AND b = 1 (off)"]],
  ["WHERE a = 0\r\n-- see the contract\r\n-- page 3", ["see the contract\npage 3"]],
  ["WHERE a = 0;\n-- see the contract\n\nNEXT", ["see the contract", undefined]],
  ["WHERE a = 0\n-- AND b = 1 (off)\nNEXT", ["AND b = 1 (off)", undefined]],
  ["WHERE a = 0\n  -- or b = 1\n-- Negative c\nNEXT", ["or b = 1", "Negative c"]],
  ["WHERE a = 0;\n-- Negative c\nNEXT", [undefined, "Negative c"]],
  ["WHERE a = 0\n-- COMMAND ----------\n\nNEXT", [undefined, undefined]],
])("a comment right below a query is that query's, unless it describes the next: %j", (rest, comments) => {
  const text = `SELECT * FROM {{DATAFRAME}} ${rest}`.replace(
    "NEXT",
    "SELECT * FROM {{DATAFRAME}} WHERE c < 0",
  );
  expect(offersOf(findQueries(text)).map(({ comment }) => comment)).toEqual(comments);
});
