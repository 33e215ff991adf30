import { Refusal } from "../model/refusal";
import { nativePath } from "./paths";

/** A file could not be written, and is as it was. */
export class WriteFailure extends Refusal {}

/** Someone else has made or changed a file since it was read, so it was not written. */
export class FileChanged extends Refusal {
  constructor(file: string) {
    super(`${nativePath(file)} was left alone: it has changed since it was read. Try again.`);
  }
}

const PLAIN_REASONS: Readonly<Record<string, string>> = {
  EISDIR: "it is a folder",
  EEXIST: "one of the folders in its path is a file",
  ENOTDIR: "one of the folders in its path is a file",
};

/** Node words these as "ENOENT: no such file or directory, open 'x'". */
export function reasonOf(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  const [, code = "", reason = message] = /^(E[A-Z]+): ([^,]+)/.exec(message) ?? [];
  return PLAIN_REASONS[code] ?? reason;
}
