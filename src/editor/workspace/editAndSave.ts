import * as vscode from "vscode";
import { basename } from "../../model/paths";
import { Refusal } from "../../model/refusal";
import { editsBetween } from "../../model/text";
import { listed } from "../../model/wording";
import { combined, type FileEdits } from "../../refactor/fileEdits";
import { inform } from "../prompts/ask";
import { isSaved, readOnly } from "./onDisk";
import { activeFile } from "./openFiles";
import { reveal } from "./reveal";
import { losesLineEnds, save } from "./save";
import type { Workspace } from "./workspace";

export const UNEDITABLE = "The file is read-only or has just changed, so nothing was edited.";

/** A file's edits, and its state before them. */
export interface EditedFile extends FileEdits {
  readonly text: string;
  readonly wasDirty: boolean;
  /** Undefined for a file that is not on disk. */
  readonly bytes?: Uint8Array;
}

/** Saves every file, or none if one has unsaved work. If any part fails, each file gets its old text back. */
export async function editAndSave(
  workspace: Workspace,
  files: readonly EditedFile[],
  shows: boolean,
): Promise<void> {
  // The user may have typed while the disk was busy.
  if (files.some(({ file, text }) => textOf(workspace, file) !== text) || !(await apply(workspace, files)))
    throw new Refusal(UNEDITABLE);
  const edited = new Map(files.map(({ file }) => [file, textOf(workspace, file)]));
  const dirty = files.filter(({ wasDirty }) => wasDirty);
  const saved: EditedFile[] = [];
  try {
    // A document that the editor's settings make read-only takes the edit, but is never saved.
    for (const { file, bytes } of files)
      if (bytes && !workspace.open.get(file)?.isDirty && !(await isSaved(workspace, file)))
        throw readOnly(file);
    // The file on show comes first, since Auto Save would take it over as it loses the focus.
    const active = files.filter(({ file }) => file === activeFile());
    const order = [...new Set([...active, ...files.toReversed()])];
    for (const each of order) {
      if (shows) await show(workspace, each);
      if (!each.bytes || dirty.length > 0) continue;
      await save(workspace, each.file, each.bytes);
      saved.push(each);
    }
    if (shows && files[0] && order.at(-1) !== files[0]) await show(workspace, files[0]);
  } catch (error) {
    const untouched = files.filter(({ file }) => textOf(workspace, file) === edited.get(file));
    await takeBack(workspace, untouched, saved, untouched.length === files.length);
    throw error;
  }

  if (dirty.length > 0 && files.length > 1)
    inform(
      `The edit is not saved, because of your unsaved work in ${namesOf(dirty)}. Save ${namesOf(files)} together.`,
    );
  const tidied = saved.filter(
    ({ file }) => !workspace.open.get(file)?.isDirty && textOf(workspace, file) !== edited.get(file),
  );
  if (tidied.length > 0)
    inform(`Auto Save has also tidied ${namesOf(tidied)}, so undo may not take back the whole edit.`);
  const evened = saved.filter(({ file, bytes }) => bytes && losesLineEnds(file, bytes));
  if (evened.length > 0)
    inform(`The editor has changed the line ends of ${namesOf(evened)}, as any save there does.`);
}

async function takeBack(
  workspace: Workspace,
  files: readonly EditedFile[],
  saved: readonly EditedFile[],
  isLatestEdit: boolean,
): Promise<void> {
  // An undo leaves no half of the edit in any file's history, but a read-only editor has none.
  const writable = saved[0] ?? files.find(({ file }) => workspace.open.get(file)?.isDirty);
  if (writable && isLatestEdit) {
    await show(workspace, writable);
    if (activeFile() === writable.file) await vscode.commands.executeCommand("undo");
  }
  const left = files.map(({ file, text }) => ({ file, edits: editsBetween(textOf(workspace, file), text) }));
  await apply(workspace, combined(left));
  for (const each of files.filter((file) => saved.includes(file))) {
    // Only the file on show can be saved without formatting.
    await show(workspace, each);
    await save(workspace, each.file, await vscode.workspace.fs.readFile(workspace.open.uri(each.file)));
  }
}

async function apply({ places }: Workspace, edits: readonly FileEdits[]): Promise<boolean> {
  return edits.length === 0 || vscode.workspace.applyEdit(places.workspaceEdit(edits));
}

/** Gives the file a tab and the focus, with the cursor at its first edit. */
async function show(workspace: Workspace, { file, edits }: FileEdits): Promise<void> {
  const start = edits.reduce((first, { span }) => Math.min(first, span.start), Infinity);
  await reveal(workspace, () => ({ file, span: { start, end: start } }), { preview: false });
}

function textOf({ project }: Workspace, file: string): string {
  return project.document(file)?.text ?? "";
}

function namesOf(files: readonly FileEdits[]): string {
  return listed(files.map(({ file }) => basename(file)));
}
