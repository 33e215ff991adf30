import { chmodSync, existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import type { Editor } from "./support";
import { useEditor } from "./support/useEditor";

let editor: Editor;

/** A dict in one file and its dataset in another, so that another action for a rule edits both. */
const pair = (name: string) => ({
  [`${name}_rules.py`]: 'RULES = {\n    "moving": "a > 0",\n    "staying": "b > 0",\n}\n',
  [`${name}_table.py`]: `import dlt   \nfrom ${name}_rules import RULES\n\n@dlt.table\n@dlt.expect_all(RULES)\ndef ${name}():\n    return spark.table("raw")\n`,
});
const files: Record<string, string> = Object.assign(
  { "mixed.expectations.yaml": "expectations:\r\n  a: a > 0\n  b: b > 0\r\n" },
  { "raced.expectations.yaml": "expectations:\n  one: a > 0\n" },
  ...["undone", "unsaved", "locked", "excluded", "failing", "twice", "reloaded"].map(pair),
);
const settings = {
  "files.trimTrailingWhitespace": true,
  "files.readonlyInclude": { "**/excluded_table.py": true },
};

const messages = () => expect.poll(async () => (await editor.messages()).join());
const onDisk = (name: string) => Object.keys(pair(name)).map((path) => editor.readFile(path));
const original = (name: string) => Object.values(pair(name));
const moved = (name: string) => [
  original(name)[0]!.replace('    "moving": "a > 0",\n', ""),
  original(name)[1]!.replace("def ", '@dlt.expect_or_drop("moving", "a > 0")\ndef '),
];

async function move(name: string) {
  await editor.runCommand("Notifications: Clear All Notifications");
  await editor.openFile(`${name}_rules.py`);
  await editor.goTo(2, 9);
  await editor.runCommand("Change Action");
  await editor.pick("drop");
}

async function expectNothingChanged(name: string) {
  expect(onDisk(name)).toEqual(original(name));
  for (const [path, text] of Object.entries(pair(name))) {
    await editor.openFile(path);
    expect(await editor.text()).toBe(text);
  }
}

describe("without Auto Save", () => {
  useEditor({ files, settings }, (opened) => (editor = opened));

  test("an edit of two files touches no other line, and one undo and one save restore both", async () => {
    await move("undone");
    await expect.poll(() => onDisk("undone")).toEqual(moved("undone"));
    await expect.poll(() => editor.activeTab()).toBe("undone_rules.py");
    await editor.page.keyboard.press("ControlOrMeta+Z");
    await expect.poll(() => editor.text()).toBe(original("undone")[0]);
    await editor.save();
    // That save is the user's own, so it trims.
    await expect
      .poll(() => onDisk("undone"))
      .toEqual(original("undone").map((text) => text.replace("dlt   ", "dlt")));
  });

  test("an undo is saved whole after a later edit of one of its files was undone too", async () => {
    await move("twice");
    await expect.poll(() => onDisk("twice")).toEqual(moved("twice"));
    await expect.poll(() => editor.activeTab()).toBe("twice_rules.py");
    await editor.goTo(2, 9);
    await editor.runCommand("Rename Rule");
    await editor.answer("The rule's name", "renamed");
    await expect.poll(() => onDisk("twice")[0]).toContain("renamed");
    await editor.page.keyboard.press("ControlOrMeta+Z");
    await editor.page.keyboard.press("ControlOrMeta+Z");
    await editor.save();
    await expect.poll(() => onDisk("twice").map((text) => text.includes("moving"))).toEqual([true, false]);
  });

  test("where one file has unsaved work, neither is saved until the user saves", async () => {
    await editor.openFile("unsaved_table.py");
    await editor.goTo(3);
    await editor.type("# mine");
    await move("unsaved");
    await messages().toContain("because of your unsaved work in unsaved_table.py");
    expect(onDisk("unsaved")).toEqual(original("unsaved"));
    await editor.save();
    await messages().toContain("Save unsaved_table.py too");
    await editor.clickButton("Save");
    await expect.poll(() => onDisk("unsaved")[1]).toMatch(/# mine[^]*"moving"/);
  });

  test.each(["locked", "excluded"])("neither file changes if one is read-only: %s", async (name) => {
    if (name === "locked") chmodSync(join(editor.folder, "locked_table.py"), 0o444);
    await move(name);
    await messages().toContain(`${name}_table.py is read-only`);
    await expectNothingChanged(name);
    expect(await editor.page.locator(".tab.dirty", { hasText: name }).count()).toBe(0);
  });

  test("if the second save fails, the first is taken back", async () => {
    const backup = join(editor.folder, ".failing_rules.py.backup");
    writeFileSync(backup, "left by a crash");
    await move("failing");
    await messages().toContain("was cut off");
    await expectNothingChanged("failing");
    rmSync(backup);
  });

  test("the user is told when saving evens out line ends", async () => {
    await editor.openFile("mixed.expectations.yaml");
    await editor.goTo(2, 3);
    await editor.runCommand("Rename Rule");
    await editor.answer("The rule's name", "c");
    await messages().toContain("changed the line ends of mixed.expectations.yaml");
  });

  test("what another program writes right after the save is not rolled back", async () => {
    const [path, theirs] = ["raced.expectations.yaml", "expectations:\n  theirs: b > 100\n"];
    await editor.openFile(path);
    await editor.goTo(2, 4);
    await editor.runCommand("Rename Rule");
    await editor.answer("The rule's name", "two");
    await expect.poll(() => editor.readFile(path), { interval: 1 }).toContain("two");
    writeFileSync(join(editor.folder, path), theirs);
    await expect.poll(() => existsSync(join(editor.folder, `.${path}.backup`))).toBe(false);
    expect(editor.readFile(path)).toBe(theirs);
  });

  test("rules are not copied out of a file that was read in the wrong encoding", async () => {
    const sql = "CREATE STREAMING TABLE cities (CONSTRAINT known EXPECT (city = 'Köln')) AS SELECT 1;\n";
    writeFileSync(join(editor.folder, "cities.sql"), sql, "latin1");
    await editor.openFile("cities.sql");
    await editor.clickLens("Extract to file");
    await messages().toContain("cities.sql is not UTF-8");
    expect(existsSync(join(editor.folder, "rules"))).toBe(false);
  });

  test("the files of an unsaved edit still belong together after a reload", async () => {
    await editor.openFile("reloaded_table.py");
    await editor.goTo(3);
    await editor.type("# mine");
    await move("reloaded");
    await expect.poll(() => editor.backups()).toMatch(/# mine[^]*"moving"/);
    await expect.poll(() => editor.backups()).toContain("reloaded_rules.py");
    await editor.reload();
    await editor.openFile("reloaded_table.py");
    await expect.poll(() => editor.lenses()).toContain("Add rule");
    await editor.save();
    await messages().toContain("Save reloaded_rules.py too");
  });
});

describe("with Auto Save on a change of focus", () => {
  useEditor(
    { files, settings: { ...settings, "files.autoSave": "onFocusChange" } },
    (opened) => (editor = opened),
  );

  test("the file on show is not tidied as the other is shown", async () => {
    await editor.writeFile("undone_rules.py", `${original("undone")[0]}X = 1   \n`);
    await move("undone");
    await expect
      .poll(() => onDisk("undone"))
      .toEqual([`${moved("undone")[0]}X = 1   \n`, moved("undone")[1]]);
  });
});

describe("with Auto Save that comes before the edit's own save", () => {
  useEditor(
    { files, settings: { ...settings, "files.autoSave": "afterDelay", "files.autoSaveDelay": 0 } },
    (opened) => (editor = opened),
  );

  test("both files get the edit, and the user is told of any other line that was tidied", async () => {
    await move("undone");
    const untidied = () => onDisk("undone").map((text) => text.replace(/dlt$/m, "dlt   "));
    await expect.poll(untidied).toEqual(moved("undone"));
    if (onDisk("undone")[1] !== moved("undone")[1])
      await messages().toContain("Auto Save has also tidied undone_table.py");
  });
});
