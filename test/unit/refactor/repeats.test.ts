import { expect, test } from "vitest";
import { passingUnless } from "../../../src/model/placement";
import { Repeats } from "../../../src/refactor/repeats";
import { generateConditions } from "../../support/conditionGenerator";

test("a first search finds what a search among fully analysed rules finds", () => {
  const conditions = generateConditions({ seed: 11, count: 60, mistakes: true, depth: 2 });
  const rules = [...conditions, "`Ä b``c` > 0", "ä IS NULL", "1 = 1", "a >"]
    .flatMap((text) => [text, `(${text.toUpperCase()})`, passingUnless(`NOT (${text})`), passingUnless(text)])
    .map((condition, index) => ({ name: `r${index}`, condition }));
  const analysed = new Repeats(rules);
  analysed.find("TRUE");
  for (const rule of rules) {
    const found = new Repeats(rules).all(rule.condition);
    expect(found, rule.condition).toEqual(analysed.all(rule.condition));
    expect(found).toContain(rule);
  }
});

test("a rule that is added after a search is found by the next, in its order", () => {
  const repeats = new Repeats([{ name: "first", condition: "`ID` IS NOT NULL" }]);
  expect(repeats.find("other > 0")).toBeUndefined();
  repeats.add({ name: "second", condition: passingUnless("id IS NULL") });
  expect(repeats.all("Id is not null").map(({ name }) => name)).toEqual(["first", "second"]);
});
