import * as vscode from "vscode";
import type { RuleOwner, RulesFile } from "../../model/contents";
import { basename, dataFormatOf } from "../../model/paths";
import { ownerName } from "../../model/placement";
import type { Action } from "../../model/rule";
import { listed } from "../../model/wording";
import type { Project } from "../../project/project";
import { type Change, followedBy } from "../../refactor/change";
import { editable, rulesFileIn } from "../../refactor/fileEdits";
import { copyGrouped, flatActions, type GroupedCopy } from "../../refactor/flatFiles";
import { Comments } from "../../sources/comments";
import { answered } from "../prompts/ask";
import { askNewRulesFile } from "../prompts/newFile";
import { type Live, liveOwner, targetOwner, type Wanted } from "../prompts/targets";
import type { Services } from "../services";
import { applyAndTell, type Compute, revealCreated } from "../workspace/applyChange";
import { requireDecoded } from "../workspace/onDisk";
import type { Workspace } from "../workspace/workspace";
import type { Target } from "./names";

const TITLE = "Make Grouped Copy";

const FLAT_FILE: Wanted<RulesFile> = {
  noun: "flat rules file",
  accepts: (owner: RuleOwner): owner is RulesFile => owner.type === "rules-file" && owner.form === "flat",
};

export async function groupedCopy(services: Services, target: Target): Promise<void> {
  const { workspace } = services;
  const flat = await targetOwner(workspace, target, TITLE, FLAT_FILE);
  const copy = await askGroupedCopy(workspace, flat());
  const change = await applyAndTell(services, (project) => copyGrouped(project, flat(), copy));
  await revealCreated(workspace, change, copy.file);
}

/** An edit of an owner's rules. */
type Step = (project: Project, owner: RuleOwner) => Change;

/**
 * Gives the way to make a step that needs these actions. For a flat file whose rules get another, that is to make
 * a grouped copy, as the user then says, and take the step there.
 */
export async function withActions(
  workspace: Workspace,
  owner: Live<RuleOwner>,
  actions: readonly Action[],
): Promise<(step: Step) => Compute> {
  const flat = owner();
  if (
    !FLAT_FILE.accepts(flat) ||
    actions.every((action) => flatActions(workspace.project, flat).includes(action))
  )
    return (step) => (project) => step(project, owner());
  const copy = await askGroupedCopy(workspace, flat);
  return (step) => (project) =>
    followedBy(copyGrouped(project, liveOwner(workspace, flat)(), copy), (now) =>
      step(now, rulesFileIn(now, copy.file)),
    );
}

async function askGroupedCopy(workspace: Workspace, flat: RulesFile): Promise<GroupedCopy> {
  const from = flat.file;
  await requireDecoded(workspace, from);
  const { project } = workspace;
  const users = project.datasetsLoading(from);
  const [repoint, copyOnly] = [
    "Copy and Point Loaders There",
    users.length > 0 ? "Copy Only" : "Make a Grouped Copy",
  ];
  const loaders = users.length > 0 ? ` It is loaded by ${listed(users.map(ownerName), 10)}.` : "";
  const answer = await answered(
    vscode.window.showInformationMessage(
      `The rules of ${basename(from)} can only ${listed(flatActions(project, flat))}.`,
      {
        modal: true,
        detail: `It is a flat file. A copy grouped into warn, drop and fail can hold any action.${loaders}`,
      },
      ...(users.length > 0 ? [repoint, copyOnly] : [copyOnly]),
    ),
  );
  // JSON needs no library in the pipeline, but has no comments.
  const keepsFormat =
    dataFormatOf(from) === "json" || Comments.in(editable(project, from).document).all.length > 0;
  const suggestion = keepsFormat
    ? from.replace(/(\.expectations)?\.\w+$/i, ".grouped$&")
    : from.replace(/\.\w+$/, ".json");
  return { file: await askNewRulesFile(workspace, TITLE, suggestion, from), repoints: answer === repoint };
}
