import { severityOf } from "../../checks/registry";
import { gather, groupBy, uniqueBy } from "../../model/collections";
import { basename } from "../../model/paths";
import { encloses, isSameRule, placeKey, placementsOf } from "../../model/placement";
import type { Finding } from "../../model/problem";
import type { Action, HostString, Rule } from "../../model/rule";
import { type Location, touches } from "../../model/text";
import type { Project } from "../../project/project";
import { type DataScalar, itemsOf, valueAt } from "../../sources/data/tree";
import { type Caution, type Change, filesOf } from "../change";
import { cautionOn, usesOfRule, usesOfString } from "../uses";
import { type Intent, isEditedByFix } from "./intent";
import { refusal } from "./rules";

/** Refuses an edit after which a file no longer parses, or a pipeline no longer starts. */
export function verifyStillLoads(change: Change, files: readonly string[]): void {
  const { before, after } = change;
  for (const file of filesOf(change)) {
    if ((after.source(file)?.syntaxErrors?.() ?? 0) > (before.source(file)?.syntaxErrors?.() ?? 0))
      throw refusal(`The edit would put a syntax error in ${basename(file)}.`);
  }
  const errorsIn = (project: Project): Finding[] =>
    gather(files, (file) => project.contents(file)?.findings).filter(
      (finding) => severityOf(finding) === "error",
    );
  const known = groupBy(errorsIn(before), ({ code }) => code);
  const fresh = errorsIn(after).filter(({ code }) => !known.get(code)?.pop());
  if (fresh[0])
    throw refusal(`The edit would cause an error in ${basename(fresh[0].file)}: ${fresh[0].message}`);
}

/** The other code that an edit of a dict or a rules file would break, or quietly change. */
export function affectedUses({ before, edits }: Change, intent: Intent): Caution[] {
  const { deleted = [], edited = [] } = intent;
  const isEditedToo = ({ file, span }: Location): boolean =>
    edits.some((each) => each.file === file && each.edits.some((edit) => touches(span, edit.span.start)));
  const leaving = [...deleted, ...edited.flatMap(({ rule, action }) => (action ? rule : []))];
  const renamed = edited.filter(({ name }) => name !== undefined).map(({ rule }) => rule);
  return [
    ...leaving.flatMap((rule) => {
      const uses = usesOfRule(before, rule).filter(({ reads }) => reads !== "file");
      return cautionOn(
        before,
        `Other code reads ${rule.name.text} where it is now, and will no longer find it there.`,
        uses,
      );
    }),
    ...sharedStrings(before, [
      ...edited.flatMap(({ rule, name, condition }) => [
        ...(name === undefined ? [] : [{ rule, string: rule.name }]),
        ...(condition === undefined ? [] : [{ rule, string: rule.condition }]),
      ]),
      ...fixedStrings(before, intent),
    ]),
    ...deleted.flatMap((rule) => possibleNamesakes(before, rule, true)),
    ...edited.flatMap(({ rule, name, action }) =>
      (name ?? action) ? possibleNamesakes(before, rule, false) : [],
    ),
    ...edited.flatMap(({ rule, action }) => (action ? unfollowedLoaders(before, rule, action) : [])),
    ...renamed.flatMap((rule) => {
      const uses = usesOfRule(before, rule).filter(
        (use) => use.reads === "dict" || (use.reads === "key" && !isEditedToo(use)),
      );
      const message = `Other code may depend on the name ${rule.name.text}.`;
      return cautionOn(before, message, [...uses, ...ignoresOf(before, rule)]);
    }),
  ];
}

interface EditedString {
  readonly rule: Rule;
  readonly string: HostString;
}

function fixedStrings(project: Project, intent: Intent): EditedString[] {
  const placements = intent.fixes ? project.ownersReaching(intent.fixes.file).flatMap(placementsOf) : [];
  return gather(placements, ({ rule }) =>
    [rule.name, rule.condition]
      .filter((string) => isConstantOf(rule, string) && isEditedByFix(intent, string))
      .map((string) => ({ rule, string })),
  );
}

function isConstantOf(rule: Rule, string: HostString): boolean {
  return string.computed === true && !encloses(rule, string);
}

function sharedStrings(project: Project, edited: readonly EditedString[]): Caution[] {
  const rules = edited.map(({ rule }) => rule);
  const constants = edited.filter(({ rule, string }) => isConstantOf(rule, string));
  return uniqueBy(constants, ({ string }) => placeKey(string)).flatMap(({ rule, string }) =>
    cautionOn(
      project,
      `This changes a constant or a function that ${rule.name.text} shares with other code.`,
      usesOfString(project, string, rules),
    ),
  );
}

/** In a dict the last entry of a name wins, so a rule may replace one that is built at run time, or be replaced. */
function possibleNamesakes(project: Project, rule: Rule, isDeleted: boolean): Caution[] {
  const isLater = ({ file, span }: Location): boolean => file === rule.file && span.start > rule.span.start;
  const groups = gather(project.ownersReaching(rule.file), (owner) => owner.groups).filter(
    ({ runtime, rules }) => runtime?.length && rules.some((each) => isSameRule(each, rule)),
  );
  const unknown = gather(groups, ({ runtime }) => runtime).filter(
    (each) => each.name === undefined && !(isDeleted && isLater(each)),
  );
  const message = `The same dict gets more rules at run time. If one of them is named ${rule.name.text} too, this changes which of the two apply.`;
  return cautionOn(project, message, unknown);
}

/** Code that opens a path like this file's, known only in part, and takes the rule's group but not its new one. */
function unfollowedLoaders(project: Project, rule: Rule, action: Action): Caution[] {
  const from = project.contents(rule.file)?.rulesFile?.groups.find((group) => encloses(group, rule))?.key;
  const loads =
    from === undefined ? [] : project.loadsNotFollowed().filter(({ path }) => mayLeadTo(path, rule.file));
  const lacking = [...groupBy(loads, placeKey).values()].filter(
    (same) => same.some(({ key }) => key === from) && !same.some(({ key }) => key === action),
  );
  const message = `Other code may load ${basename(rule.file)}, and does not take its "${action}" group.`;
  return cautionOn(
    project,
    message,
    gather(lacking, ([first]) => first),
  );
}

/** By the last folder and the name. A path of which only the ending is known could be any file's. */
function mayLeadTo(path: string, file: string): boolean {
  const tail = (whole: string): string => whole.split("/").slice(-2).join("/");
  const parts = tail(path).split(/\$\{[^}]*\}/);
  const pattern = parts.map((part) => part.replace(/\W/g, "\\$&")).join(".*");
  return (
    parts.length > 1 &&
    /\w/.test(parts.join("").replace(/\.\w+$/, "")) &&
    new RegExp(`${pattern}$`).test(tail(file))
  );
}

/** The entries of the project settings that silence a problem of this rule. */
function ignoresOf(project: Project, rule: Rule): Location[] {
  const root = project.configuration.settingsFor(rule.file)?.data.root;
  const names = gather(itemsOf(valueAt(root, "ignore")), (ignore) => valueAt(ignore, "rule"));
  return names.filter((name): name is DataScalar => name.value === rule.name.text);
}
