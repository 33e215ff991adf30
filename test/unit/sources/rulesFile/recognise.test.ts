import { expect, it } from "vitest";
import { mayBeRulesFile } from "../../../../src/sources/rulesFile/glance";
import { JSON_FILE, read, YAML_FILE } from "../../../support/rulesFiles";

it.each([
  ["a.json", '{"warn": {"a": "`a` IS NOT NULL"}, "drop": {}, "fail": {}}'],
  ["a.json", '{"warn": {}, "drop": {}, "fail": {}}'],
  ["a.json", `{"drop": {"a": "state IN ('NEW', 'Not sent yet')"}}`],
  ["a.json", '{"drop": {"a": "a > 0 && b < 1",}}'],
  ["a.json", "{'drop': {'a': 'a > 0'}}"],
  ["a.json", '{"Warning": {"a": "a > 0"}}'],
  [
    "a.yml",
    "table: t\nexpectations:\n  a: NOT COALESCE((state = 'VOID'), FALSE)\ndataset_checks:\n- name: x",
  ],
  ["a.yml", "table: t\nexpectations: {}"],
  ["a.yaml", "expectations:\n  a: `a` RLIKE '^x'"],
  ["a.yaml", "expectations:\n  a: at >= current_date() - INTERVAL 1 DAY\n  b: is_active"],
  ["a.yaml", "fail:\n  a: SELECT * FROM {{DATAFRAME}} WHERE a < 0"],
  ["dq_rules.yaml", "warn:\n  a: a > 0\n  b: ok\n  c: fine"],
  [YAML_FILE, "warn:\n  a: anything at all"],
  ["rules.json", '{"warn": {}, "drop": {"a": "Unit Price IS NOT NULL"}, "fail": {}}'],
  ["one.json", '{"warn": {"a": "x AND"}, "drop": {}, "fail": {}}'],
  ["one.json", '{"warn": {"a": "x AND"}, "drop": {"b": "y"}}'],
  ["one.yaml", "table: t\nexpectations:\n  a: x AND"],
  ["rules.yaml", "drop:\n  a: x AND"],
  [YAML_FILE, ""],
])("takes %s with %j for a rules file", (name, text) => {
  expect(read(name, text).rulesFile).toBeDefined();
  expect(mayBeRulesFile(name, text)).toBe(true);
});

it("takes a doubtful file for one when a pipeline loads it", () => {
  const text = "expectations:\n  active: active\n  kept: NOT gone";
  expect(read("a.yaml", text).rulesFile).toBeUndefined();
  expect(read("a.yaml", text, true).drafts).toHaveLength(2);
});

it.each([
  'warn:\n  a: "a > 0\n  b: b > 0\n',
  "warn:\n  a: a > 0\n  half\n  b: b > 0\n",
  "expectations:\n    a: a > 0\n  b: b > 0\n",
])("knows a rules file that cannot be parsed: %j", (text) => {
  expect(read("a.yaml", text)).toMatchObject({ unreadable: true, findings: [{ code: "yaml-syntax" }] });
});

it.each([
  ["rules.json", '{"warn": {"a": "x'],
  ["rules.json", '{"wa'],
  ["rules.json", "not JSON"],
  ["expectations.yaml", 'expectations:\n  a: "x'],
])("reports the syntax of %s cut off at %j", (name, text) => {
  expect(mayBeRulesFile(name, text)).toBe(true);
  expect(read(name, text).findings[0]?.code).toMatch(/-syntax$/);
});

it.each([
  ["rules.yaml", "groups:\n  - name: {{ .Values.name }\n"],
  ["rules.json", '{\n  // Who may read.\n  "rules": {".read": true}\n}'],
])("leaves another tool's %s alone: %j", (name, text) => {
  expect(read(name, text).findings).toEqual([]);
});

const OTHER_FRAMEWORKS = [
  '{"expectation_suite_name": "s", "expectations": [{"expectation_type": "x", "kwargs": {}}]}',
  '{"name": "s", "expectations": []}',
  '[{"criticality": "warn", "check": {"function": "is_not_null"}}]',
  '{"dlt": {"expectations": [{"name": "a", "constraint": "a > 0"}]}}',
  '{"bundle": {"name": "b"}, "resources": {"pipelines": {}}}',
  '{"warn": [{"name": "a", "constraint": "a > 0"}]}',
];

it.each(OTHER_FRAMEWORKS)("leaves %s alone under a name that any tool might use", (text) => {
  for (const name of ["expectations.yaml", "rules.json"]) {
    const { rulesFile, findings } = read(name, text, true);
    expect({ rulesFile, findings }).toEqual({ findings: [] });
  }
});

it.each([...OTHER_FRAMEWORKS, "[1]", '"text"', "null", '{"y": ["a"]}', '{"y": ["a"'])(
  "says why no rules come from %s, when the name says that they should",
  (text) => {
    for (const name of [JSON_FILE, YAML_FILE]) {
      const { rulesFile, unreadable, findings } = read(name, text);
      expect(rulesFile ?? unreadable).toBeTruthy();
      expect(findings[0]?.code).toMatch(/^(?:missing-group|rules-file-structure|(?:json|yaml)-syntax)$/);
    }
  },
);

it.each([
  ["y: [a", "A bracket is not closed."],
  ["expectations:\n  a: a > 0\ny: [a", "A bracket is not closed."],
  ["  - name: a > 0", "not a list"],
  ["expectations:\n  - name: a > 0", "but it is a list"],
  ["warn:\n  - name: a > 0\ndrop: {}\nfail: {}", "but it is a list"],
  ["expectations:\n  b: b > 0\n  - name: a > 0", "does not line up"],
  ["y: [a]", "no rules are read from it"],
])("shows what is wrong with %j under such a name", (text, words) => {
  expect(read(YAML_FILE, text).findings.map(({ message }) => message)).toEqual([
    expect.stringContaining(words),
  ]);
});

it.each([
  ["json", '{"warn": ["no-console"], "fail": ["no-eval"]}'],
  ["json", '{"warn": 30, "fail": 50, "drop": 0}'],
  ["json", '{"warn": {"no-console": true}}'],
  ["json", '{"warn": {"color": "#ff0"}, "drop": {"color": "gray"}, "fail": {"color": "rgb(1, 0, 0)"}}'],
  [
    "json",
    '{"warn": {"low": "Value must be > 0", "html": "a<b>c</b>"}, "fail": {"gone": "File is not found."}}',
  ],
  ["json", '{"fail": {"link": "https://example.com/?a=b", "version": ">=1.0"}}'],
  ["json", '{"name": "broken",, "warn": true'],
  ["yaml", "expectations:\n  tone: Be kind to one another\n  time: Arrive in time for lunch\n"],
  ["yaml", "warn:\n  text: `npm` is {{ missing\n bad: [\n"],
  ["yaml", "kind: A\n---\nkind: B\n"],
])("says nothing about %s %j, even when loaded", (extension, text) => {
  const { rulesFile, findings, unreadable } = read(`dq_rules.${extension}`, text, true);
  expect({ rulesFile, findings, unreadable }).toEqual({ findings: [] });
});

it("rules out most files without parsing them", () => {
  expect(mayBeRulesFile("package.json", '{"name": "warn"}')).toBe(false);
  expect(mayBeRulesFile("a.py", "warn: 1")).toBe(false);
});
