import { describe, expect, test } from "vitest";
import { differencesBetween, describeDifference } from "../../../../src/refactor/sync/differences";
import { merge } from "../../../../src/refactor/sync/merge";
import { outlineOf } from "../../../../src/refactor/sync/outline";
import type { Resolution } from "../../../../src/refactor/sync/resolve";

type Edit = (text: string) => string;

const swap =
  (from: string, to: string): Edit =>
  (text) => {
    expect(text).toContain(from);
    return text.replace(from, to);
  };
const both =
  (...edits: Edit[]): Edit =>
  (text) =>
    edits.reduce((edited, edit) => edit(edited), text);

function merged(base: string, mine: Edit, theirs: Edit, answer?: Resolution) {
  const format = base.startsWith("{") ? "json" : "yaml";
  const versions = {
    base,
    local: mine(base),
    remote: theirs(base),
    format,
    doubts: new Set<string>(),
  } as const;
  const { text, conflicts } = merge(versions, "remote", () => answer);
  return text ?? conflicts.map(({ name, reason }) => `${name}: ${reason}`);
}

/** Two edits that do not conflict give the text that making both would, whichever side made which. */
function checkMerges(base: string, one: Edit, other: Edit, expected = other(one(base))) {
  expect(merged(base, one, other)).toBe(expected);
  expect(merged(base, other, one)).toBe(expected);
}

const RULES = `# Orders
table: shop.orders

warn:
  # Policy 4.2
  positive: qty > 0  # refunds are separate
  has_id: id IS NOT NULL
drop: {}
fail:
  dated: at IS NOT NULL
declined:
  has_fax: fax IS NOT NULL
dataset_checks:
  - name: unique_id
    columns: [id]
# The end
`;
const tighten = swap("qty > 0", "qty > 1");
const toDrop = both(
  swap("  has_id: id IS NOT NULL\n", ""),
  swap("drop: {}", "drop:\n  has_id: id IS NOT NULL"),
);

describe("beside a changed rule", () => {
  test.each<[string, Edit]>([
    ["another rule's action", toDrop],
    ["a new first rule", swap("warn:\n", "warn:\n  # New\n  first: a = 1\n")],
    ["a group's last rule removed", swap("fail:\n  dated: at IS NOT NULL", "fail: {}")],
    ["the table", swap("shop.orders", "shop.sales")],
    ["a new key", swap("\nwarn:", "owner: ana  # team A\n\nwarn:")],
    ["a declined rule", swap("declined:\n", "declined:\n  has_tel: tel IS NOT NULL\n")],
    ["declined removed", swap("declined:\n  has_fax: fax IS NOT NULL\n", "")],
    ["a dataset check", swap("[id]", "[id, day]")],
    ["the comment above it", swap("4.2", "4.3")],
    ["the comment beside it", swap("are separate", "are elsewhere")],
    ["its comments removed", both(swap("  # Policy 4.2\n", ""), swap("  # refunds are separate", ""))],
    ["a comment on a group", swap("drop: {}", "# None yet\ndrop: {}  # ask Ana")],
    ["the first and last comments", both(swap("# Orders", "# Orders, v2"), swap("The end", "Reviewed"))],
    ["its name", swap("positive:", "has_units:")],
    ["another rule's quotes", swap("id IS NOT NULL", '"id IS NOT NULL"')],
    ["a rule commented out", swap("  has_id:", "  # has_id:")],
    [
      "the order of the rules",
      both(swap("  has_id: id IS NOT NULL\n", ""), swap("warn:\n", "warn:\n  has_id: id IS NOT NULL\n")),
    ],
  ])("%s merges", (_, edit) => checkMerges(RULES, tighten, edit));
});

test("an addition brings back the collection that the other side removed", () => {
  const add = swap("declined:\n", "declined:\n  has_tel: tel IS NOT NULL\n");
  const remove = swap("declined:\n  has_fax: fax IS NOT NULL\n", "");
  checkMerges(RULES, add, remove, RULES.replace("has_fax: fax", "has_tel: tel"));
});

test("a list of declined conditions merges as a set", () => {
  const base = '{"expectations": {"a": "a > 0"}, "declined": ["x > 0", "y > 0"]}';
  checkMerges(base, swap('"x > 0", ', ""), swap('"y > 0"', '"y > 0", "z > 0"'));
});

test("a group that was left blank takes the other side's braces", () => {
  checkMerges(RULES.replace("drop: {}", "drop:"), tighten, swap("drop:\n", "drop: {}\n"));
});

test("two edits of one comment both stay", () => {
  expect(merged(RULES, swap("4.2", "4.3"), swap("4.2", "5"))).toContain(
    "  # Policy 4.3\n  # Policy 5\n  positive",
  );
});

test("the same change on both sides is made once", () => {
  expect(merged(RULES, both(tighten, toDrop), toDrop)).toBe(toDrop(tighten(RULES)));
});

describe("a conflict", () => {
  const removeId = swap("  has_id: id IS NOT NULL\n", "");
  const changeId = swap("id IS NOT NULL", "id > 0");

  test.each<[string, Edit, Edit, string]>([
    ["two conditions", tighten, swap("qty > 0", "qty > 2"), "positive"],
    ["a condition and an action", changeId, toDrop, "has_id"],
    ["a change and a deletion", changeId, removeId, "has_id"],
    ["a deletion and a rename", removeId, swap("has_id", "keyed"), "keyed"],
    ["a deletion and a comment", removeId, swap("id IS NOT NULL", "id IS NOT NULL # keep"), "has_id"],
    ["two names", swap("has_id", "keyed"), swap("has_id", "known"), "keyed"],
    ["a rename onto a new rule's name", swap("has_id", "x"), swap("fail:\n", "fail:\n  x: a = 1\n"), "x"],
    ["two tables", swap("shop.orders", "a"), swap("shop.orders", "b"), "table"],
  ])("is raised by %s", (_, mine, theirs, name) => {
    expect(merged(RULES, mine, theirs)).toEqual([`${name}: both-changed`]);
  });

  test("is settled for that rule alone, and keeps the loser's comment", () => {
    const mine = both(tighten, swap("4.2", "4.3"));
    const theirs = both(swap("qty > 0", "qty > 2"), toDrop);
    expect(merged(RULES, mine, theirs, "local")).toBe(toDrop(mine(RULES)));
    expect(merged(RULES, mine, theirs, "remote")).toBe(theirs(RULES).replace("4.2", "4.3"));
  });

  test("between a condition and an action can keep both", () => {
    expect(merged(RULES, changeId, toDrop, "both")).toBe(changeId(toDrop(RULES)));
  });

  test("between two new rules of one name can keep both", () => {
    const adding = (condition: string) => swap("drop: {}", `drop:\n  new: ${condition}`);
    expect(merged(RULES, adding("a = 1"), adding("b = 1"), "both")).toContain(
      "drop:\n  new: b = 1\n  new_2: a = 1\nfail",
    );
  });

  test("keeps an action from landing on a renumbered rule", () => {
    const base = "warn:\n  R1: a > 0\n  R2: b > 0\ndrop: {}\nfail: {}\n";
    const mine = both(swap("  R1: a > 0\n", ""), swap("fail: {}", "fail:\n  R1: a > 0"));
    expect(merged(base, mine, swap("R1: a > 0\n  R2: b > 0", "R1: b > 0\n  R2: a > 0"))).toEqual([
      "R1: both-changed",
    ]);
  });
});

describe("other tools' layouts", () => {
  const LIST = `- name: positive
  expression: qty > 0
  failureAction: drop
  table: orders
- name: positive
  expression: stock > 0
  failureAction: warn
  table: stock
  enabled: false
`;

  test("rules of one name for two tables are two rules, and keep their other fields", () => {
    checkMerges(LIST, tighten, swap("stock > 0", "stock > 5"));
  });

  test("a comment inside a rule outlasts the other side's change of it", () => {
    const result = merged(LIST, swap("qty > 0", "qty > 0  # why"), swap("drop", "fail"));
    expect(result).toBe(`# why\n${LIST.replace("drop", "fail")}`);
  });

  test("a rule without a name is followed by its place", () => {
    const base =
      "rules:\n  - constraint: qty > 0\n    action: drop\n  - constraint: id > 0\n    action: warn\n";
    checkMerges(base, tighten, swap("id > 0", "id > 5"));
    expect(merged(base, tighten, swap("qty > 0", "qty > 2"))).toEqual(["qty > 1: both-changed"]);
  });

  test("a map by condition is matched by name", () => {
    const base =
      "qty > 0:\n  action: drop\n  name: positive\nid IS NOT NULL:\n  action: warn\n  name: has_id\n";
    checkMerges(base, tighten, swap("action: warn", "action: fail"));
    expect(merged(base, tighten, swap("qty > 0", "qty > 2"))).toEqual(["positive: both-changed"]);
  });
});

test("anchors are kept, and a rule written in braces joins an indented group", () => {
  const base =
    "shared: &shared\n  a: a > 0\nwarn:\n  <<: *shared\n  positive: qty > 0\ndrop: {b: b > 0}\nfail: {}\n";
  checkMerges(base, swap("a > 0", "a > 1"), tighten);
  expect(merged(base, swap("drop: {b: b > 0}", "drop:\n  b: b > 0\n  c: c IN (1, 2)"), tighten)).toBe(
    tighten(base).replace("b > 0}", 'b > 0, c: "c IN (1, 2)"}'),
  );
});

test("a comment beside a rule that becomes a block of text goes above it", () => {
  const base = "expectations:\n  has_id: id > 0\n  positive: qty > 0\n";
  const block = swap("qty > 0", "|\n    qty > 0\n    AND qty < 9");
  checkMerges(
    base,
    block,
    swap("qty > 0", "qty > 0 # why"),
    block(base).replace("  positive", "  # why\n  positive"),
  );
});

test.each<[string, string, Edit]>([
  ["a syntax error", RULES, swap("fail:", "fail: [")],
  ["a repeated key", RULES, swap("  has_id:", "  has_id: a\n  has_id:")],
  [
    "another form",
    "expectations:\n  positive: qty > 0\n",
    swap("expectations:", "drop: {}\nfail: {}\nwarn:"),
  ],
])("%s leaves the choice of a whole file", (_, base, theirs) => {
  expect(merged(base, tighten, theirs)).toEqual(["the file: whole-file"]);
  expect(merged(base, tighten, theirs, "local")).toBe(tighten(base));
  expect(merged(base, (text) => text, theirs)).toBe(theirs(base));
});

test("changes are named, with the removals first", () => {
  const after = both(
    tighten,
    toDrop,
    swap("dated", "timed"),
    swap("declined:\n  has_fax: fax IS NOT NULL", "owner: ana"),
  )(RULES);
  expect(differencesBetween(outlineOf(RULES, "yaml"), outlineOf(after, "yaml")).map(describeDifference))
    .toMatchInlineSnapshot(`
    [
      "removed declined.has_fax: fax IS NOT NULL",
      "changed positive: qty > 0 (warn) to qty > 1 (warn)",
      "changed has_id: id IS NOT NULL (warn) to id IS NOT NULL (drop)",
      "renamed dated to timed",
      "added owner: ana",
    ]
  `);
});
