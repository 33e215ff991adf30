import { FileChanged, WriteFailure } from "../disk/failures";
import { groupBy } from "../model/collections";
import type { Problem } from "../model/problem";
import { Refusal } from "../model/refusal";
import { counted } from "../model/wording";
import type { ColumnResolver } from "../project/columns/resolver";
import type { Project } from "../project/project";
import { applySafeFixes } from "../refactor/applyFixes";
import { note } from "./io";
import { saveChange } from "./saveChange";

/** One fix can uncover the next, as a parser stops at its first error. */
const MAX_PASSES = 10;

/** Saves every safe fix, and gives the problems that are left. */
export async function fixAll(
  project: Project,
  columns: ColumnResolver,
  find: () => Problem[],
): Promise<Problem[]> {
  const refused = new Set<string>();
  let problems = find();
  let count = 0;
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const changed: string[] = [];
    for (const [file, inFile] of groupBy(problems, (problem) => problem.file)) {
      const { change, count: fixes } = applySafeFixes(project, file, refused.has(file) ? [] : inFile);
      if (fixes === 0) continue;
      changed.push(file);
      try {
        await saveChange(change);
        count += fixes;
      } catch (error) {
        // It is read again, and fixed in the next pass.
        if (error instanceof FileChanged) continue;
        if (!(error instanceof Refusal) || error instanceof WriteFailure) throw error;
        refused.add(file);
        note(error.message);
      }
    }
    if (changed.length === 0) break;
    columns.update(project.update(changed));
    problems = find();
  }
  note(`Fixed ${counted(count, "problem")}.`);
  return problems;
}
