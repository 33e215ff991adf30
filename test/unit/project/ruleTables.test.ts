import { describe, expect, test } from "vitest";
import { placementsOf } from "../../../src/model/placement";
import { Project } from "../../../src/project/project";
import { changeAction } from "../../../src/refactor/changeActions";
import { deleteRule, setCondition } from "../../../src/refactor/editRules";
import { loaderCallOf } from "../../../src/sources/python/loaderCall";
import { workspaceOf } from "../../support/workspace";

const CSV = `name,constraint,tag,level,active
has_id,id IS NOT NULL,validity,high,true
known,"status IN ('a', ""b"")",validity,low,true
recent,year > 2020,freshness,high,false
`;
const BINDING = { csv: "rules.csv", name: "name", condition: "constraint", tag: "tag" };

function pipeline(call: string, before = "from lib import get_rules"): string {
  return `import dlt\n${before}\n\n@dlt.table\n@dlt.expect_all_or_drop(${call})\ndef orders():\n  return spark.table("raw")\n`;
}

function bound(code: string, binding: object = {}, csv = CSV) {
  return workspaceOf({
    "orders.py": code,
    "rules.csv": csv,
    "lakeflow-expectations.json": JSON.stringify({ ruleTables: { get_rules: { ...BINDING, ...binding } } }),
  });
}

function names(code: string, binding?: object): string[] {
  const dataset = bound(code, binding).dataset("orders");
  const unknown = dataset.groups.flatMap(({ runtime = [] }) => runtime.map(() => "?"));
  return [...placementsOf(dataset).map(({ rule }) => rule.name.text), ...unknown];
}

describe("a bound call", () => {
  const VALIDITY = pipeline('get_rules("validity")');

  test("gives the rows of its tag, with the decorator's action", () => {
    expect(bound(VALIDITY).outline()).toEqual([
      "orders > drop > has_id: id IS NOT NULL",
      `orders > drop > known: status IN ('a', "b")`,
    ]);
  });

  const TWO = { tag: ["tag", "level"] };
  const DEFINED = "def get_rules(tag, level):\n  return load(tag, level)";
  test.each([
    ["through a variable", pipeline("rules", 'rules = lib.get_rules("freshness")'), {}, ["recent"]],
    ["spread", pipeline('{**get_rules("freshness"), "own": "a > 0"}'), {}, ["recent", "own"]],
    ["with a list of tags", pipeline('get_rules(["freshness", "x"])'), {}, ["recent"]],
    ["with a lone keyword", pipeline('get_rules(tag="freshness")'), {}, ["recent"]],
    ["without tags", pipeline("get_rules()"), { tag: undefined }, ["has_id", "known", "recent"]],
    [
      "with fixed values",
      pipeline("get_rules()"),
      { tag: undefined, where: { active: "false" } },
      ["recent"],
    ],
    ["with an idle argument", pipeline('get_rules(spark, "freshness")'), { tag: [null, "tag"] }, ["recent"]],
    [
      "with keywords out of order",
      pipeline('get_rules(level="low", tag="validity")', DEFINED),
      TWO,
      ["known"],
    ],
    ["with keywords of unknown order", pipeline('get_rules(level="low", tag="validity")'), TWO, ["?"]],
    ["with an unknown tag", pipeline("get_rules(pick())"), {}, ["?"]],
    ["with an argument too many", pipeline('get_rules("validity", "low")'), {}, ["?"]],
    ["of another function", pipeline('other("validity")'), {}, ["?"]],
  ])("%s", (_, code, binding, expected) => expect(names(code, binding)).toEqual(expected));

  test.each([
    ["LF", ",", "\n"],
    ["CRLF and semicolons", ";", "\r\n"],
    ["tabs", "\t", "\n"],
  ])("has its problems marked in the export, with %s", (_, separator, end) => {
    const rows = [
      ["\ufeffname", "constraint", "tag"],
      ['"é😀"', `"a = ""x""${end} AND b = NULL"`, "validity"],
      [],
      ["second", "c != NULL", '"validity"'],
    ];
    const workspace = bound(VALIDITY, {}, rows.map((row) => row.join(separator)).join(end));
    const marks = workspace.marks("rules.csv").filter((mark) => mark.startsWith("null-comparison"));
    expect(marks).toEqual(["null-comparison: b = NULL", "null-comparison: c != NULL"]);
    expect(workspace.problems("rules.csv").flatMap(({ fixes = [] }) => fixes)).toEqual([]);
  });

  test("follows its export", () => {
    const workspace = bound(VALIDITY);
    expect(workspace.write("rules.csv", "name,constraint,tag\nnew,a > 1,validity")).toContain("orders.py");
    expect(workspace.outline()).toEqual(["orders > drop > new: a > 1"]);
  });

  test.each([
    [{ csv: "gone.csv" }, CSV, "gone.csv is missing"],
    [{ condition: "sql" }, CSV, 'no column "sql". Its columns are name, constraint, tag'],
    [{}, 'name,constraint,tag\na,"b > 1,validity', "is not valid CSV"],
    [{}, "name,constraint,tag\na,b IN (1,2),validity", "is not valid CSV"],
    [{}, "", 'no column "name"'],
  ])("says why it cannot be read, and stays unknown: %o %j", (binding, csv, message) => {
    const workspace = bound(VALIDITY, binding, csv);
    expect(workspace.problems("orders.py")).toMatchObject([{ message: expect.stringContaining(message) }]);
    expect(workspace.outline()).toEqual(['orders > drop > at run time: get_rules("validity")']);
  });

  test("cannot be edited", () => {
    const { project, rule } = bound(VALIDITY);
    expect(() => deleteRule(project, rule("has_id"))).toThrow("read-only");
    expect(() => changeAction(project, rule("has_id"), "warn")).toThrow("read-only");
    expect(() => setCondition(project, rule("has_id"), "id > 0")).toThrow("read-only");
  });

  test("reads a table once it has been fetched", () => {
    const settings = {
      ruleTables: { get_rules: { ...BINDING, csv: undefined, table: "Shop.config.rules" } },
    };
    const texts = new Map([
      ["/p/orders.py", VALIDITY],
      ["/p/lakeflow-expectations.json", JSON.stringify(settings)],
    ]);
    const project = new Project({
      read: (file) => texts.get(file),
      isFile: (file) => texts.has(file),
      list: () => texts.keys(),
      remote: (path) => (texts.has(path) ? path : undefined),
    });
    const group = () => project.include("/p/orders.py")!.datasets[0]!.groups[0]!;
    expect(group()).toMatchObject({ rules: [], runtime: [{}] });
    texts.set("/Tables/shop.config.rules.csv", CSV);
    project.update(["/Tables/shop.config.rules.csv"], true);
    expect(group()).toMatchObject({ rules: [{}, {}], runtime: [] });
  });
});

test.each([
  [pipeline('lib.get_rules(spark, "a")'), { name: "get_rules", args: ["spark", '"a"'] }],
  [pipeline("rules", 'rules = old()\nrules = load("a")'), { name: "load", args: ['"a"'] }],
  [pipeline('{**load("a"), "b": "b > 0"}'), { name: "load", args: ['"a"'] }],
  [pipeline("config.rules"), undefined],
])("the call behind run-time rules is found in %j", (code, expected) => {
  const [runtime] = workspaceOf({ "a.py": code }).dataset("orders").groups[0]!.runtime!;
  expect(loaderCallOf(code, runtime!)).toEqual(expected);
});
