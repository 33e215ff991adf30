import { placementsOf } from "../../src/model/placement";
import type { TextEdit } from "../../src/model/text";
import { applySafeFixes } from "../../src/refactor/applyFixes";
import { ROOT, workspaceOf } from "./workspace";

/** One file, opened alone, with the means to apply its fixes. */
export function fileWith(name: string, text: string, schema?: string) {
  const workspace = workspaceOf({ [name]: text }, { schema });
  const file = `${ROOT}/${name}`;
  const [owner] = workspace.project.ownersIn(file);
  const placements = owner ? placementsOf(owner) : [];
  return {
    name,
    text,
    document: workspace.project.document(file)!,
    problems: workspace.problems(),
    codes: workspace.problems().map(({ code }) => code),
    placements,
    condition: placements[0]?.rule.condition,
    judge: workspace.checker.judgeFor(owner),
    safeEdits: () =>
      applySafeFixes(workspace.project, file, workspace.problems()).change.edits[0]?.edits ?? [],
    edited(edits: readonly TextEdit[]) {
      const copy = workspaceOf({ [name]: text });
      copy.apply([{ file, edits: [...edits] }]);
      return fileWith(name, copy.text(name), schema);
    },
  };
}

export type OpenFile = ReturnType<typeof fileWith>;

/** The file once no safe fix is left, as after `check --fix`. */
export function afterSafeFixes(file: OpenFile, passes = 30): OpenFile {
  const edits = file.safeEdits();
  if (edits.length === 0) return file;
  if (passes === 0) throw new Error(`The fixes never end: ${file.text}`);
  return afterSafeFixes(file.edited(edits), passes - 1);
}
