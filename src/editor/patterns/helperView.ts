import { addHelperView, type Assertion, assertionIn, type HelperRule } from "../../generate/helperViews";
import type { Dataset } from "../../model/contents";
import { ownerName, type Placement } from "../../model/placement";
import { Refusal } from "../../model/refusal";
import { ownersOf } from "../../refactor/editRules";
import type { Target } from "../commands/names";
import { askText, type Choice, choose, plainLabel, required } from "../prompts/ask";
import { DATASET, type Live, liveOwner, liveRule, pickOwner, targetOwner } from "../prompts/targets";
import { ACROSS_ROWS } from "../recipes/acrossRows";
import type { Services } from "../services";
import type { Workspace } from "../workspace/workspace";
import { askColumns, typeColumns } from "./askColumns";
import { propose } from "./propose";

const TITLE = "Add Helper View";

const ACTIONS: readonly Choice<HelperRule["action"]>[] = [
  { value: "warn", label: "warn", description: "count it in the pipeline's metrics" },
  { value: "fail", label: "fail", description: "fail the update" },
];

/** On a rule that is not row-level, the view takes that rule's place. */
export async function helperView(
  services: Services,
  target: Target,
  kind?: Assertion["kind"],
): Promise<void> {
  const { workspace } = services;
  const replaced =
    target.placement && isBeyondRow(workspace, target.placement) ? target.placement : undefined;
  const dataset = await datasetFor(workspace, target);
  const meant = replaced && assertionIn(replaced.rule.condition.text);
  const assertion = meant ?? (await askAssertion(workspace, dataset(), kind));
  const given = replaced?.group.action;
  const action =
    given && given !== "drop" ? given : await choose(TITLE, "What happens on a violation?", ACTIONS);
  const old = replaced && liveRule(workspace, replaced);

  await propose(services, dataset, "Add View", (contents, now, project) => {
    const rule = old?.().rule;
    const { edits, notes } = addHelperView(
      contents,
      now,
      assertion,
      {
        action,
        name: meant && rule?.name.text,
      },
      project,
    );
    if (!rule) return { edits, notes };
    const owners = ownersOf(workspace.project, rule).map(ownerName).join(", ");
    const removal = `The rule ${rule.name.text} is removed from ${owners}.`;
    return { edits, notes: [...notes, removal], replaced: rule };
  });
}

function isBeyondRow({ checker }: Workspace, { owner, rule }: Placement): boolean {
  return checker
    .judgeFor(owner)(rule.condition.text)
    .findings.some(({ code }) => code === "not-row-level");
}

async function datasetFor(workspace: Workspace, target: Target): Promise<Live<Dataset>> {
  const owner = target.owner ?? target.placement?.owner;
  if (owner?.type !== "rules-file") return targetOwner(workspace, target, TITLE, DATASET);
  const users = workspace.project.datasetsLoading(owner.file);
  if (users[0] && users.length === 1) return liveOwner(workspace, users[0]);
  if (!workspace.owners().some((each) => DATASET.accepts(each)))
    throw new Refusal("A helper view goes beside a dataset. Run Generate Pipeline Code on this file first.");
  return pickOwner(workspace, TITLE, DATASET, users.length > 0 ? users : undefined);
}

async function askAssertion(
  workspace: Workspace,
  dataset: Dataset,
  given?: Assertion["kind"],
): Promise<Assertion> {
  const kind = given ?? (await choose(TITLE, `What must hold of ${dataset.name}?`, ACROSS_ROWS));
  if (kind === "row-counts-match")
    return { kind, table: await askTable(workspace, dataset, "The table to compare with") };
  const known = workspace.checker.columns.of(dataset);
  if (kind === "unique-key")
    return { kind, columns: await askColumns(TITLE, "The columns of the key", known) };
  const columns = await askColumns(TITLE, "The columns that refer to another table", known);
  const table = await askTable(workspace, dataset, "The table that they refer to");
  return {
    kind,
    columns,
    table,
    keys: await typeColumns(TITLE, `The matching columns of ${table}`, columns),
  };
}

async function askTable(workspace: Workspace, dataset: Dataset, prompt: string): Promise<string> {
  const names = workspace
    .owners()
    .flatMap((owner) => (owner.type === "dataset" && owner.name !== dataset.name ? owner.name : []));
  const choices = [...new Set(names)].map((name) => ({ value: name, label: `$(table) ${plainLabel(name)}` }));
  const other = { value: "", label: "$(edit) Another table…", alwaysShow: true };
  const chosen = choices.length > 0 ? await choose(TITLE, prompt, [...choices, other]) : "";
  return (
    chosen ||
    askText({ title: TITLE, prompt, placeHolder: "catalog.schema.table", validateInput: required("a table") })
  );
}
