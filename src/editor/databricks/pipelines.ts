import * as vscode from "vscode";
import { listPipelines } from "../../databricks";
import type { Dataset } from "../../model/contents";
import type { Placement } from "../../model/placement";
import { Refusal } from "../../model/refusal";
import type { Target } from "../commands/names";
import { answered, plainLabel, withCancel } from "../prompts/ask";
import { liveRule } from "../prompts/targets";
import { Job } from "../results/job";
import type { PanelRequest } from "../results/messages";
import { Panel, type PanelContent } from "../results/panel";
import type { TrendState } from "../results/trendState";
import type { Services } from "../services";
import { reveal } from "../workspace/reveal";
import { connectionOf } from "./signIn";
import { trendOf } from "./trend";
import { isDeployedAs } from "./updates";

const panel = new Panel("pipelines");

export async function linkPipeline(services: Services): Promise<void> {
  const { workspace, databricks } = services;
  const connection = await connectionOf(services);
  const all = await withCancel("Listing the pipelines", ({ signal }) => listPipelines(connection, signal));
  if (all.length === 0)
    throw new Refusal("You can see no pipeline in this Databricks workspace. Ask its owner for CAN VIEW.");
  const { project } = workspace;
  const defined = [
    ...new Set(project.files().flatMap((file) => project.configuration.bundleOf(file).pipelines)),
  ];
  const linked = new Set(databricks.results.linked.map(({ id }) => id));
  const suggested = all.filter(({ name }) => defined.some((each) => isDeployedAs(each, name)));
  // Where each developer and target has a copy, only the user knows which is meant.
  const isSure = (name: string): boolean =>
    defined.some(
      (each) =>
        isDeployedAs(each, name) && suggested.filter((other) => isDeployedAs(each, other.name)).length === 1,
    );
  const choices = [...new Set([...all.filter(({ id }) => linked.has(id)), ...suggested, ...all])].map(
    (pipeline) => ({
      pipeline,
      label: plainLabel(pipeline.name),
      description: suggested.includes(pipeline) ? "defined in this bundle" : undefined,
      picked: linked.size > 0 ? linked.has(pipeline.id) : isSure(pipeline.name),
    }),
  );
  const chosen = await answered(
    vscode.window.showQuickPick(choices, {
      title: "Link a Pipeline",
      placeHolder: "Tick the pipelines that run this project",
      canPickMany: true,
      ignoreFocusOut: true,
    }),
  );
  databricks.results.link(
    connection,
    chosen.map(({ pipeline }) => pipeline),
  );
  if (chosen.length > 0) await showPipelineResults(services, {});
  else panel.close();
}

export async function showPipelineResults(services: Services, { owner }: Target): Promise<void> {
  await connectionOf(services);
  if (services.databricks.results.linked.length === 0) return linkPipeline(services);
  const content = new Trend(services, owner?.type === "dataset" ? owner : undefined);
  panel.show(content);
  await content.refresh();
}

class Trend implements PanelContent {
  private readonly job = new Job(() => panel.update(this));
  private placements: readonly Placement[] = [];

  /** `first` is shown above the other datasets. */
  constructor(
    private readonly services: Services,
    private readonly first: Dataset | undefined,
  ) {}

  refresh(): Promise<void> {
    const { account, results } = this.services.databricks;
    return this.job.run(
      "Reading the recent updates",
      async (watch) => results.refresh(await account.connection(), watch),
      () => undefined,
    );
  }

  state(): TrendState {
    const { workspace, databricks } = this.services;
    const isFirst = ({ name }: Dataset): number => Number(name === this.first?.name);
    const datasets = workspace.owners().filter((owner) => owner.type === "dataset");
    datasets.sort((a, b) => isFirst(b) - isFirst(a));
    const { pipelines, placements } = trendOf(databricks.results.linked, datasets, workspace.project);
    this.placements = placements;
    const { busy, error } = this.job;
    const source = databricks.account.profile?.host ?? "Signed out";
    return { view: "trend", title: "Pipeline Results", source, pipelines, busy, error };
  }

  async handle(request: PanelRequest): Promise<void> {
    const { workspace } = this.services;
    if (request.type === "cancel") this.job.cancel();
    if (request.type === "rerun") await this.refresh();
    const placement = request.type === "reveal" ? this.placements[request.rule] : undefined;
    if (!placement) return;
    const rule = liveRule(workspace, placement);
    await reveal(workspace, () => rule().rule.condition, { viewColumn: panel.otherColumn });
  }

  leave(): void {
    this.job.cancel();
  }
}
