import type { RuleOwner } from "../model/contents";
import { isGeneratedName, isNumberedName } from "../model/numberedNames";
import { dataFormatOf } from "../model/paths";
import { type Action, ACTIONS, type RuleDraft } from "../model/rule";
import { listed } from "../model/wording";
import type { Project } from "../project/project";
import { parseData } from "../sources/data";
import type { DataFormat } from "../sources/data/quoting";
import { declinedIn } from "../sources/rulesFile/declined";
import { DECLINED_KEY } from "../sources/rulesFile/layout";
import { takenNames } from "./editRules";
import { editable } from "./fileEdits";
import { flatAction, rulesAsApplied } from "./flatFiles";
import { FreeNames } from "./freeNames";
import { Repeats } from "./repeats";

/** A rule that a conversion, an import, a discovery, a draft or a merge would add. */
export interface Offer extends Omit<RuleDraft, "action"> {
  /** Undefined where nobody has chosen one. The rule then warns, or gets the action of the flat file that it joins. */
  readonly action?: Action;
  /** `name` only says where it comes from, and the rule gets the next `BuckGPT_Rule_NNN`. */
  readonly isUnnamed?: boolean;
}

export interface Skipped {
  readonly offer: Offer;
  readonly cause: "declined" | "repeat" | "unfit";
  /** Ends a sentence. */
  readonly reason: string;
}

export interface Admission {
  /** With the names and actions that they get. */
  readonly added: readonly RuleDraft[];
  readonly skipped: readonly Skipped[];
  /** Sentences on the rules that get another name or action than they came with, or lose their comments. */
  readonly notes: readonly string[];
}

export interface Receiver {
  readonly project: Project;
  readonly owner: RuleOwner;
}

interface AdmitOptions {
  /** For a merge: the user's rules are the edited ones, so their actions stand, and a namesake must not cost rows. */
  readonly ownRulesWin?: boolean;
  /** Of the new file, where there is no owner yet. */
  readonly format?: DataFormat;
}

/** Decides which offered rules join an owner, or a new file, and under which names and actions. */
export function admit(
  offers: readonly Offer[],
  into?: Receiver,
  { ownRulesWin = false, format = into && dataFormatOf(into.owner.file) }: AdmitOptions = {},
): Admission {
  const existing = existingIn(into);
  const { own, flat, taken, declined } = existing;
  const earlier = new Repeats<Offer>();
  const skipped: Skipped[] = [];
  const wanted = offers.filter((offer) => {
    const objection = objectionTo(offer, existing, earlier, ownRulesWin);
    if (objection) skipped.push({ offer, ...objection });
    else earlier.add(offer);
    return !objection;
  });

  const names = new FreeNames(taken, wanted, declined.names);
  const notes: string[] = [];
  const added = wanted.map((offer): RuleDraft => {
    const { condition, comment, scope } = offer;
    const name = names.give(offer);
    const isRenamed = isNamesake(offer, existing);
    const action = (ownRulesWin ? (isRenamed ? "warn" : flat) : undefined) ?? offer.action ?? flat ?? "warn";
    const milder = own.find(condition);
    if (milder)
      notes.push(
        `${name} is added as a ${action} rule, beside the ${milder.action} rule ${milder.name} with that condition. Delete the one you do not want.`,
      );
    else if (isRenamed && ownRulesWin)
      notes.push(
        `${offer.name} was discovered with another condition. Yours stays, and the new one is ${name}, which only warns. Delete the one you do not want.`,
      );
    else if (isRenamed) notes.push(`Another rule is named ${offer.name}, so the new one is ${name}.`);
    else if (offer.action && offer.action !== action)
      notes.push(
        `${name} was discovered as a ${offer.action} rule, but the rules of this flat file ${action}.`,
      );
    return { name, condition, action, comment, scope };
  });
  if (flat && flat !== "warn" && added.some(({ action }) => action === flat))
    notes.push(`The pipeline applies this flat file with the action ${flat}, so the new rules ${flat} too.`);
  const commented = format === "json" ? added.filter(({ comment }) => comment).map(({ name }) => name) : [];
  if (commented.length > 0)
    notes.push(
      `JSON has no comments, so those of ${listed(commented, 3)} are left out. A YAML file would keep them.`,
    );
  return { added, skipped, notes };
}

function objectionTo(
  offer: Offer,
  existing: Existing,
  earlier: Repeats<Offer>,
  ownRulesWin: boolean,
): Omit<Skipped, "offer"> | undefined {
  const { own, ofDatasets, declined, flat } = existing;
  const { condition } = offer;
  const strictness = ({ action = "warn" }: Offer): number => ACTIONS.indexOf(action);
  const covers = (rule: Offer): boolean => ownRulesWin || strictness(rule) >= strictness(offer);
  const inDatasets = ofDatasets.map((rules) => rules.all(condition).find(covers));
  const twin = own.all(condition).find(covers) ?? (inDatasets.every(Boolean) ? inDatasets[0] : undefined);
  if (twin) return { cause: "repeat", reason: `the ${twin.action} rule ${twin.name} has that condition` };
  if (declined.rules.find(condition))
    return { cause: "declined", reason: `it is listed under "${DECLINED_KEY}"` };

  // Two rules that a person named are both wanted, whatever they say.
  const isGenerated = ({ name, isUnnamed = false }: Offer): boolean => isUnnamed || isGeneratedName(name);
  const first = earlier
    .all(condition)
    .find((rule) => covers(rule) && (isGenerated(rule) || isGenerated(offer)));
  if (first) return { cause: "repeat", reason: `it says the same as ${first.name}` };
  return ownRulesWin && flat && flat !== "warn" && isNamesake(offer, existing)
    ? { cause: "unfit", reason: `you have another rule of that name, and here both would ${flat}` }
    : undefined;
}

/** Unlike a name, a number says nothing of a rule, so it is no news that one is taken. */
function isNamesake({ name, isUnnamed }: Offer, { taken }: Existing): boolean {
  return !isUnnamed && !isNumberedName(name) && taken.has(name.toLowerCase());
}

/** For a rule whose action is only a default. */
export function withoutAction(rule: RuleDraft): Offer {
  return { ...rule, action: undefined };
}

/** A sentence for each rule that is left out or changed. */
export function remarksOf({ skipped, notes }: Admission): string[] {
  return [...skipped.map(({ offer, reason }) => `Skipped ${offer.name}: ${reason}.`), ...notes];
}

interface Existing {
  readonly own: Repeats<RuleDraft>;
  /** For a rules file, the rules of each dataset that loads it. */
  readonly ofDatasets: readonly Repeats<RuleDraft>[];
  readonly declined: { readonly rules: Repeats; readonly names: readonly string[] };
  readonly flat: Action | undefined;
  /** In lower case. */
  readonly taken: ReadonlySet<string>;
}

function existingIn(into: Receiver | undefined): Existing {
  if (!into)
    return {
      own: new Repeats(),
      ofDatasets: [],
      declined: { rules: new Repeats(), names: [] },
      flat: undefined,
      taken: new Set(),
    };
  const { project, owner } = into;
  const isFile = owner.type === "rules-file";
  const declined = isFile ? declinedIn(parseData(editable(project, owner.file).document)) : [];
  return {
    own: new Repeats(rulesAsApplied(project, owner)),
    ofDatasets: (isFile ? project.datasetsLoading(owner.file) : []).map(
      (dataset) => new Repeats(rulesAsApplied(project, dataset)),
    ),
    declined: { rules: new Repeats(declined), names: declined.map(({ name }) => name) },
    flat: flatAction(project, owner),
    taken: new Set([...takenNames(project, [owner])].map((name) => name.toLowerCase())),
  };
}
