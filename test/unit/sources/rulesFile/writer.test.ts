import { describe, expect, it } from "vitest";
import type { Action } from "../../../../src/model/rule";
import { applyEdits } from "../../../../src/model/text";
import { groupedCopy, printRulesFile } from "../../../../src/sources/rulesFile/print";
import { comparable, editedFiles } from "../../../support/rulesFileEdits";
import { JSON_FILE, read, YAML_FILE } from "../../../support/rulesFiles";

const open = (text: string) => read(text.startsWith("{") ? JSON_FILE : YAML_FILE, text);

function add(text: string, action: Action) {
  const { writer, rulesFile } = open(text);
  return applyEdits(text, writer.add(rulesFile!, [{ name: "n", condition: "n > 0", action }]));
}

function remove(text: string, ...names: string[]) {
  const { writer, rule } = open(text);
  return applyEdits(text, writer.remove(names.map(rule)));
}

function move(text: string, name: string, action: Action) {
  const { writer, rule } = open(text);
  return applyEdits(text, writer.setAction(rule(name), action));
}

describe("add", () => {
  it.each([
    ["drop:\n    a: a > 0 # why\n\nx: 1\n", "drop:\n    a: a > 0 # why\n    n: n > 0\n\nx: 1\n"],
    ["drop:\r\n  'a': 'a > 0'", "drop:\r\n  'a': 'a > 0'\r\n  'n': 'n > 0'"],
    ["warn:\n   a: a > 0\ndrop: {} # none\n", "warn:\n   a: a > 0\ndrop: # none\n   n: n > 0\n"],
    ["drop:\nfail: {}\n", 'drop:\n  n: "n > 0"\nfail: {}\n'],
    ["drop: {a: a > 0}\n", "drop: {a: a > 0, n: n > 0}\n"],
    ["warn:\n  a: a > 0\nx: 1\n", "warn:\n  a: a > 0\ndrop:\n  n: n > 0\nx: 1\n"],
    ["# Orders", '# Orders\nwarn: {}\ndrop:\n  n: "n > 0"\nfail: {}\n'],
    ["table: t\n", "table: t\nwarn: {}\ndrop:\n  n: n > 0\nfail: {}\n"],
    ['{"drop":{"a":"a > 0"}}', '{"drop":{"a":"a > 0","n":"n > 0"}}'],
    ['{"warn": {}}', '{"warn": {}, "drop": {"n": "n > 0"}}'],
    ['{\n\t"drop": {}\n}', '{\n\t"drop": {\n\t\t"n": "n > 0"\n\t}\n}'],
    [
      '{\n "drop": {\n  "a": "a > 0" // why\n }\n}',
      '{\n "drop": {\n  "a": "a > 0", // why\n  "n": "n > 0"\n }\n}',
    ],
    ["{}\n", '{\n  "warn": {},\n  "drop": {\n    "n": "n > 0"\n  },\n  "fail": {}\n}\n'],
  ])("to %j", (text, result) => expect(add(text, "drop")).toBe(result));

  it.each([
    ["expectations: {}", "only warn"],
    ["drop:\n  n: 1", "already has a rule named"],
    ["warn: &w {a: a > 0}\ndrop: *w", "alias"],
    ["drop: &d {a: a > 0}\nfail: *d", "Other rules share"],
    ['drop:\n  a: "a > 0', "Fix the syntax error"],
  ])("is refused by %j", (text, reason) => expect(() => add(text, "drop")).toThrow(reason));
});

describe("remove", () => {
  it.each([
    ["warn:\n  # Amounts\n  a: a > 0 # why\n  b: b > 0\n", "warn:\n  b: b > 0\n"],
    ["warn: # soft\r\n  a: |\r\n    a > 0\r\n\r\nx: 1", "warn: {} # soft\r\n\r\nx: 1"],
    ["warn: {a: a > 0, b: b > 0}", "warn: {b: b > 0}"],
    ['{"warn": {"b": "b > 0", "a": "a > 0"}}', '{"warn": {"b": "b > 0"}}'],
    ['{"warn": {\n  "b": "b > 0",\n  "a": "a > 0"\n}}', '{"warn": {\n  "b": "b > 0"\n}}'],
    ['{"warn": {\n  "a": "a > 0"\n}}', '{"warn": {}}'],
    ["base: &b\n  a: a > 0\nwarn:\n  <<: *b\n", "base: &b {}\nwarn:\n  <<: *b\n"],
  ])("from %j", (text, result) => expect(remove(text, "a")).toBe(result));

  it("is refused where another rule needs the anchor", () => {
    expect(() => remove("warn:\n  a: &c a > 0\n  b: *c\n", "a")).toThrow("Other rules share");
  });
});

describe("setAction", () => {
  it("moves a rule as it is written, with its comments", () => {
    expect(move("warn:\n  # Why\n  a: >-  # how\n    a > 0\ndrop: {}\n", "a", "drop")).toBe(
      "warn: {}\ndrop:\n  # Why\n  a: >-  # how\n    a > 0\n",
    );
  });

  it("is refused by a flat file", () => {
    expect(() => move("expectations:\n  a: a > 0\n", "a", "fail")).toThrow("only warn");
  });
});

it("keeps every rule through runs of awkward edits", () => {
  for (const { name, text, rules } of editedFiles(6, 250)) {
    expect(comparable(read(name, text).drafts), text).toEqual(comparable(rules));
  }
});

describe("printing", () => {
  const rules = [
    { name: "2", condition: "`a` > 0", action: "drop", comment: "One\nfail: {}" },
    { name: "1", condition: 'b = "\\"', action: "drop" },
  ] as const;

  it("writes all groups, and rules in their order", () => {
    expect(printRulesFile({ form: "grouped", format: "yaml", table: "t", rules })).toMatchInlineSnapshot(`
      "table: "t"
      warn: {}
      drop:
        # One
        # fail: {}
        "2": "\`a\` > 0"
        "1": "b = \\"\\\\\\""
      fail: {}
      "
    `);
    expect(printRulesFile({ form: "grouped", format: "json", rules })).toMatchInlineSnapshot(`
      "{
        "warn": {},
        "drop": {
          "2": "\`a\` > 0",
          "1": "b = \\"\\\\\\""
        },
        "fail": {}
      }
      "
    `);
  });

  it("copies a flat file into groups with all that it holds", () => {
    const flat = open("table: t\nexpectations:\n  a: a > 0 # why\ndataset_checks:\n- columns: [id]\n");
    expect(groupedCopy(flat, "yaml")).toBe(
      "table: t\nwarn:\n  a: a > 0 # why\ndrop: {}\nfail: {}\ndataset_checks:\n- columns: [id]\n",
    );
    const json = groupedCopy(flat, "json");
    expect(JSON.stringify(JSON.parse(json))).toBe(
      '{"table":"t","warn":{"a":"a > 0"},"drop":{},"fail":{},"dataset_checks":[{"columns":["id"]}]}',
    );
    expect(groupedCopy(open(json), "yaml")).toBe(
      'table: "t"\nwarn:\n  a: "a > 0"\ndrop: {}\nfail: {}\ndataset_checks:\n  - columns:\n      - id\n',
    );
  });

  it("refuses to copy a file that hides a rule", () => {
    expect(() => groupedCopy(open("expectations:\n  a: a > 0\n  a: a < 9\n"), "json")).toThrow(
      "already a key",
    );
  });
});
