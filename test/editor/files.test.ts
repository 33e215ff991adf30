import { expect, test } from "vitest";
import { contributes } from "../../package.json";
import type { Editor } from "./support";
import { EXAMPLES, useEditor, VIEW } from "./support/useEditor";

let editor: Editor;
const files = {
  "pipelines/stock.py": `import dlt
import yaml

with open("/Volumes/shop/config/rules/stock.yaml") as f:
    rules = yaml.safe_load(f)


@dlt.table
@dlt.expect_all(rules["expectations"])
def stock():
    return spark.read.table(rules["table"])
`,
  "rules/stock.yaml": "table: shop.landing.stock\nexpectations:\n  counted: qty >= 0\n",
  "rules/again.json": JSON.stringify({
    warn: { BuckGPT_Rule_001: "`quantity`>0", BuckGPT_Rule_002: "unit_price > 0" },
    drop: {},
    fail: {},
  }),
};
useEditor(
  { folder: EXAMPLES, files, viewport: { width: 1400, height: 1300 } },
  (opened) => (editor = opened),
);

test("datasets and rules files have lenses that lead to one another", async () => {
  await editor.openFile("pipelines/orders.py");
  await expect
    .poll(() => editor.lenses())
    .toEqual([
      "Add rule",
      "Try on data",
      "Extract to file",
      "Add rule",
      "Try on data",
      "Open orders.expectations.json",
    ]);
  await editor.page.locator(".codelens-decoration", { hasText: "3 warn · 2 drop · 1 fail" }).waitFor();
  await editor.clickLens("Open orders.expectations.json");
  await editor.clickLens("Used by orders_silver");
  await expect.poll(() => editor.cursor()).toContain("Ln 22");
});

test("a batch of queries is converted only where the user picks the good ones", async () => {
  await editor.openFile("queries/buckgpt.sql");
  await expect
    .poll(() => editor.lenses())
    .toEqual(["Convert all 3 queries", "Convert to rule", "Convert to rule", "Cannot be a rule: GROUP BY"]);
  await editor.clickLens("Convert all");
  await editor.clickButton("Pick from the Others");
  await expect.poll(() => editor.pickLabels()).toHaveLength(2);
  await editor.accept();
  await editor.pick("orders.expectations.json");
  await expect
    .poll(() => JSON.parse(editor.readFile("rules/orders.expectations.json")).warn)
    .toMatchObject({
      BuckGPT_Rule_002: "NOT COALESCE((status = 'SHIPPED' AND shipped_at IS NULL), FALSE)",
      BuckGPT_Rule_003: expect.stringMatching(
        /^NOT COALESCE\(\(channel = 'phone'\s+AND quantity > 20\), FALSE\)$/,
      ),
    });
});

test("a regenerated file is merged after its diff is shown", async () => {
  const before = editor.readFile("rules/orders.expectations.json");
  await editor.runCommand("Merge Regenerated File");
  await editor.pick("again.json");
  await editor.page.locator(".monaco-diff-editor").waitFor();
  expect(editor.readFile("rules/orders.expectations.json")).toBe(before);
  await editor.clickButton("Merge");
  await expect
    .poll(() => editor.readFile("rules/orders.expectations.json"))
    .toContain('"BuckGPT_Rule_004": "unit_price > 0"');
  expect(editor.readFile("rules/orders.expectations.json").match(/quantity`? ?> ?0/g)).toHaveLength(1);
});

test("giving a flat file's rule an action makes a grouped copy, which its loader then loads", async () => {
  await editor.openFile("rules/stock.yaml");
  await editor.goTo(3, 5);
  await editor.runCommand("Change Action");
  await editor.pick("drop");
  await editor.clickButton("Copy and Point Loaders There");
  await editor.answer("The new rules file", "rules/stock.json");
  await editor.tree.open(VIEW);
  await expect.poll(() => editor.tree.rows()).toContain("  stock — 1 drop");
  await expect
    .poll(() => JSON.parse(editor.readFile("rules/stock.json")))
    .toEqual({
      table: "shop.landing.stock",
      warn: {},
      drop: { counted: "qty >= 0" },
      fail: {},
    });
  expect(editor.readFile("rules/stock.yaml")).toBe(files["rules/stock.yaml"]);
});

test("inline rules are extracted to a file, and still apply", async () => {
  await editor.openFile("pipelines/orders.py");
  await editor.clickLens("Extract to file");
  await editor.answer("The new rules file", "rules/bronze.yaml");
  await editor.pick("At a fixed path");
  await editor.answer("path on Databricks", "/Volumes/shop/config/rules/bronze.yaml");
  await expect.poll(() => editor.lenses()).toContain("Open bronze.yaml");
  await expect.poll(() => editor.readFile("pipelines/orders.py")).toContain("bronze.yaml");
  expect(editor.readFile("pipelines/orders.py")).not.toContain("has_order_id");
  await expect.poll(() => editor.tree.rows()).toContain("  orders_bronze — 1 warn · 1 fail");
});

test("generating into a dataset twice changes it once", async () => {
  async function generate() {
    await editor.openFile("rules/products.expectations.yaml");
    await editor.clickLens("Generate code");
    await editor.pick("Python loader");
    await editor.pick("An existing dataset");
    await editor.pick("stock");
    await editor.pick("At a fixed path");
    await editor.answer("path on Databricks", "/Volumes/a/b/c/products.expectations.yaml");
  }
  await generate();
  await expect.poll(() => editor.readFile("pipelines/stock.py")).toContain("products.expectations.yaml");
  const once = editor.readFile("pipelines/stock.py");
  await generate();
  await expect.poll(() => editor.messages()).toContain("stock already has these rules.");
  expect(editor.readFile("pipelines/stock.py")).toBe(once);
});

test("every command runs from the palette, without arguments", async () => {
  const situational = contributes.menus.commandPalette.map(({ command }) => command);
  for (const { category, title } of contributes.commands.filter(
    ({ command }) => !situational.includes(command),
  )) {
    await editor.runCommand("View: Close All Editors");
    await editor.runCommand(`${category}: ${title}`);
    await editor.page.waitForTimeout(300);
    expect((await editor.messages()).join(), title).not.toMatch(
      /resulted in an error|not found|Internal error/,
    );
    await editor.page.keyboard.press("Escape");
  }
});
