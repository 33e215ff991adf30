import { describe, expect, test } from "vitest";
import { ConditionCache } from "../../../src/checks/conditions";
import { applyEdits, slice } from "../../../src/model/text";
import { columnsOf } from "../../support/conditions";
import { afterSafeFixes, fileWith, type OpenFile } from "../../support/fixing";
import { jsonFile, pythonFile, sqlFile, yamlFile } from "../../support/hostForms";

const r = String.raw;

const json = (literal: string) => fileWith("a.expectations.json", jsonFile(literal));
const yaml = (literal: string) => fileWith("a.expectations.yaml", yamlFile(literal));
const python = (literal: string) => fileWith("a.py", pythonFile(literal));
const sql = (entries: string) => fileWith("a.sql", sqlFile(entries));

function findingsIn(text: string, schema?: string) {
  return new ConditionCache().judge(columnsOf(schema), true)(text).findings;
}

/** The result of each fix of the first problem, after "safe" where `check --fix` applies it. */
function offered(text: string, schema?: string) {
  const { fixes = [] } = findingsIn(text, schema)[0]!;
  return fixes.map(({ edits, safe }) => (safe ? "safe: " : "") + applyEdits(text, edits));
}

function fixedBy(file: OpenFile, code: string) {
  return file.edited(file.problems.find((problem) => problem.code === code)!.fixes![0]!.edits);
}

describe("a backslash that the host keeps", () => {
  test.each([
    ["JSON", json],
    ["YAML", yaml],
    ["Python", python],
  ])("is doubled for SQL and again for %s in one step", (_, open) => {
    const fixed = fixedBy(open(r`"zip RLIKE '^\d{5}$'"`), "regex-backslash");
    expect(fixed.text).toBe(open(r`"zip RLIKE '^\\\\d{5}$'"`).text);
    expect(fixed.codes).toEqual([]);
  });

  test.each([
    [json, r`"a RLIKE '\bx\d'\nAND b"`, r`"a RLIKE '\\\\bx\\\\d'\nAND b"`],
    [yaml, r`"a RLIKE '\p{L}\P{L}'"`, r`"a RLIKE '\\\\p{L}\\\\P{L}'"`],
    [yaml, r`"a RLIKE '^\P{L}'"`, r`"a RLIKE '^\\\\P{L}'"`],
    [json, r`'a RLIKE \'\d\b\''`, r`"a RLIKE '\\\\d\\\\b'"`],
    [python, r`f"a RLIKE '\b\d{{{ONE}}}\b'"`, r`f"a RLIKE '\\\\b\\\\d{{{ONE}}}\\\\b'"`],
  ])("is mended with the escapes beside it (%#)", (open, literal, expected) => {
    expect(afterSafeFixes(open(literal))).toMatchObject({ text: open(expected).text, codes: [] });
  });

  test.each([
    ["JSON", json],
    ["YAML", yaml],
    ["Python", python],
  ])("leaves no tab in a path in %s, and no silence until Spark sees the path", (_, open) => {
    const loading = afterSafeFixes(open(r`"p LIKE 'C:\temp\data%'"`));
    expect(loading.codes).toEqual(["string-backslash"]);
    if (open !== python) expect(loading.condition!.text).toBe(r`p LIKE 'C:\temp\data%'`);
    const fixed = fixedBy(loading, "string-backslash");
    expect([fixed.condition!.text, fixed.codes]).toEqual([r`p LIKE 'C:\\\\temp\\\\data%'`, []]);
  });
});

describe("a guess at what the host's string means is not written down unasked", () => {
  test.each([
    [json(r`"a RLIKE '[\\/]\d' && b"`), "json-syntax"],
    [json(`'a = 'x''`), "json-syntax"],
    [yaml(`"a > 0" && b > 0`), "yaml-syntax"],
  ])("%#", (file, code) => {
    const fixed = afterSafeFixes(file);
    expect(fixed.text).toBe(file.text);
    expect(fixed.codes).toContain(code);
  });
});

describe("symbols for AND and OR", () => {
  test.each([
    ["qty > 0 && (c = 'a' || c = 'b')", "syntax", "qty > 0 AND (c = 'a' OR c = 'b')"],
    ["c = 'a' || c = 'b'", "logical-symbol", "c = 'a' OR c = 'b'"],
    ["a IS NULL || flag", "syntax", "a IS NULL OR flag"],
    ["a IS NULL || a IN (‘x’)", "syntax", "a IS NULL OR a IN (‘x’)"],
    ["!gone || a = b", "logical-symbol", "!gone OR a = b"],
    ["a > 0||b = NULL", "logical-symbol", "a > 0 OR b = NULL"],
    ["a IS NULL || a LIKE 'x%'", "syntax", "a IS NULL OR a LIKE 'x%'"],
    ["(a > 0) & (b > 0) | (c > 0)", "type-mismatch", "(a > 0) AND (b > 0) OR (c > 0)"],
    ["flags & 1 = 1 || flags & 2 = 2", "type-mismatch", "flags & 1 = 1 OR flags & 2 = 2"],
    ["x > 0 && a LIKE '%' || b || '%'", "syntax", "x > 0 AND a LIKE '%' || b || '%'"],
    ["x BETWEEN a || b && c || y > 0", "syntax", "x BETWEEN a || b AND c OR y > 0"],
  ])("%s is one problem with one fix", (text, code, fixed) => {
    expect(findingsIn(text).map((finding) => finding.code)).toEqual([code]);
    expect(offered(text)).toEqual([`safe: ${fixed}`]);
  });

  test.each([
    ["x > 0 && (a || b)", ["x > 0 AND (a OR b)", "x > 0 AND (a || b)"]],
    ["a === 1 || flag", ["a = 1 || flag"]],
    ["flag || a = NULL", ["(flag || a) IS NULL"]],
    ["c = 'a' || a || '-' || b = 'x-y'", ["c = 'a' OR a || '-' || b = 'x-y'"]],
  ])("%s has no safe fix, as || may mean either", (text, fixes) => expect(offered(text)).toEqual(fixes));

  test.each([
    "first || last = full",
    "full = first || ' ' || last",
    "a || b = c || d",
    "NOT a || b = c",
    "full = first || last IS NOT FALSE",
    "a = b || c AND d || e = f",
    "CASE WHEN a > 0 THEN b || c WHEN d || e = f THEN 'x' END = g",
    "flags & 4 = 4 AND a | b = c | d",
    "a = '>' || b OR c = '||'",
  ])("%s is left alone", (text) => expect(findingsIn(text)).toEqual([]));
});

describe("typographic marks", () => {
  test.each([
    ["name != “O’Brien”", [`name != "O'Brien"`, `name != "O’Brien"`]],
    ["name != ‘O’Brien’ AND b", ["name != 'O\\'Brien' AND b", "name != 'O’Brien' AND b"]],
    ["name != “O'Brien”", [`safe: name != "O'Brien"`]],
    ["a IN (‘x’, ‘y’, “z”)", [`safe: a IN ('x', 'y', "z")`]],
    ["a = 'x’", ["safe: a = 'x'"]],
    ["a = ‘x' AND b = 'y’ AND c = 'z’", ["safe: a = 'x' AND b = 'y' AND c = 'z'"]],
    ["a = ‘x’ AND b = 'y’ AND c = ‘z'", ["a = 'x' AND b = 'y’ AND c = ‘z'"]],
    ["a RLIKE ‘^\\\\d+$’", ["safe: a RLIKE '^\\\\d+$'"]],
    ["“a > 0”", ["safe: a > 0"]],
    ["（a > 1） AND （b > 1）", ["safe: (a > 1) AND (b > 1)"]],
    ["a -–1 > 0", ["safe: a - -1 > 0"]],
    ["a > 0 — positive", ["a > 0 - positive"]],
    ["a IN (1–5)", ["a IN (1-5)"]],
  ])("%s", (text, fixes) => expect(offered(text)).toEqual(fixes));

  test("--fix leaves a name with an apostrophe as it is, with its problem", () => {
    const file = yaml("name != “O’Brien”");
    expect(afterSafeFixes(file)).toMatchObject({ text: file.text, codes: ["syntax"] });
  });
});

describe("a fix mends the whole mistake", () => {
  test.each([
    ["a === 1 AND b === 2", ["safe: a = 1 AND b = 2"]],
    ["((a > 1", ["((a > 1))"]],
    ["a IN ('a' 'b' 'c')", ["a IN ('a', 'b', 'c')"]],
    ["a RLIKE '[jpg|png]'", ["a RLIKE '(jpg|png)'"]],
    ["date_format(a, 'yyyy-mm-dd hh:MM:SS') = b", ["date_format(a, 'yyyy-MM-dd HH:mm:ss') = b"]],
    ["a == None", ["safe: a IS NULL"]],
    ["a NOT IN ('x', None)", ["safe: a NOT IN ('x')"]],
    ["city = Zürich", ["city = `Zürich`", "city = 'Zürich'"]],
    [r`a RLIKE '\d+\\\d+'`, [r`a RLIKE '\\d+\\\\\\d+'`, r`a RLIKE '\\d+\\\d+'`]],
    [r`a = 'logs\new\data'`, [r`a = 'logs\\new\\data'`]],
    [r`a LIKE 'C:\\temp%'`, [r`a LIKE 'C:\\\\temp%'`]],
    [r`a LIKE 'C:\data%' ESCAPE '!'`, [r`a LIKE 'C:\\data%' ESCAPE '!'`]],
    [r`regexp_replace(a, '(x)', '\1') = b`, []],
  ])("%s", (text, fixes) => expect(offered(text)).toEqual(fixes));

  test("of columns in double quotes", () => {
    const schema = "a STRING, b STRING, c STRING";
    expect(offered(`"a"IS NOT NULL`, schema)).toEqual(["safe: a IS NOT NULL"]);
    expect(offered(`"a" IS NULL OR b > "c"`, schema)).toEqual(["a IS NULL OR b > c", `a IS NULL OR b > "c"`]);
  });

  test.each([
    r`a = 'x\ty\n'`,
    r`a = 'it\'s'`,
    r`a = r'C:\data'`,
    r`a LIKE '50\%\_'`,
    r`a LIKE 'C:\\\\data'`,
    "a = 'Q:\nwhy'",
  ])("and %j has none", (text) => expect(findingsIn(text)).toEqual([]));
});

describe("a fix is tried first", () => {
  test.each([
    ["a > 2024-02-30", "there is no such date"],
    ["a > 1 ADN", "nothing follows"],
    ["a IN (,)", "the list would be empty"],
  ])("and %s gets none, as %s", (text) => expect(offered(text)).toEqual([]));

  test("so one that Spark would reject is not offered", () => {
    expect(offered("n > 2024-01-31", "n INT")).toEqual([]);
    expect(offered("a\u200bAND b")).toEqual(["a AND b"]);
  });

  test("and is not safe while another mistake keeps the condition from parsing", () => {
    expect(offered("a === 1 AND b <")).toEqual(["a = 1 AND b <"]);
    expect(offered("a === 1 ADN b")).toEqual(["a = 1 ADN b"]);
    expect(offered("a === 1 AND b ≥ 2")).toEqual(["safe: a = 1 AND b ≥ 2"]);
  });
});

describe("a SQL constraint", () => {
  const right = "CONSTRAINT a EXPECT (a > 0) ON VIOLATION DROP ROW";

  test.each([
    "CONSTRAINT a EXPECT a > 0) ON VIOLATION DROP ROW",
    "CONSTRAINT a EXPECT a > 0 DROP ROW",
    "CONSTRAINT a EXPECT (a > 0), ON VIOLATION DROP ROW,",
    "CONSTRAINT “a” EXPECT (a > 0) ON VIOLATION DROP",
  ])("keeps its action: %s", (entries) => {
    expect(afterSafeFixes(sql(entries))).toMatchObject({ text: sqlFile(right), codes: [] });
  });

  test.each([
    "CONSTRAINT a ON VIOLATION DROP ROW EXPECT (a > 0)",
    "CONSTRAINT a b > 0 EXPECT (c > 0)",
    "CONSTRAINT a EXPECT (a > 0)) ON VIOLATION DROP ROW",
    "CONSTRAINT a EXPECT a > 0 b INT",
  ])("is left to its author: %s", (entries) => {
    const fixed = afterSafeFixes(sql(entries));
    expect(fixed.text).toBe(sqlFile(entries));
    expect(fixed.codes).toContain("constraint-syntax");
  });
});

describe("a rules file", () => {
  test.each([
    ["warn: {}\ndrop:\nhas_id: id IS NOT NULL\nfail: {}\n", "empty-group", "has_id"],
    ["warn: {}\ndrop: {}\nerror:\n  a: a > 0\n", "missing-group", "error"],
  ])("is not filled in around rules that no group holds: %j", (text, code, key) => {
    const fixed = afterSafeFixes(fileWith("a.expectations.yaml", text));
    expect(fixed).toMatchObject({
      text,
      problems: [{ code, message: expect.stringContaining(`"${key}" is in no group`) }],
    });
  });

  test("loses the tabs that indent a block of text too", () => {
    const fixed = afterSafeFixes(fileWith("a.expectations.yaml", "expectations:\n\ta: |\n\t\ta > 0\n"));
    expect(fixed).toMatchObject({ text: yamlFile("|\n    a > 0"), codes: [] });
  });
});

describe("Python", () => {
  const pipeline = (code: string, decorator = "expect_all(RULES)") =>
    fileWith(
      "a.py",
      `import dlt\nRULES = {"a": "a > 0 OR b", "c": "c > 0"}\n${code}\n@dlt.table\n@dlt.${decorator}\ndef t():\n    pass\n`,
    );

  test("gets no bare generator before a comma", () => {
    expect(afterSafeFixes(pipeline('ALL = " AND ".join(RULES.values(),)'))).toMatchObject({
      text: pipeline('ALL = " AND ".join([f"({rule})" for rule in RULES.values()],)').text,
      codes: [],
    });
  });

  test("does not have one condition made the name of another", () => {
    expect(afterSafeFixes(pipeline("", 'expect_all("a > 0", "b > 0")')).codes).toEqual([
      "decorator-arguments",
    ]);
  });
});

test.each([
  ["a.expectations.json", '{"expectations": {"a": "x >", "a": "x > 0"}}'],
  ["a.expectations.yaml", "expectations:\n  a: x >\n  a: x > 0\n  a: x > 1\n"],
  ["a.expectations.yaml", "warn:\n  a: x >\ndrop: {}\nfail: {}\nwarn:\n  b: x > 0\n"],
  ["dq.json", '{"expect_or_drop": {"a": "x >", "a": "x > 0"}}'],
  ["dq.yaml", "- name: a\n  constraint: x >\n  constraint: x > 0\n  action: drop\n"],
  ["a.py", 'import dlt\n@dlt.table\n@dlt.expect_all({"a": "x >", "a": "x > 0"})\ndef t():\n    pass\n'],
])("a rule that a repeated key replaces still has its syntax checked in %s (%#)", (name, text) => {
  const errors = fileWith(name, text).problems.filter(({ code }) => code !== "duplicate-key");
  expect(errors).toMatchObject([{ code: "syntax", rule: "a", span: { start: text.indexOf(">") } }]);
  expect(slice(text, errors[0]!.span)).toBe(">");
});

test.each([
  [
    "rules.yaml",
    String.raw`expectations:
  r: "sku LIKE 'A\_%' && qty > 0"`,
    "host-escape",
  ],
  ["rules.yaml", "expectations:\n  r: d >= 01/02/2024 && a > 1", "unquoted-date"],
  [
    "p.py",
    String.raw`import dlt
@dlt.table
@dlt.expect("r", "p = 'C:\Users'")
def t(): ...`,
    "malformed-escape",
  ],
])("safe fixes in %s leave %j on show", (name, text, code) => {
  expect(afterSafeFixes(fileWith(name, text)).codes).toEqual([code]);
});
