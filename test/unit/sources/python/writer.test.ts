import { describe, expect, test } from "vitest";
import { Refusal } from "../../../../src/model/refusal";
import type { Action } from "../../../../src/model/rule";
import { applyEdits } from "../../../../src/model/text";
import { decorated, linkPython, ruleNamed } from "../../../support/python";

function add(text: string, action: Action = "warn", condition = "y", comment?: string) {
  const { writer, datasets } = linkPython(text);
  return applyEdits(text, writer.add(datasets[0]!, [{ name: "n", condition, action, comment }]));
}
function remove(text: string, ...names: string[]) {
  const contents = linkPython(text);
  return applyEdits(text, contents.writer.remove(names.map((name) => ruleNamed(contents, name))));
}
function setAction(text: string, action: Action) {
  const contents = linkPython(text);
  return applyEdits(text, contents.writer.setAction(ruleNamed(contents, "a"), action));
}
const all = (dict: string) => decorated(`@dlt.expect_all(${dict})`);
const table = (keywords: string) => `dp.create_streaming_table("t"${keywords})\n`;
const LONG = "x".repeat(66);

describe("add", () => {
  test("keeps the file's alias, quotes, indent and line ends", () => {
    const before = "import dlt as d\r\nif 'a':\r\n\t@d.expect('a', 'x')\r\n\t@d.table\r\n\tdef t(): pass\r\n";
    expect(add(before, "drop", "y", "why")).toBe(
      before.replace("\tdef", "\t# why\r\n\t@d.expect_or_drop('n', 'y')\r\n\tdef"),
    );
  });

  test("imports a name once", () => {
    const once = add("from dlt import table\n\n@table\ndef t(): pass\n");
    expect(once).toBe('from dlt import table, expect\n\n@table\n@expect("n", "y")\ndef t(): pass\n');
    expect(add(once).split("\n")[0]).toBe("from dlt import table, expect");
  });

  test.each([
    ["{}", '{"n": "y"}'],
    ['{"a": "x"}', '{"a": "x", "n": "y"}'],
    [`{"a": "${LONG.slice(4)}"}`, `\n    {"a": "${LONG.slice(4)}", "n": "y"}\n`],
    [`\n    {"a": "${LONG}xxxx"}\n`, `\n    {\n        "a": "${LONG}xxxx",\n        "n": "y",\n    }\n`],
    ['{\n  "a": "x"  # why\n}', '{\n  "a": "x",  # why\n  "n": "y",\n}'],
    ['{"a": "x",  # why\n   "b": "x"}', '{"a": "x",  # why\n   "b": "x",\n   "n": "y"}'],
  ])("joins %j", (before, after) => expect(add(all(before))).toBe(all(after)));

  test.each([
    ["", ', expect_all={"n": "y"}'],
    [", expect_all=None", ', expect_all={"n": "y"}'],
    [', expect_all={"a": "x"}', ', expect_all={"a": "x", "n": "y"}'],
    [", expect_all=get()", ', expect_all={**(get() or {}), "n": "y"}'],
  ])("on a streaming table with %j", (before, after) => expect(add(table(before))).toBe(table(after)));

  test("refuses where there is no sure place", () => {
    expect(() => add(table(", **options"))).toThrow(Refusal);
    expect(() => add('dp.table(name="t")(lambda: 1)')).toThrow(Refusal);
    expect(() => add(all('{"a": "x", "b": }'))).toThrow(Refusal);
  });
});

describe("remove", () => {
  test.each([
    ['{"a": "x", "b": "y"}', '{"b": "y"}'],
    ['{"b": "y", "a": ("x")}', '{"b": "y"}'],
    ['{\n  "a": "x",  # gone\n  "b": "y",  # stays\n}', '{\n  "b": "y",  # stays\n}'],
    ['dict(a="x", b="y")', 'dict(b="y")'],
  ])("from %j", (before, after) => expect(remove(all(before), "a")).toBe(all(after)));

  test("takes away what only held the rules", () => {
    const bare = "import dlt\n\n@dlt.table\ndef t():\n    pass\n";
    expect(remove(decorated('@dlt.expect(\n  "a", "x"\n)'), "a")).toBe(bare);
    expect(remove(all('{"a": "x", "b": "y"}'), "a", "b")).toBe(bare);
    expect(remove(table(', expect_all={"a": "x"}'), "a")).toBe(table(""));
    expect(remove('def t(): pass\ndp.table(dp.expect("a", "x")(t))', "a")).toBe("def t(): pass\ndp.table(t)");
    expect(remove('def t(): pass\nif x:\n  t = dp.expect("a", "x")(t)\n', "a")).toBe(
      "def t(): pass\nif x:\n  pass\n",
    );
  });

  test("refuses to take other rules with it", () => {
    const text = decorated('@needs("a")\n@needs("b")', 'def needs(c):\n  return dlt.expect(c, f"{c} > 0")');
    expect(() => remove(text, "a")).toThrow(Refusal);
    expect(() => setAction(text, "drop")).toThrow(Refusal);
  });

  test("leaves a named dict for its users", () => {
    const text = decorated("@dlt.expect_all(R)", 'R = {\n    "a": "x",\n}\nR["b"] = "y"');
    expect(remove(text, "a", "b")).toBe(decorated("@dlt.expect_all(R)", "R = {}"));
  });
});

describe("setAction", () => {
  test.each([
    ['@dlt.expect("a", "x")  # why', '@dlt.expect_or_drop("a", "x")  # why'],
    [`@dlt.expect("a", "${LONG}")`, `@dlt.expect_or_drop(\n    "a", "${LONG}"\n)`],
    ['@dlt.expect_all({"a": "x"})', '@dlt.expect_all_or_drop({"a": "x"})'],
    [
      '@dlt.expect_all({"a": f"{1}", "b": "y"})',
      '@dlt.expect_all({"b": "y"})\n@dlt.expect_or_drop("a", f"{1}")',
    ],
    [
      '@dlt.expect_all({"a": "x"})\n@dlt.expect_all_or_drop({"b": "y"})',
      '@dlt.expect_all_or_drop({"b": "y", "a": "x"})',
    ],
  ])("%j", (before, after) => expect(setAction(decorated(before), "drop")).toBe(decorated(after)));

  test("on a streaming table", () => {
    expect(setAction(table(', expect_all={"a": "x"}'), "fail")).toBe(
      table(', expect_all_or_fail={"a": "x"}'),
    );
    expect(setAction(table(', expect_all={"a": "x", "b": "y"}'), "fail")).toBe(
      table(', expect_all={"b": "y"}, expect_all_or_fail={"a": "x"}'),
    );
  });
});

test.each([
  [
    decorated('@dlt.expect_or_fail("a", "x")'),
    decorated('@dlt.expect_or_fail("a", "x")\n@dlt.expect_or_fail("n", "x")'),
  ],
  [all('{"a": "x", "b": "x"}'), all('{"a": "x", "n": "x", "b": "x"}')],
  [all('dict(a="x")'), all('dict(a="x", **{"n": "x"})')],
  [
    decorated("@dlt.expect_all(R)", 'R = {}\nR["a"] = "x"'),
    decorated("@dlt.expect_all(R)", 'R = {}\nR["a"] = "x"\nR["n"] = "x"'),
  ],
  [
    'dp.table(name="t")(dp.expect("a", "x")(f))',
    'dp.table(name="t")(dp.expect("a", "x")(dp.expect("n", "x")(f)))',
  ],
])("a copy goes beside its rule in %j", (before, after) => {
  const contents = linkPython(before);
  expect(applyEdits(before, contents.writer.duplicate(ruleNamed(contents, "a"), "n"))).toBe(after);
});
