import { uniqueBy } from "../model/collections";
import type { Reference } from "../model/contents";
import { startOfLine } from "../model/lines";
import { encloses, placeKey } from "../model/placement";
import { type Location, touches } from "../model/text";
import type { Project } from "./project";

export interface Jump {
  readonly from: Location;
  readonly to: Location;
}

/** From a constant's name, a group's key or a loaded path under the cursor, to the rules it stands for. */
export function definitionsAt(project: Project, file: string, offset: number): Jump[] {
  const isHere = (place: Location): boolean => place.file === file && touches(place.span, offset);
  const references = referencesNear(project, file).filter(isHere);
  const loads = [file, ...project.usersOf(file)].flatMap((user) => project.contents(user)?.loads ?? []);
  const jumps = [
    ...references.map((from) => ({ from, to: from.target })),
    ...loads.filter(isHere).flatMap((from) => (from.target ? { from, to: startOf(from.target) } : [])),
  ];
  return uniqueBy(jumps, ({ to }) => placeKey(to));
}

/** The decorators and keywords that apply the rule, dict, group or file under the cursor. */
export function usesAt(project: Project, file: string, offset: number): Location[] {
  const targets = definitionsAt(project, file, offset).map(({ to }) => to);
  if (targets.length > 0)
    return distinct(targets.flatMap(({ file, span }) => usesOfPlace(project, file, span.start)));
  return distinct(usesOfPlace(project, file, offset));
}

function usesOfPlace(project: Project, file: string, offset: number): Location[] {
  const applied = project.placementsAt(file, offset).filter(({ group, rule }) => !encloses(group, rule));
  if (applied.length > 0)
    return applied.filter(({ owner }) => owner.type === "dataset").map(({ group }) => group);
  const references = referencesNear(project, file).filter(({ target }) => target.file === file);
  // A dict's name stands before it, on its first line.
  const text = project.document(file)?.text ?? "";
  const exact = references.filter(({ target: { span } }) =>
    touches({ ...span, start: startOfLine(text, span.start) }, offset),
  );
  return exact.length > 0 || !project.contents(file)?.rulesFile ? exact : references;
}

function referencesNear(project: Project, file: string): Reference[] {
  return project
    .ownersReaching(file)
    .flatMap(({ groups }) => groups.flatMap((group) => group.references ?? []));
}

export function startOf(file: string): Location {
  return { file, span: { start: 0, end: 0 } };
}

function distinct(locations: readonly Location[]): Location[] {
  return uniqueBy(locations, placeKey);
}
