import { describe, expect, test } from "vitest";
import { generatePipeline } from "../../../src/generate/pipeline";
import { addQuarantine } from "../../../src/generate/quarantine";
import { placementsOf } from "../../../src/model/placement";
import { editsBetween } from "../../../src/model/text";
import { addRules } from "../../../src/refactor/addRules";
import { applyFixes, applySafeFixes } from "../../../src/refactor/applyFixes";
import { createPipeline } from "../../../src/refactor/applyRulesFile";
import { changeOf, followedBy } from "../../../src/refactor/change";
import { changeAction, changeActions } from "../../../src/refactor/changeActions";
import { deleteRule, duplicateRule, renameRule, setCondition } from "../../../src/refactor/editRules";
import { extractRules } from "../../../src/refactor/extract";
import { rulesFileIn } from "../../../src/refactor/fileEdits";
import { copyGrouped } from "../../../src/refactor/flatFiles";
import { loaderOptionsFor, suggestedConfigurationKey } from "../../../src/refactor/generationDefaults";
import { verified } from "../../../src/refactor/verify";
import { BUNDLE } from "../../support/editCases/model";
import { py } from "../../support/python";
import { ROOT, workspaceOf } from "../../support/workspace";

type Workspace = ReturnType<typeof workspaceOf>;

const table = (decorators: string, above = "") =>
  `import dlt\n${above}\n\n@dlt.table\n${decorators}\ndef t():\n    pass\n`;
const inBundle = (code: string, more = {}) =>
  workspaceOf({ "databricks.yml": BUNDLE, "src/p.py": code, ...more });
const CAP = 'CAP = spark.conf.get("cap")';
const loader = (path: string, ...groups: [decorator: string, key: string][]) =>
  table(
    groups.map(([decorator, key]) => `@dlt.${decorator}(rules["${key}"])`).join("\n"),
    `import json\nrules = json.load(open(${path}))`,
  );
const cautionsOf = ({ cautions }: { cautions: readonly { details: readonly string[] }[] }) =>
  cautions.flatMap(({ details }) => details);

function textAfter(workspace: Workspace, path: string, change: Parameters<Workspace["apply"]>[0]) {
  workspace.apply(change);
  return workspace.text(path);
}

describe("what the code computes", () => {
  const code = table("@dlt.expect_all(RULES)", `${CAP}\nRULES = {"cap": f"amount <= {CAP}", "id": "id > 0"}`);

  test("moves and is copied as it is written", () => {
    const w = inBundle(code);
    expect(textAfter(w, "src/p.py", duplicateRule(w.project, w.rule("cap"), "copy"))).toContain(
      '"copy": f"amount <= {CAP}"',
    );
    expect(textAfter(w, "src/p.py", changeAction(w.project, w.rule("cap"), "drop"))).toContain(
      '@dlt.expect_or_drop("cap", f"amount <= {CAP}")',
    );
  });

  test("is not edited through its value under the default target", () => {
    const w = inBundle(code);
    for (const condition of ["amount <= 1000", "amount <= 200"])
      expect(() => setCondition(w.project, w.rule("cap"), condition)).toThrow("is computed");
  });

  const imported = (own: string) =>
    inBundle(table("@dlt.expect_all(RULES)", `from rules import RULES\n${own}`), {
      "src/rules.py": `${CAP}\nRULES = {"cap": f"amount <= {CAP}"}\n`,
    });

  test("takes the names that it uses along to another file", () => {
    const w = imported("");
    expect(textAfter(w, "src/p.py", changeAction(w.project, w.rule("cap"), "drop"))).toContain(
      "from rules import RULES, CAP\n",
    );
    expect(w.outline()).toEqual(["t > drop > cap: amount <= 100"]);
  });

  test.each(['CAP = "100"', CAP, "from other import CAP"])(
    "does not move to a file that has its own %s",
    (own) => {
      const w = imported(own);
      expect(() => changeAction(w.project, w.rule("cap"), "drop")).toThrow(
        "uses CAP, which does not mean the same",
      );
    },
  );

  test("does not leave the function whose parameter it uses", () => {
    const w = workspaceOf({
      "p.py": table('@dlt.expect_all(rules("id"))', 'key = "id"\ndef rules(key): return {"a": f"{key} > 0"}'),
    });
    expect(() => changeAction(w.project, w.rule("a"), "drop")).toThrow("uses key");
  });

  test.each([
    [
      'def not_null(c): return f"{c} IS NOT NULL"',
      'not_null("id")',
      'GOLD = {c: not_null(c) for c in ["sku"]}',
    ],
    ['OK = "id IS NOT NULL"', "OK", "def gold(df): return df.where(OK)"],
  ])("is edited in %s only once the user has seen who else uses that", (shared, condition, other) => {
    const edit = (code: string) => {
      const w = workspaceOf({ "p.py": table(`@dlt.expect("a", ${condition})`, `${shared}\n${code}`) });
      return cautionsOf(setCondition(w.project, w.rule("a"), "id IS NOT NULL AND qty > 0"));
    };
    expect([edit(other), edit("")]).toEqual([[`p.py:3: ${other}`], []]);
  });

  test("is renamed in a constant only once the user has seen who else uses that", () => {
    const w = workspaceOf({ "p.py": table('@dlt.expect(KEY, "id > 0")', 'KEY = "id"\nUNIQUE = [KEY]') });
    expect(cautionsOf(renameRule(w.project, w.rule("id"), "has_id"))).toEqual(["p.py:3: UNIQUE = [KEY]"]);
  });

  test("stays in a SQL name, and out of a rules file", () => {
    const w = workspaceOf({
      "databricks.yml": BUNDLE,
      "src/p.sql":
        "CREATE MATERIALIZED VIEW t (CONSTRAINT under_${cap} EXPECT (a < 1), CONSTRAINT b EXPECT (b < ${cap}), CONSTRAINT c EXPECT (c > 0)) AS SELECT 1",
    });
    expect(() => renameRule(w.project, w.rule("under_100"), "below_100")).toThrow("computes at run time");
    const { created, notes } = extractRules(w.project, w.dataset("t"), { file: `${ROOT}/r.json` });
    expect([JSON.parse(created[0]!.text).warn, notes[1]]).toEqual([
      { c: "c > 0" },
      expect.stringContaining("under_100 and b"),
    ]);
  });

  test("is changed for a second rule that shares a constant only once the user has seen that", () => {
    const w = workspaceOf({
      "p.py": table('@dlt.expect("a", SAME)\n@dlt.expect_or_drop("b", SAME)', 'SAME = "x > 0"'),
    });
    const change = setCondition(w.project, w.rule("a"), "x > 1");
    expect([cautionsOf(change), textAfter(w, "p.py", change)]).toEqual([
      ['p.py:6: @dlt.expect_or_drop("b", SAME)'],
      expect.stringContaining('SAME = "x > 1"'),
    ]);
  });
});

describe("comments", () => {
  const code = table(py`
    @dlt.expect_all({
        # Source: policy.pdf, page 3
        # lakeflow: ignore[null-comparison]
        "a": "a = NULL",  # for now
        "b": "b > 0",
    })`);

  test("go with a rule to its new action, alone or among several", () => {
    for (const change of [
      (w: Workspace) => changeAction(w.project, w.rule("a"), "drop"),
      (w: Workspace) =>
        changeActions(w.project, w.dataset("t"), [{ name: "a", condition: "a = NULL", action: "drop" }]),
    ]) {
      const w = workspaceOf({ "p.py": code });
      expect(textAfter(w, "p.py", change(w))).toBe(
        table(py`
          @dlt.expect_all({
              "b": "b > 0",
          })
          # Source: policy.pdf, page 3
          # lakeflow: ignore[null-comparison]
          @dlt.expect_or_drop("a", "a = NULL")  # for now`),
      );
    }
  });

  test("are extracted into YAML, where an ignore comment still silences its own rule", () => {
    const w = workspaceOf({ "p.py": code });
    const extract = (path: string) =>
      extractRules(w.project, w.dataset("t"), {
        file: `${ROOT}/${path}`,
        loader: { rulesPath: path, settingsFolder: ROOT },
      });
    expect(cautionsOf(extract("r.json"))).toEqual([
      "Source: policy.pdf, page 3",
      "lakeflow: ignore[null-comparison]",
      "for now",
    ]);
    expect(textAfter(w, "r.yaml", extract("r.yaml"))).toMatchInlineSnapshot(`
      "warn:
        # Source: policy.pdf, page 3
        # lakeflow: ignore[null-comparison]
        # for now
        a: "a = NULL"
        b: "b > 0"
      drop: {}
      fail: {}
      "
    `);
    expect([w.text("p.py").includes("#"), w.marks()]).toEqual([false, []]);
  });

  test("go with a deleted SQL constraint", () => {
    const w = workspaceOf({
      "p.sql":
        "CREATE MATERIALIZED VIEW t (\n  -- above\n  CONSTRAINT a EXPECT (a > 0), -- beside\n  CONSTRAINT b EXPECT (b > 0)\n) AS SELECT 1",
    });
    expect(textAfter(w, "p.sql", deleteRule(w.project, w.rule("a")))).toBe(
      "CREATE MATERIALIZED VIEW t (\n  CONSTRAINT b EXPECT (b > 0)\n) AS SELECT 1",
    );
  });

  test.each([
    ["a banner", "warn:\n  # --- Amounts ---\n  a: a > 0\n  b: b > 0\n"],
    ["the heading of a section", "warn:\n  # Amounts\n  a: a > 0\n  b: b > 0\n\n  # Dates\n  c: c > 0\n"],
    ["a rule that is turned off", "warn:\n  # old: x > 0\n  a: a > 0\n  b: b > 0\n"],
    [
      "the rest of another rule's",
      "warn:\n  z: z > 0 # refunds are negative,\n           # see the ticket\n  a: a > 0\n",
    ],
    ["one for the whole file", "warn:\n  # lakeflow: ignore-file\n  a: a > 0\n  b: b > 0\n"],
  ])("stay where they are %s", (_, text) => {
    const w = workspaceOf({ "rules.yaml": text });
    expect(textAfter(w, "rules.yaml", deleteRule(w.project, w.rule("a")))).toBe(
      text.replace("  a: a > 0\n", ""),
    );
  });

  test("above a dataset's first decorator describe the dataset", () => {
    const text = 'import dlt\n\n# The silver table\n@dlt.expect("a", "a > 0")\n@dlt.table\ndef t(): ...\n';
    const w = workspaceOf({ "p.py": text });
    expect(textAfter(w, "p.py", deleteRule(w.project, w.rule("a")))).toBe(
      text.replace(/@dlt.expect.*\n/, ""),
    );
  });
});

describe("the verifier", () => {
  const code = table(
    '@dlt.expect_all({\n    # why\n    "a": f"a <= {CAP}",\n    "b": "b > 0",\n})',
    "CAP = 100",
  );

  test.each([
    ['f"a <= {CAP}"', '"a <= 100"', "computes at run time"],
    ["b > 0", "b > 1", "the condition of the rule b of t b > 1"],
    ["expect_all", "expect_all_or_drop", "the action drop"],
    ['    "b": "b > 0",\n', "", "without the rule b"],
    ['"b": ', '"c": "c > 0", "b": ', "also give t the rule c"],
    ["    # why\n", "", 'lose the comment "why"'],
    ['    # why\n    "a": f"a <= {CAP}",\n', '    "a": f"a <= {CAP}",\n    # why\n', "from the rule a"],
    ["    pass", "    pass pass", "syntax error"],
  ])("refuses to turn %j into %j unasked", (from, to, reason) => {
    const { project } = workspaceOf({ "p.py": code });
    const change = changeOf(project, [
      { file: `${ROOT}/p.py`, edits: editsBetween(code, code.replace(from, to)) },
    ]);
    expect(() => verified(change, {})).toThrow(reason);
  });
});

test.each([
  ["a target", '"100"', "Under the target prod, the edit would make the condition"],
  ["no target", 'spark.conf.get("twin")', "With other values in the pipeline's configuration"],
])("the verifier refuses another value that %s tells apart", (_, value, reason) => {
  const code = table('@dlt.expect("a", f"a <= {CAP}")', CAP);
  const { project } = inBundle(code, {
    "databricks.yml": BUNDLE.replace("        cap:", "        twin: ${var.cap}\n        cap:"),
  });
  const edits = editsBetween(code, code.replace(CAP, `CAP = ${value}`));
  expect(() => verified(changeOf(project, [{ file: `${ROOT}/src/p.py`, edits }]), {})).toThrow(reason);
});

describe("other code that reads a dict", () => {
  test.each([
    "try:\n    from src.rules import RULES\nexcept ImportError:\n    from rules import RULES\nGOLD = dlt.expect_all(RULES)",
    "try:\n    from rules import RULES\nexcept ImportError:\n    RULES = {}\nGOLD = dlt.expect_all(RULES)",
    "# MAGIC %run ./rules\nGOLD = dlt.expect_all(RULES)",
    "import rules\nfor name in names():\n    GOLD = dlt.expect_all(getattr(rules, name))",
    'from rules import *\nGOLD = dlt.expect_all(globals()["RULES"])',
  ])("is shown where it cannot be followed: %j", (code) => {
    const w = workspaceOf({
      "rules.py": 'RULES = {"k": "k > 0"}\n',
      "p.py": table("@dlt.expect_all_or_drop(RULES)", "from rules import RULES"),
      "gold.py": `import dlt\n${code}\n`,
    });
    expect(cautionsOf(changeAction(w.project, w.rule("k"), "warn"))).toEqual([
      expect.stringContaining("GOLD = "),
    ]);
  });

  test("is shown where it opens files in a loop, and lacks the new group", () => {
    const w = workspaceOf({
      "rules/orders.json": '{"warn": {}, "drop": {"k": "k > 0"}, "fail": {}}',
      "p.py":
        'import dlt, json\nfor n in ["orders"]:\n    r = json.load(open(f"rules/{n}.json"))\n    dlt.create_streaming_table(n, expect_all=r["warn"], expect_all_or_drop=r["drop"])\n',
    });
    const shown = (["warn", "fail"] as const).map((action) =>
      cautionsOf(changeAction(w.project, w.rule("k"), action)),
    );
    expect(shown).toEqual([[], [expect.stringContaining("p.py:3")]]);
  });

  const RULES = 'RULES = {"k": "k > 0", "other": "o > 0"}';
  const reading = (code: string, more = {}) =>
    workspaceOf({ "p.py": table("@dlt.expect_all(RULES)", `${RULES}\n${code}`), ...more });

  test("gets a renamed key, in any file", () => {
    const w = reading('ONE = RULES["k"]', {
      "tests/test_p.py": "from p import RULES\n\ndef test():\n    assert RULES.get('k')\n",
    });
    const change = renameRule(w.project, w.rule("k"), "key");
    w.apply(change);
    expect([change.cautions, w.text("p.py"), w.text("tests/test_p.py")]).toEqual([
      [],
      expect.stringContaining('RULES["key"]'),
      expect.stringContaining("get('key')"),
    ]);
  });

  test.each([
    'ONE = RULES["k"]',
    'ALL = " AND ".join(RULES.values())',
    'ALL = [f"({rule})" for rule in RULES.values()]',
    "for name in RULES: flag(name)",
    'COPY = {**RULES}; ONE = COPY["k"]',
    'BY_TABLE = {"t": RULES}; SOME = BY_TABLE[chosen()]',
    "def pick(name): return RULES[name]",
    "saved = save(RULES)",
  ])("is shown before a rule leaves it: %s", (code) => {
    const w = reading(code);
    for (const change of [changeAction(w.project, w.rule("k"), "drop"), deleteRule(w.project, w.rule("k"))])
      expect(cautionsOf(change)).toEqual([`p.py:3: ${code}`]);
  });

  test.each([
    'ONE = RULES["other"]',
    "print(len(RULES))",
    "UNUSED = {**RULES}",
    'RULES["more"] = "m > 0"',
    'ONE = frame["k"]',
    'def pick(name): return RULES[name]\npick("other")',
  ])("is not shown where the rule does not concern it: %s", (code) => {
    const w = reading(code);
    expect(changeAction(w.project, w.rule("k"), "drop").cautions).toEqual([]);
  });

  test("is shown for a group of a rules file, and so is an entry of the settings that names the rule", () => {
    const w = workspaceOf({
      "p.py": `${loader('"r.json"', ["expect_all", "warn"], ["expect_all_or_drop", "drop"])}ALL = " AND ".join(rules["drop"].values())\n`,
      "r.json": '{"warn": {}, "drop": {"k": "k > 0"}, "fail": {}}',
      "lakeflow-expectations.json": '{"ignore": [{"rule": "k"}]}',
    });
    expect(cautionsOf(changeAction(w.project, w.rule("k"), "warn"))).toEqual([
      expect.stringContaining("join"),
    ]);
    expect(cautionsOf(renameRule(w.project, w.rule("k"), "key"))).toEqual([
      expect.stringContaining("lakeflow-expectations.json:1"),
    ]);
  });
});

describe("a group that a dataset does not load", () => {
  const pipeline = loader('"r.json"', ["expect_all", "warn"], ["expect_all_or_drop", "drop"]);
  const added = { name: "n", condition: "n > 0", action: "fail" } as const;
  const opened = (fail: string) =>
    workspaceOf({ "p.py": pipeline, "r.json": `{"warn": {"a": "a > 0"}, "drop": {}, "fail": {${fail}}}` });

  test("is loaded when a rule is added or moved to it", () => {
    const w = opened("");
    w.apply(addRules(w.project, w.rulesFile("r.json"), [added], { dataset: w.dataset("t") }));
    expect(w.outline()).toContain("t > fail > n: n > 0");
    const other = opened("");
    other.apply(changeAction(other.project, other.rule("a"), "fail"));
    expect(other.outline()).toContain("t > fail > a: a > 0");
  });

  test("is not loaded if that would apply other rules too", () => {
    const w = opened('"z": "z > 0"');
    expect(() => addRules(w.project, w.rulesFile("r.json"), [added])).toThrow(
      't does not load the "fail" group',
    );
  });

  test("is found under the one target that loads the file", () => {
    const bundle = BUNDLE.replace('"100"', "dev.json").replace('"5000"', "prod.json");
    const file = '{"warn": {"a": "a > 0"}, "drop": {}, "fail": {}}';
    const w = inBundle(loader('spark.conf.get("cap")', ["expect_all", "warn"]), {
      "databricks.yml": bundle,
      "dev.json": file,
      "prod.json": file,
    });
    const [{ rule }] = placementsOf(w.rulesFile("prod.json"));
    expect(changeAction(w.project, rule, "drop").cautions).toMatchObject([
      { message: 'Under the target prod, t does not load the "drop" group, so it loses a.' },
    ]);
  });
});

describe("a flat file that is applied with drop", () => {
  const opened = (path = '"flat.json"') =>
    inBundle(loader(path, ["expect_all_or_drop", "expectations"]), {
      "flat.json": '{"expectations": {"a": "a > 0", "b": "b > 0"}}',
      "lakeflow-expectations.json": '{"parameters": {"path": "flat.json"}}',
    });
  const copy = { file: `${ROOT}/grouped.json`, repoints: true };

  test("keeps that action in its grouped copy, but for the rule that is changed", () => {
    const w = opened();
    const changed = [{ name: "a", condition: "a > 0", action: "warn" } as const];
    w.apply(
      followedBy(copyGrouped(w.project, w.rulesFile("flat.json"), copy), (now) =>
        changeActions(now, rulesFileIn(now, copy.file), changed),
      ),
    );
    expect(w.outline().filter((line) => line.startsWith("t >"))).toEqual([
      "t > drop > b: b > 0",
      "t > warn > a: a > 0",
    ]);
  });

  test("gets no copy if its loader cannot be pointed there", () => {
    const w = opened('spark.conf.get("path")');
    expect(() => copyGrouped(w.project, w.rulesFile("flat.json"), copy)).toThrow("Make a copy only");
  });

  test("takes a drop rule as it is, and no rule that should only warn", () => {
    const w = opened();
    const add = (action: "warn" | "drop") =>
      addRules(w.project, w.rulesFile("flat.json"), [{ name: "n", condition: "n > 0", action }]);
    expect(() => add("warn")).toThrow("only drop");
    w.apply(add("drop"));
    expect(w.outline()).toContain("t > drop > n: n > 0");
  });
});

test("a suggested action is not given to a rule whose condition has changed since it was shown", () => {
  const w = workspaceOf({ "p.py": table('@dlt.expect("a", "a > 100")') });
  expect(() =>
    changeActions(w.project, w.dataset("t"), [{ name: "a", condition: "a > 0", action: "drop" }]),
  ).toThrow("has changed since it was shown");
});

describe("a loader that finds its file through the configuration", () => {
  const file = `${ROOT}/rules/rules.expectations.json`;
  const byKey = { rulesPath: { configurationKey: suggestedConfigurationKey(file) }, settingsFolder: ROOT };

  test("has its key set in the bundle, so its rules are still seen", () => {
    const w = inBundle(table('@dlt.expect("a", "a > 0")'));
    expect(
      textAfter(w, "databricks.yml", extractRules(w.project, w.dataset("t"), { file, loader: byKey })),
    ).toContain(
      "cap: ${var.cap}\n        rules_path: ${workspace.file_path}/rules/rules.expectations.json\n",
    );
    expect(w.outline()).toContain("t > warn > a: a > 0");
  });

  test.each([
    ["is there", { "old.json": "{}" }],
    ["is missing", {}],
    ["has a namesake", { "old.json": "{}", "archive/old.json": "{}" }],
  ])("does not take over a key that the bundle sets to another file, which %s", (_, others) => {
    const bundle = BUNDLE.replace("cap: ${var.cap}", () => "rules_path: ${workspace.file_path}/old.json");
    const w = inBundle(table('@dlt.expect("a", "a > 0")'), { "databricks.yml": bundle, ...others });
    expect(() => extractRules(w.project, w.dataset("t"), { file, loader: byKey })).toThrow(
      "rules_path already leads to old.json",
    );
  });

  test("leads to its own bundle's file where another bundle has one at the same path", () => {
    const w = workspaceOf(
      Object.fromEntries(
        ["a", "b"].flatMap((name) => [
          [`${name}/databricks.yml`, BUNDLE],
          [`${name}/src/p.py`, table(`@dlt.expect("${name}", "x > 0")`).replace("def t", `def ${name}`)],
        ]),
      ),
    );
    for (const name of ["a", "b"]) {
      const own = `${ROOT}/${name}/rules/rules.expectations.json`;
      w.apply(extractRules(w.project, w.dataset(name), { file: own, loader: byKey }));
    }
    const ofDatasets = (outline: string[]) => outline.filter((line) => /^[ab] > /.test(line)).sort();
    expect(ofDatasets(w.outline())).toEqual(["a > warn > a: x > 0", "b > warn > b: x > 0"]);

    const without = w.files();
    delete without["b/rules/rules.expectations.json"];
    expect(ofDatasets(workspaceOf(without).outline())).toContain('b > warn > at run time: b_rules["warn"]');
  });

  test("without a bundle has it in the project settings, and the user is told to set it", () => {
    const w = workspaceOf({
      "rules/rules.expectations.json": '{"warn": {"a": "a > 0"}, "drop": {}, "fail": {}}',
    });
    const options = loaderOptionsFor(w.rulesFile("rules/rules.expectations.json"), byKey.rulesPath);
    const text = generatePipeline({ ...options, style: "loader", rules: [], name: "t", table: "source" });
    const change = createPipeline(w.project, { file: `${ROOT}/p.py`, text }, { file, loader: byKey });
    w.apply(change);
    expect([w.outline()[0], change.notes]).toEqual([
      "t > warn > a: a > 0",
      [expect.stringContaining("Set rules_path in the pipeline's configuration")],
    ]);
  });
});

describe("a SQL list keeps its layout", () => {
  const list = (...lines: string[]) =>
    `CREATE STREAMING TABLE t (\n${lines.join("\n")}\n) AS SELECT * FROM STREAM(raw);\n`;
  const first = "    CONSTRAINT a EXPECT (a > 0) -- one";
  const second = "  -- about b\n  , constraint b expect (\n      b > 0\n    ) on violation drop row -- two";
  const third = "  , CONSTRAINT c EXPECT (c > 0)";

  test.each([
    ["b", list(first, third)],
    ["c", list(first, second)],
  ])("when %s is deleted from among leading commas", (name, expected) => {
    const w = workspaceOf({ "a.sql": list(first, second, third) });
    expect(textAfter(w, "a.sql", deleteRule(w.project, w.rule(name)))).toBe(expected);
  });

  test("in a copy", () => {
    const w = workspaceOf({ "a.sql": list(first, second, third) });
    expect(textAfter(w, "a.sql", duplicateRule(w.project, w.rule("b"), "b 2"))).toBe(
      list(first, second, "  , constraint `b 2` expect (\n      b > 0\n    ) on violation drop row", third),
    );
  });
});

test("a quarantine that makes warn rules drop names the datasets that lose those rows", () => {
  const reading = (name: string, source: string, decorators = "@dlt.table") =>
    `import dlt\n\n${decorators}\ndef ${name}():\n    return spark.readStream.table("${source}")\n`;
  const w = workspaceOf({
    "databricks.yml": BUNDLE,
    "src/flagged.py": reading("flagged", "raw", '@dlt.view\n@dlt.expect("a", "a > 0")'),
    "src/rejected.py": reading("rejected", "flagged"),
    "src/other.py": reading("other", "raw"),
  });
  const dataset = w.dataset("flagged");
  expect(addQuarantine(w.project.contents(dataset.file)!, dataset, w.project).notes).toEqual(
    expect.arrayContaining([
      "Those rows no longer reach rejected.",
      expect.stringMatching(/^Each streaming table that reads flagged needs a full refresh/),
    ]),
  );
});

describe("a fix in a constant", () => {
  const code = table('@dlt.expect("a", KNOWN)\n@dlt.expect_or_drop("b", KNOWN)', 'KNOWN = "email != NULL"');
  const safeFixes = (w: Workspace) => applySafeFixes(w.project, `${ROOT}/p.py`, w.problems());

  test("is made where only rules take the constant", () => {
    const w = workspaceOf({ "p.py": code });
    expect(textAfter(w, "p.py", safeFixes(w).change)).toContain('KNOWN = "email IS NOT NULL"');
  });

  test("shows other code that takes it, and is no longer a safe one", () => {
    const w = workspaceOf({ "p.py": code.replace("pass", 'return spark.table("raw").where(KNOWN)') });
    const { edits } = w.problems().find(({ code }) => code === "null-comparison")!.fixes![0]!;
    expect([cautionsOf(applyFixes(w.project, `${ROOT}/p.py`, edits)), safeFixes(w).count]).toEqual([
      ['p.py:8: return spark.table("raw").where(KNOWN)'],
      0,
    ]);
  });
});

test("another action is written in the case of its constraint", () => {
  const sql = "create streaming table t (constraint a expect (a > 0) on violation drop row) as select 1";
  const w = workspaceOf({ "a.sql": sql });
  expect(textAfter(w, "a.sql", changeAction(w.project, w.rule("a"), "fail"))).toBe(
    sql.replace("drop row", "fail update"),
  );
});
