import type { RuleOwner } from "../../model/contents";
import type { Watch } from "../../model/engine";
import { ownerName, ruleNamesOf } from "../../model/placement";
import { Refusal } from "../../model/refusal";
import { ACTIONS } from "../../model/rule";
import { counted } from "../../model/wording";
import { tryRules } from "../../policy/subject";
import { changeActions } from "../../refactor/changeActions";
import { flatAction, rulesAsApplied } from "../../refactor/flatFiles";
import { withActions } from "../commands/groupedCopy";
import type { Target } from "../commands/names";
import { report } from "../prompts/ask";
import { loadedBy } from "../prompts/destination";
import { ANY_OWNER, type Live, liveOwner, targetOwner } from "../prompts/targets";
import { type Offer, type Offers, review } from "../results/review";
import type { Services } from "../services";
import { applyChange } from "../workspace/applyChange";
import { shownPath } from "../workspace/folders";
import { requireTrust } from "./consent";
import { prepareSuggesting, SUGGEST_TITLE } from "./suggest";
import { evidenceOf, knownTable } from "./table";

/** Has a model suggest an action for each rule of a dataset or rules file. The user ticks those to apply. */
export async function suggestActions(services: Services, target: Target): Promise<void> {
  requireTrust();
  const owner = await targetOwner(services.workspace, target, SUGGEST_TITLE, ANY_OWNER);
  const rules = rulesAsApplied(services.workspace.project, owner());
  if (rules.length === 0) throw new Refusal(`${ownerName(owner())} has no rules to suggest actions for.`);
  const { subject } = await knownTable(services, owner);
  const suggest = await prepareSuggesting(services, rules, subject);

  const find = async (watch: Watch): Promise<Offers> => {
    const results = await tryRules(subject, rules, watch);
    const offers = (await suggest(watch)).map(({ suggestion, action, ...rule }, index): Offer => ({
      ...rule,
      ...evidenceOf(results[index]),
      action: suggestion.action,
      current: action,
      description: suggestion.reason,
    }));
    const section = (heading: string, explanation: string, changes: boolean): Offers["sections"][number] => ({
      heading,
      explanation,
      ticked: false,
      offers: offers.filter(({ action, current }) => (action !== current) === changes),
    });
    return {
      notes: [],
      sections: [
        section(
          "Suggested changes",
          "Tick those that you accept. Drop discards rows, and fail stops the update.",
          true,
        ),
        section("Unchanged", "The model would keep these actions.", false),
      ],
    };
  };
  await review(services, {
    title: `Suggested Actions: ${ownerName(owner())}`,
    source: shownPath(owner().file),
    rows: subject.rows,
    find,
    changeActions: (chosen) => apply(services, owner, chosen),
  });
}

async function apply(services: Services, owner: Live<RuleOwner>, chosen: readonly Offer[]): Promise<void> {
  const { workspace } = services;
  // A dataset's rules may be kept in a flat file, which is then the one to copy.
  const [flat] = loadedBy(workspace, owner()).filter(
    (file) =>
      flatAction(workspace.project, file) && chosen.every(({ name }) => ruleNamesOf(file).includes(name)),
  );
  const making = await withActions(workspace, flat ? liveOwner(workspace, flat) : owner, ACTIONS);
  const { notes } = await applyChange(
    services,
    making((project, receiver) => changeActions(project, receiver, chosen)),
  );
  void report(`Changed ${counted(chosen.length, "action")}.`, notes);
}
