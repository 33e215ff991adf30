import { groupBy, uniqueBy } from "../model/collections";
import type { SourceDocument } from "../model/document";
import { basename } from "../model/paths";
import { Refusal } from "../model/refusal";
import { applyEdits, editsBetween, type Location, overlap, slice, type TextEdit } from "../model/text";
import type { Project } from "../project/project";
import { BOM, type FileContent } from "../sources/document";
import { cellEdits } from "../sources/notebook";
import { combined, type FileEdits } from "./fileEdits";

export interface NewFile {
  readonly file: string;
  readonly text: string;
}

/** Something that the user must be shown, and agree to, before a change is made. */
export interface Caution {
  readonly message: string;
  /** A line each: the code or the comments that it concerns. */
  readonly details: readonly string[];
  readonly places?: readonly Location[];
}

/** What an operation would do. A front writes all of it or none. */
export interface Change {
  readonly before: Project;
  /** The project as it would then be. */
  readonly after: Project;
  /** One entry a file. */
  readonly edits: readonly FileEdits[];
  readonly created: readonly NewFile[];
  readonly cautions: readonly Caution[];
  /** Sentences for afterwards, on what was done besides or was left out. */
  readonly notes: readonly string[];
}

/** Makes edits on a fork of the project. Edits to rules go on to `verified`. */
export function changeOf(
  project: Project,
  parts: readonly FileEdits[],
  created: readonly NewFile[] = [],
): Change {
  const edits = combined(parts);
  const contents = new Map<string, FileContent>(created.map(({ file, text }) => [file, text]));
  for (const { file, edits: inFile } of edits) {
    const document = project.document(file);
    if (!document || overlap(inFile))
      throw new Refusal(
        `${basename(file)} cannot be changed safely here, so nothing was done. Make the change by hand.`,
      );
    contents.set(file, editedContent(document, inFile));
  }
  const after = contents.size === 0 ? project : project.fork(contents);
  return { before: project, after, edits, created, cautions: [], notes: [] };
}

/** Two steps as one change. The second is worked out on the result of the first. */
export function followedBy(first: Change, step: (project: Project) => Change): Change {
  const second = step(first.after);
  const { before } = first;
  const { after } = second;
  const textOf = (project: Project, file: string): string => project.document(file)?.text ?? "";
  const created = [...first.created, ...second.created].map(({ file }) => ({
    file,
    text: textOf(after, file),
  }));
  const edits = [...groupBy([...first.edits, ...second.edits], ({ file }) => file)]
    .filter(([file]) => !created.some((each) => each.file === file))
    .flatMap(([file, steps]) =>
      steps.length === 1 ? steps : { file, edits: editsBetween(textOf(before, file), textOf(after, file)) },
    );
  const cautions = uniqueBy([...first.cautions, ...second.cautions], ({ message }) => message);
  return {
    before,
    after,
    edits: combined(edits),
    created,
    cautions,
    notes: [...first.notes, ...second.notes],
  };
}

export function withNotes(change: Change, ...notes: readonly string[]): Change {
  return { ...change, notes: [...change.notes, ...notes] };
}

export function withCautions(change: Change, cautions: readonly Caution[]): Change {
  return { ...change, cautions: [...change.cautions, ...cautions] };
}

export function filesOf({ edits, created }: Change): string[] {
  return [...edits, ...created].map(({ file }) => file);
}

function editedContent(document: SourceDocument, edits: readonly TextEdit[]): FileContent {
  const { cells, language, text } = document;
  if (!cells) return (document.hasBom ? BOM : "") + applyEdits(text, edits);
  const inCells = cellEdits({ ...document, cells: cells.map((cell) => ({ ...cell, skipped: 0 })) }, edits);
  return cells.map((cell) => ({
    language,
    text: applyEdits(
      slice(text, cell),
      inCells.filter(({ index }) => index === cell.index),
    ),
  }));
}
