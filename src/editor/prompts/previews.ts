import * as vscode from "vscode";
import { plainMessage } from "./ask";

const SCHEME = "lakeflow-preview";

/** Shows what a change would do, before it is made. */
export class Previews implements vscode.TextDocumentContentProvider, vscode.Disposable {
  private readonly texts = new Map<string, string>();
  /** By the query of each open preview's right-hand side. */
  private readonly answers = new Map<string, (isAccepted: boolean) => void>();
  private readonly subscriptions = vscode.Disposable.from(
    vscode.workspace.registerTextDocumentContentProvider(SCHEME, this),
    vscode.window.tabGroups.onDidChangeTabs(({ closed }) => {
      for (const id of closed.map(previewIn)) if (tabsOf(id).length === 0) this.answers.get(id)?.(false);
    }),
  );
  /** Counts on from the clock, so that no preview has the address of one from an earlier window. */
  private shown = Date.now();

  constructor() {
    // A reload restores a preview's tab, but not the command that waited for it.
    const restored = vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs.filter(previewIn));
    if (restored.length > 0) void vscode.window.tabGroups.close(restored);
  }

  provideTextDocumentContent(uri: vscode.Uri): string | undefined {
    return this.texts.get(uri.query);
  }

  /**
   * Ends the command quietly unless the user accepts. A dialog would cover the diff and a notification hides after
   * a while, so the diff has buttons of its own, and closing it cancels.
   */
  async confirm(
    diff: { name: string; before: string; after: string; title?: string },
    message: string,
    button: string,
  ): Promise<void> {
    const [before, after] = [this.hold(diff.name, diff.before), this.hold(diff.name, diff.after)];
    const { title = `${diff.name} (${button} preview)` } = diff;
    const answer = new Promise<boolean>((resolve) => this.answers.set(after.query, resolve));
    await vscode.commands.executeCommand("vscode.diff", before, after, title, { preview: false });
    void vscode.window.showWarningMessage(plainMessage(message), button, "Cancel").then((pressed) => {
      if (pressed !== undefined) this.answers.get(after.query)?.(pressed === button);
    });
    const isAccepted = await answer;
    this.answers.delete(after.query);
    await vscode.commands.executeCommand("notifications.hideToasts");
    await vscode.window.tabGroups.close(tabsOf(after.query));
    for (const { query } of [before, after]) this.texts.delete(query);
    if (!isAccepted) throw new vscode.CancellationError();
  }

  /** Answers the preview in the active tab. */
  answer(isAccepted: boolean): void {
    const tab = vscode.window.tabGroups.activeTabGroup.activeTab;
    if (tab) this.answers.get(previewIn(tab))?.(isAccepted);
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private hold(name: string, text: string): vscode.Uri {
    const query = String(++this.shown);
    this.texts.set(query, text);
    return vscode.Uri.from({ scheme: SCHEME, path: `/${name}`, query });
  }
}

/** Empty for a tab that shows something else. */
function previewIn({ input }: vscode.Tab): string {
  return input instanceof vscode.TabInputTextDiff && input.modified.scheme === SCHEME
    ? input.modified.query
    : "";
}

function tabsOf(preview: string): vscode.Tab[] {
  return vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs.filter((tab) => previewIn(tab) === preview));
}
