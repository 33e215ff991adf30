import * as vscode from "vscode";
import type { Target } from "../commands/names";
import { inform } from "./ask";

const OPENING = "SELECT * FROM {{DATAFRAME}}\nWHERE ";

/** The editors in which queries are typed, each with what Convert Query to Rule was invoked on. */
export class QueryDrafts {
  private readonly targets = new WeakMap<vscode.TextDocument, Target>();

  async open(target: Target): Promise<void> {
    const document = await vscode.workspace.openTextDocument({ language: "sql", content: OPENING });
    this.targets.set(document, target);
    // It is selected, so that a pasted query takes its place.
    const selection = new vscode.Range(document.positionAt(0), document.positionAt(OPENING.length));
    await vscode.window.showTextDocument(document, { preview: false, selection });
    inform(
      "Type or paste a query that selects the invalid rows. Then press the lens above it, or run Convert Query to Rule again.",
    );
  }

  targetOf(document: vscode.TextDocument): Target | undefined {
    return this.targets.get(document);
  }

  /** An untitled document that is empty closes without a question. */
  async discard(document: vscode.TextDocument): Promise<void> {
    const edit = new vscode.WorkspaceEdit();
    edit.delete(document.uri, new vscode.Range(0, 0, document.lineCount, 0));
    await vscode.workspace.applyEdit(edit);
    const isIts = ({ input }: vscode.Tab): boolean =>
      input instanceof vscode.TabInputText && input.uri.toString() === document.uri.toString();
    await vscode.window.tabGroups.close(
      vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs.filter(isIts)),
      true,
    );
  }
}
