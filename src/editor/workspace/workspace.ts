import * as vscode from "vscode";
import { Checker } from "../../checks/checker";
import { kindOf, readTextIfAble } from "../../disk/files";
import type { RuleOwner } from "../../model/contents";
import { isRuleTable, remotePathOf } from "../../model/remote";
import { Project } from "../../project/project";
import { documentOf, type FileContent } from "../../sources/document";
import { fileAt, OpenFiles, remoteUri } from "./openFiles";
import { Places } from "./places";
import { Debounced } from "./slices";

const TYPING_PAUSE_MILLISECONDS = 120;

/** The project as the editor has it: the files on disk, under whatever is being typed. */
export class Workspace implements vscode.Disposable {
  readonly open = new OpenFiles();
  /** The files that a search of the workspace folders finds. */
  readonly found = new Set<string>();
  /** The text of rules kept in tables, as last fetched. */
  fetched: ReadonlyMap<string, string> = new Map();
  /** Of the Databricks workspace that is signed in to. Datasets load the open Volume files of that one. */
  private host: string | undefined;
  private readonly index = new Project({
    read: (file) => this.read(file),
    isFile: (file) => kindOf(file) === "file",
    list: () => this.found,
    remote: (path) => {
      const file = fileAt(remoteUri(path, isRuleTable(path) ? "" : this.host));
      return this.fetched.has(file) || this.open.get(file) ? file : undefined;
    },
  });
  private readonly checks = new Checker(this.index);
  readonly places = new Places(this);

  private readonly edited = new Set<string>();
  private listChanged = false;
  private readonly affected = new Set<string>();
  private readonly changes = new vscode.EventEmitter<ReadonlySet<string>>();
  private readonly touches = new vscode.EventEmitter<string>();
  private readonly announcement = new Debounced(TYPING_PAUSE_MILLISECONDS, () => this.announce());

  /** Fires, once typing pauses, with the files whose rules or problems may differ. */
  readonly onDidChange = this.changes.event;

  /** Fires with a file that was opened, saved or closed and reads as before. */
  readonly onDidTouch = this.touches.event;

  /** Up to date with every change so far. */
  get project(): Project {
    this.catchUp();
    return this.index;
  }

  get checker(): Checker {
    this.catchUp();
    return this.checks;
  }

  /** Whether a file's rules and problems are shown. A file that was merely opened once is not. */
  shows(file: string): boolean {
    return this.found.has(file) || this.open.get(file) !== undefined || this.index.usersOf(file).length > 0;
  }

  /** Every dataset and rules file, by path. */
  owners(): RuleOwner[] {
    const { project } = this;
    const files = project.files().filter((file) => this.shows(file));
    return files.sort().flatMap((file) => project.ownersIn(file));
  }

  /** Notes that a file's text has changed, or with `listChanged`, that it came or went. */
  noteChange(file: string, listChanged = false): void {
    this.edited.add(file);
    this.listChanged ||= listChanged;
    this.announcement.schedule();
  }

  /** Notes that a file was opened, saved or closed. A needless redraw of the tree can cost a click or the focus. */
  noteTouch(file: string, listChanged = false): void {
    const known = this.found.has(file) ? this.index.contents(file)?.document : undefined;
    // The problems of a notebook move between its file and its cells.
    const now = known && !known.cells ? documentOf(file, this.read(file) ?? "") : undefined;
    if (now && now.text === known?.text && now.hasBom === known.hasBom) this.touches.fire(file);
    else this.noteChange(file, listChanged);
  }

  setHost(host: string | undefined): void {
    this.host = host;
    for (const file of this.open.files()) if (remotePathOf(file)) this.noteChange(file, true);
  }

  setFetched(texts: ReadonlyMap<string, string>): void {
    for (const file of new Set([...this.fetched.keys(), ...texts.keys()])) {
      if (this.fetched.get(file) !== texts.get(file)) this.noteChange(file, true);
    }
    this.fetched = texts;
  }

  /** Notes that these files should be checked and shown again, though their text is the same. */
  noteAffected(files: Iterable<string>): void {
    for (const file of this.checks.columns.update(files)) this.affected.add(file);
    this.announcement.schedule();
  }

  /** Tells of the changes so far, without waiting for a pause. */
  announce(): void {
    this.catchUp();
    const files = new Set(this.affected);
    this.affected.clear();
    if (files.size > 0) this.changes.fire(files);
  }

  dispose(): void {
    this.announcement.dispose();
    this.changes.dispose();
    this.touches.dispose();
  }

  private read(file: string): FileContent | undefined {
    return this.open.content(file) ?? this.fetched.get(file) ?? readTextIfAble(file);
  }

  private catchUp(): void {
    if (this.edited.size === 0) return;
    const files = [...this.edited];
    const { listChanged } = this;
    this.edited.clear();
    this.listChanged = false;
    for (const file of this.checks.columns.update(this.index.update(files, listChanged)))
      this.affected.add(file);
  }
}
