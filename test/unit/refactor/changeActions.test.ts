import { expect, test } from "vitest";
import { changeActions } from "../../../src/refactor/changeActions";
import { workspaceOf } from "../../support/workspace";

const CHANGES = [
  { name: "a", condition: "a > 0", action: "drop" },
  { name: "b", condition: "b > 0", action: "drop" },
  { name: "c", condition: "c > 0", action: "fail" },
] as const;
const RULES = '{"a": "a > 0", "b": "b > 0", "c": "c > 0", "d": "d > 0"}';
const table = (...decorators: string[]) =>
  `@dlt.table\n${decorators.map((each) => `@dlt.${each}\n`).join("")}def t():\n    return spark.table("s")\n`;
const loader = (...decorators: string[]) =>
  `import dlt, json\nR = json.load(open("r.json"))\n${table(...decorators)}`;
const json = `{"warn": ${RULES}, "drop": {}, "fail": {}}`;
const cell = (source: string) => ({ cell_type: "code", metadata: {}, outputs: [], source: [source] });
const constraints = [..."abcd"].map((name) => `CONSTRAINT ${name} EXPECT (${name} > 0)`).join(",\r\n");

test.each<[string, Record<string, string>]>([
  ["a decorator", { "p.py": `import dlt\n${table(`expect_all(${RULES})`)}` }],
  [
    "a module",
    { "p.py": `import dlt\nfrom m import R\n${table("expect_all(R)")}`, "m.py": `R = ${RULES}\n` },
  ],
  ["SQL", { "p.sql": `CREATE MATERIALIZED VIEW t (${constraints}) AS SELECT * FROM s;` }],
  [
    "a loaded file",
    {
      "p.py": loader(
        'expect_all(R["warn"])',
        'expect_all_or_drop(R["drop"])',
        'expect_all_or_fail(R["fail"])',
      ),
      "r.json": json,
    },
  ],
  [
    "a notebook",
    {
      "p.ipynb": JSON.stringify({
        nbformat: 4,
        metadata: {},
        cells: [`import dlt\nR = ${RULES}`, `%python\n${table("expect_all(R)")}`].map(cell),
      }),
    },
  ],
])("neighbouring rules in %s change together", (_, files) => {
  const workspace = workspaceOf(files);
  workspace.apply(changeActions(workspace.project, workspace.dataset("t"), CHANGES));
  expect(
    workspace
      .outline()
      .filter((line) => line.startsWith("t >"))
      .sort(),
  ).toEqual(["t > drop > a: a > 0", "t > drop > b: b > 0", "t > fail > c: c > 0", "t > warn > d: d > 0"]);
});

test("nothing changes if a dataset would lose one of the rules", () => {
  const workspace = workspaceOf({
    "p.py": loader('expect_all(R["warn"])', 'expect_all_or_drop(R["drop"])'),
    "r.json": json.replace('"fail": {}', '"fail": {"z": "z > 0"}'),
  });
  expect(() => changeActions(workspace.project, workspace.rulesFile("r.json"), CHANGES)).toThrow(
    /does not load the "fail" group/,
  );
});
