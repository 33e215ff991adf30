import { expect, test } from "vitest";
import { applyEdits, editsBetween, slice } from "../../../../src/model/text";
import type { PythonString } from "../../../../src/sources/python/strings/hostString";
import { decorated, linkPython, ruleNamed, rulesIn } from "../../../support/python";

const raw = String.raw;
const fileOf = (code: string) => decorated(`@dlt.expect("a", ${code})`, 'C = "qty"\nN = 5');
const conditionOf = (code: string) =>
  ruleNamed(linkPython(fileOf(code), { parameter: (key) => ({ min: "3" })[key] }), "a").condition;

test.each([
  [raw`'\x41\u00e9\U0001F600\101\'\d\\'`, "Aé😀A'\\d\\"],
  [raw`R'\d\''`, raw`\d\'`],
  ['"""a\r\nb\\\r\nc"""', "a\nbc"],
  ["('a '  # why\n u'b')", "a b"],
  ['C + " > " + str(N)', "qty > 5"],
  [raw`rf"{C} RLIKE '\d{{2}}'"`, raw`qty RLIKE '\d{2}'`],
  ['"{0} > {n} {{}}".format(C, n=N)', "qty > 5 {}"],
  ['"%s > %d %%" % (C, N)', "qty > 5 %"],
  ["f\"x > {spark.conf.get('min')}\"", "x > 3"],
  ['" OR ".join(["a", C])', "a OR qty"],
  ['"""\n  a\n""".strip()', "a"],
])("%s", (code, text) => expect(conditionOf(code).text).toBe(text));

test.each([
  'f"{N:03}"',
  '"{:d}".format(N)',
  'b"x"',
  raw`"\N{DASH}"`,
  "f\"x > {spark.conf.get('max', '1')}\"",
  "C * 2",
])("%s is built at run time", (code) => expect(rulesIn(linkPython(fileOf(code)))).toEqual([`warn? ${code}`]));

test.each([
  [raw`"😀\t\x41 bad"`, "A bad", raw`\x41 bad`],
  ['("a " "bad")', "bad", "bad"],
  ['f"{C} {{ bad"', "qty {", "{C} {{"],
  ['"{} bad".format(C)', "qty", "C"],
  ["C", "ty", "ty"],
])("in %s, %s is written %s", (code, part, written) => {
  const condition = conditionOf(code);
  const start = condition.text.indexOf(part);
  expect(slice(fileOf(code), condition.toFile({ start, end: start + part.length }))).toBe(written);
});

test("a cursor maps into the text only inside the quotes", () => {
  const code = raw`"a\tb"`;
  const condition = conditionOf(code);
  const offsets = [...code, ""].map((_, index) => condition.fromFile(condition.span.start + index));
  expect(offsets).toEqual([undefined, 0, 1, 1, 2, 3, undefined]);
});

test("escapes that became another character are known", () => {
  expect([...conditionOf(raw`"\bx\\\d\""`).escapes!]).toEqual([[0, raw`\b`]]);
});

test.each([
  ['"a = b"', "b", raw`"\d"`, raw`"a = \"\\d\""`],
  ["r'a b'", "b", raw`\d`, raw`r'a \d'`],
  ["r'a b'", "b", "'c'", `"a 'c'"`],
  ["r'a b'", "b", "\\", raw`'a \\'`],
  [raw`"a \d"`, "d", "n", raw`"a \\n"`],
  ['"""a b"""', "b", "c\nd", '"""a c\nd"""'],
  ['"""a b"""', "b", '"', `'a "'`],
  ['f"{C} b"', "b", "{2}", 'f"{C} {{2}}"'],
  ['"%s b" % C', "b", "5%", '"%s 5%%" % C'],
  ['"a b" "c d"', "bc", "x", '"a x d"'],
  ['""', "", "x", '"x"'],
  ['f"{C} b"', "qty", "x", undefined],
])("in %s, %s becomes %s", (code, old, text, expected) => {
  const condition = conditionOf(code);
  const start = condition.text.indexOf(old);
  const edits = condition.edit([{ span: { start, end: start + old.length }, text }]);
  expect(edits && applyEdits(fileOf(code), edits)).toBe(expected && fileOf(expected));
});

test("a string is computed unless all of it is written in its rule", () => {
  const codes = ['"a" "b"', "C", 'f"{C} > 0"'];
  expect(codes.map((code) => conditionOf(code).computed)).toEqual([false, true, true]);
});

test.each([
  ['"a > 0"', []],
  ['f"{C} <= {N}"', ["{C}", "{N}"]],
  ['C + " > " + str(N)', ["C", "N"]],
  ['"{} > 0".format(C)', ["C"]],
])("the expressions of %s are %j", (code, expressions) =>
  expect((conditionOf(code) as PythonString).expressions).toEqual(expressions),
);

test.each([
  ['f"a <= {N}"', "a <= 50", undefined],
  ['f"a <= {N}"', "a <= 5.5", undefined],
  ['f"a <= {N}"', "a <= 15", undefined],
  ['f"{C} > 0"', "qty_2 > 0", undefined],
  ['f"{C} IS NULL"', "qtyIS NULL", undefined],
  ['f"NOT {C}"', "NOTqty", undefined],
  ['f"{C} {N}"', "qty5", undefined],
  ['f"a <= {N}"', "a <= 5 OR b", 'f"a <= {N} OR b"'],
  ['f"a <= {N}"', "a <= -5", 'f"a <= -{N}"'],
  ['f"{C}_id > 0"', "qty_key > 0", 'f"{C}_key > 0"'],
])("nothing is joined to a computed piece: %s to %s gives %s", (code, text, expected) => {
  const condition = conditionOf(code);
  const edits = condition.edit(editsBetween(condition.text, text));
  expect(edits && applyEdits(fileOf(code), edits)).toBe(expected && fileOf(expected));
});
