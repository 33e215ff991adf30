import * as vscode from "vscode";
import { findQueries } from "../../convert";
import type { FoundQuery } from "../../convert/findQueries";
import { gather, remember } from "../../model/collections";
import type { Dataset, RulesFile } from "../../model/contents";
import { ownerName } from "../../model/placement";
import type { Span } from "../../model/text";
import { counted } from "../../model/wording";
import { canExtract } from "../../refactor/extractable";
import { mayHoldQueries } from "../../sources/relevance";
import { countsByAction } from "../actions";
import { commandOn, EXTENSION_PREFIX } from "../commands/names";
import { plainLabel } from "../prompts/ask";
import { loadedBy } from "../prompts/destination";
import type { Workspace } from "../workspace/workspace";

export interface Lens {
  readonly span: Span;
  readonly command: vscode.Command;
}

/** Those of a file's lenses that lie in one of its documents, unless the user has turned lenses off. */
export function codeLensesOf(
  workspace: Workspace,
  document: vscode.TextDocument,
  inFile: (file: string) => Lens[],
): vscode.CodeLens[] {
  const part = workspace.places.partOf(document);
  if (!part || !vscode.workspace.getConfiguration(EXTENSION_PREFIX, document).get("codeLens")) return [];
  const ranges = new Map<number, vscode.Range | undefined>();
  return gather(inFile(part.file), ({ span, command }) => {
    const range = remember(ranges, span.start, (start) => part.rangeOf({ start, end: start }));
    return range && new vscode.CodeLens(range, command);
  });
}

/** The actions shown above datasets, rules files and invalid-row queries. */
export class Lenses implements vscode.CodeLensProvider, vscode.Disposable {
  private readonly changes = new vscode.EventEmitter<void>();
  readonly onDidChangeCodeLenses = this.changes.event;
  private readonly subscriptions: vscode.Disposable[];

  constructor(private readonly workspace: Workspace) {
    this.subscriptions = [
      this.changes,
      workspace.onDidChange((files) => {
        if (workspace.open.files().some((file) => files.has(file) && workspace.project.contents(file)))
          this.changes.fire();
      }),
      vscode.workspace.onDidChangeConfiguration((event) => {
        if (event.affectsConfiguration(EXTENSION_PREFIX)) this.changes.fire();
      }),
    ];
  }

  provideCodeLenses(document: vscode.TextDocument): vscode.CodeLens[] {
    return codeLensesOf(this.workspace, document, (file) => this.inFile(file));
  }

  dispose(): void {
    for (const subscription of this.subscriptions) subscription.dispose();
  }

  private inFile(file: string): Lens[] {
    const { project } = this.workspace;
    const owners = project.ownersIn(file);
    const source = owners.length === 0 ? project.document(file) : undefined;
    return [
      ...gather(owners, (owner) =>
        owner.type === "dataset" ? this.onDataset(owner) : this.onRulesFile(owner),
      ),
      ...(source && mayHoldQueries(source)
        ? onQueries(() => this.workspace.project.document(file)?.text ?? "")
        : []),
    ];
  }

  private onDataset(owner: Dataset): Lens[] {
    const commands = [
      { title: countsByAction(this.workspace.project, [owner]), command: "" },
      commandOn("addRule", "Add rule", { owner }),
      owner.groups.length > 0
        ? commandOn("tryOnData", "Try on data", { owner })
        : commandOn("discover", "Discover rules", { owner }),
      ...loadedBy(this.workspace, owner).map((loaded) =>
        commandOn("openRulesFile", `Open ${plainLabel(ownerName(loaded))}`, { owner: loaded }),
      ),
      ...(canExtract(this.workspace.project, owner)
        ? [commandOn("extractRules", "Extract to file", { owner })]
        : []),
    ];
    return commands.map((command) => ({ span: owner.span, command }));
  }

  private onRulesFile(owner: RulesFile): Lens[] {
    const users = this.workspace.project.datasetsLoading(owner.file);
    const usedBy =
      users.length > 2 ? counted(users.length, "dataset") : plainLabel(users.map(ownerName).join(" and "));
    const commands = [
      { title: countsByAction(this.workspace.project, [owner]), command: "" },
      commandOn("addRule", "Add rule", { owner }),
      commandOn("tryOnData", "Try on data", { owner }),
      commandOn("generateCode", "Generate code", { owner }),
      users.length > 0
        ? commandOn("showDatasets", `Used by ${usedBy}`, { owner })
        : owner.form === "other"
          ? commandOn("importRules", "Import into a rules file", { owner })
          : { title: "No dataset loads this file", command: "" },
    ];
    return commands.map((command) => ({ span: { start: 0, end: 0 }, command }));
  }
}

function onQueries(textNow: () => string): Lens[] {
  const queriesNow = (): FoundQuery[] =>
    findQueries(textNow()).filter(({ hasPlaceholder }) => hasPlaceholder);
  const queries = queriesNow();
  const each = queries.map((query, index): Lens => {
    const title = query.refusal
      ? `Cannot be a rule: ${plainLabel(query.refusal.construct)}`
      : "Convert to rule";
    return {
      span: query.span,
      command: {
        ...commandOn("convertQuery", title, { queries: () => queriesNow().slice(index, index + 1) }),
        tooltip: query.refusal?.message,
      },
    };
  });
  if (queries.length < 2) return each;
  return [
    {
      span: { start: 0, end: 0 },
      command: commandOn("convertQuery", `Convert all ${queries.length} queries`, { queries: queriesNow }),
    },
    ...each,
  ];
}
