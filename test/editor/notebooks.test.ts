import { expect, test } from "vitest";
import type { Editor } from "./support";
import { useEditor, VIEW } from "./support/useEditor";

let editor: Editor;
/** With all that the editor's own save would change. */
const notebook = (name: string) =>
  `{"nbformat": 4, "nbformat_minor": 0,\r\n"metadata": {"id": 9223372036854775001, "language_info": {"name": "python"}},\r\n"cells": [{"source": ${JSON.stringify(`import dlt\n@dlt.table\n@dlt.expect("${name}_first", "a > 0")\ndef ${name}_book(): pass`.split(/(?<=\n)/))}, "cell_type": "code", "execution_count": 3, "metadata": {"size": 2.0}, "outputs": []}]}`;
const files = Object.fromEntries(
  ["seen", "unwatched", "open"].map((name) => [`${name}/${name}.ipynb`, notebook(name)]),
);
useEditor(
  { files, settings: { "files.watcherExclude": { "**/unwatched/**": true } } },
  (opened) => (editor = opened),
);

test.each(["seen", "unwatched"])(
  "a notebook keeps every byte around its edits, and undo takes them back: %s",
  async (name) => {
    const path = `${name}/${name}.ipynb`;
    await editor.tree.open(VIEW);
    await editor.tree.expand(`${name}.ipynb`);
    await editor.tree.expand(`${name}_book`);
    await editor.tree.clickContextAction(`${name}_first`, "Rename Rule");
    await editor.answer("The rule's name", `${name}_second`);
    await expect.poll(() => editor.readFile(path)).toBe(notebook(name).replace("first", "second"));
    await editor.page.keyboard.press("ControlOrMeta+Z");
    await expect.poll(() => editor.tree.rows()).toContainEqual(expect.stringContaining(`${name}_first`));
    await editor.page.keyboard.press("ControlOrMeta+S");
    await expect.poll(() => editor.readFile(path)).toContain("first");
  },
);

test("a command is for the open notebook's dataset, though no cell is entered", async () => {
  await editor.openFile("open/open.ipynb");
  await editor.runCommand("Extract Rules to a File");
  await expect.poll(() => editor.inputMessage()).toContain("The new rules file");
  await editor.page.keyboard.press("Escape");
});
