import * as vscode from "vscode";
import { isRuleTable } from "../../model/remote";
import type { Services } from "../services";
import { fileAt } from "../workspace/openFiles";
import type { VolumeFiles } from "./volumeFiles";

/** The files on Databricks: those in Volumes, and the rules fetched from tables, which need no connection. */
export class RemoteFiles {
  private volume: Promise<VolumeFiles> | undefined;

  constructor(
    private readonly services: Services,
    changes: vscode.EventEmitter<vscode.FileChangeEvent[]>,
  ) {
    const { workspace } = services;
    workspace.onDidChange((files) => {
      const tables = [...workspace.fetched.keys()].filter((file) => files.has(file));
      const type = vscode.FileChangeType.Changed;
      if (tables.length > 0) changes.fire(tables.map((file) => ({ type, uri: workspace.open.uri(file) })));
    });
  }

  async stat(uri: vscode.Uri): Promise<vscode.FileStat> {
    if (!isRuleTable(uri.path)) return this.inVolume((volume) => volume.stat(uri));
    const [type, permissions] = [vscode.FileType.File, vscode.FilePermission.Readonly];
    return { type, permissions, ctime: 0, mtime: Date.now(), size: this.fetchedRules(uri).length };
  }

  async read(uri: vscode.Uri): Promise<Uint8Array> {
    return isRuleTable(uri.path) ? this.fetchedRules(uri) : this.inVolume((volume) => volume.read(uri));
  }

  async inVolume<Result>(work: (volume: VolumeFiles) => Promise<Result>): Promise<Result> {
    this.volume ??= import("./volumeFiles").then(({ VolumeFiles }) => new VolumeFiles(this.services));
    return work(await this.volume);
  }

  private fetchedRules(uri: vscode.Uri): Uint8Array {
    const text = this.services.workspace.fetched.get(fileAt(uri));
    if (text === undefined) throw vscode.FileSystemError.FileNotFound(uri);
    return Buffer.from(text);
  }
}
