import type { RuleOwner } from "../../model/contents";
import { ownerName, placementsOf } from "../../model/placement";
import { Refusal } from "../../model/refusal";
import { insideOf } from "../../model/rule";
import type { Location } from "../../model/text";
import { startOf } from "../../project/navigation";
import { choose } from "../prompts/ask";
import { loadedBy } from "../prompts/destination";
import {
  ANY_OWNER,
  DATASET,
  liveOwner,
  liveRule,
  ownerChoice,
  pickOwner,
  ruleChoice,
  RULES_FILE,
  targetOwner,
} from "../prompts/targets";
import type { Services } from "../services";
import { reveal } from "../workspace/reveal";
import type { Workspace } from "../workspace/workspace";
import type { Target } from "./names";

/** From the tree, focus stays there, so that the arrow keys go on walking it. */
export async function goTo({ workspace }: Services, target: Target): Promise<void> {
  const given = placeOf(workspace, target);
  if (given) return reveal(workspace, given, { preserveFocus: true, preview: true });

  const choices = workspace
    .owners()
    .flatMap((owner) => [
      { ...ownerChoice(workspace, owner), value: { owner } },
      ...placementsOf(owner).map((placement) => ({ ...ruleChoice(placement), value: { placement } })),
    ]);
  if (choices.length === 0) throw new Refusal("There is no dataset or rules file in this workspace.");
  const chosen = placeOf(
    workspace,
    await choose<Target>("Go to Rule", "Search names and conditions", choices),
  );
  if (chosen) await reveal(workspace, chosen);
}

export async function openRulesFile({ workspace }: Services, target: Target): Promise<void> {
  const title = "Open Rules File";
  if (target.owner?.type === "rules-file") return openOneOf(workspace, title, [target.owner], "");
  const dataset = (await targetOwner(workspace, target, title, DATASET))();
  await openOneOf(
    workspace,
    title,
    loadedBy(workspace, dataset),
    `${dataset.name} loads no rules file of this workspace.`,
  );
}

export async function showDatasets({ workspace }: Services, target: Target): Promise<void> {
  const title = "Datasets That Use This File";
  const rulesFile = (await targetOwner(workspace, target, title, RULES_FILE))();
  const datasets = workspace.project.datasetsLoading(rulesFile.file);
  await openOneOf(workspace, title, datasets, `No dataset of this workspace loads ${ownerName(rulesFile)}.`);
}

async function openOneOf(
  workspace: Workspace,
  title: string,
  owners: RuleOwner[],
  none: string,
): Promise<void> {
  const [first] = owners;
  if (!first) throw new Refusal(none);
  const owner =
    owners.length === 1 ? liveOwner(workspace, first) : await pickOwner(workspace, title, ANY_OWNER, owners);
  await reveal(workspace, () => nameOf(owner()));
}

function placeOf(
  workspace: Workspace,
  { placement, owner, cursor, file }: Target,
): (() => Location) | undefined {
  if (placement) return () => insideOf(liveRule(workspace, placement)().rule.condition);
  if (owner) return () => nameOf(liveOwner(workspace, owner)());
  if (cursor) return () => ({ file: cursor.file, span: { start: cursor.offset, end: cursor.offset } });
  return file === undefined ? undefined : () => startOf(file);
}

function nameOf(owner: RuleOwner): Location {
  return owner.type === "dataset" ? { file: owner.file, span: owner.nameSpan } : startOf(owner.file);
}
