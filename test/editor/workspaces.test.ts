import { existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import type { Editor } from "./support";
import { useEditor, VIEW } from "./support/useEditor";

const dataset = (name: string, condition: string) =>
  `CREATE MATERIALIZED VIEW ${name} (CONSTRAINT ${name}_rule EXPECT (${condition})) AS SELECT * FROM raw;\n`;
const settings = (schema: string) => JSON.stringify({ datasets: { orders: { schema } } });

const LOADER = `import dlt, json

rules = json.load(open("/Volumes/a/b/c/stock.json"))

@dlt.table
@dlt.expect_all(rules["warn"])
def stock():
    return spark.table("raw")
`;
const NAME = "[x](command:workbench.action.closeWindow) <img src=x> **b** $(bug)";
const CONDITION = "note <> '``` <img src=x> [y](https://example.com)'";

let editor: Editor;
const files = {
  "east/east.sql": dataset("orders", "qty > 0"),
  "east/lakeflow-expectations.json": settings("qty INT"),
  "west/west.sql": dataset("orders", "qty > 0"),
  "west/lakeflow-expectations.json": settings("amount INT"),
  "north/north.sql": dataset("returns", "id = NULL"),
};
useEditor(
  { files, roots: ["east", "west"], viewport: { width: 1600, height: 1000 } },
  (opened) => (editor = opened),
);

const rows = () => expect.poll(async () => (await editor.tree.rows()).join("\n"));
const problems = () => expect.poll(async () => (await editor.problems()).join("\n"));
const messages = () => expect.poll(async () => (await editor.messages()).join("\n"));
const at = (path: string) => join(editor.folder, path);

describe("with several folders", () => {
  test("each has its own project settings", async () => {
    await editor.tree.open(VIEW);
    await rows().toMatch(/east.sql — 1 warn — east.*west.sql — 1 warn — west/s);
    await expect.poll(() => editor.problems()).toEqual([expect.stringMatching(/^west.sql.* error .*qty/)]);
  });

  test("a new file goes into the folder that the user picks, or is working in", async () => {
    await editor.runCommand("New Rules File");
    await editor.pick("west");
    await editor.answer("YAML, in west", "first.json");
    await expect.poll(() => editor.activeTab()).toBe("first.json");
    await editor.runCommand("New Rules File");
    await editor.answer("YAML, in west", "second.json");
    await expect.poll(() => existsSync(at("west/second.json"))).toBe(true);
  });

  test("a folder's rules and problems come and go with it", async () => {
    editor.setRoots(["east", "west", "north"]);
    await rows().toContain("returns_rule");
    await problems().toContain("north.sql");
    editor.setRoots(["east", "north"]);
    await rows().not.toContain("west.sql");
    await problems().not.toContain("west.sql");
  });
});

describe("while a file is open", () => {
  test("it is renamed in the explorer, and shows once", async () => {
    await editor.openFile("north.sql");
    await editor.runCommand("Reveal Active File in Explorer View");
    await editor.page.locator(".explorer-folders-view .monaco-list:focus").press("F2");
    await editor.page.locator(".explorer-folders-view input").fill("moved.sql");
    await editor.page.keyboard.press("Enter");
    await editor.tree.open(VIEW);
    await rows().toContain("moved.sql");
    await rows().not.toContain("north.sql");
    await expect.poll(() => editor.problems()).toEqual([expect.stringMatching(/^moved.sql/)]);
  });

  test("its folder is renamed, then deleted, and its loader follows", async () => {
    await editor.writeFile("east/stock.py", LOADER);
    await editor.writeFile(
      "east/old/stock.json",
      '{"warn": {"counted": "n = NULL"}, "drop": {}, "fail": {}}',
    );
    await rows().toContain("  stock — 1 warn");
    await editor.openFile("stock.json");
    renameSync(at("east/old"), at("east/new"));
    await rows().toContain("stock.json — 1 warn — east/new");
    await rows().not.toContain("east/old");
    await rows().toContain("  stock — 1 warn");
    rmSync(at("east/new"), { recursive: true });
    await rows().not.toContain("counted");
    await problems().not.toMatch(/^stock.json/m);
  });
});

describe("an edit for a text that has since changed", () => {
  const BEFORE = dataset("returns", "id = NULL");

  async function openAfresh(): Promise<void> {
    await editor.writeFile("north/moved.sql", BEFORE);
    await editor.runCommand("Notifications: Clear All Notifications");
    await editor.openFile("moved.sql");
    await expect.poll(() => editor.text()).toBe(BEFORE);
  }

  async function changeOnDisk(text: string): Promise<void> {
    await editor.writeFile("north/moved.sql", `-- pulled\n${text}`);
    await editor.page.locator(".view-line", { hasText: "pulled" }).first().waitFor();
  }

  test("is not applied by a quick fix", async () => {
    await openAfresh();
    await editor.goTo(1, BEFORE.indexOf("= NULL") + 1);
    await editor.applyQuickFix("IS NULL", () => changeOnDisk(BEFORE));
    await messages().toContain("moved.sql has changed in the meantime");
    expect(await editor.text()).toBe(`-- pulled\n${BEFORE}`);
  });

  test("is worked out again after a prompt", async () => {
    await openAfresh();
    await editor.tree.clickInlineAction("returns_rule", "Edit Condition");
    await expect.poll(() => editor.inputMessage()).not.toBe("");
    await changeOnDisk(BEFORE);
    await editor.answer("Edit returns_rule", "id > 0");
    await expect
      .poll(() => editor.readFile("north/moved.sql"))
      .toBe(`-- pulled\n${dataset("returns", "id > 0")}`);
  });

  test("is not applied after its preview", async () => {
    await openAfresh();
    await editor.runCommand("Add Quarantine Table");
    await editor.page.locator(".monaco-diff-editor").waitFor();
    await editor.writeFile("north/moved.sql", dataset("returns", "id > 7"));
    await rows().toContain("id > 7");
    await editor.clickButton("Quarantine");
    await messages().toContain("moved.sql has changed since the preview");
    expect(editor.readFile("north/moved.sql")).toBe(dataset("returns", "id > 7"));
  });
});

describe("a name that looks like markup stays text", () => {
  const MARKUP = "img, .codicon-bug, a[data-href*='closeWindow'], a[href*='closeWindow'], a[href*='example']";

  test("in the hover and the tree's tooltip", async () => {
    const rules = { warn: { [NAME]: CONDITION }, drop: {}, fail: {} };
    await editor.writeFile("east/odd.json", JSON.stringify(rules, null, 2));
    await editor.runCommand("View: Close All Editors");
    await editor.tree.row(NAME).hover();
    const hover = editor.page.locator(".monaco-hover:visible");
    await expect.poll(() => hover.innerText()).toContain(NAME);
    expect((await hover.innerText()).replaceAll("\u00a0", " ")).toContain(CONDITION);
    expect(await hover.locator(MARKUP).count()).toBe(0);
    await editor.openFile("odd.json");
    await editor.goTo(3, 8);
    expect(await editor.hover()).toContain(NAME);
    expect(await hover.locator(MARKUP).count()).toBe(0);
  });

  test("in the results, as does a column's", async () => {
    await editor.writeFile("east/packages.csv", "note,<img src=x>\n,1\n");
    await editor.clickLens("Try on data");
    await editor.pick("packages.csv");
    const panel = editor.webview();
    await expect.poll(() => panel.locator(".rows .tag").allInnerTexts()).toEqual([NAME]);
    expect(await panel.locator(".rows thead").innerText()).toContain("<img src=x>");
    expect(await panel.locator("img, a").count()).toBe(0);
  });

  test("in a message", async () => {
    await editor.tree.clickInlineAction(NAME, "Edit Condition");
    await expect.poll(() => editor.inputMessage()).toContain("good rows meet");
    await editor.writeFile("east/odd.json", '{"warn": {"plain": "a > 0"}, "drop": {}, "fail": {}}');
    await rows().toContain("plain");
    await editor.answer("good rows meet", "a > 1");
    await messages().toContain("(command:workbench.action.closeWindow) <img src=x>");
    expect(await editor.page.locator(".notification-list-item-message").locator(MARKUP).count()).toBe(0);
  });
});

test("a folder that is deleted and made again at once, as by a switch of branches, is read again", async () => {
  await editor.tree.open(VIEW);
  for (const name of ["first", "second", "third", "fourth", "fifth"]) {
    rmSync(at("east/branch"), { recursive: true, force: true });
    mkdirSync(at("east/branch"));
    writeFileSync(at(`east/branch/${name}.sql`), dataset(name, "qty > 0"));
    await rows().toContain(`${name}.sql`);
  }
});
