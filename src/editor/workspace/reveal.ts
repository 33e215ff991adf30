import * as vscode from "vscode";
import { isNotebook } from "../../model/paths";
import type { Location } from "../../model/text";
import { isOpenNotebook } from "./openFiles";
import type { Workspace } from "./workspace";

export async function openFile(
  workspace: Workspace,
  file: string,
): Promise<vscode.TextDocument | vscode.NotebookDocument> {
  const uri = workspace.open.uri(file);
  return isNotebook(file)
    ? vscode.workspace.openNotebookDocument(uri)
    : vscode.workspace.openTextDocument(uri);
}

/** Shows a place, selected. It is asked for once its file is open, since opening can change line ends. */
export async function reveal(
  workspace: Workspace,
  place: () => Location,
  options: vscode.TextDocumentShowOptions = {},
): Promise<void> {
  const open = await openFile(workspace, place().file);
  if (isOpenNotebook(open))
    await vscode.window.showNotebookDocument(open, { preserveFocus: options.preserveFocus });
  const { uri, range } = workspace.places.locationOf(place());
  await vscode.window.showTextDocument(uri, { ...options, selection: range });
}
