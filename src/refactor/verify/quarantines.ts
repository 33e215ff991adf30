import { isDeepStrictEqual } from "node:util";
import { addQuarantine, quarantineHazard } from "../../generate/quarantine";
import { outOfStep } from "../../generate/quarantine/outOfStep";
import { staleLists } from "../../generate/quarantine/sql/ruleList";
import type { Dataset, FileContents } from "../../model/contents";
import { Refusal } from "../../model/refusal";
import type { TextEdit } from "../../model/text";
import type { Project } from "../../project/project";
import { type Caution, type Change, changeOf, followedBy, withCautions, withNotes } from "../change";
import { type FileEdits, ownerIn } from "../fileEdits";

/** A generated SQL quarantine repeats its table's drop rules, so it follows an edit of them. */
export function withQuarantinesInStep(change: Change): Change {
  const { before, after } = change;
  const updates: FileEdits[] = [];
  const notes: string[] = [];
  const cautions: Caution[] = [];
  for (const { file } of change.edits) {
    const [was, is] = [before.contents(file), after.contents(file)];
    if (!was || is?.document.language !== "sql" || outOfStep(is).length === 0) continue;
    const staleBefore = new Set(outOfStep(was).map(({ name }) => name));
    for (const [dataset, edits] of staleLists(is)) {
      if (staleBefore.has(dataset.name)) continue;
      const obstacle = obstacleTo(edits, after, is, dataset);
      if (obstacle === undefined) {
        updates.push({ file, edits });
        notes.push(`The quarantine of ${dataset.name} has changed with its drop rules.`);
        const hazard = quarantineHazard(is, dataset, after);
        if (hazard && !quarantineHazard(was, ownerIn(before, after, dataset), before))
          cautions.push({ message: hazard, details: [] });
      } else {
        const message = `The quarantine of ${dataset.name} cannot follow this edit, so a row may land in both tables or in neither.`;
        cautions.push({ message, details: [obstacle] });
      }
    }
  }
  const followed = updates.length > 0 ? followedBy(change, (now) => changeOf(now, updates)) : change;
  return withNotes(withCautions(followed, cautions), ...notes);
}

/** More than a new list of rules is never written without a preview. */
function obstacleTo(
  edits: readonly TextEdit[],
  project: Project,
  contents: FileContents,
  dataset: Dataset,
): string | undefined {
  try {
    if (isDeepStrictEqual(addQuarantine(contents, dataset, project).edits, edits)) return undefined;
    return "Its query has to change too. Run Add Quarantine Table afterwards, which shows how.";
  } catch (error) {
    if (error instanceof Refusal) return error.message;
    throw error;
  }
}
