import { expect, test } from "vitest";
import type { FileContents } from "../../../../src/model/contents";
import { draftOf, placementsOf } from "../../../../src/model/placement";
import { Refusal } from "../../../../src/model/refusal";
import { ACTIONS, type Rule, type RuleDraft } from "../../../../src/model/rule";
import { applyEdits, editsBetween, type TextEdit } from "../../../../src/model/text";
import { NO_LINKS } from "../../../../src/sources/source";
import { readSql } from "../../../../src/sources/sql";
import { seededRandom } from "../../../support/random";

const read = (text: string): FileContents =>
  readSql({ file: "/a.sql", language: "sql", text }).link(NO_LINKS);
const draftsIn = (text: string): RuleDraft[] => placementsOf(read(text).datasets[0]!).map(draftOf);

function edit(
  text: string,
  change: (contents: FileContents, rules: Rule[]) => TextEdit[] | undefined,
): string {
  const contents = read(text);
  const rules = placementsOf(contents.datasets[0]!).map(({ rule }) => rule);
  return applyEdits(text, change(contents, rules)!);
}

const add = (text: string, ...drafts: RuleDraft[]): string =>
  edit(text, ({ writer, datasets }) => writer.add(datasets[0]!, drafts));
const remove = (text: string, ...names: string[]): string =>
  edit(text, ({ writer }, rules) => writer.remove(rules.filter(({ name }) => names.includes(name.text))));

const table = (list: string): string => `CREATE LIVE TABLE t${list} AS SELECT 1`;
const A = "CONSTRAINT a EXPECT (x)";
const B = "CONSTRAINT b EXPECT (y) ON VIOLATION DROP ROW";
const b: RuleDraft = { name: "b", condition: "y", action: "drop" };

const WITHOUT_AND_WITH_B = [
  ["", ` (\n  ${B}\n)`],
  [` (\n\t${A}\n)`, ` (\n\t${A},\n\t${B}\n)`],
  [` (\r\n  ${A} -- why\r\n)`, ` (\r\n  ${A}, -- why\r\n  ${B}\r\n)`],
  [` (\n  id INT,\n  PRIMARY KEY (id)\n)`, ` (\n  id INT,\n  ${B},\n  PRIMARY KEY (id)\n)`],
  [`(${A})`, `(${A}, ${B})`],
  [`\n(${A})`, `\n(${A},\n ${B})`],
] as const;

test.each(WITHOUT_AND_WITH_B)("adds to %j and removes again", (before, after) => {
  expect(add(table(before), b)).toBe(table(after));
  expect(remove(table(after), "b")).toBe(table(before));
});

test("writes a comment above its rule", () => {
  expect(add(table(""), { ...b, comment: "one\ntwo" })).toBe(table(` (\n  -- one\n  -- two\n  ${B}\n)`));
});

test.each([
  [`(${A}, ${B})`, ["a"], `(${B})`],
  [` (\n  ${A},\n  ${B}\n)`, ["a", "b"], ""],
  [` (\n  -- why\n  ${A}\n)`, ["a"], ""],
])("removes from %j", (before, names, after) => {
  expect(remove(table(before), ...names)).toBe(table(after));
});

test("changes an action", () => {
  const text = table(`(${A}, CONSTRAINT b EXPECT (y)\n  ON VIOLATION DROP ROW)`);
  expect(edit(text, ({ writer }, rules) => rules.flatMap((rule) => writer.setAction(rule, "fail")))).toBe(
    table(`(${A} ON VIOLATION FAIL UPDATE, CONSTRAINT b EXPECT (y)\n  ON VIOLATION FAIL UPDATE)`),
  );
  expect(edit(text, ({ writer }, rules) => writer.setAction(rules[1]!, "warn"))).toBe(
    table(`(${A}, CONSTRAINT b EXPECT (y))`),
  );
});

test.each(["a) OR (b", "a = 'x", "a; DROP TABLE t", "a /* b"])(
  "refuses %j, which would spill out of its clause",
  (condition) => {
    expect(() => add(table(""), { ...b, condition })).toThrow(Refusal);
    expect(() =>
      edit(table(`(${A})`), (_, [rule]) => rule!.condition.edit(editsBetween("x", condition))),
    ).toThrow(Refusal);
  },
);

test("any rule survives any series of edits", () => {
  const { pick, below } = seededRandom(1);
  const names = ["a", "has id", "a`b", "é😀", "expect", "check", "constraint", "1", "x.y", "as", "primary"];
  const conditions = [
    "x",
    "x -- why",
    "x -- a\\",
    "x = ');--'",
    "a\n  AND b",
    "/* ( */ x",
    "`)` > ${n}",
    "f(x, (y))",
  ];
  const comments = [undefined, "it's", "a\\", "COMMAND ----------"];
  for (const [start] of WITHOUT_AND_WITH_B) {
    let text = table(start);
    const expected = draftsIn(text);
    for (let step = 0; step < 150; step++) {
      const draft = { name: pick(names), condition: pick(conditions), action: pick(ACTIONS) };
      const at = below(expected.length);
      const old = expected[at];
      const choice = old ? below(6) : 0;
      text = edit(text, ({ writer, datasets }, rules) => {
        const rule = rules[at]!;
        if (choice === 0) return writer.add(datasets[0]!, [{ ...draft, comment: pick(comments) }]);
        if (choice === 1) return writer.duplicate(rule, draft.name);
        if (choice < 4) return writer.remove([rule]);
        if (choice === 4) return writer.setAction(rule, draft.action);
        return [
          ...rule.name.edit(editsBetween(old!.name, draft.name))!,
          ...rule.condition.edit(editsBetween(old!.condition, draft.condition))!,
        ];
      });
      if (choice === 0) expected.push(draft);
      else if (choice === 1) expected.splice(at + 1, 0, { ...old!, name: draft.name });
      else if (choice < 4) expected.splice(at, 1);
      else
        expected[at] = choice === 4 ? { ...old!, action: draft.action } : { ...draft, action: old!.action };
      expect([draftsIn(text), read(text).findings], text).toEqual([expected, []]);
    }
  }
});
