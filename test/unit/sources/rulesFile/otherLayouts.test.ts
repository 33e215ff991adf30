import { describe, expect, it } from "vitest";
import { ACTIONS } from "../../../../src/model/rule";
import { applyEdits, editsBetween, type TextEdit } from "../../../../src/model/text";
import { mayBeRulesFile } from "../../../../src/sources/rulesFile/glance";
import { groupedCopy } from "../../../../src/sources/rulesFile/print";
import { readWhole } from "../../../../src/sources/rulesFile/whole";
import { chooser, read } from "../../../support/rulesFiles";
import { workspaceOf } from "../../../support/workspace";

const DLT_META = `{
  "expect_or_drop": {
    "has_id": "id IS NOT NULL"
  },
  "expect_or_quarantine": {
    "refund": "fee < 0"
  }
}
`;
const FRAMEWORK = `expect:
  # Usually set.
  - name: has_id
    constraint: id IS NOT NULL # why
    tag: Completeness
  - name: retired
    constraint: qty >
    enabled: false
expect_or_fail: []
`;
const PLUMBER_LIST = `version: "1.0"
table: shop.orders
expectations:
- name: has_id
  expression: "id IS NOT NULL"
  failureAction: fail

- {name: sold, expression: qty > 0, failureAction: warn}
`;
const PLUMBER_MAP = `id IS NOT NULL:
  action: drop
  name: has_id
qty > 0:
  action: warn
`;
const PLAIN_LIST = `- name: has_id
  constraint: id IS NOT NULL
  action: DROP
-
  name: sold
  constraint: |
    qty > 0
  action: QUARANTINE`;
const PLAIN_MAP = "expectations:\n  has_id: {expr: id IS NOT NULL, action: FAIL}\n";
const TYPED = JSON.stringify(
  { rules: [{ rule_name: "has_id", condition: "id IS NOT NULL", type: "expect_or_drop" }] },
  null,
  2,
);
const FRAMEWORK_JSON = JSON.stringify(
  { expect_or_drop: [{ name: "has_id", constraint: "id IS NOT NULL", tag: "Keys", enabled: true }] },
  null,
  4,
);

const FILES = [
  [
    "a.json",
    DLT_META,
    "dlt-meta",
    ["drop has_id: id IS NOT NULL", "warn refund: NOT COALESCE((fee < 0), FALSE)"],
  ],
  ["a.yaml", "expectations:\n  expect_all:\n    has_id: id > 0\n", "dlt-meta", ["warn has_id: id > 0"]],
  ["a.yaml", FRAMEWORK, "Lakeflow Framework", ["warn has_id: id IS NOT NULL"]],
  ["a.json", FRAMEWORK_JSON, "Lakeflow Framework", ["drop has_id: id IS NOT NULL"]],
  ["a.yaml", PLUMBER_LIST, "Lakehouse Plumber", ["fail has_id: id IS NOT NULL", "warn sold: qty > 0"]],
  ["a.yaml", PLUMBER_MAP, "Lakehouse Plumber", ["drop has_id: id IS NOT NULL", "warn qty > 0: qty > 0"]],
  ["a.yaml", PLAIN_LIST, "plain list", ["drop has_id: id IS NOT NULL", "warn sold: qty > 0\n"]],
  ["a.yaml", PLAIN_MAP, "plain map", ["fail has_id: id IS NOT NULL"]],
  ["a.json", TYPED, "plain list", ["drop has_id: id IS NOT NULL"]],
] as const;

const outline = (name: string, text: string) =>
  read(name, text).drafts.map(({ action, name: rule, condition }) => `${action} ${rule}: ${condition}`);

function edited(name: string, text: string, edit: (file: ReturnType<typeof read>) => TextEdit[]) {
  return applyEdits(text, edit(read(name, text)));
}

describe("reading", () => {
  it.each(FILES)("reads %s %j as %s", (name, text, layout, rules) => {
    expect(mayBeRulesFile(name, text)).toBe(true);
    expect(read(name, text).rulesFile).toMatchObject({ form: "other", layout });
    expect(outline(name, text)).toEqual(rules);
    expect(workspaceOf({ [name]: text }).marks()).toEqual([]);
  });

  it.each(["severity: error", "action: quarantine", "level: critical", "action:", "type: range"])(
    "reads %s as warn, and says so",
    (field) => {
      const { rulesFile } = read("a.yaml", `expectations:\n- name: a\n  constraint: a > 0\n  ${field}\n`);
      expect(rulesFile!.groups).toMatchObject([
        { action: "warn", caveat: expect.stringContaining("read as warn") },
      ]);
    },
  );

  it("keeps a comment from swallowing the end of an inverted condition", () => {
    expect(outline("a.yaml", "expect_or_quarantine:\n  q: fee < 0 -- refunds\n")).toEqual([
      "warn q: NOT COALESCE((fee < 0 -- refunds\n), FALSE)",
    ]);
  });

  it.each([
    '{"expectation_suite_name": "s", "expectations": [{"expectation_type": "x", "kwargs": {"condition": "a > 0"}}]}',
    '{"rules": [{"rule": "a", "rule_type": "row_dq", "expectation": "a IS NOT NULL", "action_if_failed": "drop"}]}',
    '{"rules": [{"name": "bots", "expression": "cf.threat_score > 10", "action": "block"}]}',
    '{"rules": [{"name": "a", "condition": "port > 22", "action": "drop"}, {"name": "b", "condition": "port = 80", "action": "allow"}]}',
    '{"rules": [{"alert": "Slow", "expr": "latency > 5", "severity": "warning"}]}',
    '{"rules": [{"name": "orphans", "sql": "parent IS NULL"}]}',
    '{"validations": [{"expression": "object.spec.replicas <= 5", "message": "Too many"}]}',
    '[{"name": "left-pad", "constraint": ">=1.0"}]',
    '{"input": "a", "expect": {"query": "a > 0"}}',
    '{"expectations": [{"name": "a", "expression": "output.kind === 3"}]}',
    '{"no-console": {"action": "warn"}}',
    '{"models": [{"name": "m", "constraints": [{"type": "check", "expression": "a > 0"}]}]}',
    '[{"criticality": "warn", "check": {"function": "sql_expression", "arguments": {"expression": "a > 0"}}}]',
  ])("leaves %s alone", (text) => {
    const { rulesFile, findings } = read("dq_rules.json", text, true);
    expect({ rulesFile, findings }).toEqual({ findings: [] });
  });

  it.each([`${FRAMEWORK}  half`, `${PLUMBER_LIST}- name: "half`, `${PLUMBER_MAP}"half`])(
    "reports the syntax error of half-typed %j",
    (text) => {
      expect(read("a.yaml", text)).toMatchObject({ unreadable: true, findings: [{ code: "yaml-syntax" }] });
    },
  );
});

describe("checks", () => {
  const marks = (text: string) => workspaceOf({ "a.yaml": text }).marks();

  it("marks SQL where it is written, in a key or a quarantine too", () => {
    expect(marks("a = NULL:\n  action: drop\n")).toEqual(["null-comparison: a = NULL"]);
    expect(marks("expect_or_quarantine:\n  q: a > 0 OR b = NULL\n")).toEqual(["null-comparison: b = NULL"]);
  });

  it("does not compare quarantine rules, or rules for other tables, with the rest", () => {
    expect(
      marks(
        "expect_or_drop:\n  id: id IS NOT NULL\n  n: n > 0\nexpect_or_quarantine:\n  id: id IS NULL\n  m: n <= 0\n",
      ),
    ).toEqual([]);
    const rule = (table: string, sql: string) =>
      `- {name: n, constraint: ${sql}, action: drop, table: ${table}}\n`;
    expect(marks(rule("sales", "n > 0") + rule("credits", "n < 0"))).toEqual([]);
  });

  it("finds repeated names and missing conditions in a list", () => {
    expect(
      marks("expect_or_drop:\n- {name: a, constraint: a > 0}\n- {name: a, constraint: b > 0}\n- name: c\n"),
    ).toEqual(["duplicate-name: a", "non-string-condition: c"]);
  });

  it("reports an action that Plumber does not know, and a slip in a plain list", () => {
    const list = (field: string) => `expectations:\n- {name: a, constraint: a > 0, ${field}}\n`;
    expect(marks(list("failureAction: reject"))).toEqual(["unknown-action: reject"]);
    expect(marks(list("action: reject"))).toEqual([]);
    expect(workspaceOf({ "a.yaml": list("action: dorp") }).fixed("a.yaml")).toBe(list("action: drop"));
  });

  it("does not take a loaded list for a set of rules", () => {
    const code =
      'import dlt, yaml\nrules = yaml.safe_load(open("a.yaml"))\n@dlt.table\n@dlt.expect_all({r["name"]: r["expression"] for r in rules["expectations"]})\ndef t():\n    return 1\n';
    expect(workspaceOf({ "a.yaml": PLUMBER_LIST, "p.py": code }).marks()).toEqual([]);
  });
});

describe("edits", () => {
  const paid = { name: "paid", condition: "fee > 0", action: "drop" } as const;
  const add = (name: string, text: string) =>
    edited(name, text, (file) => file.writer.add(file.rulesFile!, [paid]));

  it("adds a rule in the file's own words", () => {
    expect(add("a.yaml", PLUMBER_LIST)).toBe(
      `${PLUMBER_LIST}- {name: paid, expression: fee > 0, failureAction: drop}\n`,
    );
    expect(add("a.yaml", PLUMBER_MAP)).toBe(`${PLUMBER_MAP}fee > 0:\n  action: drop\n  name: paid\n`);
    expect(add("a.yaml", PLAIN_MAP)).toContain("  paid:\n    expr: fee > 0\n    action: DROP\n");
    expect(JSON.parse(add("a.json", TYPED)).rules[1]).toEqual({
      rule_name: "paid",
      condition: "fee > 0",
      type: "expect_or_drop",
    });
  });

  it("moves a rule with its comments and fields", () => {
    expect(edited("a.yaml", FRAMEWORK, (file) => file.writer.setAction(file.rule("has_id"), "drop")))
      .toBe(`expect:
  - name: retired
    constraint: qty >
    enabled: false
expect_or_fail: []
expect_or_drop:
  # Usually set.
  - name: has_id
    constraint: id IS NOT NULL # why
    tag: Completeness
`);
    const moved = edited("a.json", FRAMEWORK_JSON, (file) =>
      file.writer.setAction(file.rule("has_id"), "warn"),
    );
    expect(moved).toBe(
      JSON.stringify({ expect_or_drop: [], expect: JSON.parse(FRAMEWORK_JSON).expect_or_drop }, null, 4),
    );
  });

  it("names a rule that had no name", () => {
    const renamed = edited("a.yaml", PLUMBER_MAP, (file) =>
      file.rule("qty > 0").name.edit(editsBetween("qty > 0", "sold"))!,
    );
    expect(renamed).toBe(`${PLUMBER_MAP}  name: sold\n`);
  });

  it("removes the first lines of a file cleanly", () => {
    expect(edited("a.yaml", PLUMBER_MAP, (file) => file.writer.remove([file.rule("has_id")]))).toBe(
      "qty > 0:\n  action: warn\n",
    );
  });

  it.each(FILES.flatMap(([name, text]) => [text, text.replaceAll("\n", "\r\n")].map((each) => [name, each])))(
    "makes every edit to %s %j",
    (name, text) => {
      const { awkward } = chooser(text.length);
      const before = outline(name, text);
      const rest = before.slice(1);
      const { condition } = read(name, text).drafts[0]!;
      const after = (edit: (file: ReturnType<typeof read>) => TextEdit[]) => {
        const result = edited(name, text, edit);
        if (text.includes("\r")) expect(result).not.toMatch(/(?<!\r)\n/);
        return outline(name, result).sort();
      };
      for (const action of ACTIONS) {
        const draft = { name: `new ${awkward()}`, condition: `x IS NULL ${awkward()}.`, action };
        expect(after((file) => file.writer.add(file.rulesFile!, [draft]))).toEqual(
          [...before, `${action} ${draft.name}: ${draft.condition}`].sort(),
        );
        expect(after((file) => file.writer.setAction(file.rule("has_id"), action))).toEqual(
          [...rest, `${action} has_id: ${condition}`].sort(),
        );
      }
      const copied = () => after((file) => file.writer.duplicate(file.rule("has_id"), "copy"));
      if (/^["']?id IS NOT NULL["']?:/m.test(text)) expect(copied).toThrow("only once");
      else expect(copied()).toHaveLength(before.length + 1);
      expect(after((file) => file.writer.remove([file.rule("has_id")]))).toEqual(rest);
      expect(after((file) => file.writer.remove(file.rules))).toEqual([]);
    },
  );

  it("refuses what would change a meaning, or needs one of our forms", () => {
    const meta = read("a.json", DLT_META);
    expect(() => meta.writer.setAction(meta.rule("refund"), "drop")).toThrow("would mean the opposite");
    expect(() => groupedCopy(meta, "json")).toThrow("has the dlt-meta layout");
    expect(() => readWhole(meta, "a merge")).toThrow("has the dlt-meta layout");
    expect(() => add("a.yaml", "expectations:\n- {name: a, constraint: a > 0, severity: error}\n")).toThrow(
      "spells the action drop",
    );
    expect(() => add("a.yaml", "first: &a {name: a, constraint: a > 0}\nexpect_or_drop:\n- *a\n")).toThrow(
      "by hand",
    );
  });
});
