import * as vscode from "vscode";
import { FileChanged } from "../../disk/failures";
import { isUtf8Text, statOf } from "../../disk/files";
import { basename } from "../../model/paths";
import { Refusal } from "../../model/refusal";
import { documentOf } from "../../sources/document";
import { isOpenNotebook, type Open } from "./openFiles";
import { openFile } from "./reveal";
import type { Workspace } from "./workspace";

const OWNER_MAY_WRITE = 0o200;

/** The bytes of a file that is about to be edited. Undefined for one that is not on disk. */
export async function bytesBeforeEdit(workspace: Workspace, file: string): Promise<Uint8Array | undefined> {
  const open = await openFile(workspace, file);
  if (open.uri.scheme !== "file") return undefined;
  const bytes = await bytesOf(open);
  if (!bytes && open.isDirty) return undefined;
  if (!bytes) throw new FileChanged(file);
  if (((statOf(file)?.mode ?? 0) & OWNER_MAY_WRITE) === 0) throw readOnly(file);
  // Saving would destroy the characters that could not be read.
  if (isMisread(open, bytes)) throw notUtf8(file);
  // The editor may not have heard of a change yet, and overlooks one that leaves the size as it was.
  if (!open.isDirty && !(await readsAs(workspace, file, open, bytes))) throw new FileChanged(file);
  return bytes;
}

/** Whether the disk holds what the editor shows, or an earlier text of the editor's. */
export async function isSaved(workspace: Workspace, file: string, earlier?: string): Promise<boolean> {
  const open = await openFile(workspace, file);
  const bytes = await bytesOf(open);
  return bytes !== undefined && readsAs(workspace, file, open, bytes, earlier);
}

/** For a file whose rules are about to be copied, which would pass on the characters that could not be read. */
export async function requireDecoded(workspace: Workspace, file: string): Promise<void> {
  const open = await openFile(workspace, file);
  const bytes = open.uri.scheme === "file" ? await bytesOf(open) : undefined;
  if (bytes && isMisread(open, bytes)) throw notUtf8(file);
}

export function readOnly(file: string): Refusal {
  return new Refusal(`${basename(file)} is read-only, so nothing was changed.`);
}

function notUtf8(file: string): Refusal {
  return new Refusal(
    `${basename(file)} is not UTF-8, so nothing was done. Reopen it with its encoding first.`,
  );
}

function bytesOf({ uri }: Open): Thenable<Uint8Array | undefined> {
  return vscode.workspace.fs.readFile(uri).then(undefined, () => undefined);
}

function encodingOf(open: Open): string {
  return isOpenNotebook(open) ? "utf8" : open.encoding;
}

function isMisread(open: Open, bytes: Uint8Array): boolean {
  return encodingOf(open).startsWith("utf8") && !isUtf8Text(bytes);
}

async function readsAs(
  { project }: Workspace,
  file: string,
  open: Open,
  bytes: Uint8Array,
  earlier?: string,
): Promise<boolean> {
  const texts = [project.document(file)?.text, earlier].map((text) => text?.replaceAll("\r", ""));
  const saved = documentOf(file, await vscode.workspace.decode(bytes, { encoding: encodingOf(open) }));
  return saved !== undefined && texts.includes(saved.text.replaceAll("\r", ""));
}
