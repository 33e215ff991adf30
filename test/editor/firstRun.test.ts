import { expect, test } from "vitest";
import { contributes } from "../../package.json";
import type { Editor } from "./support";
import { useEditor, VIEW } from "./support/useEditor";

let editor: Editor;
const files = {
  ".eslintrc.json": '{"warn": {"no-console": true}}',
  "load.py": "import dlt\n\n@dlt.resource\ndef rows(): ...\n",
};
useEditor({ files, untrusted: true }, (opened) => (editor = opened));

const step = (title: string) => editor.page.locator(".getting-started-step", { hasText: title });
const isDone = (title: string) => step(title).locator(".codicon.complete").isVisible();

test("a folder without pipelines gets the welcome view, and nothing else", async () => {
  await editor.openFile("load.py");
  await editor.tree.open(VIEW);
  await editor.page.getByText("no Lakeflow pipelines or rules files yet").waitFor();
  expect(await editor.lenses()).toEqual([]);
});

test("the welcome view leads to the walkthrough, whose steps have pictures and buttons", async () => {
  await editor.page.getByText("Take the walkthrough").click();
  for (const { title } of contributes.walkthroughs[0]!.steps.toReversed()) {
    await step(title).getByText(title).click();
    await editor.webview().locator("svg text").first().waitFor();
  }
  await step("See every rule").getByText("See every rule").click();
  await step("See every rule").getByRole("button", { name: "Show the Rules" }).click();
  await step("Make a rule").getByText("Make a rule").click();
  await step("Make a rule").getByRole("button", { name: "Convert a Query" }).click();
  await expect.poll(() => editor.pickLabels()).toContain("Type or paste a query…");
  await editor.page.keyboard.press("Escape");
  expect(await isDone("Make a rule")).toBe(false);
});

test("a pasted BuckGPT query becomes a rules file", async () => {
  await editor.setClipboard("```sql\nSELECT * FROM <<DATAFRAME>> p -- minors\nWHERE p.age < 18;\n```");
  await editor.clickButton("Convert a Query");
  await editor.pick("Clipboard");
  await editor.answer("The new rules file", "rules/people.json");
  await expect
    .poll(() => editor.tree.rows())
    .toEqual(["people.json — 1 warn — rules", "  BuckGPT_Rule_001 — NOT COALESCE((age < 18), FALSE)"]);
  await expect
    .poll(() => JSON.parse(editor.readFile("rules/people.json")))
    .toEqual({
      warn: { BuckGPT_Rule_001: "NOT COALESCE((age < 18), FALSE)" },
      drop: {},
      fail: {},
    });
});

test("and then decorator code", async () => {
  await editor.clickButton("Generate Code");
  await editor.pick("Python decorators");
  await editor.pick("A new file");
  await editor.pick("Materialized view");
  await editor.answer("The table to read", "hr.raw.people");
  await editor.answer("The new dataset's name", "people");
  await expect.poll(() => editor.inputMessage()).toContain("The new file");
  await editor.accept();
  await expect.poll(() => editor.lenses()).toContain("Extract to file");
  expect(editor.readFile("pipelines/people.py")).toMatchInlineSnapshot(`
    "from pyspark import pipelines as dp


    @dp.materialized_view(name="people")
    @dp.expect("BuckGPT_Rule_001", "NOT COALESCE((age < 18), FALSE)")
    def people():
        return spark.read.table("hr.raw.people")
    "
  `);
});

test("a query is pasted and edited in an editor, comments and all, and is numbered on", async () => {
  await editor.openFile("rules/people.json");
  await editor.setClipboard("-- Odd ages\nSELECT * FROM {{DATAFRAME}} WHERE age < 0 -- typos\n  OR age > 12");
  await editor.runCommand("Convert Query to Rule");
  await editor.pick("Type or paste a query");
  await expect.poll(() => editor.activeTab()).toContain("SELECT * FROM");
  await editor.page.keyboard.press("ControlOrMeta+V");
  await expect.poll(() => editor.lenses()).toEqual(["Convert to rule"]);
  await editor.type("0");
  await editor.clickLens("Convert to rule");
  await expect
    .poll(() => editor.readFile("rules/people.json"))
    .toMatch(/"BuckGPT_Rule_002": "NOT COALESCE\(\(age < 0\b.*OR age > 120\), FALSE\)"/);
  await expect.poll(() => editor.messages()).toContainEqual(expect.stringContaining("JSON has no comments"));

  // The tab has the only copy of those comments, so it closes only after a query that loses nothing.
  const tab = editor.page.locator(".tab", { hasText: "Untitled" });
  await tab.click();
  await expect.poll(() => editor.text()).toContain("-- typos");
  await editor.setClipboard("SELECT * FROM {{DATAFRAME}} WHERE age = 99");
  for (const key of ["A", "V"]) await editor.page.keyboard.press(`ControlOrMeta+${key}`);
  await expect.poll(() => editor.activeTab()).toContain("SELECT * FROM");
  await editor.runCommand("Convert Query to Rule");
  await expect.poll(() => editor.readFile("rules/people.json")).toContain("BuckGPT_Rule_003");
  await tab.waitFor({ state: "detached" });
});

test("a query that is no row rule is refused with the reason", async () => {
  await editor.setClipboard("SELECT * FROM {{DATAFRAME}} WHERE age < 0 LIMIT 5");
  await editor.runCommand("Convert Query from Clipboard");
  await expect.poll(() => editor.messages()).toContainEqual(expect.stringContaining("LIMIT"));
  expect(editor.readFile("rules/people.json")).not.toContain("004");
});

test("the walkthrough has ticked off what was done", async () => {
  await editor.page.locator(".tab", { hasText: "Walkthrough" }).click();
  await expect
    .poll(() => Promise.all(contributes.walkthroughs[0]!.steps.map(({ title }) => isDone(title))))
    .toEqual([true, true, false, true, false]);
});

test("a sample that the settings name is read only once the folder is trusted", async () => {
  await editor.writeFile("people.csv", "aged,alive\n3,true\n");
  const sample = { path: "people.csv", role: "output" };
  await editor.writeFile(
    "lakeflow-expectations.json",
    JSON.stringify({ rulesFiles: { "rules/people.json": { sample }, "gone.json": 1 } }),
  );
  await editor.openFile("rules/people.json");
  await expect.poll(() => editor.problems()).toEqual([expect.stringContaining("lakeflow-expectations.json")]);
  await editor.runCommand("Workspaces: Manage Workspace Trust");
  await editor.page
    .getByRole("button", { name: /^Trust/ })
    .first()
    .click();
  await expect.poll(() => editor.problems()).toContainEqual(expect.stringMatching(/^people.json.*aged/));
});

test("the extension's page speaks to its users, with no broken picture or link", async () => {
  await editor.tree.open("Extensions");
  await editor.page.locator(".extension-list-item", { hasText: VIEW }).click();
  const page = editor.webview().locator("body");
  await expect.poll(() => page.innerText()).toContain("not affiliated");
  expect(await page.innerText()).not.toMatch(/npm start|Documentation/);
  expect(await page.locator("img:not([src^=https]), a:not([href^=https], [href^='#'])").count()).toBe(0);
});
