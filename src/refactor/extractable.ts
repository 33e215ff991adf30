import { groupBy } from "../model/collections";
import type { Dataset } from "../model/contents";
import { basename } from "../model/paths";
import { encloses, isInline, type Placement, placementsOf } from "../model/placement";
import type { Action, HostString } from "../model/rule";
import type { Project } from "../project/project";
import { PythonContents } from "../sources/python";
import type { List } from "../sources/python/writer/lists";
import { namedDictOf } from "../sources/python/writer/namedDicts";
import { usesOfRule } from "./uses";

/** Rules that are written together, in one decorator, clause or named dict. */
export interface Part {
  readonly placements: readonly [Placement, ...Placement[]];
  readonly dict?: List;
}

export interface Extractable {
  /** In the dataset's order. A named dict is then filled from the group of its action. */
  readonly parts: readonly Part[];
  /** The rules that stay in the code. Each reason follows "since". */
  readonly left: readonly { readonly name: string; readonly reason: string }[];
}

const COMPUTED = "a file cannot say what the code computes";

export function canExtract(project: Project, dataset: Dataset): boolean {
  return placementsInCode(project, dataset).some((each) => obstacleTo(project, each) === undefined);
}

export function extractable(project: Project, dataset: Dataset): Extractable {
  const left = dataset.groups.flatMap(({ runtime = [] }) =>
    runtime.map(({ name, code }) => ({ name: name ?? code, reason: COMPUTED })),
  );
  const movable = (placements: readonly Placement[], reason: string | undefined): boolean => {
    if (reason) left.push(...placements.map(({ rule }) => ({ name: rule.name.text, reason })));
    return !reason;
  };
  const holders = groupBy(
    placementsInCode(project, dataset).filter((each) => movable([each], obstacleTo(project, each))),
    (each) => dictOf(project, each) ?? each.group,
  );
  const all = [...holders].flatMap(([holder, [first, ...rest]]): Part[] => {
    if (!first) return [];
    const placements = [first, ...rest.filter(({ group }) => group === first.group)] as const;
    return [{ placements, dict: "action" in holder ? undefined : holder }];
  });

  // Whoever else takes a dict must not get the dataset's other rules with it.
  const isShared = ({ dict, placements }: Part): boolean =>
    dict !== undefined && project.placementsOf(placements[0].rule).length > 1;
  const own = all.every(isShared) ? all : all.filter((part) => !isShared(part));
  const actionOf = ({ placements }: Part): Action => placements[0].group.action;
  const conflictOf = (part: Part): string | undefined => {
    const beside = own.filter((other) => actionOf(other) === actionOf(part));
    if (!own.includes(part)) return "other datasets share their dict, and would get this one's rules with it";
    if (beside.find(({ dict }) => dict) !== part)
      return `the file's "${actionOf(part)}" group fills another dict, so they need a file of their own`;
    return beside.some(({ dict }) => !dict) &&
      usesOfRule(project, part.placements[0].rule).some(({ reads }) => reads !== "key")
      ? "other code reads their dict, and would get the dataset's other rules with it"
      : undefined;
  };
  return { parts: all.filter((part) => movable(part.placements, part.dict && conflictOf(part))), left };
}

function placementsInCode(project: Project, dataset: Dataset): Placement[] {
  return placementsOf(dataset).filter(({ rule }) => !project.contents(rule.file)?.rulesFile);
}

/** A file would freeze a rule as it is today, and take it out of the order in which entries replace one another. */
function obstacleTo(project: Project, placement: Placement): string | undefined {
  const { owner, group, rule } = placement;
  const isLiteral = (string: HostString): boolean =>
    encloses(rule, string) &&
    // The name in `dict(name="…")` is its own code.
    (string.expressions?.length
      ? string.expressions.every((code) => code === string.text)
      : !string.computed) &&
    // Lakeflow fills in the parameters of SQL, and a rules file would keep them as text.
    !string.text.includes("${");
  if (rule.file !== owner.file) return `they are written in ${basename(rule.file)}`;
  if (!isLiteral(rule.name) || !isLiteral(rule.condition)) return COMPUTED;
  if (group.conditional) return "only a branch of the code applies them";
  if (group.runtime?.some(({ name }) => name === undefined))
    return "their dict gets more rules at run time, which may have the same names";
  return isInline(placement) || dictOf(project, placement)
    ? undefined
    : "they are written neither in a decorator nor in a dict at the top level of the file";
}

function dictOf(project: Project, placement: Placement): List | undefined {
  const contents = isInline(placement) ? undefined : project.contents(placement.owner.file);
  return contents instanceof PythonContents ? namedDictOf(contents.module, placement.rule) : undefined;
}
