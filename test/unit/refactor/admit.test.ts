import { describe, expect, test } from "vitest";
import { findQueries, offersOf } from "../../../src/convert";
import { placementsOf } from "../../../src/model/placement";
import { admit, type Offer, remarksOf } from "../../../src/refactor/admit";
import { declineRule, decliningOldCondition, isGenerated } from "../../../src/refactor/decline";
import { renameRule, setCondition } from "../../../src/refactor/editRules";
import { mergeRegenerated, rulesIn } from "../../../src/refactor/merge";
import { mergeOverwritten } from "../../../src/refactor/mergeOverwritten";
import { ROOT, workspaceOf } from "../../support/workspace";

const PATH = "r.expectations.json";
const FILE = `${ROOT}/${PATH}`;
const grouped = (warn: object, drop = {}) => JSON.stringify({ warn, drop, fail: {} }, null, 2);
const dataset = (name: string, decorator = "") =>
  `import dlt, json\nr = json.load(open("${PATH}"))\n@dlt.table\n@dlt.expect_all(r["warn"])\n${decorator}\ndef ${name}(): ...\n`;
const CONVERTED = "NOT COALESCE((a < 0), FALSE)";

function admitted(files: Record<string, string>, ...offers: Offer[]) {
  const { project, rulesFile } = workspaceOf(files);
  const admission = admit(offers, { project, owner: rulesFile(PATH) });
  return [...admission.added.map(({ action, name }) => `${action} ${name}`), ...remarksOf(admission)];
}

test("a rule whose condition is there only with a milder action is added beside it", () => {
  const files = { [PATH]: grouped({ a: "a > 0" }, { b: "b > 0" }) };
  expect(
    admitted(
      files,
      { name: "a", condition: "a>0", action: "drop" },
      { name: "other", condition: "B > 0", action: "warn" },
    ),
  ).toMatchInlineSnapshot(`
    [
      "drop a_2",
      "Skipped other: the drop rule b has that condition.",
      "a_2 is added as a drop rule, beside the warn rule a with that condition. Delete the one you do not want.",
    ]
  `);
});

test("a rule that only shares its name is added under a free one", () => {
  expect(
    admitted(
      { [PATH]: grouped({ not_null_a: "a > 5" }) },
      { name: "NOT_NULL_A", condition: "a IS NOT NULL", action: "fail" },
    ),
  ).toEqual(["fail NOT_NULL_A_2", "Another rule is named NOT_NULL_A, so the new one is NOT_NULL_A_2."]);
});

test("an inline rule makes a file's new rule a repeat only if every dataset has it", () => {
  const files = { [PATH]: grouped({}), "one.py": dataset("one", '@dlt.expect("own", "a IS NOT NULL")') };
  const offer = { name: "new", condition: "NOT COALESCE((a IS NULL), FALSE)" };
  expect(admitted(files, offer)).toEqual(["Skipped new: the warn rule own has that condition."]);
  expect(admitted({ ...files, "two.py": dataset("two") }, offer)).toEqual(["warn new"]);
});

test("a merge gives no name that a dataset has inline", () => {
  const w = workspaceOf({
    [PATH]: grouped({}),
    "one.py": dataset("one", '@dlt.expect("not_null_a", "a > 5")'),
  });
  w.apply(
    mergeRegenerated(w.project, FILE, rulesIn("/new.json", grouped({ not_null_a: "a IS NOT NULL" }))).change,
  );
  expect([w.outline()[0], w.marks()]).toEqual(["one > warn > not_null_a_2: a IS NOT NULL", []]);
});

test.each([
  ["JSON", PATH, grouped({ BuckGPT_Rule_001: CONVERTED, mine: "m > 0" })],
  ["a flat file that it leaves empty", "rules.yaml", `expectations:\n  BuckGPT_Rule_001: ${CONVERTED}\n`],
  [
    "a file that has a list of declined conditions",
    "rules.yaml",
    `expectations:\n  BuckGPT_Rule_001: ${CONVERTED}\ndeclined: [x > 0]\n`,
  ],
  [
    "a file that has declined its name before",
    "rules.yaml",
    `expectations:\n  renamed: ${CONVERTED}\ndeclined:\n  renamed: x > 0\n`,
  ],
])("a generated rule that is deleted from %s does not come back", (_, path, text) => {
  const w = workspaceOf({ [path]: text });
  const [{ rule }] = placementsOf(w.rulesFile(path));
  expect(isGenerated(rule)).toBe(true);
  w.apply(declineRule(w.project, rule));
  const merged = mergeRegenerated(
    w.project,
    `${ROOT}/${path}`,
    rulesIn("/new.json", grouped({ BuckGPT_Rule_009: CONVERTED })),
  );
  expect([merged.change.edits, merged.skipped.map(({ cause }) => cause), w.marks()]).toEqual([
    [],
    ["declined"],
    [],
  ]);
  expect(w.outline().join()).not.toContain("COALESCE");
});

describe("a merge with the last commit", () => {
  const committed = grouped({ BuckGPT_Rule_001: CONVERTED }, { has_id: "id IS NOT NULL" });

  test("keeps a name that was given since", () => {
    const w = workspaceOf({ [PATH]: committed });
    w.apply(renameRule(w.project, w.rule("BuckGPT_Rule_001"), "no_refunds"));
    expect(mergeOverwritten(w.project, FILE, committed).change.edits).toEqual([]);
  });

  test("is a change to the file as it is now, and names what it gives back", () => {
    const w = workspaceOf({
      [PATH]: grouped({ not_null_id: "`id` IS NOT NULL", BuckGPT_Rule_001: "b > 0" }),
    });
    const merged = mergeOverwritten(w.project, FILE, committed);
    w.apply(merged.change);
    expect(w.text(PATH)).toBe(
      grouped({ BuckGPT_Rule_001: CONVERTED, BuckGPT_Rule_002: "b > 0" }, { has_id: "id IS NOT NULL" }),
    );
    expect(merged.notes).toEqual([expect.stringContaining("has_id")]);
  });

  test("asks before it takes away a comment that was written since", () => {
    const path = "r.expectations.yaml";
    const w = workspaceOf({
      [path]: "# Made on Monday\nexpectations:\n  a: a > 0 # mine\n  b: b > 0 # new\n",
    });
    const { change } = mergeOverwritten(w.project, `${ROOT}/${path}`, "expectations:\n  a: a > 0\n");
    expect(change.cautions.map(({ details }) => details)).toEqual([["Made on Monday", "mine"]]);
    w.apply(change);
    expect(w.text(path)).toBe("expectations:\n  a: a > 0\n  # new\n  b: b > 0\n");
  });
});

test("a generated rule whose condition is edited does not come back as it was", () => {
  const w = workspaceOf({ [PATH]: grouped({}, { BuckGPT_Rule_001: CONVERTED, mine: "m > 0" }) });
  const edit = (name: string, condition: string) =>
    w.apply(decliningOldCondition(setCondition(w.project, w.rule(name), condition), w.rule(name)));
  edit("mine", "m > 1");
  edit("BuckGPT_Rule_001", "not coalesce((a<0), false)");
  expect(w.text(PATH)).not.toContain("declined");
  edit("BuckGPT_Rule_001", "a >= -4");
  edit("BuckGPT_Rule_001", "a >= -5");
  expect(w.text(PATH)).not.toContain("-4");
  const merged = mergeRegenerated(
    w.project,
    FILE,
    rulesIn("/new.json", grouped({}, { BuckGPT_Rule_001: CONVERTED })),
  );
  expect([merged.added, merged.skipped.map(({ cause }) => cause)]).toEqual([[], ["declined"]]);
});

describe("the comments of a new rule", () => {
  const queries = `-- No refunds
SELECT * FROM {{DATAFRAME}} /* all regions */
WHERE a < 0 -- by contract
  AND b = '--'; -- since May
-- No gaps
SELECT * FROM {{DATAFRAME}} WHERE c IS NULL -- or blank?
SELECT * FROM {{DATAFRAME}} WHERE d < 0`;

  test("are all those of its query", () => {
    expect(offersOf(findQueries(queries)).map(({ comment }) => comment)).toEqual([
      "No refunds\nall regions\nby contract\nsince May",
      "No gaps\nor blank?",
      undefined,
    ]);
  });

  test("are not left out of JSON in silence", () => {
    const offers = offersOf(findQueries(queries));
    const note = expect.stringContaining("those of BuckGPT_Rule_001 and BuckGPT_Rule_002 are left out");
    expect(admitted({ [PATH]: grouped({}) }, ...offers).at(-1)).toEqual(note);
    expect(admit(offers, undefined, { format: "json" }).notes).toEqual([note]);
    expect(admit(offers, undefined, { format: "yaml" }).notes).toEqual([]);
  });
});

test.each([
  [
    "yaml",
    "warn:\n  a: a > 0\ndrop: {}\nfail: {}\n",
    "# of the table\ndataset_checks:\n  # row count\n  least: 010\n  since: 2024-01-01\n  most: 12345678901234567890  # cap\n",
  ],
  [
    "json",
    '{\n  "warn": {"a": "a > 0"},\n  "drop": {},\n  "fail": {}\n}',
    '"dataset_checks": {"version": 1.10, "most": 12345678901234567890}',
  ],
])("a merge copies a key that the %s file lacks as it is written, and says so", (ending, mine, added) => {
  const path = `r.expectations.${ending}`;
  const w = workspaceOf({ [path]: mine });
  const fresh = ending === "json" ? mine.replace(/\n}$/, `,\n  ${added}\n}`) : mine + added;
  const { change, notes } = mergeRegenerated(w.project, `${ROOT}/${path}`, rulesIn(`/new.${ending}`, fresh));
  w.apply(change);
  expect([w.text(path), notes]).toEqual([fresh, ['"dataset_checks" is copied from the regenerated file.']]);
});
