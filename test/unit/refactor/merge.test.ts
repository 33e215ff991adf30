import { expect, it } from "vitest";
import { describeMerge, mergeRegenerated } from "../../../src/refactor/merge";
import { JSON_FILE, read } from "../../support/rulesFiles";
import { ROOT, workspaceOf } from "../../support/workspace";

/** Every merge must also leave nothing for a second one to do. */
function merge(mine: string, regenerated: object) {
  const fresh = read(JSON_FILE, JSON.stringify(regenerated));
  const workspace = workspaceOf({ "mine.expectations.yaml": mine });
  const merged = () => mergeRegenerated(workspace.project, `${ROOT}/mine.expectations.yaml`, fresh);
  const result = merged();
  workspace.apply(result.change);
  expect(merged().change.edits).toEqual([]);
  return { ...result, text: workspace.text("mine.expectations.yaml") };
}

it("keeps the user's names, actions and rules across renumbering", () => {
  const mine = `warn:
  BuckGPT_Rule_001: NOT COALESCE((a < 0), FALSE)
  own: own > 0 # ours
drop:
  has_id: id is not null
  BuckGPT_Rule_002: NOT COALESCE((b < 0), FALSE)
fail: {}
`;
  const result = merge(mine, {
    expectations: {
      not_null_id: "`id` IS NOT NULL",
      BuckGPT_Rule_001: "NOT COALESCE((b<0), FALSE)",
      BuckGPT_Rule_002: "NOT COALESCE((c < 0), FALSE)",
      BuckGPT_Rule_003: "NOT COALESCE((d < 0), FALSE)",
      BuckGPT_Rule_004: "NOT COALESCE((D < 0), FALSE)",
    },
  });
  expect(result.text).toMatchInlineSnapshot(`
    "warn:
      BuckGPT_Rule_001: NOT COALESCE((a < 0), FALSE)
      own: own > 0 # ours
      BuckGPT_Rule_004: NOT COALESCE((c < 0), FALSE)
      BuckGPT_Rule_003: NOT COALESCE((d < 0), FALSE)
    drop:
      has_id: id is not null
      BuckGPT_Rule_002: NOT COALESCE((b < 0), FALSE)
    fail: {}
    "
  `);
  expect(result.undiscovered.map(({ name }) => name)).toEqual(["BuckGPT_Rule_001"]);
  expect(describeMerge(result)).toBe("2 rules added, 3 kept, 1 no longer discovered (also kept).");
});

it.each([
  ["a map", "declined:\n  BuckGPT_Rule_007: NOT COALESCE((a < 0), FALSE)\n"],
  ["a list", "declined:\n  - not coalesce(A<0, false)\n"],
])("does not bring back a rule that is declined in %s", (_, declined) => {
  const mine = `expectations:\n  own: own > 0\n${declined}`;
  const result = merge(mine, { expectations: { BuckGPT_Rule_001: "NOT COALESCE((a < 0), FALSE)" } });
  expect([result.text, describeMerge(result)]).toEqual([
    mine,
    '0 rules added, 1 kept. Skipped the regenerated BuckGPT_Rule_001: it is listed under "declined".',
  ]);
  expect(read("mine.yaml", mine)).toMatchObject({ findings: [], drafts: [{ name: "own" }] });
});

it("puts a changed profiled rule beside the user's, as a warning", () => {
  const { added, notes } = merge("drop:\n  valid_length_a: length(a) <= 20\n", {
    drop: { valid_length_a: "length(a) <= 8" },
  });
  expect(added).toEqual([{ name: "valid_length_a_2", condition: "length(a) <= 8", action: "warn" }]);
  expect(notes).toEqual([expect.stringContaining("valid_length_a was discovered with another condition")]);
});

it("says when a flat file cannot take an action", () => {
  const { text, notes } = merge("expectations: {}\n", { fail: { a: "a > 0" } });
  expect(text).toBe('expectations:\n  a: "a > 0"\n');
  expect(notes).toEqual(["a was discovered as a fail rule, but the rules of this flat file warn."]);
});

it("tells strings apart by case, and broken conditions by their text", () => {
  const { added } = merge("warn:\n  a: a = 'x'\n  b: b >\n", {
    warn: { c: "a = 'X'", d: "b >", e: "b > )" },
  });
  expect(added.map(({ name }) => name)).toEqual(["c", "e"]);
});

it("brings over other keys, but replaces none", () => {
  const { text, notes } = merge("table: mine\nexpectations: {}\n", {
    table: "theirs",
    expectations: {},
    dataset_checks: [{ name: "unique_id" }],
  });
  expect(text).toBe("table: mine\nexpectations: {}\ndataset_checks:\n  - name: unique_id\n");
  expect(notes).toEqual([
    '"table" differs in the regenerated file. Yours stays as it is.',
    '"dataset_checks" is copied from the regenerated file.',
  ]);
});

it("refuses a file whose rules cannot all be seen", () => {
  expect(() => merge("warn: {}", { warn: { a: 1 } })).toThrow("Fix orders.expectations.json first.");
  expect(() => merge("warn: {}", { models: [] })).toThrow("is not a rules file");
});
