import type * as vscode from "vscode";
import { Databricks } from "./databricks";
import { Diagnostics } from "./diagnostics";
import { registerLanguageFeatures } from "./language/register";
import { Previews } from "./prompts/previews";
import { QueryDrafts } from "./prompts/queryDrafts";
import { registerInlineCounts } from "./results/inlineCounts";
import { followSamples } from "./results/sampleColumns";
import { Trials } from "./results/trials";
import { Sidebar } from "./tree/sidebar";
import type { RulesView } from "./tree/view";
import { JointSaves } from "./workspace/jointSaves";
import { followOwners } from "./workspace/ownerKeys";
import { Watcher } from "./workspace/watcher";
import { Workspace } from "./workspace/workspace";

/** The long-lived parts that commands work with. */
export interface Services {
  readonly workspace: Workspace;
  readonly watcher: Watcher;
  readonly sidebar: Sidebar;
  readonly trials: Trials;
  readonly databricks: Databricks;
  readonly secrets: vscode.SecretStorage;
  readonly previews: Previews;
  readonly queryDrafts: QueryDrafts;
  readonly jointSaves: JointSaves;
}

export function startServices(context: vscode.ExtensionContext, view: RulesView): Services {
  const workspace = new Workspace();
  const watcher = new Watcher(workspace);
  const diagnostics = new Diagnostics(workspace);
  const trials = new Trials(workspace);
  const databricks = new Databricks(workspace, context);
  const sidebar = new Sidebar(
    view,
    workspace,
    diagnostics,
    trials,
    databricks.results,
    context.workspaceState,
  );
  const previews = new Previews();
  const jointSaves = new JointSaves(workspace, context.workspaceState);
  context.subscriptions.push(
    jointSaves,
    workspace,
    watcher,
    diagnostics,
    sidebar,
    previews,
    trials,
    databricks,
    followOwners(workspace),
    followSamples(workspace, trials),
    registerInlineCounts(workspace, trials),
    ...registerLanguageFeatures(workspace),
  );
  void sidebar.showProgress(watcher.search()).then(() => databricks.results.refreshQuietly());
  return {
    workspace,
    watcher,
    sidebar,
    trials,
    databricks,
    previews,
    jointSaves,
    queryDrafts: new QueryDrafts(),
    secrets: context.secrets,
  };
}
