import * as vscode from "vscode";
import { writeFile } from "../../disk/write";
import { basename } from "../../model/paths";
import { Refusal } from "../../model/refusal";
import { startOf } from "../../project/navigation";
import type { Project } from "../../project/project";
import type { Caution, Change } from "../../refactor/change";
import { isMarkedGenerated } from "../../refactor/generatedFile";
import { confirm, inform } from "../prompts/ask";
import { confirmCautions } from "../prompts/cautions";
import type { Services } from "../services";
import { editAndSave, type EditedFile, UNEDITABLE } from "./editAndSave";
import { diskUri } from "./folders";
import { bytesBeforeEdit } from "./onDisk";
import { openFile, reveal } from "./reveal";
import type { Workspace } from "./workspace";

export type Compute = (project: Project) => Change;

export interface ApplyOptions {
  /** Cautions that the user has already agreed to. */
  readonly agreed?: readonly Caution[];
  /** For bookkeeping that the user did not ask for, which must not take them away from their work. */
  readonly isQuiet?: boolean;
  /** The command is meant for generated files, so that is no reason to ask. */
  readonly isForGenerated?: boolean;
}

/**
 * Makes a change, shows it where one undo takes it back, and saves all of its files or none. Unsaved work is the
 * user's to save. Gives the change, which may be empty.
 */
export async function applyChange(
  services: Services,
  compute: Compute,
  options: ApplyOptions = {},
): Promise<Change> {
  const { workspace, watcher, jointSaves } = services;
  const change = (await prepareChange(workspace, compute, options))();
  const targets: EditedFile[] = change.edits.map((edits) => ({
    ...edits,
    text: workspace.project.document(edits.file)?.text ?? "",
    wasDirty: workspace.open.get(edits.file)?.isDirty === true,
  }));
  const bytes = await Promise.all(targets.map(({ file }) => bytesBeforeEdit(workspace, file)));

  const made: string[] = [];
  try {
    for (const { file, text } of change.created) {
      await writeFile(file, text, "nothing");
      made.push(file);
    }
    const files = targets.map((target, index) => ({ ...target, bytes: bytes[index] }));
    await jointSaves.follow(files, () => editAndSave(workspace, files, !options.isQuiet));
  } catch (error) {
    for (const file of made) await vscode.workspace.fs.delete(diskUri(file));
    throw error;
  }
  for (const file of made) {
    await openFile(workspace, file);
    watcher.created(file);
  }
  return change;
}

/** Shows a file that a change has made. Where it edited others too, those keep the focus, so that undo reaches them. */
export async function revealCreated(workspace: Workspace, { edits }: Change, file: string): Promise<void> {
  const beside = edits.length > 0 && { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true };
  await reveal(workspace, () => startOf(file), { preview: false, ...beside });
}

/** The same, with a message on what was done besides. */
export async function applyAndTell(
  services: Services,
  compute: Compute,
  options: ApplyOptions = {},
): Promise<Change> {
  const change = await applyChange(services, compute, options);
  if (change.notes.length > 0) inform(change.notes.join(" "));
  return change;
}

/**
 * Opens the files that a change touches and has the user agree to its cautions. The result works the change out
 * again, so that edits for an older text are never applied.
 */
export async function prepareChange(
  workspace: Workspace,
  compute: Compute,
  { agreed = [], isForGenerated }: ApplyOptions = {},
): Promise<() => Change> {
  const files = compute(workspace.project).edits.map(({ file }) => file);
  // Opening a file can change its line ends.
  await Promise.all(files.map((file) => openFile(workspace, file)));
  const shown = compute(workspace.project);
  for (const file of (isForGenerated ? [] : files).filter((each) =>
    isMarkedGenerated(workspace.project.document(each)?.text ?? ""),
  )) {
    await confirm(
      `${basename(file)} is marked as generated.`,
      "Its generator may overwrite your change.",
      "Edit Anyway",
    );
  }
  await confirmCautions(workspace, unseen(shown.cautions, agreed));
  return () => {
    const change = compute(workspace.project);
    if (
      change.edits.some(({ file }) => !files.includes(file)) ||
      unseen(change.cautions, shown.cautions).length > 0
    )
      throw new Refusal(UNEDITABLE);
    return change;
  };
}

function unseen(cautions: readonly Caution[], seen: readonly Caution[]): Caution[] {
  return cautions.filter(
    ({ message, details }) =>
      !seen.some((each) => each.message === message && each.details.length >= details.length),
  );
}
