import { setTimeout } from "node:timers/promises";
import * as vscode from "vscode";
import type { FileContents, RuleOwner, RulesFile } from "../../model/contents";
import { counted } from "../../model/wording";
import { startOf } from "../../project/navigation";
import { setContext } from "../commands/names";
import type { PipelineResults } from "../databricks/pipelineResults";
import type { Diagnostics } from "../diagnostics";
import type { Trials } from "../results/trials";
import type { Workspace } from "../workspace/workspace";
import { badgeProvider } from "./badges";
import { type ItemContext, itemOf, ruleTooltip } from "./items";
import { type Grouping, type TreeNode, TreeShape } from "./nodes";
import { type RulesView, VIEW_ID } from "./view";

const GROUPING_KEY = "grouping";
/** With more top-level nodes than this, they start collapsed. */
const MAX_EXPANDED_ROOTS = 20;
/** In a large workspace the tree comes first, and its badges follow. */
const MAX_WAIT_MILLISECONDS = 150;

/** The tree of files, datasets and rules in the activity bar. */
export class Sidebar implements vscode.Disposable {
  private readonly subscriptions: vscode.Disposable[];
  private readonly lastReadable = new Map<string, RulesFile>();
  /** The files whose branches were last drawn from their contents alone. */
  private readonly drawnPlain = new WeakSet<FileContents>();
  private roots = new Map<string, TreeNode>();
  private isSearched = false;
  private currentShape: TreeShape;

  constructor(
    private readonly view: RulesView,
    private readonly workspace: Workspace,
    private readonly diagnostics: Diagnostics,
    private readonly trials: Trials,
    private readonly pipelines: PipelineResults,
    private readonly state: vscode.Memento,
  ) {
    this.currentShape = new TreeShape(state.get(GROUPING_KEY, "dataset"), "", (file) => this.ownersIn(file));
    this.subscriptions = [
      vscode.window.registerFileDecorationProvider(badgeProvider),
      diagnostics.onDidUpdate((files) => this.refresh(files, (file) => this.looksAsDrawn(file))),
      pipelines.onDidChange(() => this.view.redraw()),
      vscode.workspace.onDidChangeWorkspaceFolders(() => this.view.redraw()),
      trials.onDidChange((files) => this.refresh(files)),
    ];
  }

  get shape(): Pick<TreeShape, "grouping" | "filter"> {
    return this.currentShape;
  }

  reshape({
    grouping = this.shape.grouping,
    filter = this.shape.filter,
  }: {
    grouping?: Grouping;
    filter?: string;
  }): void {
    this.currentShape = new TreeShape(grouping, filter, (file) => this.ownersIn(file));
    void this.state.update(GROUPING_KEY, grouping);
    setContext("filtered", filter !== "");
    this.view.redraw();
  }

  async showProgress(search: Promise<void>): Promise<void> {
    await vscode.window.withProgress({ location: { viewId: VIEW_ID } }, () => search);
    // Waiting for the problems draws the tree once. A click is lost if its row is drawn again meanwhile.
    await Promise.race([this.diagnostics.upToDate(), setTimeout(MAX_WAIT_MILLISECONDS)]);
    this.isSearched = true;
    this.view.redraw();
    setContext("searched", true);
  }

  getChildren(node?: TreeNode): TreeNode[] {
    if (node) return this.currentShape.children(node);
    if (!this.isSearched) return [];
    const { grouping, filter } = this.shape;
    const files = this.workspace.project.files().filter((file) => this.workspace.shows(file));
    // The editor knows a node by its identity, and may still be asking for the children of the last one.
    const roots = this.currentShape
      .roots(files.sort())
      .map((root) => (root.kind === "file" && this.roots.get(root.id)) || root);
    this.roots = new Map(roots.map((root) => [root.id, root]));
    this.view.tree.description = [grouping !== "dataset" && `by ${grouping}`, filter && `“${filter}”`]
      .filter(Boolean)
      .join(" · ");
    return roots;
  }

  getTreeItem(node: TreeNode): vscode.TreeItem {
    if (node.kind === "file") this.noteDrawn(node.file);
    // An item is new to the editor under each filter, so that the matches show expanded.
    return Object.assign(itemOf(node, this.itemContext()), { id: `${this.shape.filter}\n${node.id}` });
  }

  resolveTreeItem(item: vscode.TreeItem, node: TreeNode): vscode.TreeItem {
    if (node.kind === "rule") item.tooltip = ruleTooltip(node.placement, this.itemContext());
    return item;
  }

  dispose(): void {
    for (const subscription of this.subscriptions) subscription.dispose();
  }

  /** Redraws only these files' branches, unless one has come or gone. */
  private refresh(files: ReadonlySet<string>, isUnchanged?: (file: string) => boolean): void {
    const errors = this.diagnostics.errorCount();
    this.view.tree.badge =
      errors > 0 ? { value: errors, tooltip: `${counted(errors, "error")} in rules` } : undefined;
    // The whole tree is drawn when the search ends.
    if (!this.isSearched) return;
    const isShown = (file: string): boolean => this.workspace.shows(file) && this.currentShape.shows(file);
    const moved = [...files].filter((file) => isShown(file) !== this.roots.has(file));
    const branches = [...files].flatMap((file) => (isUnchanged?.(file) ? [] : (this.roots.get(file) ?? [])));
    if (moved.length > 0 || this.shape.grouping !== "dataset") this.view.redraw();
    else if (branches.length > 0) this.view.redraw(branches);
  }

  private noteDrawn(file: string): void {
    const contents = this.workspace.project.contents(file);
    if (contents && this.isPlain(file)) this.drawnPlain.add(contents);
    else if (contents) this.drawnPlain.delete(contents);
  }

  /** The first index and a change of the settings check every file, and leave most branches as they are. */
  private looksAsDrawn(file: string): boolean {
    const contents = this.workspace.project.contents(file);
    return contents !== undefined && this.drawnPlain.has(contents) && this.isPlain(file);
  }

  /** Whether a file's branch shows nothing of problems, other files or a pipeline's counts. */
  private isPlain(file: string): boolean {
    const { project } = this.workspace;
    const others = project.usedBy(file).length + project.usersOf(file).length;
    return others + this.diagnostics.problems(file).length + this.pipelines.linked.length === 0;
  }

  /** Half-typed YAML has no rules, so its last ones stand in until it parses again. One that never did still shows. */
  private ownersIn(file: string): RuleOwner[] {
    const { project } = this.workspace;
    const { rulesFile, unreadable } = project.contents(file) ?? {};
    if (unreadable)
      return [
        this.lastReadable.get(file) ?? { type: "rules-file", ...startOf(file), form: "other", groups: [] },
      ];
    if (rulesFile) this.lastReadable.set(file, rulesFile);
    else this.lastReadable.delete(file);
    return project.ownersIn(file);
  }

  private itemContext(): ItemContext {
    return {
      underOwner: this.shape.grouping === "dataset",
      expanded: this.roots.size <= MAX_EXPANDED_ROOTS,
      project: this.workspace.project,
      ownersIn: (file) => this.ownersIn(file),
      problemsIn: (file) => this.diagnostics.problems(file),
      trials: this.trials,
      pipelines: this.pipelines,
      isStale: (file) => this.workspace.project.contents(file)?.unreadable === true,
    };
  }
}
