import { isAbsolute } from "node:path";
import * as vscode from "vscode";
import { uniqueBy } from "../../model/collections";
import type { DatasetKind, RuleOwner } from "../../model/contents";
import { outcomeInBrief, totalsInBrief } from "../../model/outcomes";
import { basename, dirname } from "../../model/paths";
import { encloses, ownerName, type Placement, placementsOf } from "../../model/placement";
import type { Problem } from "../../model/problem";
import { isRuleTable, remoteHostOf, remotePathOf } from "../../model/remote";
import type { Action } from "../../model/rule";
import { counted, oneLine } from "../../model/wording";
import type { Project } from "../../project/project";
import { ACTION_STYLES, countsByAction, shownAction } from "../actions";
import { commandOn } from "../commands/names";
import type { PipelineResults } from "../databricks/pipelineResults";
import { Markdown } from "../markdown";
import type { Trials } from "../results/trials";
import { shownPath } from "../workspace/folders";
import { badgeUri } from "./badges";
import { type Leaf, placeOf, type TreeNode } from "./nodes";

export interface ItemContext {
  /** Whether a rule stands under its owner, so that it need not name it. */
  readonly underOwner: boolean;
  readonly expanded: boolean;
  readonly project: Project;
  readonly trials: Pick<Trials, "outcomeOf" | "totalsOf" | "caveatOf">;
  readonly pipelines: Pick<PipelineResults, "aboutOwner" | "aboutRule">;
  ownersIn(file: string): readonly RuleOwner[];
  problemsIn(file: string): readonly Problem[];
  /** True while a file cannot be parsed and its last readable rules stand in. */
  isStale(file: string): boolean;
}

const KINDS: Readonly<Record<DatasetKind, { icon: string; name: string }>> = {
  table: { icon: "table", name: "Table" },
  "materialized-view": { icon: "table", name: "Materialized view" },
  "streaming-table": { icon: "pulse", name: "Streaming table" },
  view: { icon: "window", name: "View" },
};

const STOPPED_ICON = new vscode.ThemeIcon("error", new vscode.ThemeColor("list.errorForeground"));

const MAX_DESCRIPTION = 200;
/** A longer list starts collapsed, so that it does not bury what follows. */
const MAX_EXPANDED_RULES = 50;

export function itemOf(node: TreeNode, context: ItemContext): vscode.TreeItem {
  switch (node.kind) {
    case "file":
      return fileItem(node.file, context);
    case "dataset":
      return datasetItem(node.owner, context);
    case "action":
      return { ...headingItem(node.action, node.leaves, context), iconPath: actionIcon(node.action) };
    case "column":
      return {
        ...headingItem(node.column ?? "(no column)", node.leaves, context),
        iconPath: new vscode.ThemeIcon("symbol-field"),
      };
    case "rule":
      return ruleItem(node.placement, context);
    case "runtime":
      return runtimeItem(node, context);
  }
}

function fileItem(file: string, context: ItemContext): vscode.TreeItem {
  const owners = context.ownersIn(file);
  const [first] = owners;
  const shown = shownPath(file);
  const path = remotePathOf(file) ?? shown;
  const folder = isAbsolute(shown) ? basename(dirname(file)) : dirname(path);
  const isStale = context.isStale(file);
  const summary = !isStale
    ? countsByAction(context.project, owners)
    : first?.groups[0]
      ? "read-only until it parses again"
      : "cannot be read";
  const rulesFile = first?.type === "rules-file" ? first : undefined;
  const size = rulesFile ? placementsOf(rulesFile).length : owners.length;
  return {
    label: basename(file),
    description: joined(
      rulesFile && triedInBrief(rulesFile, context),
      summary,
      rulesFile?.layout,
      folder !== "." && folder,
      remoteHostOf(file),
    ),
    tooltip: path,
    iconPath: vscode.ThemeIcon.File,
    resourceUri: badgeUri(basename(file), context.problemsIn(file)),
    collapsibleState: stateOf(size, context),
    contextValue: isStale ? "stale" : rulesFile ? `rulesFile.${rulesFile.form}` : "pipelineFile",
    command: commandOn("goTo", "Open", { file }),
  };
}

function datasetItem(owner: RuleOwner, context: ItemContext): vscode.TreeItem {
  const placements = placementsOf(owner);
  const own = context.problemsIn(owner.file).filter((problem) => encloses(owner, problem));
  const problems = [
    ...new Set([...own, ...placements.flatMap((placement) => problemsOf(placement, context))]),
  ];
  const latest = context.pipelines.aboutOwner(owner);
  const kind = KINDS[owner.type === "dataset" ? owner.kind : "table"];
  const runtime = owner.groups.flatMap((group) => group.runtime ?? []);
  return {
    label: ownerName(owner),
    description: joined(triedInBrief(owner, context), latest?.text, countsByAction(context.project, [owner])),
    tooltip: `${kind.name} ${ownerName(owner)}`,
    iconPath: latest?.stopped ? STOPPED_ICON : new vscode.ThemeIcon(kind.icon),
    resourceUri: badgeUri("dataset", problems),
    collapsibleState: stateOf(placements.length + runtime.length, { expanded: true }),
    contextValue: "dataset",
    command: commandOn("goTo", "Go to Dataset", { owner }),
  };
}

function triedInBrief(owner: RuleOwner, { trials }: ItemContext): string | undefined {
  const totals = trials.totalsOf(owner);
  return totals && [totalsInBrief(totals), trials.caveatOf(owner)].filter(Boolean).join(", ");
}

function headingItem(label: string, leaves: readonly Leaf[], context: ItemContext): vscode.TreeItem {
  const problems = leaves.flatMap((leaf) =>
    leaf.kind === "rule" ? problemsOf(leaf.placement, context) : [],
  );
  return {
    label,
    description: counted(leaves.length, "rule"),
    tooltip: label,
    resourceUri: badgeUri(
      "heading",
      uniqueBy(problems, (problem) => problem),
    ),
    collapsibleState: stateOf(leaves.length, context),
  };
}

function ruleItem(placement: Placement, context: ItemContext): vscode.TreeItem {
  const { owner, group, rule } = placement;
  const action = shownAction(context.project, owner, group);
  const isStale = context.isStale(owner.file);
  const outcome = context.trials.outcomeOf(placement);
  const latest = context.pipelines.aboutRule(placement);
  const condition = oneLine(rule.condition.text.slice(0, MAX_DESCRIPTION));
  return {
    label: oneLine(rule.name.text) || "(no name)",
    description: joined(
      outcome && outcomeInBrief(outcome),
      latest?.text,
      !context.underOwner && ownerName(owner),
      group.selectsBadRows && "selects bad rows",
      condition,
    ),
    iconPath: latest?.stopped ? STOPPED_ICON : actionIcon(action),
    resourceUri: badgeUri("rule", isStale ? [] : problemsOf(placement, context)),
    contextValue: isStale ? "stale" : ruleContext(rule.file),
    accessibilityInformation: { label: `${action} rule ${rule.name.text}: ${condition}` },
    command: commandOn("goTo", "Go to Rule", isStale ? { file: owner.file } : { placement }),
  };
}

/** No menu offers to edit a rule that is kept in a table. */
function ruleContext(file: string): string {
  if (!isRuleTable(file)) return "rule";
  return remotePathOf(file) ? "fetchedRule" : "exportedRule";
}

function runtimeItem(leaf: Extract<Leaf, { kind: "runtime" }>, context: ItemContext): vscode.TreeItem {
  const { owner, group } = placeOf(leaf);
  const { runtime } = leaf;
  const code = oneLine(runtime.code.slice(0, MAX_DESCRIPTION));
  return {
    label: runtime.name ?? "built at run time",
    description: joined(
      !context.underOwner && ownerName(owner),
      runtime.name === undefined ? code : "built at run time",
    ),
    tooltip: new Markdown()
      .paragraph(`These ${group.action} rules are only known when the pipeline runs.`)
      .code(runtime.code, "python").value,
    iconPath: new vscode.ThemeIcon(
      ACTION_STYLES[group.action].icon,
      new vscode.ThemeColor("disabledForeground"),
    ),
    contextValue: runtime.name === undefined ? "runtime" : undefined,
    command: commandOn("goTo", "Go to Code", { cursor: { file: runtime.file, offset: runtime.span.start } }),
  };
}

export function ruleTooltip(placement: Placement, context: ItemContext): vscode.MarkdownString {
  const { owner, group, rule } = placement;
  const origin = rule.file === owner.file ? "" : ` Defined in ${basename(rule.file)}.`;
  return new Markdown()
    .heading(rule.name.text)
    .code(rule.condition.text)
    .paragraph(
      `On a violation: ${ACTION_STYLES[shownAction(context.project, owner, group)].effect.toLowerCase()}.${origin}`,
    )
    .paragraph(group.caveat ?? "")
    .list(problemsOf(placement, context).map(({ message }) => message)).value;
}

function problemsOf({ rule }: Placement, context: ItemContext): Problem[] {
  return context
    .problemsIn(rule.condition.file)
    .filter((problem) => encloses(rule, problem) || encloses(rule.condition, problem));
}

function joined(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(" — ");
}

function actionIcon(action: Action): vscode.ThemeIcon {
  const { icon, color } = ACTION_STYLES[action];
  return new vscode.ThemeIcon(icon, new vscode.ThemeColor(color));
}

function stateOf(
  children: number,
  { expanded }: Pick<ItemContext, "expanded">,
): vscode.TreeItemCollapsibleState {
  const { None, Collapsed, Expanded } = vscode.TreeItemCollapsibleState;
  if (children === 0) return None;
  return expanded && children <= MAX_EXPANDED_RULES ? Expanded : Collapsed;
}
