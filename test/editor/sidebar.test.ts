import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import type { Editor } from "./support";
import { useEditor, VIEW } from "./support/useEditor";

const ORDERS = `import dlt


@dlt.table
@dlt.expect("has_id", "id IS NOT NULL")
@dlt.expect_all_or_drop(rules_for("orders"))
def orders():
    return spark.read.table("raw")
`;
const NOTEBOOK = JSON.stringify({
  nbformat: 4,
  nbformat_minor: 5,
  metadata: { language_info: { name: "python" } },
  cells: [
    { cell_type: "markdown", metadata: {}, source: ["# Trips"] },
    { cell_type: "code", metadata: {}, outputs: [], source: ["import dlt"] },
    {
      cell_type: "code",
      metadata: {},
      outputs: [],
      source: ["@dlt.table\n", '@dlt.expect("far", "km > 0 && km < 900")\n', "def trips():\n", "    pass"],
    },
  ],
});

let editor: Editor;
const rows = () => expect.poll(() => editor.tree.rows());
const files = { "orders.py": ORDERS, "stock.yaml": "warn: {}\ndrop:\n  in_stock: qty > 0\nfail: {}\n" };
useEditor({ files }, (opened) => (editor = opened));

test("the tree shows files, datasets and rules", async () => {
  await editor.tree.open(VIEW);
  await rows().toEqual([
    "orders.py — 1 warn · more at run time",
    "  orders — 1 warn · more at run time",
    "    has_id — id IS NOT NULL",
    '    built at run time — rules_for("orders")',
    "stock.yaml — 1 drop",
    "  in_stock — qty > 0",
  ]);
});

test("opening and closing a file does not draw its rows again", async () => {
  const button = editor.tree
    .row("has_id")
    .getByRole("button", { name: "Edit Condition", includeHidden: true });
  await editor.tree.row("has_id").hover();
  await button.evaluate((element) => element.setAttribute("data-seen", "before"));
  await editor.openFile("orders.py");
  await expect.poll(() => editor.lenses()).toContain("Add rule");
  await editor.runCommand("View: Close All Editors");
  await editor.page.waitForTimeout(1000);
  expect(await button.getAttribute("data-seen")).toBe("before");
});

test("a click shows the condition, and typing shows in the tree with a badge", async () => {
  await editor.tree.click("in_stock");
  await expect.poll(() => editor.cursor()).toBe("Ln 3, Col 20 (7 selected)");
  await editor.type("qty => 1");
  await rows().toContain("  in_stock — qty => 1");
  await expect
    .poll(() => editor.tree.row("in_stock").locator(".monaco-icon-label").getAttribute("class"))
    .toContain("decoration-itemBadge");
  await editor.applyQuickFix(">=");
  await rows().toContain("  in_stock — qty >= 1");
});

test("half-typed YAML keeps its last rules, read-only", async () => {
  await editor.goTo(5);
  await editor.type("[{");
  await rows().toContain("stock.yaml — read-only until it parses again");
  await rows().toContain("  in_stock — qty >= 1");
  for (let presses = 0; presses < 2; presses++) await editor.page.keyboard.press("Backspace");
  await editor.save();
  await rows().toContain("stock.yaml — 1 drop");
});

test("rules are grouped and filtered", async () => {
  await editor.tree.clickTitleAction("Group Rules By");
  await editor.pick("Column");
  await rows().toEqual(
    expect.arrayContaining(["id — 1 rule", "  has_id — orders — id IS NOT NULL", "qty — 1 rule"]),
  );
  await editor.tree.clickTitleAction("Group Rules By");
  await editor.pick("Dataset");
  await editor.tree.clickTitleAction("Filter Rules");
  await editor.answer("Filter Rules", "QTY");
  await rows().toEqual(["stock.yaml — 1 drop", "  in_stock — qty >= 1"]);
  await editor.tree.clickTitleAction("Clear Filter");
  await rows().toHaveLength(6);
});

test("a rule is added, edited, renamed, duplicated, given an action and deleted", async () => {
  await editor.tree.clickInlineAction("orders", "Add Rule");
  await editor.pick("Write a condition");
  await editor.answer("good rows meet", "total => 0");
  await expect.poll(() => editor.inputMessage()).toContain(">=");
  await editor.answer("Add Rule", "total >= 0");
  await editor.answer("The rule's name", "paid");
  await editor.pick("fail");
  await editor.tree.clickInlineAction("paid", "Edit Condition");
  await editor.answer("Edit paid", "note RLIKE '^\\\\d\"'");
  await rows().toContain("    paid — note RLIKE '^\\\\d\"'");
  await editor.tree.clickContextAction("paid", "Rename Rule");
  await editor.answer("Rename Rule", "noted");
  await editor.tree.row("noted").waitFor();
  await editor.tree.clickContextAction("has_id", "Duplicate Rule");
  await editor.answer("Duplicate Rule", "keyed");
  await editor.tree.clickInlineAction("keyed", "Change Action");
  await editor.pick("drop");
  await expect.poll(() => editor.readFile("orders.py")).toContain('expect_or_drop("keyed"');
  await rows().toContain("  orders — 1 warn · 1 drop · 1 fail · more at run time");
  await editor.tree.clickContextAction("has_id", "Delete Rule");
  await editor.clickButton("Delete");
  await expect.poll(() => editor.readFile("orders.py")).toBe(String.raw`import dlt


@dlt.table
@dlt.expect_or_drop("keyed", "id IS NOT NULL")
@dlt.expect_all_or_drop(rules_for("orders"))
@dlt.expect_or_fail("noted", "note RLIKE '^\\\\d\"'")
def orders():
    return spark.read.table("raw")
`);
});

test("files that come and go on disk come and go in the tree", async () => {
  await editor.writeFile(
    "gen/made.sql",
    "-- Generated by a tool\r\nCREATE STREAMING TABLE made (CONSTRAINT a EXPECT (a > 0));\r\n",
  );
  await rows().toContain("    a — a > 0");
  await editor.tree.clickContextAction("a", "Rename Rule");
  await editor.answer("Rename Rule", "b c");
  await editor.clickButton("Edit Anyway");
  await expect.poll(() => editor.readFile("gen/made.sql")).toContain("CONSTRAINT `b c` EXPECT (a > 0));\r\n");
  await editor.tree.click("b c");
  await expect.poll(() => editor.activeTab()).toBe("made.sql");
  await editor.page.locator(".tab.dirty").waitFor({ state: "detached" });
  rmSync(join(editor.folder, "gen"), { recursive: true });
  await rows().not.toContainEqual(expect.stringContaining("made"));
});

test("a rules file that could never be read is in the tree, with its problem", async () => {
  await editor.writeFile("a.expectations.yaml", "y: [a");
  await rows().toContain("a.expectations.yaml — cannot be read");
  await expect
    .poll(() => editor.problems())
    .toContainEqual(expect.stringMatching(/^a.expectations.yaml.* error/));
  rmSync(join(editor.folder, "a.expectations.yaml"));
  await rows().not.toContainEqual(expect.stringContaining("a.expectations.yaml"));
});

test("a notebook's rules are shown, checked and edited in their cells", async () => {
  await editor.writeFile("trips.ipynb", NOTEBOOK);
  await editor.tree.click("far");
  await expect.poll(() => editor.activeTab()).toBe("trips.ipynb");
  await expect.poll(() => editor.problems()).toContainEqual(expect.stringMatching(/^trips.ipynb:2:28 error/));
  await editor.tree.clickInlineAction("far", "Edit Condition");
  await editor.answer("Edit far", "km BETWEEN 1 AND 900");
  await expect
    .poll(() => JSON.parse(editor.readFile("trips.ipynb")).cells[2].source[1])
    .toBe('@dlt.expect("far", "km BETWEEN 1 AND 900")\n');
});
