import { expect, test } from "vitest";
import { applyEdits } from "../../src/model/text";
import { afterSafeFixes, fileWith, type OpenFile } from "../support/fixing";
import { escapeRiddenFile, HOST_FORMS, randomEdits } from "../support/hostForms";
import { plantMistakes } from "../support/plantedMistakes";
import { seededRandom } from "../support/random";
import { judge, runPython } from "./support";

const READ_CONDITIONS = `
import ast, json, sys, warnings, yaml
warnings.simplefilter("ignore")

def condition(name, text):
    try:
        if name.endswith(".py"):
            argument = ast.parse(text).body[-1].decorator_list[-1].args[1]
            return eval(compile(ast.Expression(argument), name, "eval"), {"ONE": 1})
        return (json.loads(text) if name.endswith(".json") else yaml.safe_load(text))["expectations"]["a"]
    except (SyntaxError, ValueError, yaml.YAMLError):
        return None

print(json.dumps([condition(*file) for file in json.load(sys.stdin)]))
`;

/** The files from which Python reads another condition than the one expected. Null says that it must fail. */
function disagreements(cases: readonly { file: OpenFile; expected: string | null }[]) {
  const read = runPython<(string | null)[]>(
    READ_CONDITIONS,
    cases.map(({ file }) => [file.name, file.text]),
  );
  return cases.flatMap(({ file, expected }, index) =>
    read[index] === expected ? [] : { text: file.text, expected, read: read[index] },
  );
}

test("after any fix, Python reads the condition that we do, or we say why it cannot", () => {
  const random = seededRandom(7);
  const forms = HOST_FORMS.filter(({ name }) => /\.(?:py|json|yaml)$/.test(name));
  const results = Array.from({ length: 1500 }, () => random.pick(forms)).flatMap(({ name, write }) => {
    const text = write(plantMistakes(random).bad);
    if (text === undefined) return [];
    const file = fileWith(name, text);
    return [
      afterSafeFixes(file),
      ...file.problems.flatMap(({ fixes = [] }) => fixes.map(({ edits }) => file.edited(edits))),
    ];
  });
  const cases = results
    .filter(({ codes }) => !codes.includes("cut-condition"))
    .map((file) => ({
      file,
      expected: file.codes.some((code) => /^(?:json|yaml)-syntax/.test(code)) ? null : file.condition!.text,
    }));
  expect(cases.length).toBeGreaterThan(2500);
  expect(disagreements(cases)).toEqual([]);
});

test("after an edit among any escapes, Python reads exactly the intended text", () => {
  const random = seededRandom(8);
  const cases = Array.from({ length: 6000 }, () => escapeRiddenFile(random)).flatMap(({ name, text }) => {
    const file = fileWith(name, text);
    if (!file.condition) return [];
    const edits = randomEdits(random, file.condition.text.length);
    const inFile = file.condition.edit(edits);
    return inFile ? { file: file.edited(inFile), expected: applyEdits(file.condition.text, edits) } : [];
  });
  expect(cases.length).toBeGreaterThan(5000);
  expect(disagreements(cases)).toEqual([]);
});

test.each([
  [String.raw`p LIKE 'C:\temp\data%'`, "TF"],
  [String.raw`p LIKE 'C:\\temp%'`, "TF"],
  [String.raw`p = 'C:\temp\data'`, "TF"],
  ["p = 'x' || p = 'O\\'Brien'", "FT"],
  ["p != “O’Brien”", "TF"],
])("Spark gives the rows that were meant only once %s is fixed", async (condition, rows) => {
  const file = fileWith("a.expectations.json", JSON.stringify({ expectations: { a: condition } }));
  const fixed = file.edited(file.problems[0]!.fixes![0]!.edits);
  const table = String.raw`SELECT * FROM VALUES (r'C:\temp\data'), ("O'Brien") t(p)`;
  const [before, after] = await judge([condition, fixed.condition!.text], { table });
  expect(after).toMatchObject({ rows });
  expect(before).not.toMatchObject({ rows });
});
