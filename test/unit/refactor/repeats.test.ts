import { expect, test } from "vitest";
import { ConditionCache } from "../../../src/checks/conditions";
import { passingUnless } from "../../../src/model/placement";
import { NO_COLUMNS } from "../../../src/model/schema";
import { Repeats } from "../../../src/refactor/repeats";
import { readableEdit } from "../../../src/sql/logic/readable";
import { generateConditions } from "../../support/conditionGenerator";

test("a converted query and its readable form repeat each other", () => {
  const judge = new ConditionCache().judge(NO_COLUMNS, true);
  const absorbing = [
    "a IS NULL AND (a IS NULL OR b > 1)",
    "a IS NULL OR (a IS NOT NULL AND b > 1)",
    "a IS NULL OR a < 0 OR a < 0",
    "a IS NOT NULL AND a IS NULL AND b = 2",
  ];
  let count = 0;
  for (const converted of [...generateConditions({ seed: 11, count: 2000 }), ...absorbing].map(
    passingUnless,
  )) {
    const { condition } = judge(converted);
    const readable = condition && readableEdit(condition.tree, condition)?.text;
    if (!readable) continue;
    for (const [had, sought] of [
      [converted, readable],
      [readable, converted],
    ] as const)
      expect(new Repeats([{ name: "had", condition: had }]).find(sought)?.name, `${had} / ${sought}`).toBe(
        "had",
      );
    count++;
  }
  expect(count).toBeGreaterThan(500);
});

test("a rule that is added after a search is found by the next, in its order", () => {
  const repeats = new Repeats([{ name: "first", condition: "`ID` IS NOT NULL" }]);
  expect(repeats.find("other > 0")).toBeUndefined();
  repeats.add({ name: "second", condition: passingUnless("id IS NULL") });
  expect(repeats.all("Id is not null").map(({ name }) => name)).toEqual(["first", "second"]);
});
