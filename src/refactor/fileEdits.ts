import { groupBy } from "../model/collections";
import type { FileContents, RuleOwner, RulesFile } from "../model/contents";
import { basename } from "../model/paths";
import { ownerName } from "../model/placement";
import { Refusal } from "../model/refusal";
import type { TextEdit } from "../model/text";
import type { Project } from "../project/project";

export interface FileEdits {
  readonly file: string;
  readonly edits: readonly TextEdit[];
}

/** One entry a file. */
export function combined(changes: readonly FileEdits[]): FileEdits[] {
  return [...groupBy(changes, ({ file }) => file)]
    .map(([file, parts]) => ({ file, edits: parts.flatMap(({ edits }) => edits) }))
    .filter(({ edits }) => edits.length > 0);
}

/** The contents of a file that is about to be edited. It may be a module that only holds constants. */
export function editable(project: Project, file: string): FileContents {
  const contents = project.contents(file) ?? project.linkAside(file);
  if (!contents || contents.unreadable)
    throw new Refusal(`Mend the syntax error in ${basename(file)} first.`);
  return contents;
}

/** The same owner after an earlier step of a change. */
export function ownerIn<Owner extends RuleOwner>(later: Project, earlier: Project, owner: Owner): Owner {
  const namesakes = (project: Project): RuleOwner[] =>
    project.ownersIn(owner.file).filter((each) => ownerName(each) === ownerName(owner));
  const place = namesakes(earlier).findIndex(({ span }) => span.start === owner.span.start);
  const found = namesakes(later)[Math.max(0, place)];
  if (!found)
    throw new Refusal(`${ownerName(owner)} has changed in the meantime, so nothing was done. Try again.`);
  return found as Owner;
}

/** A file that is known to hold rules, whatever it looks like. */
export function rulesFileIn(project: Project, file: string): RulesFile {
  const rulesFile = project.contents(file)?.rulesFile ?? project.includeAsRules(file)?.rulesFile;
  if (!rulesFile) throw new Refusal(`${basename(file)} is not a rules file.`);
  return rulesFile;
}
