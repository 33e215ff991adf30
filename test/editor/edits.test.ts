import { execFileSync } from "node:child_process";
import { lstatSync, readdirSync, renameSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { BUNDLE } from "../support/editCases/model";
import type { Editor } from "./support";
import { useEditor, VIEW } from "./support/useEditor";

let editor: Editor;
const dataset = (name: string, above: string, ...decorators: string[]) =>
  `import dlt, json\n${above}\n\n@dlt.table\n${decorators.map((each) => `@dlt.${each}\n`).join("")}def ${name}():\n    return spark.table("raw")\n`;
const files = {
  "databricks.yml": BUNDLE,
  "src/capped.py": dataset(
    "capped",
    'CAP = spark.conf.get("cap")\nRULES = {\n    "cap": f"amount <= {CAP}",  # by contract\n    "known": "id > 0",\n}\nBAD = " AND ".join(RULES.values())',
    "expect_all(RULES)",
  ),
  "src/closed.py": dataset("closed", "", 'expect("unwanted", "a > 0")', 'expect("staying", "b > 0")'),
  "src/flat.py": dataset(
    "flat",
    'rules = json.load(open(spark.conf.get("dir") + "/" + "flat.json"))',
    'expect_all_or_drop(rules["expectations"])',
  ),
  "src/loading.py": dataset(
    "loading",
    'rules = json.load(open("made.json"))',
    'expect_all(rules["warn"])',
    'expect_all_or_drop(rules["drop"])',
  ),
  "other/databricks.yml": BUNDLE.replace("cap: ${var.cap}", () => "taken: ${workspace.file_path}/old.json"),
  "other/src/named.py": dataset(
    "named",
    'RULES = {\n    "id": "id > 0",  # key\n}',
    "expect_all_or_drop(RULES)",
  ),
  "src/yearly.py": dataset(
    "yearly",
    "",
    'expect("plain", "a > 0")',
    'expect("this_year", f"year = {year()}")',
  ),
  "src/narrow.sql": "CREATE MATERIALIZED VIEW narrow AS SELECT 1 AS id;\n",
  "wide.expectations.yaml": "expectations:\n  priced: price > 0\n",
  "flat.json": '{"expectations": {"first": "a > 0", "second": "b > 0"}}\n',
  "made.json": JSON.stringify(
    { warn: { BuckGPT_Rule_001: "NOT COALESCE((a < 0), FALSE)" }, drop: {}, fail: {} },
    null,
    2,
  ),
  "unwatched/rules.yaml": "expectations:\n  linked: a > 1\n",
};
const settings = {
  "git.enabled": true,
  "git.openRepositoryInParentFolders": "never",
  "files.watcherExclude": { "**/unwatched/**": true },
};
useEditor({ files, settings, viewport: { width: 1400, height: 1300 } }, (opened) => (editor = opened));

const messages = () => expect.poll(async () => (await editor.messages()).join());
const saved = (path: string) => expect.poll(() => editor.readFile(path));

async function onRule(path: string, line: number, command: string) {
  await editor.openFile(path);
  await editor.goTo(line, 9);
  await editor.runCommand(command);
}

test("deleting a rule of a closed file shows the file, and one undo restores it", async () => {
  await editor.tree.open(VIEW);
  await editor.tree.expand("closed.py");
  await editor.tree.expand("closed");
  await editor.tree.clickContextAction("unwanted", "Delete Rule");
  await editor.clickButton("Delete");
  await saved("src/closed.py").not.toContain("unwanted");
  expect(await editor.activeTab()).toBe("closed.py");
  await editor.page.keyboard.press("ControlOrMeta+Z");
  await expect.poll(() => editor.text()).toBe(files["src/closed.py"]);
  await editor.save();
});

test("other code that reads a dict is shown first, and the rule then moves as it is written", async () => {
  await onRule("src/capped.py", 4, "Change Action");
  await editor.pick("drop");
  await messages().toContain('capped.py:7: BAD = " AND ".join(RULES.values())');
  expect(editor.readFile("src/capped.py")).toBe(files["src/capped.py"]);
  await editor.clickButton("Change Anyway");
  await saved("src/capped.py").toContain('@dlt.expect_or_drop("cap", f"amount <= {CAP}")  # by contract');
});

test("a fail rule reaches a dataset that loaded only warn and drop", async () => {
  await editor.openFile("src/loading.py");
  await editor.clickLens("Add rule");
  await editor.pick("made.json");
  await editor.answer("Pick a recipe, or type a condition", "id IS NOT NULL");
  await editor.answer("The rule's name", "has_id");
  await editor.pick("fail");
  await saved("src/loading.py").toContain('@dlt.expect_all_or_fail(rules["fail"])');
  await saved("made.json").toContain('"has_id"');
  await messages().toContain('loading now also loads the "fail" group');
});

test("one rule of a flat file that is applied with drop gets another action, and the rest keep theirs", async () => {
  await editor.openFile("flat.json");
  await editor.page.locator(".codelens-decoration", { hasText: "2 drop" }).waitFor();
  await editor.goTo(1, 22);
  await editor.runCommand("Change Action");
  await editor.pick("warn");
  await messages().toContain("The rules of flat.json can only drop.");
  await editor.clickButton("Copy and Point Loaders There");
  await editor.answer("The new rules file", "grouped.json");
  await saved("src/flat.py").toContain('@dlt.expect_all(rules["warn"])');
  expect(JSON.parse(editor.readFile("grouped.json"))).toEqual({
    warn: { first: "a > 0" },
    drop: { second: "b > 0" },
    fail: {},
  });
});

test("rules that are extracted through the configuration still apply", async () => {
  await editor.openFile("src/closed.py");
  await editor.clickLens("Extract to file");
  await editor.answer("The new rules file", "rules/rules.expectations.json");
  await editor.pick("Through its configuration");
  await expect.poll(() => editor.inputMessage()).toContain("The configuration key");
  await editor.accept();
  await saved("databricks.yml").toContain(
    " rules_path: ${workspace.file_path}/rules/rules.expectations.json",
  );
  await expect.poll(() => editor.lenses()).toContain("Open rules.expectations.json");
});

test("a named dict is extracted into its bundle, under a key that leads to no other file", async () => {
  await editor.openFile("other/src/named.py");
  await editor.clickLens("Extract to file");
  await expect.poll(() => editor.inputMessage()).toContain("The new rules file");
  await editor.accept();
  await editor.pick("Through its configuration");
  await editor.answer("The configuration key", "taken");
  await expect.poll(() => editor.inputMessage()).toContain("taken already leads to old.json");
  await editor.answer("taken already leads", "free");
  await saved("other/src/named.py").toContain('RULES = named_rules["drop"]\n');
  expect(editor.readFile("other/rules/named.expectations.yaml")).toContain(
    'drop:\n  # key\n  id: "id > 0"\n',
  );
  await expect.poll(() => editor.lenses()).toContain("Open named.expectations.yaml");
});

test("a command on a rule that is built at run time says so, and offers no other rule", async () => {
  await onRule("src/yearly.py", 6, "Delete Rule");
  await messages().toContain("this_year is built at run time");
});

test("rules that name columns which a dataset lacks are shown before they are written there", async () => {
  await editor.openFile("wide.expectations.yaml");
  await editor.clickLens("Generate code");
  await editor.pick("SQL constraints");
  await editor.pick("An existing dataset");
  await editor.pick("narrow");
  await messages().toMatch(/1 rule would have an error on narrow.*priced: There is no column/);
  await editor.clickButton("Generate Anyway");
  await saved("src/narrow.sql").toContain("CONSTRAINT priced");
});

test("a merge with the last commit is shown against the file as it is now, and a deleted rule stays deleted", async () => {
  const git = (...args: string[]) =>
    execFileSync("git", ["-c", "user.name=Test", "-c", "user.email=test@example.com", ...args], {
      cwd: editor.folder,
    });
  git("init", "--quiet");
  git("add", ".");
  git("commit", "--quiet", "--message", "Rules");
  await editor.page.locator('[id="status.scm.0"]').waitFor();
  await editor.writeFile(
    "made.json",
    JSON.stringify(
      { warn: { not_null_id: "id IS NOT NULL", BuckGPT_Rule_001: "z > 0" }, drop: {}, fail: {} },
      null,
      2,
    ),
  );
  await editor.openFile("made.json");
  await expect.poll(() => editor.text()).toContain("z > 0");
  await editor.runCommand("Merge Regenerated File");
  await editor.pick("DataBuck has overwritten this file");
  await editor.page.locator(".monaco-diff-editor .editor.original").getByText("not_null_id").waitFor();
  await editor.page.locator(".editor-actions").getByRole("button", { name: "Accept" }).click();
  await saved("made.json").toContain('"has_id"');

  await onRule("made.json", 3, "Delete Rule");
  await messages().toContain('listed under "declined"');
  await editor.clickButton("Delete");
  await saved("made.json").toContain("declined");
  await editor.setClipboard("SELECT * FROM {{DATAFRAME}} WHERE a < 0");
  await editor.runCommand("Convert Query from Clipboard");
  await messages().toContain('No rule was added. Skipped the query: it is listed under "declined".');
});

test("an edit keeps a file's link, and is not made over a change that the editor has not heard of", async () => {
  const [link, real] = ["rules.yaml", "real.txt"].map((name) => join(editor.folder, "unwatched", name)) as [
    string,
    string,
  ];
  renameSync(link, real);
  symlinkSync("real.txt", link);
  await onRule("unwatched/rules.yaml", 2, "Rename Rule");
  await editor.answer("The rule's name", "renamed");
  await saved("unwatched/real.txt").toContain("renamed");
  await expect.poll(() => readdirSync(join(editor.folder, "unwatched"))).toEqual(["real.txt", "rules.yaml"]);
  expect(lstatSync(link).isSymbolicLink()).toBe(true);

  await editor.runCommand("Edit Condition");
  await expect.poll(() => editor.inputMessage()).toContain("condition that good rows meet");
  const theirs = "expectations:\n  renamed: a > 2\n";
  writeFileSync(real, theirs);
  await editor.answer("condition that good rows meet", "a > 3");
  await messages().toContain("it has changed since it was read");
  expect(editor.readFile("unwatched/real.txt")).toBe(theirs);
});
