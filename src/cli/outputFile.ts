import { kindOf } from "../disk/files";
import { displayPath } from "../disk/paths";
import { UsageError } from "./exit";

/** Checks, before any work is done, that a result may go to a file. Gives what the write may then replace. */
export function checkOutputFile(
  file: string,
  options: { force?: boolean },
  hint = "",
): "anything" | "nothing" {
  const kind = kindOf(file);
  if (kind === "folder") throw new UsageError(`Cannot write ${displayPath(file)}: it is a folder.`);
  if (kind && !options.force) {
    throw new UsageError(`${displayPath(file)} exists. Use --force to replace it${hint}.`);
  }
  return options.force ? "anything" : "nothing";
}
