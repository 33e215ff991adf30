import { createHash } from "node:crypto";
import { readFile, rm } from "node:fs/promises";
import * as vscode from "vscode";
import { kindOf } from "../../disk/files";
import { nativePath } from "../../disk/paths";
import { basename, join } from "../../model/paths";
import { REMOTE_SCHEME } from "../../model/remote";
import { commandId } from "../commands/names";
import { plainMessage } from "../prompts/ask";
import { fileAt } from "../workspace/openFiles";

/**
 * What has been saved in the tabs of Volume files and not pushed. The editor saves for many reasons that are not the
 * user's wish to publish, such as Auto Save, Save All and starting a task, so no save goes further than this.
 */
export class Drafts implements vscode.FileDecorationProvider, vscode.Disposable {
  private readonly changes = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChangeFileDecorations = this.changes.event;
  readonly onDidChange: vscode.Event<void> = (listener) => this.changes.event(() => void listener());
  private readonly registration = vscode.window.registerFileDecorationProvider(this);
  private readonly savedByCommand = new Set<string>();

  constructor(private readonly storage: string) {}

  /** Where a tab's draft is kept. Its pulls and pushes are logged under this name. */
  fileOf({ authority, path }: vscode.Uri): string {
    const folder = createHash("sha256")
      .update(authority + path)
      .digest("hex")
      .slice(0, 32);
    return join(this.storage, "drafts", folder, basename(path));
  }

  has(uri: vscode.Uri): boolean {
    return uri.scheme === REMOTE_SCHEME && kindOf(this.fileOf(uri)) === "file";
  }

  async read(uri: vscode.Uri): Promise<Uint8Array | undefined> {
    return this.has(uri) ? readFile(nativePath(this.fileOf(uri))) : undefined;
  }

  async write(uri: vscode.Uri, content: Uint8Array): Promise<void> {
    const isNew = !this.has(uri);
    await (await import("../../disk/write")).writeFile(this.fileOf(uri), content, "anything");
    if (!isNew) return;
    this.changes.fire(uri);
    if (!this.savedByCommand.has(uri.toString())) void announce(uri);
  }

  async remove(uri: vscode.Uri): Promise<void> {
    await rm(nativePath(this.fileOf(uri)), { force: true });
    this.changes.fire(uri);
  }

  /** Saves a tab for a pull or push, which needs no reminder to push. */
  async save(document: vscode.TextDocument): Promise<boolean> {
    const key = document.uri.toString();
    this.savedByCommand.add(key);
    try {
      return !document.isDirty || (await document.save());
    } finally {
      this.savedByCommand.delete(key);
    }
  }

  /** Saves a tab after a pull or push. It is no draft once it holds what the Volume does. */
  async settle(document: vscode.TextDocument, isInVolume: boolean): Promise<void> {
    const { version } = document;
    if ((await this.save(document)) && isInVolume && document.version === version)
      await this.remove(document.uri);
  }

  provideFileDecoration(uri: vscode.Uri): vscode.FileDecoration | undefined {
    const color = new vscode.ThemeColor("editorWarning.foreground");
    return this.has(uri)
      ? { badge: "↑", tooltip: "A draft that is not in the Volume yet", color }
      : undefined;
  }

  dispose(): void {
    this.registration.dispose();
    this.changes.dispose();
  }
}

async function announce(uri: vscode.Uri): Promise<void> {
  const message = `${basename(uri.path)} is saved as a draft. The Volume stays as it is until you push.`;
  if (await vscode.window.showInformationMessage(plainMessage(message), "Push…"))
    await vscode.commands.executeCommand(commandId("push"), { file: fileAt(uri) });
}
