import { setImmediate } from "node:timers/promises";
import * as vscode from "vscode";
import { kindOf, statOf } from "../../disk/files";
import { modelPath } from "../../disk/paths";
import { isSearched, searchFolder } from "../../disk/search";
import { setsExclusions } from "../../disk/walk";
import { basename, canHoldRules, isWithin } from "../../model/paths";
import { isRuleTable, remotePathOf } from "../../model/remote";
import { pipelinesFirst } from "../../project/project";
import { workspaceFolders } from "./folders";
import type { Open } from "./openFiles";
import { Debounced, inSlices } from "./slices";
import type { Workspace } from "./workspace";

const RESEARCH_MILLISECONDS = 300;

/** Keeps the workspace in step with the disk and with the editor's documents. */
export class Watcher implements vscode.Disposable {
  private readonly subscriptions: vscode.Disposable[];
  private readonly research = new Debounced(RESEARCH_MILLISECONDS, () => void this.search());
  private readonly folders = new Map<string, string>();
  private searching = Promise.resolve();

  constructor(private readonly workspace: Workspace) {
    const editor = vscode.workspace;
    const disk = editor.createFileSystemWatcher("**");
    const opened = (open: Open): void => this.openedOrClosed(workspace.open.add(open));
    const closed = (open: Open): void => this.openedOrClosed(workspace.open.remove(open));
    this.subscriptions = [
      disk,
      this.research,
      disk.onDidCreate((uri) => this.created(modelPath(uri.fsPath))),
      disk.onDidChange((uri) => this.changed(modelPath(uri.fsPath))),
      disk.onDidDelete((uri) => this.deleted(modelPath(uri.fsPath))),
      editor.onDidChangeWorkspaceFolders(() => this.research.schedule()),
      editor.onDidOpenTextDocument(opened),
      editor.onDidOpenNotebookDocument(opened),
      editor.onDidCloseTextDocument(closed),
      editor.onDidCloseNotebookDocument(closed),
      editor.onDidChangeTextDocument((event) => this.edited(event)),
      editor.onDidChangeNotebookDocument(({ notebook }) => opened(notebook)),
    ];
    [...editor.textDocuments, ...editor.notebookDocuments].forEach(opened);
  }

  /** Resolves when the search under way has read every file. */
  get ready(): Promise<void> {
    return this.searching;
  }

  /** Finds files that came or went. With `reread`, the others are read again too. */
  search({ reread = false } = {}): Promise<void> {
    this.searching = this.searching.then(async () => {
      const known = reread ? [...this.workspace.found] : [];
      await this.searchFolders();
      await inSlices(known, (file) => {
        this.workspace.noteChange(file);
        this.workspace.project.include(file);
      });
    });
    return this.searching;
  }

  /** For a file that this extension has just made, so that it need not wait for the disk's event. */
  created(path: string): void {
    if (setsExclusions(basename(path))) this.research.schedule();
    const isFolder = kindOf(path) === "folder";
    if (isRuleTable(path)) this.saved(path);
    if (!isFolder && !canHoldRules(path)) return;
    if (remotePathOf(path) || !workspaceFolders().some((root) => isSearched(path, root, isFolder))) return;
    if (isFolder) {
      this.research.schedule();
      // It may have taken the place of a folder with files of the same names.
      for (const file of this.workspace.found) if (isWithin(path, file)) this.saved(file);
    } else {
      this.workspace.found.add(path);
      this.workspace.noteChange(path, true);
    }
  }

  dispose(): void {
    for (const subscription of this.subscriptions) subscription.dispose();
  }

  private async searchFolders(): Promise<void> {
    const { workspace } = this;
    const found = new Set<string>();
    for (const folder of workspaceFolders()) await inSlices(searchFolder(folder), (file) => found.add(file));
    const gone = [...workspace.found].filter((file) => !found.has(file) && !this.isNew(file));
    const added = pipelinesFirst([...found].filter((file) => !workspace.found.has(file)));
    if (gone.length === 0 && added.length === 0) return;
    for (const file of gone) workspace.found.delete(file);
    for (const file of added) workspace.found.add(file);
    workspace.noteAffected([...gone, ...workspace.project.updateList([...gone, ...added])]);
    await setImmediate();
    await inSlices(added, (file) => {
      workspace.project.include(file);
    });
    workspace.noteAffected(
      added.filter((file) => workspace.project.contents(file) ?? setsExclusions(basename(file))),
    );
  }

  /** A file made while the search ran is not among its results. */
  private isNew(file: string): boolean {
    return kindOf(file) === "file" && workspaceFolders().some((root) => isSearched(file, root));
  }

  private openedOrClosed(file: string | undefined): void {
    // A file in a Volume is part of the project only while it is open.
    if (file !== undefined) this.workspace.noteTouch(file, remotePathOf(file) !== undefined);
  }

  private edited({ document, contentChanges }: vscode.TextDocumentChangeEvent): void {
    const file = this.workspace.open.add(document);
    if (file === undefined) return;
    if (contentChanges.length > 0) this.workspace.noteChange(file);
    else this.workspace.noteTouch(file);
  }

  /** What is deleted and made again at once, as on a switch of branches, is reported as changed. */
  private changed(path: string): void {
    const stats = statOf(path);
    if (!stats?.isDirectory()) {
      this.saved(path);
      if (stats && canHoldRules(path) && !this.workspace.found.has(path)) this.created(path);
      return;
    }
    // Some systems also report a folder whenever a file in it is saved.
    const identity = `${stats.ino} ${stats.birthtimeMs}`;
    if (this.folders.get(path) !== identity) this.created(path);
    this.folders.set(path, identity);
  }

  private saved(file: string): void {
    if (setsExclusions(basename(file))) this.research.schedule();
    if (this.workspace.shows(file) && !this.workspace.open.get(file)) this.workspace.noteChange(file);
  }

  private deleted(path: string): void {
    if (setsExclusions(basename(path))) this.research.schedule();
    const { found, open } = this.workspace;
    const known =
      canHoldRules(path) || isRuleTable(path) ? [path] : [...found].filter((file) => isWithin(path, file));
    for (const file of known.filter((each) => this.workspace.shows(each) && !kindOf(each))) {
      found.delete(file);
      const document = open.get(file);
      // The editor keeps a deleted file's document for a while.
      if (document && !document.isDirty) open.remove(document);
      this.workspace.noteChange(file, true);
    }
  }
}
