import { expect, test } from "vitest";
import type { Editor } from "./support";
import { EXAMPLES, useEditor, VIEW } from "./support/useEditor";

const MARKUP = "<img src=x onerror=alert(1)>";

let editor: Editor;
const files = {
  "people.sql": `CREATE MATERIALIZED VIEW people (
  CONSTRAINT numeric_code EXPECT (CAST(code AS INT) > 0),
  CONSTRAINT short EXPECT (length(name) < 2) ON VIOLATION DROP ROW,
  CONSTRAINT scored EXPECT (score > 0)
) AS SELECT name, code, my_udf(name) AS score FROM raw_people;
`,
  "people.csv": `name,code,extra\n${MARKUP},1,a\n=1+1,x7,b\nA,3,c\n`,
};
useEditor(
  { folder: EXAMPLES, files, viewport: { width: 1700, height: 1100 } },
  (opened) => (editor = opened),
);

const panel = () => editor.webview();
const textOf = (selector: string) => expect.poll(() => panel().locator(selector).allInnerTexts());

test("a dataset is tried on its remembered sample, with counts in the panel, the tree and the code", async () => {
  await editor.tree.open(VIEW);
  await editor.tree.clickInlineAction("orders_silver", "Try on Data");
  await textOf(".totals dd").toEqual(["400", "11", "347", "42"]);
  await textOf(".banner").toEqual(["The update would succeed."]);
  await expect
    .poll(() => editor.tree.rows())
    .toContain("    positive_quantity — 26 fail (6.7%) — quantity > 0");
});

test("failing rows are paged, and narrowed to a rule by keyboard", async () => {
  await textOf(".failing h2").toEqual([expect.stringMatching(/^Failing rows 1–50 of \d+$/)]);
  await panel().getByRole("button", { name: "Next" }).click();
  await textOf(".failing h2").toEqual([expect.stringContaining("51–")]);
  await panel().getByRole("button", { name: "17 (4.4%)" }).press("Enter");
  await textOf(".failing h2").toEqual(["Rows that break has_customer 1–17 of 17"]);
  await textOf(".failing mark").toEqual(Array(17).fill("NULL"));
});

test("counts follow an edit, and a drop rule that removes most rows stands out", async () => {
  await panel().getByRole("button", { name: "positive_quantity" }).click();
  await expect.poll(() => editor.activeTab()).toBe("orders.expectations.json");
  await editor.type("quantity > 30");
  await textOf(".alarm strong").toEqual([expect.stringContaining("Drops most rows")]);
  await expect
    .poll(() => editor.page.locator(".view-line", { hasText: "positive_quantity" }).innerText())
    .toMatch(/drops\smost\srows/);
  await editor.save();
});

test("a new sample is remembered, and what cannot be counted says why", async () => {
  await editor.openFile("people.sql");
  await editor.clickLens("Try on data");
  await editor.pick("people.csv");
  await textOf(".banner").toEqual([
    expect.stringContaining("would fail, because of numeric_code"),
    expect.stringContaining("incomplete"),
  ]);
  await textOf(".rules mark").toEqual(["x7"]);
  await textOf(".rules .unsupported").toEqual([expect.stringMatching(/needs output data/i)]);
  await textOf("section pre").toEqual([expect.stringContaining("write.parquet")]);
  await expect
    .poll(() => JSON.parse(editor.readFile("lakeflow-expectations.json")).datasets.people)
    .toEqual({
      sample: { path: "people.csv", role: "input" },
    });
});

test("data is shown and exported as text", async () => {
  await textOf(".failing mark").toEqual([MARKUP, "=1+1"]);
  expect(await panel().locator("img").count()).toBe(0);
  await panel().getByRole("button", { name: "Export CSV" }).click();
  // The dialog ignores Enter until it has listed its folder.
  await expect.poll(() => editor.pickLabels()).toContain("people.csv");
  await editor.accept();
  await expect.poll(() => editor.messages()).toContain("Wrote 2 rows to people-failing-rows.csv.");
  expect(editor.readFile("people-failing-rows.csv")).toContain("'=1+1");
});

test("an export makes the folder that it is given, and does not replace the sample", async () => {
  async function exportTo(path: string) {
    await panel().getByRole("button", { name: "Export CSV" }).click();
    await expect.poll(() => editor.pickLabels()).toContain("people.csv");
    await editor.answer("Export Failing Rows", `${editor.folder}/${path}`);
    await editor.page.locator(".quick-input-widget").getByRole("button", { name: "OK" }).click();
  }
  await exportTo("new/failing.csv");
  await expect.poll(() => editor.messages()).toContain("Wrote 2 rows to new/failing.csv.");

  const sample = editor.readFile("people.csv");
  await exportTo("people.csv");
  await panel().getByText("people.csv is the sample").waitFor();
  expect(editor.readFile("people.csv")).toBe(sample);
});

test("discovered rules are reviewed, and only the ticked ones are added", async () => {
  await editor.runCommand("View: Close All Editors");
  await editor.runCommand("Discover Rules from Data");
  await editor.pick("orders.csv");
  await panel().getByRole("heading", { name: "Near misses" }).waitFor();
  await panel()
    .getByRole("button", { name: /^See the \d+ rows?/ })
    .first()
    .click();
  await panel().locator(".failing mark").first().waitFor();
  const bottomOf = async (selector: string) => {
    const { y, height } = (await panel().locator(selector).boundingBox())!;
    return y + height;
  };
  await expect.poll(async () => (await bottomOf("footer")) - (await bottomOf(".failing"))).toBeGreaterThan(0);
  await panel().getByRole("button", { name: "None" }).first().click();
  await panel().getByLabel("not_null_order_id", { exact: true }).check();
  await panel().getByLabel("Action of not_null_order_id").selectOption("fail");
  await panel().getByRole("button", { name: "Add 1 rule" }).click();
  await editor.pick("New rules file");
  await editor.answer("The new rules file", "rules/found.json");
  await expect.poll(() => editor.activeTab()).toBe("found.json");
  await expect
    .poll(() => JSON.parse(editor.readFile("rules/found.json")))
    .toEqual({
      warn: {},
      drop: {},
      fail: { not_null_order_id: "`order_id` IS NOT NULL" },
    });
});
