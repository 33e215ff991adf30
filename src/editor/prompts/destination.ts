import { gather, uniqueBy } from "../../model/collections";
import type { Dataset, RuleOwner } from "../../model/contents";
import { dataFormatOf } from "../../model/paths";
import { groupsLoading } from "../../model/placement";
import type { RuleDraft } from "../../model/rule";
import { addRules } from "../../refactor/addRules";
import { admit, type Offer, remarksOf } from "../../refactor/admit";
import { changeOf } from "../../refactor/change";
import { takenNames } from "../../refactor/editRules";
import { rulesFileIn } from "../../refactor/fileEdits";
import { verified } from "../../refactor/verify";
import { printRulesFile } from "../../sources/rulesFile/print";
import { withActions } from "../commands/groupedCopy";
import type { Target } from "../commands/names";
import type { Services } from "../services";
import { applyChange } from "../workspace/applyChange";
import { reveal } from "../workspace/reveal";
import type { Workspace } from "../workspace/workspace";
import { type Choice, choose } from "./ask";
import { askNewRulesFile } from "./newFile";
import { askScope } from "./scope";
import { impliedOwners, type Live, liveOwner, ownerChoice } from "./targets";

/** Where new rules go. A new file is made only when there are rules to put in it. */
export interface Destination {
  readonly file: string;
  readonly owner?: Live<RuleOwner>;
  takenNames(): Set<string>;
  /** Adds the rules as they are, and shows the first. */
  add(drafts: readonly RuleDraft[]): Promise<Added>;
}

interface Added {
  /** What now holds the rules. */
  readonly owner: RuleOwner;
  readonly notes: readonly string[];
}

/** Adds those of the offers that are new there. The notes name each rule that was skipped or changed. */
export async function addOffers(
  { workspace }: Services,
  destination: Destination,
  offers: readonly Offer[],
): Promise<{ added: readonly RuleDraft[]; owner?: RuleOwner; notes: string[] }> {
  const given = destination.owner?.();
  const admission = admit(offers, given && { project: workspace.project, owner: given }, {
    format: dataFormatOf(destination.file),
  });
  const { added } = admission;
  const { owner, notes = [] } = added.length > 0 ? await destination.add(added) : {};
  return { added, owner, notes: [...notes, ...remarksOf(admission)] };
}

/** Takes the dataset or rules file that the command was invoked on. Otherwise asks, nearest first. */
export async function askDestination(
  services: Services,
  target: Target,
  title: string,
  stem = "rules",
): Promise<Destination> {
  const { workspace } = services;
  const invoked = impliedOwners(workspace, target);
  const implied = invoked.flatMap((owner) => [...loadedBy(workspace, owner), owner]);
  const isGiven = (target.owner ?? target.placement ?? target.file) !== undefined;
  const [only] = implied;
  if (only && implied.length === 1 && (isGiven || only.type === "rules-file"))
    return existing(services, title, only);

  const all = workspace
    .owners()
    .sort((a, b) => Number(b.type === "rules-file") - Number(a.type === "rules-file"));
  const owners = uniqueBy(isGiven && only ? implied : [...implied, ...all], (owner) => owner);
  const choices: Choice<RuleOwner | "new">[] = owners.map((owner) => ownerChoice(workspace, owner));
  choices.splice(implied.length, 0, { value: "new", label: "$(new-file) New rules file…" });
  const chosen = owners.length === 0 ? "new" : await choose(title, "Where do the rules go?", choices);
  if (chosen === "new")
    return newFile(
      services,
      await askNewRulesFile(workspace, title, `rules/${stem}.expectations.json`, only?.file),
    );
  const [dataset, other] = invoked.filter(
    (owner): owner is Dataset => groupsLoading(owner, chosen.file).length > 0,
  );
  return existing(services, title, chosen, other ? undefined : dataset);
}

/** The rules files that a dataset loads. */
export function loadedBy({ project }: Workspace, owner: RuleOwner): RuleOwner[] {
  const files = gather(owner.groups, (group) => group.references?.map(({ target }) => target.file));
  return gather([...new Set(files)], (file) => project.contents(file)?.rulesFile);
}

/** `dataset` is the one that the rules are meant for, where they go into a file that it loads. */
function existing(services: Services, title: string, chosen: RuleOwner, dataset?: Dataset): Destination {
  const { workspace } = services;
  const owner = liveOwner(workspace, chosen);
  return {
    file: chosen.file,
    owner,
    takenNames: () => takenNames(workspace.project, [owner()]),
    async add(drafts) {
      const scope = await askScope(title, owner());
      const rules = drafts.map((draft) => ({ ...draft, scope }));
      const making = await withActions(
        workspace,
        owner,
        rules.map(({ action }) => action),
      );
      const { created, notes } = await applyChange(
        services,
        making((project, receiver) =>
          addRules(project, receiver, rules, { dataset: dataset && liveOwner(workspace, dataset)() }),
        ),
      );
      const receiver = created[0]
        ? liveOwner(workspace, rulesFileIn(workspace.project, created[0].file))
        : owner;
      return { owner: await revealFirst(workspace, receiver, drafts), notes };
    },
  };
}

/** `table` is the one that the file says its rules were written for. */
export function newFile(services: Services, file: string, table?: string): Destination {
  const { workspace } = services;
  return {
    file,
    takenNames: () => new Set(),
    async add(rules) {
      const text = printRulesFile({ form: "grouped", format: dataFormatOf(file) ?? "json", table, rules });
      await applyChange(services, (project) =>
        verified(changeOf(project, [], [{ file, text }]), { created: { file, rules } }),
      );
      const created = liveOwner(workspace, rulesFileIn(workspace.project, file));
      return { owner: await revealFirst(workspace, created, rules), notes: [] };
    },
  };
}

async function revealFirst(
  workspace: Workspace,
  owner: Live<RuleOwner>,
  [first]: readonly RuleDraft[],
): Promise<RuleOwner> {
  await reveal(workspace, () => {
    const rules = owner().groups.flatMap((group) => group.rules);
    const { file, span } = rules.find(({ name }) => name.text === first?.name) ?? owner();
    return { file, span: { start: span.start, end: span.start } };
  });
  return owner();
}
