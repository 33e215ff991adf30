import { describe, expect, test } from "vitest";
import { addQuarantine } from "../../../src/generate/quarantine";
import { applyProposal } from "../../../src/refactor/applyProposal";
import { changeAction } from "../../../src/refactor/changeActions";
import { deleteRule, renameRule } from "../../../src/refactor/editRules";
import { extractRules } from "../../../src/refactor/extract";
import { canExtract } from "../../../src/refactor/extractable";
import { BUNDLE } from "../../support/editCases/model";
import { ROOT, workspaceOf } from "../../support/workspace";

const table = (name: string, ...decorators: string[]) =>
  `\n\n@dlt.table\n${decorators.map((each) => `@dlt.${each}\n`).join("")}def ${name}():\n    pass\n`;

function extracted(code: string, others = {}) {
  const w = workspaceOf({ "databricks.yml": BUNDLE, "src/p.py": `import dlt\n\n${code}`, ...others });
  const ofDatasets = () =>
    w
      .outline()
      .filter((line) => !line.startsWith("r.yaml"))
      .sort();
  const before = ofDatasets();
  expect(canExtract(w.project, w.dataset("t"))).toBe(true);
  const loader = { rulesPath: "r.yaml", settingsFolder: ROOT };
  const change = extractRules(w.project, w.dataset("t"), { file: `${ROOT}/r.yaml`, loader });
  w.apply(change);
  expect([ofDatasets(), change.cautions]).toEqual([before, []]);
  return { w, code: w.text("src/p.py"), rules: w.text("r.yaml"), notes: change.notes.join("\n") };
}

describe("a named dict", () => {
  test("keeps its name, so code that reads it goes on working, and its comments go along", () => {
    const dict = `# The contract\nRULES = {  # strict\n    # --- Keys ---\n    "id": "id > 0",  # by contract\n    # "old": "x > 0",\n    "qty": "qty > 0",\n}\nALL = " AND ".join(RULES.values())\n`;
    const { code, rules } = extracted(dict + table("t", "expect_all_or_drop(RULES)"));
    expect(code).toMatchInlineSnapshot(`
      "import yaml
      import dlt

      with open("r.yaml", encoding="utf-8") as rules_file:
          t_rules = yaml.safe_load(rules_file)

      # The contract
      RULES = t_rules["drop"]
      ALL = " AND ".join(RULES.values())


      @dlt.table
      @dlt.expect_all_or_drop(RULES)
      @dlt.expect_all(t_rules["warn"])
      @dlt.expect_all_or_fail(t_rules["fail"])
      def t():
          pass
      "
    `);
    expect(rules).toMatchInlineSnapshot(`
      "warn: {}
      drop:
        # strict
        # --- Keys ---

        # by contract
        id: "id > 0"
        # "old": "x > 0",

        qty: "qty > 0"
      fail: {}
      "
    `);
  });

  test("keeps the entries that it computes", () => {
    const dict = `CAP = spark.conf.get("cap")\nRULES = {\n    "id": "id > 0",  # key\n    "cap": f"amount <= {CAP}",  # limit\n    "qty": "qty > 0",\n}\n`;
    const { code, notes } = extracted(dict + table("t", "expect_all(RULES)"));
    expect(code).toContain('RULES = {\n    **t_rules["warn"],\n    "cap": f"amount <= {CAP}",  # limit\n}\n');
    expect(notes).toContain("a file cannot say what the code computes: cap.");
  });

  test("may be a part of a larger one", () => {
    const dict = `RULES = {\n    "t": {"a": "a > 0"},\n    "u": {"b": "b > 0"},\n}\n`;
    const { code } = extracted(
      dict + table("t", 'expect_all(RULES["t"])') + table("u", 'expect_all(RULES["u"])'),
    );
    expect(code).toContain('    "t": t_rules["warn"],\n    "u": {"b": "b > 0"},\n');
  });

  test("may be given to a keyword, or get more entries later", () => {
    const { code, rules, notes } = extracted(
      `RULES = {"a": "a > 0"}\nEARLY = list(RULES)\nRULES["b"] = "b > 0"\ndlt.create_streaming_table("t", expect_all_or_fail=RULES)\n`,
    );
    expect(code).toContain('RULES = t_rules["fail"]\nEARLY = list(RULES)\nRULES["b"] = "b > 0"\n');
    expect([rules.includes("b > 0"), notes]).toEqual([
      false,
      expect.stringContaining("top level of the file: b."),
    ]);
  });

  test.each([
    ["{}", 't_rules["warn"]'],
    ['{"c": f"c < {cap()}"}', '{"c": f"c < {cap()}", **t_rules["warn"]}'],
  ])("may be filled line by line, from %s", (start, filled) => {
    const lines = `rules = ${start}\n# the key\nrules["a"] = "a > 0"\nrules["b"] = "b > 0"  # for now\n`;
    const { code, rules } = extracted(
      `${lines}ALL = " AND ".join(rules.values())${table("t", "expect_all(rules)")}`,
    );
    expect(code).toContain(`\nrules = ${filled}\nALL =`);
    expect(rules).toContain('warn:\n  # the key\n  a: "a > 0"\n  # for now\n  b: "b > 0"\n');
  });

  test("may be a call of dict", () => {
    const { code } = extracted(`RULES = dict(on="flag = 1", no="n > 0")${table("t", "expect_all(RULES)")}`);
    expect(code).toContain('RULES = t_rules["warn"]\n');
  });

  const DICT = 'RULES = {"a": "a > 0"}\n';
  const INLINE = 'expect("b", "b > 0")';

  test("takes in the dataset's other rules of its action", () => {
    const { code, rules } = extracted(DICT + table("t", "expect_all(RULES)", INLINE));
    expect([code.includes("> 0"), rules]).toEqual([false, expect.stringMatching(/a > 0"\n {2}b: /)]);
  });

  test("moves for every dataset that shares it, and says so", () => {
    const { code, notes } = extracted(
      DICT + table("t", "expect_all(RULES)") + table("u", "expect_all_or_drop(RULES)"),
    );
    expect([code.includes("> 0"), notes]).toEqual([false, expect.stringContaining("for u too")]);
  });

  test.each([
    ["another dataset", table("u", "expect_all(RULES)")],
    ["code that reads it whole", 'ALL = " AND ".join(RULES.values())\n'],
  ])("stays where %s would get the dataset's other rules with it", (_, other) => {
    const { code, rules, notes } = extracted(DICT + table("t", "expect_all(RULES)", INLINE) + other);
    expect([code.includes(DICT), rules.includes("a > 0")]).toEqual([true, false]);
    expect(notes).toMatch(/Left out, since other .* with it: a\./);
  });

  test("stays where an earlier one has taken its action's group", () => {
    const { code, notes } = extracted(
      `${DICT}MORE = {"b": "b > 0"}\n${table("t", "expect_all(RULES)", "expect_all(MORE)")}`,
    );
    expect(code).toContain('RULES = t_rules["warn"]\nMORE = {"b": "b > 0"}\n');
    expect(notes).toContain("they need a file of their own: b.");
  });

  test("of another module is not offered, and the refusal names the module", () => {
    const w = workspaceOf({
      "p.py": `import dlt\nfrom shared import RULES${table("t", "expect_all(RULES)")}`,
      "shared.py": DICT,
    });
    expect(canExtract(w.project, w.dataset("t"))).toBe(false);
    expect(() => extractRules(w.project, w.dataset("t"), { file: `${ROOT}/r.json` })).toThrow(
      "written in shared.py",
    );
  });
});

const byKey = { rulesPath: { configurationKey: "path" }, settingsFolder: ROOT };

test.each([
  ["a whole dict", 'RULES = {"a": "a > 0"}\n', "RULES"],
  [
    "a dict that is partly computed",
    'RULES = {"a": "a > 0", "c": f"c < {spark.conf.get(\'cap\')}"}\n',
    "RULES",
  ],
  ["a part of a dict", 'RULES = {"t": {"a": "a > 0"}}\n', 'RULES["t"]'],
])("after %s is extracted, its rule gets another action in each dataset that shares it", (_, dict, given) => {
  const other = `dlt.create_streaming_table("u", expect_all_or_drop=${given})\n`;
  const { w } = extracted(dict + table("t", `expect_all_or_drop(${given})`) + other);
  const change = changeAction(w.project, w.rule("a"), "fail");
  w.apply(change);
  expect([
    change.cautions,
    w
      .outline()
      .filter((line) => line.includes("> a:"))
      .sort(),
  ]).toEqual([[], ["r.yaml > fail > a: a > 0", "t > fail > a: a > 0", "u > fail > a: a > 0"]]);
});

describe("a dict that gets more rules at run time, where the last of a name wins", () => {
  const dict = '{"early": "a > 0", **fetch(), "late": "b > 0"}';

  test.each([
    ["named", `RULES = ${dict}\n`, "RULES"],
    ["inline", "", dict],
  ])("is not extracted: %s", (_, above, given) => {
    const { rules, notes } = extracted(
      above + table("t", `expect_all(${given})`, 'expect_or_drop("own", "c > 0")'),
    );
    expect(rules).toBe('warn: {}\ndrop:\n  own: "c > 0"\nfail: {}\n');
    expect(notes).toMatch(/computes: \*\*fetch\(\)\.[^]*same names: early and late\./);
  });

  test("is shown before an edit that could change which rule wins", () => {
    const w = workspaceOf({ "p.py": `import dlt${table("t", `expect_all(${dict})`)}` });
    const changes = ["early", "late"].flatMap((name) => [
      deleteRule(w.project, w.rule(name)),
      renameRule(w.project, w.rule(name), "other"),
      changeAction(w.project, w.rule(name), "drop"),
    ]);
    expect(changes.map(({ cautions }) => cautions.length)).toEqual([0, 1, 1, 1, 1, 1]);
  });
});

describe("the comments of a dict that belong to no rule", () => {
  const dict = `{  # owner: finance
    # Identity checks
    "id": "id > 0",
    "key": "k > 0",

    # Money checks
    "amount": "amount > 0",
    "net": "net > 0", "gross": "gross > 0",  # both
    "tax": "tax >= 0",  # by law
    # TODO: currency
}`;
  const commentsAfterDeleting = (w: ReturnType<typeof workspaceOf>, path: string) => {
    for (const name of ["id", "amount", "net", "gross", "tax"]) w.apply(deleteRule(w.project, w.rule(name)));
    return w.text(path).match(/(?<=# ).*/g);
  };
  const FREE = ["owner: finance", "Identity checks", "Money checks", "both", "TODO: currency"];

  test.each([
    ["named", `RULES = ${dict}\n`, "RULES"],
    ["inline", "", dict],
  ])("belong to none once it is extracted: %s", (_, above, given) => {
    const { w } = extracted(above + table("t", `expect_all_or_drop(${given})`));
    expect(commentsAfterDeleting(w, "r.yaml")).toEqual(FREE);
  });

  test.each([
    ["named", (dict: string) => `RULES = ${dict}\n${table("t", "expect_all_or_drop(RULES)")}`],
    ["inline", (dict: string) => table("t", `expect_all_or_drop(${dict})`)],
  ])("go with the rule below them where a computed rule stays: %s", (_, codeOf) => {
    const { w, code } = extracted(codeOf(dict.replace('"tax >= 0"', 'f"tax >= {rate()}"')));
    expect(code.match(/(?<=# ).*/g)).toEqual(["both", "by law", "TODO: currency"]);
    for (const name of ["id", "amount"]) w.apply(deleteRule(w.project, w.rule(name)));
    expect(w.text("r.yaml").match(/(?<=# ).*/g)).toEqual(FREE.slice(0, 3));
  });

  test("belong to none once a quarantine has moved it", () => {
    const code = `import dlt${table("t", `expect_all_or_drop(${dict})`)}`.replace(
      "pass",
      'return spark.table("raw")',
    );
    const w = workspaceOf({ "p.py": code });
    const dataset = w.dataset("t");
    w.apply(
      applyProposal(w.project, dataset, addQuarantine(w.project.contents(dataset.file)!, dataset, w.project)),
    );
    expect(w.text("p.py").match(/t_drop_rules = [^]*?\n}/)?.[0]).toMatchInlineSnapshot(`
      "t_drop_rules = {
          # owner: finance
          # Identity checks

          "id": "id > 0",
          "key": "k > 0",

          # Money checks

          "amount": "amount > 0",
          "net": "net > 0",
          "gross": "gross > 0",
          # both

          # by law
          "tax": "tax >= 0",
          # TODO: currency
      }"
    `);
    for (const name of ["id", "amount", "net", "gross", "tax"]) w.apply(deleteRule(w.project, w.rule(name)));
    expect(FREE.filter((words) => !w.text("p.py").includes(`# ${words}\n`))).toEqual([]);
  });
});

test("a loader is not written above the line that sets spark", () => {
  const w = workspaceOf({
    "p.py": `import dlt\nRULES = {"a": "a > 0"}\nspark = SparkSession.active()${table("t", "expect_all(RULES)")}`,
  });
  expect(() => extractRules(w.project, w.dataset("t"), { file: `${ROOT}/r.json`, loader: byKey })).toThrow(
    "sets only further down",
  );
});

test("a file outside the pipeline's bundle is not said to be deployed with it", () => {
  const w = workspaceOf({
    "shop/databricks.yml": BUNDLE,
    "shop/src/p.py": `import dlt${table("t", 'expect("a", "a > 0")')}`,
  });
  const { notes } = extractRules(w.project, w.dataset("t"), { file: `${ROOT}/r.json`, loader: byKey });
  expect(notes.at(-1)).toMatch(
    /^Set path in the pipeline's configuration\. r\.json is outside the pipeline's bundle/,
  );
});

test("a loader's import comes after a restart of Python, though the module was imported before it", () => {
  const { code } = extracted(
    `import yaml\ndbutils.library.restartPython()\n\nimport dlt${table("t", 'expect("a", "a > 0")')}`,
  );
  expect(code).toContain("restartPython()\n\nimport yaml\nimport dlt\n");
});
