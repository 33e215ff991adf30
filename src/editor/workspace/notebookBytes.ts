import { utimes } from "node:fs/promises";
import * as vscode from "vscode";
import { writeFile } from "../../disk/write";
import { editsBetween } from "../../model/text";
import { editedOnDisk } from "../../sources/diskPositions";
import { documentOf } from "../../sources/document";

/**
 * The editor writes a notebook afresh: it sorts keys, drops execution counts and rounds large numbers. This puts the
 * earlier bytes back around the cells that it has just saved.
 */
export async function restoreAroundCells(file: string, uri: vscode.Uri, earlier: Uint8Array): Promise<void> {
  const saved = await vscode.workspace.fs.readFile(uri);
  const old = Buffer.from(earlier).toString();
  const [before, after] = [documentOf(file, old), documentOf(file, Buffer.from(saved).toString())];
  if (!before || !after) return;
  const restored = editedOnDisk(before, old, editsBetween(before.text, after.text));
  if (restored === Buffer.from(saved).toString() || documentOf(file, restored)?.text !== after.text) return;
  const { mtime } = await vscode.workspace.fs.stat(uri);
  await writeFile(file, restored, saved);
  // The editor takes a later time for someone else's change, and would refuse its next save.
  await utimes(uri.fsPath, new Date(), new Date(mtime));
}
