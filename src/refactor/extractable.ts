import { groupBy } from "../model/collections";
import type { Dataset } from "../model/contents";
import { encloses, isInline, type Placement, placementsOf } from "../model/placement";
import type { Action, HostString } from "../model/rule";
import type { Project } from "../project/project";
import { PythonContents } from "../sources/python";
import type { Dict } from "../sources/python/syntax/tree";
import { namedDictOf } from "../sources/python/writer/namedDicts";
import { usesOfRule } from "./uses";

/** Rules that are written together, in one decorator, clause or named dict. */
export interface Extractable {
  readonly placements: readonly [Placement, ...Placement[]];
  readonly dict?: Dict;
}

export function canExtract(project: Project, dataset: Dataset): boolean {
  return placementsOf(dataset).some(
    (each) => isWrittenOut(each) && (isInline(each) || dictOf(project, each) !== undefined),
  );
}

/** A rule that is computed or applied in a branch stays in the code, since a file would freeze it as it is today. */
export function isWrittenOut({ rule, group }: Placement): boolean {
  const isLiteral = (string: HostString): boolean =>
    encloses(rule, string) &&
    !string.computed &&
    !string.expressions?.length &&
    // Lakeflow fills in the parameters of SQL, and a rules file would keep them as text.
    !string.text.includes("${");
  return !group.conditional && isLiteral(rule.name) && isLiteral(rule.condition);
}

/** What goes to a file, in the dataset's order. A named dict is then filled from the group of its action. */
export function extractable(project: Project, dataset: Dataset): Extractable[] {
  const written = placementsOf(dataset).filter(isWrittenOut);
  const holders = groupBy(written, (each) => (isInline(each) ? each.group : dictOf(project, each)));
  const all = [...holders].flatMap(([holder, [first, ...rest]]): Extractable[] => {
    if (!holder || !first) return [];
    const placements = [first, ...rest.filter(({ group }) => group === first.group)] as const;
    return [{ placements, dict: "action" in holder ? undefined : holder }];
  });
  // Whoever else takes a dict must not get the dataset's other rules with it.
  const own = all.filter(
    ({ dict, placements }) => !dict || project.placementsOf(placements[0].rule).length === 1,
  );
  const parts = own.length > 0 ? own : all;
  const actionOf = ({ placements }: Extractable): Action => placements[0].group.action;
  return parts.filter((part) => {
    if (!part.dict) return true;
    const beside = parts.filter((other) => actionOf(other) === actionOf(part));
    const isReadWhole = (): boolean =>
      usesOfRule(project, part.placements[0].rule).some(({ reads }) => reads !== "key");
    return beside.find(({ dict }) => dict) === part && (beside.every(({ dict }) => dict) || !isReadWhole());
  });
}

function dictOf(project: Project, { owner, rule }: Placement): Dict | undefined {
  const contents = project.contents(owner.file);
  return contents instanceof PythonContents ? namedDictOf(contents.module, rule) : undefined;
}
