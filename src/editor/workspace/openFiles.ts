import * as vscode from "vscode";
import { modelPath } from "../../disk/paths";
import { canHoldRules, isNotebook } from "../../model/paths";
import { REMOTE_SCHEME, remoteFile, remoteHostOf, remotePathOf } from "../../model/remote";
import { BOM, type FileContent } from "../../sources/document";
import { diskUri } from "./folders";

const UNTITLED_EXTENSIONS: Readonly<Record<string, string>> = {
  python: ".py",
  sql: ".sql",
  json: ".json",
  yaml: ".yaml",
};

export const VOLUME_DOCUMENTS: vscode.DocumentFilter = {
  scheme: REMOTE_SCHEME,
  pattern: "**/*.{json,yaml,yml}",
};

/** Everywhere that rules can be written. */
export const RULE_DOCUMENTS: vscode.DocumentSelector = [
  { scheme: "file", pattern: "**/*.{py,sql,json,yaml,yml}" },
  VOLUME_DOCUMENTS,
  { notebookType: "jupyter-notebook" },
  ...Object.keys(UNTITLED_EXTENSIONS).map((language) => ({ scheme: "untitled", language })),
];

export type Open = vscode.TextDocument | vscode.NotebookDocument;

export function isOpenNotebook(open: Open): open is vscode.NotebookDocument {
  return "notebookType" in open;
}

/** The documents and notebooks that the editor has open, under the model's names for them. */
export class OpenFiles {
  private readonly byFile = new Map<string, Open>();

  /** Gives the file's name, if it is a kind that can hold rules. */
  add(open: Open): string | undefined {
    const file = fileOf(open);
    if (file !== undefined) this.byFile.set(file, open);
    return file;
  }

  /** Searches by identity: an untitled document is closed when its language, and so its name, has changed. */
  remove(open: Open): string | undefined {
    const [file] = [...this.byFile].find(([, candidate]) => candidate === open) ?? [];
    if (file !== undefined) this.byFile.delete(file);
    return file;
  }

  get(file: string): Open | undefined {
    return this.byFile.get(file);
  }

  files(): string[] {
    return [...this.byFile.keys()];
  }

  content(file: string): FileContent | undefined {
    const open = this.byFile.get(file);
    return open && contentOf(open);
  }

  uri(file: string): vscode.Uri {
    const remote = remotePathOf(file);
    return this.byFile.get(file)?.uri ?? (remote ? remoteUri(remote, remoteHostOf(file)) : diskUri(file));
  }
}

export function contentOf(open: Open): FileContent {
  if (!isOpenNotebook(open)) return (open.encoding === "utf8bom" ? BOM : "") + open.getText();
  return open.getCells().map(({ document }) => ({ language: document.languageId, text: document.getText() }));
}

/** A file in a Volume has its workspace's host, so that its tab stays with that workspace. */
export function remoteUri(path: string, host = ""): vscode.Uri {
  return vscode.Uri.from({ scheme: REMOTE_SCHEME, authority: host, path });
}

/** The model's name for a file on disk or on Databricks. */
export function fileAt(uri: vscode.Uri): string {
  if (uri.scheme !== REMOTE_SCHEME) return modelPath(uri.fsPath);
  const [folder] = vscode.workspace.workspaceFolders ?? [];
  return remoteFile(folder ? modelPath(folder.uri.fsPath) : "/", uri.path, uri.authority);
}

export function fileOf(open: Open): string | undefined {
  const { uri } = open;
  if (uri.scheme === "file" || uri.scheme === REMOTE_SCHEME) {
    const file = fileAt(uri);
    // A notebook opened as text is left to its saved copy, since offsets refer to its cells.
    return canHoldRules(file) && isNotebook(file) === isOpenNotebook(open) ? file : undefined;
  }
  if (uri.scheme !== "untitled" || isOpenNotebook(open)) return undefined;
  const extension = UNTITLED_EXTENSIONS[open.languageId];
  return extension && `/untitled/${uri.path}${extension}`;
}

export function cellOf(document: vscode.TextDocument): vscode.NotebookCell | undefined {
  if (document.uri.scheme !== "vscode-notebook-cell") return undefined;
  const cells = vscode.workspace.notebookDocuments.flatMap((notebook) => notebook.getCells());
  return cells.find((cell) => cell.document === document);
}

/** For a cell, that is its notebook. */
export function fileHolding(document: vscode.TextDocument): string | undefined {
  return fileOf(cellOf(document)?.notebook ?? document);
}

export function activeFile(): string | undefined {
  const document = vscode.window.activeTextEditor?.document;
  return document && fileHolding(document);
}
