import { lineEndOf } from "../../model/lines";
import { basename, isNotebook, stemOf } from "../../model/paths";
import { Refusal } from "../../model/refusal";
import { editsBetween, type TextEdit } from "../../model/text";
import type { Project } from "../../project/project";
import type { Change } from "../../refactor/change";
import type { Services } from "../services";
import { applyChange, type ApplyOptions } from "./applyChange";
import { openFile } from "./reveal";

interface PreviewedChange {
  /** It may reach other files, but only the one is shown. */
  readonly change: Change;
  readonly message: string;
}

/** Shows a change against the file as it is now, and makes it if the user accepts. False if it is empty. */
export async function previewChange(
  services: Services,
  file: string,
  button: string,
  compute: (project: Project, text: string) => PreviewedChange,
  options?: ApplyOptions,
): Promise<boolean> {
  const { workspace, previews } = services;
  // Opening a file can change its line ends.
  await openFile(workspace, file);
  const { text = "", language } = workspace.project.document(file) ?? {};
  const { change, message } = compute(workspace.project, text);
  const after = change.after.document(file)?.text ?? text;
  if (after === text) return false;

  const name = isNotebook(file) ? `${stemOf(file)}.${language === "sql" ? "sql" : "py"}` : basename(file);
  await previews.confirm({ name, before: text, after }, [message, ...change.notes].join(" "), button);
  await applyChange(
    services,
    (project) => {
      const now = project.document(file)?.text === text ? compute(project, text).change : undefined;
      if (now?.after.document(file)?.text === after) return now;
      throw new Refusal(`${basename(file)} has changed since the preview, so nothing was done. Try again.`);
    },
    options,
  );
  return true;
}

/** The edits that give a file another text. Its own line ends stay, as they would in the editor. */
export function editsTowards(text: string, other: string): TextEdit[] {
  return editsBetween(text, other.replace(/\r?\n/g, lineEndOf(text)));
}
