import { readFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { FileChanged } from "../disk/failures";
import { isUtf8Text, kindOf } from "../disk/files";
import { displayPath, nativePath } from "../disk/paths";
import { writeFile } from "../disk/write";
import { Refusal } from "../model/refusal";
import type { Project } from "../project/project";
import type { Change } from "../refactor/change";
import type { FileEdits } from "../refactor/fileEdits";
import { editedOnDisk } from "../sources/diskPositions";
import { documentOf } from "../sources/document";
import { printable } from "./io";
import { noteLines } from "./noteLines";

/** Writes all of a change, or none of it. Its cautions stop it, unless `isForced`. */
export async function saveChange(change: Change, isForced = false): Promise<void> {
  const cautions = change.cautions
    .flatMap(({ message, details }) => [message, ...details.map((line) => `  ${line}`)])
    .map(printable);
  if (cautions.length > 0 && !isForced)
    throw new Refusal(
      [...cautions, "Nothing was changed. --force makes the change all the same."].join("\n"),
    );
  const writes = [
    ...change.created.map(({ file, text }) => ({ file, text, old: undefined })),
    ...change.edits.map(({ file, edits }) => ({ file, ...editedFile(change.before, { file, edits }) })),
  ];
  const done: typeof writes = [];
  try {
    for (const write of writes) {
      await writeFile(write.file, write.text, write.old ?? "nothing");
      done.push(write);
    }
  } catch (error) {
    for (const { file, text, old } of done.reverse())
      await (old ? writeFile(file, old, Buffer.from(text)) : rm(nativePath(file)));
    throw error;
  }
  noteLines([...cautions, ...change.notes]);
}

function editedFile(project: Project, { file, edits }: FileEdits): { text: string; old: Buffer } {
  const document = project.document(file);
  const old = kindOf(file) === "file" ? readFileSync(nativePath(file)) : undefined;
  // Writing the text back would destroy the characters that could not be read.
  if (old && !isUtf8Text(old))
    throw new Refusal(`${displayPath(file)} was left alone: it is not UTF-8. Save it as UTF-8 first.`);
  if (!old || !document || documentOf(file, old.toString())?.text !== document.text)
    throw new FileChanged(file);
  return { text: editedOnDisk(document, old.toString(), edits), old };
}
