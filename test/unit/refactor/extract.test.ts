import { describe, expect, test } from "vitest";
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
  return { code: w.text("src/p.py"), rules: w.text("r.yaml"), notes: change.notes.join("\n") };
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
      `RULES = {"a": "a > 0"}\nRULES["b"] = "b > 0"\ndlt.create_streaming_table("t", expect_all_or_fail=RULES)\n`,
    );
    expect(code).toContain('RULES = t_rules["fail"]\nRULES["b"] = "b > 0"\n');
    expect([rules.includes("b > 0"), notes]).toEqual([false, expect.stringContaining("elsewhere: b.")]);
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
    expect(notes).toMatch(/Left out, since .* shared.*: a\./);
  });

  test("stays where an earlier one has taken its action's group", () => {
    const { code } = extracted(
      `${DICT}MORE = {"b": "b > 0"}\n${table("t", "expect_all(RULES)", "expect_all(MORE)")}`,
    );
    expect(code).toContain('RULES = t_rules["warn"]\nMORE = {"b": "b > 0"}\n');
  });

  test("of another module is not offered, and the refusal names the module", () => {
    const w = workspaceOf({
      "p.py": `import dlt\nfrom shared import RULES${table("t", "expect_all(RULES)")}`,
      "shared.py": DICT,
    });
    expect(canExtract(w.project, w.dataset("t"))).toBe(false);
    expect(() => extractRules(w.project, w.dataset("t"), { file: `${ROOT}/r.json` })).toThrow(
      "from shared.py",
    );
  });
});
