import * as vscode from "vscode";
import type { Dataset, RuleOwner, RulesFile } from "../../model/contents";
import { ownerName, type Placement, placementsOf } from "../../model/placement";
import { Refusal } from "../../model/refusal";
import { touches } from "../../model/text";
import { oneLine } from "../../model/wording";
import { ACTION_STYLES, countsByAction } from "../actions";
import type { Target } from "../commands/names";
import { fileOf } from "../workspace/openFiles";
import type { Cursor } from "../workspace/places";
import type { Workspace } from "../workspace/workspace";
import { type Choice, choose, plainLabel } from "./ask";

/** Gives a thing as it is now. A command waits for the user, and meanwhile its file may be edited. */
export type Live<Thing> = () => Thing;

export interface Wanted<Owner extends RuleOwner> {
  readonly noun: string;
  accepts(owner: RuleOwner): owner is Owner;
}

export const ANY_OWNER: Wanted<RuleOwner> = {
  noun: "dataset or rules file",
  accepts: (owner): owner is RuleOwner => owner.type === "dataset" || owner.type === "rules-file",
};
export const DATASET: Wanted<Dataset> = { noun: "dataset", accepts: (owner) => owner.type === "dataset" };
export const RULES_FILE: Wanted<RulesFile> = {
  noun: "rules file",
  accepts: (owner) => owner.type === "rules-file",
};

/** The owner that the command was invoked on, or is under the cursor, or that the user picks. */
export async function targetOwner<Owner extends RuleOwner>(
  workspace: Workspace,
  target: Target,
  title: string,
  wanted: Wanted<Owner>,
): Promise<Live<Owner>> {
  const implied = impliedOwners(workspace, target).filter((owner) => wanted.accepts(owner));
  const [only] = implied;
  if (only && implied.length === 1) return liveOwner(workspace, only);
  return pickOwner(workspace, title, wanted, implied.length > 0 ? implied : undefined);
}

export async function pickOwner<Owner extends RuleOwner>(
  workspace: Workspace,
  title: string,
  wanted: Wanted<Owner>,
  among = workspace.owners().filter((owner) => wanted.accepts(owner)),
): Promise<Live<Owner>> {
  if (among.length === 0) throw new Refusal(`There is no ${wanted.noun} in this workspace.`);
  const choices = among.map((owner) => ownerChoice(workspace, owner));
  return liveOwner(workspace, await choose(title, `Pick a ${wanted.noun}`, choices));
}

export async function targetRule(
  workspace: Workspace,
  target: Target,
  title: string,
): Promise<Live<Placement>> {
  const implied = impliedRule(workspace, target);
  if (implied) return liveRule(workspace, implied);
  refuseRuntimeRule(workspace, cursorOf(workspace, target));
  const nearby = impliedOwners(workspace, target).flatMap(placementsOf);
  const placements = nearby.length > 0 ? nearby : workspace.owners().flatMap(placementsOf);
  if (placements.length === 0) throw new Refusal("There is no rule in this workspace.");
  return liveRule(workspace, await choose(title, "Pick a rule", placements.map(ruleChoice)));
}

/** A list of the other rules would invite the user to change the wrong one. */
function refuseRuntimeRule({ project }: Workspace, cursor: Cursor | undefined): void {
  const runtime = (cursor ? project.ownersReaching(cursor.file) : [])
    .flatMap(({ groups }) => groups.flatMap((group) => group.runtime ?? []))
    .find(({ file, span }) => file === cursor?.file && touches(span, cursor.offset));
  if (runtime)
    throw new Refusal(
      `${runtime.name ?? oneLine(runtime.code)} is built at run time, so change it in the code.`,
    );
}

export function impliedRule(workspace: Workspace, target: Target): Placement | undefined {
  const cursor = cursorOf(workspace, target);
  return target.placement ?? (cursor && workspace.project.placementsAt(cursor.file, cursor.offset)[0]);
}

export function impliedOwners(workspace: Workspace, target: Target): RuleOwner[] {
  const given = target.owner ?? target.placement?.owner;
  if (given) return [given];
  const cursor = cursorOf(workspace, target);
  // A notebook has no cursor until a cell is entered.
  const notebook = vscode.window.activeNotebookEditor?.notebook;
  const file = target.file ?? cursor?.file ?? (notebook && fileOf(notebook));
  const owners = file === undefined ? [] : workspace.project.ownersIn(file);
  const under = owners.filter(({ span }) => cursor && touches(span, cursor.offset));
  return under.length > 0 ? under : owners;
}

export function ownerChoice<Owner extends RuleOwner>(workspace: Workspace, owner: Owner): Choice<Owner> {
  return {
    value: owner,
    label: `$(${owner.type === "dataset" ? "table" : "file"}) ${plainLabel(ownerName(owner))}`,
    description: `${countsByAction(workspace.project, [owner])} — ${plainLabel(vscode.workspace.asRelativePath(workspace.open.uri(owner.file)))}`,
  };
}

export function ruleChoice(placement: Placement): Choice<Placement> {
  const { owner, group, rule } = placement;
  return {
    value: placement,
    label: `$(${ACTION_STYLES[group.action].icon}) ${plainLabel(rule.name.text)}`,
    description: plainLabel(ownerName(owner)),
    detail: plainLabel(oneLine(rule.condition.text)),
  };
}

export function liveOwner<Owner extends RuleOwner>(workspace: Workspace, owner: Owner): Live<Owner> {
  return () => {
    const alike = workspace.project.ownersIn(owner.file).filter((now) => ownerName(now) === ownerName(owner));
    return theSame(owner, alike as Owner[], ownerName(owner));
  };
}

export function liveRule(workspace: Workspace, placement: Placement): Live<Placement> {
  const owner = liveOwner(workspace, placement.owner);
  const name = placement.rule.name.text;
  return () => {
    const alike = placementsOf(owner()).filter(({ rule }) => rule.name.text === name);
    const rule = theSame(
      placement.rule,
      alike.map((now) => now.rule),
      name,
    );
    return alike.find((now) => now.rule === rule) ?? placement;
  };
}

/** Among several of one name, only an unmoved one is surely the same. */
function theSame<Thing extends { span: { start: number } }>(
  before: Thing,
  alike: readonly Thing[],
  name: string,
): Thing {
  const same = alike.length === 1 ? alike[0] : alike.find(({ span }) => span.start === before.span.start);
  if (!same) throw new Refusal(`${name} has changed in the meantime, so nothing was done. Try again.`);
  return same;
}

export function cursorOf(workspace: Workspace, target: Target): Cursor | undefined {
  if (target.cursor ?? target.owner ?? target.placement ?? target.file) return target.cursor;
  const editor = vscode.window.activeTextEditor;
  return editor && workspace.places.cursorAt(editor.document, editor.selection.active);
}
