import { columnUses } from "../../help/columns";
import { freeName } from "../../model/freeName";
import { draftOf, ownerName, type Placement, placementsOf } from "../../model/placement";
import { Refusal } from "../../model/refusal";
import { ACTIONS, insideOf, type Rule } from "../../model/rule";
import { counted, listed } from "../../model/wording";
import * as actions from "../../refactor/changeActions";
import { canDecline, declineRule, decliningOldCondition, isGenerated } from "../../refactor/decline";
import * as edits from "../../refactor/editRules";
import { renameColumnIn } from "../../refactor/renameColumn";
import { Comments } from "../../sources/comments";
import { DECLINED_KEY } from "../../sources/rulesFile/layout";
import { shownAction } from "../actions";
import { askText, choose, plainLabel, required } from "../prompts/ask";
import { confirmCautions } from "../prompts/cautions";
import { askAction, askCondition, askRuleName, hasLineComment } from "../prompts/ruleFields";
import { ANY_OWNER, type Live, liveOwner, targetOwner, targetRule } from "../prompts/targets";
import type { Services } from "../services";
import { applyAndTell } from "../workspace/applyChange";
import { reveal } from "../workspace/reveal";
import type { Workspace } from "../workspace/workspace";
import { withActions } from "./groupedCopy";
import type { Target } from "./names";

const DECLINE = "Delete and Decline";

export async function editCondition(services: Services, target: Target): Promise<void> {
  const { workspace } = services;
  const placement = await targetRule(workspace, target, "Edit Condition");
  const { owner, rule } = placement();
  const before = rule.condition.text.trim();
  // An input box holds one line, and would show only today's value of what the code computes.
  const document = workspace.project.document(rule.condition.file);
  const hasComment =
    hasLineComment(before) ||
    (document?.language === "python" && Comments.in(document).of(rule.condition.span).inside.length > 0);
  if (before.includes("\n") || hasComment || rule.condition.expressions?.length)
    return reveal(workspace, () => insideOf(placement().rule.condition));
  const condition = await askCondition(
    workspace,
    owner,
    titleFor(workspace, `Edit ${rule.name.text}`, rule),
    before,
  );
  if (condition === before) return;
  await applyAndTell(services, (project) =>
    decliningOldCondition(edits.setCondition(project, placement().rule, condition), placement().rule),
  );
}

export async function renameRule(services: Services, target: Target): Promise<void> {
  const { workspace } = services;
  const placement = await targetRule(workspace, target, "Rename Rule");
  const { rule } = placement();
  const taken = namesAround(workspace, placement);
  taken.delete(rule.name.text);
  const name = await askRuleName(titleFor(workspace, "Rename Rule", rule), rule.name.text, taken);
  await applyAndTell(services, (project) => edits.renameRule(project, placement().rule, name));
}

export async function duplicateRule(services: Services, target: Target): Promise<void> {
  const { workspace } = services;
  const placement = await targetRule(workspace, target, "Duplicate Rule");
  const { rule } = placement();
  const taken = namesAround(workspace, placement);
  const name = await askRuleName(
    titleFor(workspace, "Duplicate Rule", rule),
    freeName(rule.name.text, taken),
    taken,
  );
  await applyAndTell(services, (project) => edits.duplicateRule(project, placement().rule, name));
  await reveal(workspace, () => {
    const copy = placementsOf(placement().owner).find((each) => each.rule.name.text === name);
    return insideOf((copy ?? placement()).rule.condition);
  });
}

export async function deleteRule(services: Services, target: Target): Promise<void> {
  const { workspace } = services;
  const placement = await targetRule(workspace, target, "Delete Rule");
  const { rule } = placement();
  const datasets = datasetsOf(workspace, rule);
  const comments = edits.commentsOf(workspace.project, placement());
  const mayDecline = canDecline(workspace.project, rule);
  const isDeclined = mayDecline && isGenerated(rule);
  const detail = [
    rule.condition.text.trim(),
    datasets.length > 1 && `It applies to ${counted(datasets.length, "dataset")}: ${datasets.join(", ")}.`,
    comments.length > 0 &&
      `${comments.length > 1 ? "Its comments go" : "Its comment goes"} with it:\n${comments.join("\n")}`,
    mayDecline &&
      `${isDeclined ? "It will be" : "A declined rule is"} listed under "${DECLINED_KEY}", so that no merge, conversion, import or discovery brings it back.`,
  ];
  const { cautions } = (isDeclined ? declineRule : edits.deleteRule)(workspace.project, rule);
  const answer = await confirmCautions(workspace, cautions, {
    message: `Delete the rule ${rule.name.text}?`,
    detail: detail.filter(Boolean).join("\n\n"),
    buttons: mayDecline && !isDeclined ? ["Delete", DECLINE] : ["Delete"],
  });
  const remove = isDeclined || answer === DECLINE ? declineRule : edits.deleteRule;
  await applyAndTell(services, (project) => remove(project, placement().rule), { agreed: cautions });
}

export async function changeAction(services: Services, target: Target): Promise<void> {
  const { workspace } = services;
  const placement = await targetRule(workspace, target, "Change Action");
  const { owner, rule, group } = placement();
  const current = shownAction(workspace.project, owner, group);
  const action = await askAction(
    titleFor(workspace, `Change the Action of ${rule.name.text}`, rule),
    current,
  );
  if (action === current) return;

  const flat = workspace.project.contents(rule.file)?.rulesFile;
  if (flat?.form !== "flat")
    return void (await applyAndTell(services, (project) =>
      actions.changeAction(project, placement().rule, action),
    ));
  // No rule of a flat file can have another action than the rest.
  const making = await withActions(workspace, liveOwner(workspace, flat), ACTIONS);
  await applyAndTell(
    services,
    making((project, copy) => actions.changeActions(project, copy, [{ ...draftOf(placement()), action }])),
  );
}

export async function renameColumn(services: Services, target: Target): Promise<void> {
  const { workspace } = services;
  const title = "Rename Column";
  const owner = await targetOwner(workspace, target, title, ANY_OWNER);
  const { columns } = workspace.checker;
  const names = placementsOf(owner()).flatMap(({ rule }) =>
    columnUses(rule.condition.text, columns.of(owner())).map(({ name }) => name),
  );
  if (names.length === 0) throw new Refusal(`No rule of ${ownerName(owner())} uses a column.`);
  const choices = [...new Set(names)].map((name) => ({ value: name, label: plainLabel(name) }));
  const from = await choose(title, "Pick the column", choices);
  const to = await askText({
    title,
    value: from,
    prompt: "Its new name in these rules",
    validateInput: required("a name"),
  });
  await applyAndTell(services, (project) =>
    renameColumnIn(project, [owner()], workspace.checker.columns, from, to),
  );
}

function namesAround({ project }: Workspace, placement: Live<Placement>): Set<string> {
  return edits.takenNames(project, edits.ownersOf(project, placement().rule));
}

function datasetsOf({ project }: Workspace, rule: Rule): string[] {
  return edits.ownersOf(project, rule).flatMap((owner) => (owner.type === "dataset" ? owner.name : []));
}

/** The user may have picked a shared rule under just one of its datasets. */
function titleFor(workspace: Workspace, title: string, rule: Rule): string {
  const datasets = datasetsOf(workspace, rule);
  return datasets.length > 1 ? `${title} (in ${listed(datasets, 3)})` : title;
}
