import * as vscode from "vscode";
import { basename } from "../../model/paths";
import { listed } from "../../model/wording";
import { plainMessage, reporting } from "../prompts/ask";
import type { EditedFile } from "./editAndSave";
import { fileHolding, fileOf, type Open } from "./openFiles";
import { autoSaveOf } from "./save";
import type { Workspace } from "./workspace";

/** One file's part in a change of several. */
interface Part {
  readonly file: string;
  /** Its texts before and after the change. None if it had unsaved work, which only the user saves. */
  readonly texts: readonly string[];
  /** The change has not reached its file on disk yet. */
  isPending: boolean;
}

const PENDING_KEY = "unsavedEdits";
const MOST_CHANGES = 20;

/**
 * Half of a change on disk can leave a rule in neither file. So when the user saves one file of a change, or of
 * its undo, the others are saved with it.
 */
export class JointSaves implements vscode.Disposable {
  private changes: (readonly Part[])[];
  /** The files in which something was undone or redone since they were last saved. */
  private readonly undone = new Set<string>();
  private readonly subscription: vscode.Disposable;

  constructor(
    private readonly workspace: Workspace,
    private readonly state: vscode.Memento,
  ) {
    this.changes = state.get<Part[][]>(PENDING_KEY, []);
    const saved = (open: Open): Promise<void> => reporting(() => this.saved(fileOf(open) ?? ""));
    this.subscription = vscode.Disposable.from(
      vscode.workspace.onDidSaveTextDocument(saved),
      vscode.workspace.onDidSaveNotebookDocument(saved),
      vscode.workspace.onDidChangeTextDocument(({ document, reason }) => {
        const file = reason && fileHolding(document);
        if (file) this.undone.add(file);
      }),
    );
  }

  async follow(files: readonly EditedFile[], change: () => Promise<void>): Promise<void> {
    // A file that is clean is past any earlier change, so the saves of this one set nothing off.
    for (const { file, wasDirty } of files) if (!wasDirty) this.settle(file);
    await change();
    if (files.length < 2) return;
    const parts = files.map(({ file, text, wasDirty }) => ({
      file,
      texts: wasDirty ? [] : [text, this.textOf(file)],
      isPending: this.workspace.open.get(file)?.isDirty === true,
    }));
    this.changes = [...this.changes, parts].slice(-MOST_CHANGES);
    this.store();
  }

  dispose(): void {
    this.subscription.dispose();
  }

  private async saved(file: string): Promise<void> {
    const wasUndone = this.undone.has(file);
    const others = this.changes.flatMap((parts) => {
      const own = parts.find((part) => part.file === file);
      const goesAlong = (part: Part): boolean =>
        (own?.isPending === true && part.isPending) || (wasUndone && this.undone.has(part.file));
      return own ? parts.filter((part) => part !== own && goesAlong(part)) : [];
    });
    this.settle(file);

    const unsaved = (): Open[] =>
      [...new Set(others.flatMap((part) => this.workspace.open.get(part.file) ?? []))].filter(
        ({ isDirty }) => isDirty,
      );
    for (const open of unsaved()) {
      const holdsNoOtherWork = others.some(
        (part) => part.file === fileOf(open) && part.texts.includes(this.textOf(part.file)),
      );
      if (holdsNoOtherWork) await open.save();
    }
    const left = unsaved().filter(({ uri }) => autoSaveOf(uri) !== "afterDelay");
    if (left.length === 0) return;
    const names = listed(left.map(({ uri }) => basename(uri.path)));
    const message = `Save ${names} too. An edit of rules spans these files, and only its part in ${basename(file)} is on disk.`;
    if (await vscode.window.showWarningMessage(plainMessage(message), "Save"))
      for (const open of left) await open.save();
  }

  private settle(file: string): void {
    this.undone.delete(file);
    const pending = this.changes.flat().filter((part) => part.file === file && part.isPending);
    for (const part of pending) part.isPending = false;
    if (pending.length > 0) this.store();
  }

  /** Unsaved work outlives a reload of the window. */
  private store(): void {
    const pending = this.changes
      .filter((parts) => parts.every(({ isPending }) => isPending))
      .map((parts) => parts.map((part) => ({ ...part, texts: [] })));
    void this.state.update(PENDING_KEY, pending.length > 0 ? pending : undefined);
  }

  private textOf(file: string): string {
    return this.workspace.project.document(file)?.text ?? "";
  }
}
