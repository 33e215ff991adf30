import { safeEdits } from "../checks/safeFixes";
import { dataFormatOf } from "../model/paths";
import type { Problem } from "../model/problem";
import { Refusal } from "../model/refusal";
import type { TextEdit } from "../model/text";
import type { Project } from "../project/project";
import { type Change, changeOf } from "./change";
import { verified } from "./verify";

/** Applies the edits of quick fixes to one file. */
export function applyFixes(project: Project, file: string, edits: readonly TextEdit[]): Change {
  const fixes = { file, edits };
  const losesCommentsTo = dataFormatOf(file) === "json" ? file : undefined;
  return verified(changeOf(project, [fixes]), { fixes, losesCommentsTo });
}

/** The safe fixes of a file's problems, but for any that is refused or needs the user's consent. */
export function applySafeFixes(
  project: Project,
  file: string,
  problems: readonly Problem[],
): { change: Change; count: number } {
  const attempt = (fixes: readonly (readonly TextEdit[])[]): Change | undefined => {
    try {
      const change = applyFixes(project, file, fixes.flat());
      return change.cautions.length === 0 ? change : undefined;
    } catch (error) {
      if (error instanceof Refusal) return undefined;
      throw error;
    }
  };
  // Halving finds the few that fail without verifying each of thousands.
  const sound = (fixes: readonly (readonly TextEdit[])[]): (readonly TextEdit[])[] => {
    if (fixes.length < 2) return [];
    const halves = [fixes.slice(0, fixes.length >> 1), fixes.slice(fixes.length >> 1)];
    return halves.flatMap((half) => (attempt(half) ? half : sound(half)));
  };
  const all = safeEdits(problems);
  const whole = all.length > 0 ? attempt(all) : undefined;
  const fixes = whole ? all : sound(all);
  const change = whole ?? (fixes.length > 0 ? attempt(fixes) : undefined);
  return change ? { change, count: fixes.length } : { change: changeOf(project, []), count: 0 };
}
