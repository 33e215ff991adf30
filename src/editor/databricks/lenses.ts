import { groupBy, uniqueBy } from "../../model/collections";
import type { Dataset, RuleOwner } from "../../model/contents";
import { basename } from "../../model/paths";
import { type Placement, placementsOf } from "../../model/placement";
import { remoteFile, remotePathOf, volumePathOf } from "../../model/remote";
import type { Project } from "../../project/project";
import { commandOn } from "../commands/names";
import type { Lens } from "../language/lenses";
import { plainLabel } from "../prompts/ask";
import type { Databricks } from ".";
import type { Brief, PipelineResults } from "./pipelineResults";
import { stoppingRules } from "./updates";

/** The latest update's counts, and the ways to a table and to a loader's Volume file. */
export function databricksLenses(project: Project, { account, results }: Databricks, file: string): Lens[] {
  return [
    ...(account.profile ? project.ownersIn(file).flatMap(tableLenses) : []),
    ...volumeLenses(project, file, account.profile !== undefined),
    ...(results.linked.length > 0 ? countLenses(project, results, file) : []),
  ];
}

/** Saving a Volume's tab does not publish it, so the way to do that is always in sight. */
export function draftLenses(file: string, hasDraft: boolean): Lens[] {
  const span = { start: 0, end: 0 };
  const title = hasDraft ? "$(cloud-upload)\u00a0Push this draft to the Volume" : "Push to the Volume";
  return [commandOn("push", title, { file }), commandOn("pull", "Pull", { file })].map((command) => ({
    span,
    command,
  }));
}

function countLenses(project: Project, results: PipelineResults, file: string): Lens[] {
  const datasets = project.contents(file)?.datasets ?? [];
  const applied = project
    .ownersReaching(file)
    .flatMap((owner) => (owner.type === "dataset" ? placementsOf(owner) : []));
  return [
    ...datasets.flatMap((dataset) => datasetLenses(results, dataset)),
    ...ruleLenses(
      results,
      applied.filter(({ rule }) => rule.file === file),
    ),
  ];
}

function tableLenses(owner: RuleOwner): Lens[] {
  const span = owner.type === "dataset" ? owner.span : { start: 0, end: 0 };
  return owner.groups.length > 0
    ? [{ span, command: commandOn("tryOnTable", "Try on a table", { owner }) }]
    : [];
}

function volumeLenses(project: Project, file: string, isSignedIn: boolean): Lens[] {
  const loads = (project.contents(file)?.loads ?? []).filter((load) => load.file === file);
  return uniqueBy(loads, ({ path }) => path).flatMap(({ span, path: written, target }) => {
    const path = volumePathOf(written);
    // Someone who works signed out, on a local copy, has no use for it.
    if (!path || !(isSignedIn || target === undefined || remotePathOf(target))) return [];
    const title = `Open ${plainLabel(basename(path))} in its Volume`;
    return { span, command: commandOn("openVolumeFile", title, { file: remoteFile("/", path) }) };
  });
}

function datasetLenses(results: PipelineResults, owner: Dataset): Lens[] {
  const brief = results.aboutOwner(owner);
  if (!brief) return [];
  const [placement] = stoppingRules(results.latestOf(owner)?.quality, owner);
  const title = titleOf(brief);
  const command = placement
    ? commandOn("goTo", title, { placement })
    : commandOn("showPipelineResults", title, { owner });
  return [{ span: owner.span, command }];
}

function ruleLenses(results: PipelineResults, placements: readonly Placement[]): Lens[] {
  return [...groupBy(placements, ({ rule }) => rule.span.start).values()].flatMap((uses) =>
    uses.flatMap((placement) => {
      const { owner, rule } = placement;
      const brief = results.aboutRule(placement);
      if (!brief || owner.type !== "dataset") return [];
      const subject = uses.length > 1 ? owner.name : rule.name.text;
      const title = titleOf({ ...brief, text: `${subject} · ${brief.text}` });
      return { span: rule.span, command: commandOn("showPipelineResults", title, { owner }) };
    }),
  );
}

function titleOf({ text, stopped }: Brief): string {
  return (stopped ? "$(error)\u00a0" : "") + plainLabel(text);
}
