import { modify } from "jsonc-parser";
import { indentAt, lineEndOf } from "../model/lines";
import { basename, join } from "../model/paths";
import { Refusal } from "../model/refusal";
import { SETTINGS_FILE_NAME } from "../model/settings";
import { applyEdits, type TextEdit } from "../model/text";
import type { Project } from "../project/project";
import { readSettings, type SettingsFile } from "../project/settingsFile";
import { type Change, changeOf } from "./change";

export const EMPTY_SETTINGS = "{}\n";

/** Sets one value of a settings file, in the file's own indentation. Undefined removes it. */
export function setSetting(
  { file, data }: SettingsFile,
  path: readonly string[],
  value: unknown,
): TextEdit[] {
  const { text } = data.document;
  if (data.findings.length > 0 && text.trim() !== "")
    throw new Refusal(`Mend the errors in ${basename(file)} first.`);
  const indent = indentAt(text, Math.max(0, text.indexOf('"'))) || "  ";
  const formattingOptions = {
    insertSpaces: !indent.includes("\t"),
    tabSize: indent.length,
    eol: lineEndOf(text),
  };
  try {
    return modify(text, [...path], value, { formattingOptions }).map(({ offset, length, content }) => ({
      span: { start: offset, end: offset + length },
      text: content,
    }));
  } catch {
    throw new Refusal(`Mend "${path[0]}" in ${basename(file)} first.`);
  }
}

export interface Setting {
  readonly keys: readonly string[];
  readonly value: unknown;
}

/** Sets one value of the settings that govern a file. If there are none, they are made in `folder`. `setting` gets their folder. */
export function changeSetting(
  project: Project,
  governed: string,
  folder: string,
  setting: (folder: string) => Setting,
): Change {
  const known = project.configuration.settingsFor(governed);
  const settings = known ?? readSettings(join(folder, SETTINGS_FILE_NAME), EMPTY_SETTINGS);
  const { keys, value } = setting(settings.folder);
  const { file } = settings;
  const edits = setSetting(settings, keys, value);
  return known
    ? changeOf(project, [{ file, edits }])
    : changeOf(project, [], [{ file, text: applyEdits(EMPTY_SETTINGS, edits) }]);
}
