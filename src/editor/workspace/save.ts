import * as vscode from "vscode";
import { FileChanged } from "../../disk/failures";
import { guardWrite } from "../../disk/write";
import { isNotebook } from "../../model/paths";
import { restoreAroundCells } from "./notebookBytes";
import { isSaved } from "./onDisk";
import { activeFile, type Open } from "./openFiles";
import { openFile } from "./reveal";
import type { Workspace } from "./workspace";

/** Saves a document over these bytes. If the editor cannot save it, it refuses, and the file is as it was. */
export async function save(workspace: Workspace, file: string, replaces: Uint8Array): Promise<void> {
  await saveInEditor(workspace, file, replaces);
  const open = await openFile(workspace, file);
  // With newer work in the editor, a change on disk would stand in the way of the next save.
  if (isNotebook(file) && !open.isDirty && (await isSaved(workspace, file)))
    await restoreAroundCells(file, open.uri, replaces);
}

async function saveInEditor(workspace: Workspace, file: string, replaces: Uint8Array): Promise<void> {
  const open = await openFile(workspace, file);
  // The user may type or undo as soon as it is saved.
  const text = workspace.project.document(file)?.text;
  // Another program may write right after the editor. That must not pass for a failed save, and be rolled back.
  let wasSaved = false;
  const hear = (saved: Open): void => void (wasSaved ||= saved === open);
  const listeners = vscode.Disposable.from(
    vscode.workspace.onDidSaveTextDocument(hear),
    vscode.workspace.onDidSaveNotebookDocument(hear),
  );
  const isDone = async (): Promise<boolean> => (await isSaved(workspace, file, text)) || wasSaved;
  const write = async (): Promise<void> => {
    // A formatter would change lines that the edit does not concern, and add a step to undo.
    if (open.isDirty && activeFile() === file)
      await vscode.commands.executeCommand("workbench.action.files.saveWithoutFormatting");
    // Auto Save may have cut that save short with one of its own, which this one joins.
    if (open.isDirty && !(await isDone())) await open.save();
    if (!(await isDone())) throw new Error("the editor could not save it");
  };
  try {
    await guardWrite(file, replaces, write);
  } catch (error) {
    if (await isDone()) return;
    // What seemed to be someone else's change may be Auto Save at work.
    const savesItself = autoSaveOf(open.uri) !== "off";
    if (error instanceof FileChanged && savesItself && (await open.save()) && (await isDone())) return;
    throw error;
  } finally {
    listeners.dispose();
  }
}

export function autoSaveOf(uri: vscode.Uri): string | undefined {
  return vscode.workspace.getConfiguration("files", uri).get("autoSave");
}

/** The editor has one kind of line end for a text file. */
export function losesLineEnds(file: string, bytes: Uint8Array): boolean {
  const text = Buffer.from(bytes).toString().replaceAll("\0", "");
  return !isNotebook(file) && text.includes("\r\n") && /(?<!\r)\n/.test(text);
}
