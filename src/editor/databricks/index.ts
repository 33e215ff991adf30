import * as vscode from "vscode";
import type { Connection } from "../../databricks/connection";
import { modelPath } from "../../disk/paths";
import { hostOf, volumePathOf } from "../../model/remote";
import { touches } from "../../model/text";
import { codeLensesOf } from "../language/lenses";
import { fileAt, remoteUri, RULE_DOCUMENTS, VOLUME_DOCUMENTS } from "../workspace/openFiles";
import type { Workspace } from "../workspace/workspace";
import { Account } from "./account";
import { CatalogColumns } from "./catalogColumns";
import { Drafts } from "./drafts";
import { databricksLenses, draftLenses } from "./lenses";
import { PipelineResults } from "./pipelineResults";
import { tableCompletion } from "./tableCompletion";

const RULE_TABLES_KEY = "ruleTables";

/** What the editor knows of Databricks. Until the user signs in, it shows nothing and loads no SDK. */
export class Databricks implements vscode.Disposable {
  readonly account: Account;
  readonly columns: CatalogColumns;
  readonly results: PipelineResults;
  readonly drafts: Drafts;
  /** A folder of the user's own, outside every repository. */
  readonly storage: string;
  private readonly parts: vscode.Disposable;

  constructor(
    private readonly workspace: Workspace,
    context: vscode.ExtensionContext,
  ) {
    const account = (this.account = new Account(context.workspaceState));
    this.columns = new CatalogColumns(workspace, account);
    this.results = new PipelineResults(workspace, account);
    this.storage = modelPath(context.globalStorageUri.fsPath);
    this.drafts = new Drafts(modelPath((context.storageUri ?? context.globalStorageUri).fsPath));
    this.parts = vscode.Disposable.from(
      account,
      this.columns,
      this.results,
      this.drafts,
      account.onDidChange(() => this.followAccount()),
      vscode.languages.registerCompletionItemProvider(
        RULE_DOCUMENTS,
        tableCompletion(workspace, account),
        ".",
        '"',
        "'",
      ),
      vscode.languages.registerCodeLensProvider(RULE_DOCUMENTS, {
        onDidChangeCodeLenses: this.results.onDidChange,
        provideCodeLenses: (document) =>
          codeLensesOf(workspace, document, (file) => databricksLenses(workspace.project, this, file)),
      }),
      vscode.languages.registerCodeLensProvider(VOLUME_DOCUMENTS, {
        onDidChangeCodeLenses: this.drafts.onDidChange,
        provideCodeLenses: (document) =>
          codeLensesOf(workspace, document, (file) => draftLenses(file, this.drafts.has(document.uri))),
      }),
      vscode.languages.registerDefinitionProvider(RULE_DOCUMENTS, {
        provideDefinition: (document, position) => this.volumeFileAt(document, position),
      }),
    );
    this.followAccount();
  }

  keepRuleTable(from: Connection, path: string, csv: string): void {
    this.account.keep(from, RULE_TABLES_KEY, { ...this.ruleTables(), [path]: csv });
    this.showRuleTables();
  }

  dispose(): void {
    this.parts.dispose();
  }

  private followAccount(): void {
    const { profile } = this.account;
    this.workspace.setHost(profile && hostOf(profile));
    this.showRuleTables();
  }

  private ruleTables(): Record<string, string> {
    return this.account.recall(RULE_TABLES_KEY) ?? {};
  }

  private showRuleTables(): void {
    const tables = Object.entries(this.ruleTables());
    this.workspace.setFetched(new Map(tables.map(([path, csv]) => [fileAt(remoteUri(path)), csv])));
  }

  /** A loader's path leads to its Volume, where the project has no copy of the file. */
  private volumeFileAt(
    document: vscode.TextDocument,
    position: vscode.Position,
  ): vscode.Location | undefined {
    const { profile } = this.account;
    if (!profile) return undefined;
    const cursor = this.workspace.places.cursorAt(document, position);
    const load =
      cursor &&
      this.workspace.project
        .contents(cursor.file)
        ?.loads.find(
          ({ file, span, target }) =>
            target === undefined && file === cursor.file && touches(span, cursor.offset),
        );
    const path = load && volumePathOf(load.path);
    return path
      ? new vscode.Location(remoteUri(path, hostOf(profile)), new vscode.Position(0, 0))
      : undefined;
  }
}
