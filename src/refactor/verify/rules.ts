import { unknownDecorator } from "../../checks/python/unknownDecorator";
import { gather, groupBy } from "../../model/collections";
import type { RuleOwner } from "../../model/contents";
import { basename } from "../../model/paths";
import { encloses, ownerName, placementsOf } from "../../model/placement";
import { Refusal } from "../../model/refusal";
import { oneLine } from "../../model/wording";
import type { Project } from "../../project/project";
import { type Applied, appliedDraft, appliedTo, AT_RUN_TIME, unmatched } from "./applied";
import { Expected, isSameOwner } from "./expected";
import type { Fates, Intent } from "./intent";
import type { View } from "./views";

/**
 * Refuses unless the rules that reach each dataset change as intended and in no other way, and what the code
 * computes stays an expression. Gives what the user may not expect of that.
 */
export function verifyRules(view: View, intent: Intent, fates: Fates): string[] {
  const refuse = (fault: string): never => {
    throw refusal(
      view.circumstance + (view.circumstance ? fault : fault.charAt(0).toUpperCase() + fault.slice(1)),
    );
  };
  const surprises: string[] = [];
  for (const file of view.files) {
    const owners = groupBy(view.after.ownersIn(file), ownerName);
    const before = view.before
      .ownersIn(file)
      .map((owner) => ({ owner, expected: new Expected(owner, intent, fates, view) }));
    const moved = before.flatMap(({ expected }) => expected.moved);
    const [stranded] =
      moved.length > 0 ? unmatched(moved, view.after.ownersIn(file).flatMap(appliedTo)).missing : [];
    if (stranded) refuse(faultOf(basename(file), stranded, []));

    for (const { owner, expected } of before) {
      const now = owners.get(ownerName(owner))?.shift();
      // A file that has lost its last rule may no longer look like a rules file, and a fix may show a dataset's name.
      if (!now && intent.fixes) continue;
      if (!now && owner.type === "dataset") refuse(`the edit would lose the dataset ${owner.name}.`);
      const isRestructured =
        intent.restructured !== undefined && isSameOwner(intent.restructured.dataset, owner);
      const hasOtherCode = isRestructured || (intent.changesLoaders && view.circumstance);
      const isCompared = ({ manner }: Applied): boolean => !hasOtherCode || manner !== AT_RUN_TIME;
      const actual = now ? appliedTo(now) : [];
      const { missing, extra: gained } = unmatched(
        expected.rules.filter(isCompared),
        actual.filter(isCompared),
      );
      const { extra } = unmatched(moved, gained);
      // Mending a decorator that Lakeflow does not have brings its rules into view.
      const mayGain = intent.fixes ?? (isRestructured && hasUnknownDecorator(view.before, owner));
      if (missing[0] ?? (!mayGain && extra[0])) refuse(faultOf(ownerName(owner), missing[0], extra));
      const repeated =
        !intent.fixes && now && repeatedNames(now).find((name) => !repeatedNames(owner).includes(name));
      if (repeated) refuse(`the edit would give ${ownerName(owner)} two rules named ${repeated}.`);
      surprises.push(...expected.surprises);
    }
  }
  const { created } = intent;
  if (created && !view.circumstance) {
    const actual = view.after.ownersIn(created.file).flatMap(appliedTo);
    const { missing, extra } = unmatched(
      created.rules.map((rule) => appliedDraft(rule, {})),
      actual,
    );
    if (missing[0] ?? extra[0]) refuse(faultOf(basename(created.file), missing[0], extra));
  }
  return surprises;
}

function hasUnknownDecorator(project: Project, owner: RuleOwner): boolean {
  const findings = project.contents(owner.file)?.findings ?? [];
  return findings.some((finding) => finding.code === unknownDecorator.code && encloses(owner, finding));
}

export function refusal(fault: string): Refusal {
  return new Refusal(`${fault} Nothing was changed, so make this change by hand.`);
}

function faultOf(owner: string, missing: Applied | undefined, extra: readonly Applied[]): string {
  const describe = ({ name, manner }: Applied): string =>
    name ? `the rule ${name}` : manner === AT_RUN_TIME ? "rules that are built at run time" : "a rule";
  if (!missing) return `the edit would also give ${owner} ${describe(extra[0] ?? {})}.`;
  const instead = extra.find(({ name }) => name === missing.name);
  if (!instead) {
    const isComputed = missing.name === undefined && (missing.nameCode ?? missing.conditionCode);
    return isComputed || (missing.nameCode && extra[0])
      ? `the edit would replace what a rule of ${owner} computes at run time with its value here.`
      : `the edit would leave ${owner} without ${describe(missing)}.`;
  }
  const rule = `${describe(missing)} of ${owner}`;
  if (instead.manner === AT_RUN_TIME && missing.manner !== AT_RUN_TIME)
    return `the code of ${rule} would use a name that is not known in its new place.`;
  if (instead.nameCode !== missing.nameCode || instead.conditionCode !== missing.conditionCode)
    return `the edit would replace what ${rule} computes at run time with its value here.`;
  if (instead.action !== missing.action) return `the edit would give ${rule} the action ${instead.action}.`;
  return instead.manner === missing.manner
    ? `the edit would make the condition of ${rule} ${oneLine(instead.condition ?? "")}.`
    : `the edit would change when ${rule} applies.`;
}

/** Rules in branches, or for different tables, may share a name. */
function repeatedNames(owner: RuleOwner): string[] {
  const placements = placementsOf(owner).filter(({ group }) => !group.conditional);
  const byName = groupBy(placements, ({ group, rule }) => `${group.scope}\0${rule.name.text}`);
  return gather([...byName.values()], ([, again]) => again?.rule.name.text);
}
