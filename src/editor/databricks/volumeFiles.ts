import * as vscode from "vscode";
import { type Connection, listFolder, statPath, Transfer } from "../../databricks";
import { TransferLog } from "../../databricks/transferLog";
import { isWithin } from "../../model/paths";
import { Refusal } from "../../model/refusal";
import type { Services } from "../services";
import type { Drafts } from "./drafts";

const MAX_MEGABYTES = 20;

/** A tab shows its draft if it has one, and otherwise the Volume's file. Nothing here writes to a Volume. */
export class VolumeFiles {
  private readonly drafts: Drafts;

  constructor(private readonly services: Services) {
    this.drafts = services.databricks.drafts;
  }

  /** Size and time never change, so that the editor sees no conflict in saving a draft. */
  async stat(uri: vscode.Uri): Promise<vscode.FileStat> {
    const unchanging = { ctime: 0, mtime: 0, size: 0 };
    if (!isWithin("/Volumes", uri.path)) return { ...unchanging, type: vscode.FileType.Directory };
    if (documentAt(uri) || this.drafts.has(uri)) return { ...unchanging, type: vscode.FileType.File };
    const stat = await statPath(await this.connection(uri), uri.path);
    if (!stat) throw vscode.FileSystemError.FileNotFound(uri);
    if (stat.size > MAX_MEGABYTES * 2 ** 20)
      throw new Refusal(`${uri.path} is over the limit of ${MAX_MEGABYTES} MB.`);
    return { ...unchanging, type: typeOf(stat) };
  }

  async list(uri: vscode.Uri): Promise<[string, vscode.FileType][]> {
    const { path } = uri;
    if (!isWithin("/Volumes", path)) return path === "/" ? [["Volumes", vscode.FileType.Directory]] : [];
    return (await listFolder(await this.connection(uri), path)).map((entry) => [entry.name, typeOf(entry)]);
  }

  async read(uri: vscode.Uri): Promise<Uint8Array> {
    // Unsaved edits keep the base that they were made on, whoever reads the file meanwhile.
    const kept =
      (await this.drafts.read(uri)) ?? (documentAt(uri)?.isDirty ? await this.baseOf(uri) : undefined);
    if (kept) return kept;
    const [connection, file] = [await this.connection(uri), this.drafts.fileOf(uri)];
    const transfer = await Transfer.start({
      direction: "pull",
      connection,
      path: uri.path,
      file,
      local: undefined,
    });
    if (!transfer.existsRemotely) throw vscode.FileSystemError.FileNotFound(uri);
    await transfer.record(transfer.source);
    return transfer.bytesOf(transfer.source);
  }

  async write(uri: vscode.Uri, content: Uint8Array): Promise<void> {
    const isUnchanged = (await this.baseOf(uri))?.equals(content);
    await (isUnchanged ? this.drafts.remove(uri) : this.drafts.write(uri, content));
  }

  private async baseOf(uri: vscode.Uri): Promise<Buffer | undefined> {
    const last = await new TransferLog(uri.authority, uri.path).lastOf(this.drafts.fileOf(uri));
    return last && Buffer.from(last.source);
  }

  private connection({ authority }: vscode.Uri): Promise<Connection> {
    return this.services.databricks.account.connectionTo(authority);
  }
}

function documentAt(uri: vscode.Uri): vscode.TextDocument | undefined {
  return vscode.workspace.textDocuments.find((document) => document.uri.toString() === uri.toString());
}

function typeOf({ isFolder }: { readonly isFolder: boolean }): vscode.FileType {
  return isFolder ? vscode.FileType.Directory : vscode.FileType.File;
}
