import { reasonOf } from "../disk/failures";
import { readText } from "../disk/files";
import { displayPath } from "../disk/paths";
import { UsageError } from "./exit";

export type Format = "text" | "json";

export function print(text: string): void {
  process.stdout.write(text === "" || text.endsWith("\n") ? text : `${text}\n`);
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value, null, 2));
}

/** Messages go to standard error, so that standard output is only ever the result. */
export function note(message: string): void {
  process.stderr.write(`${message}\n`);
}

/** Text from a user's file, safe to show on one line of a terminal. */
export function printable(text: string): string {
  return text.replace(/\s+/g, (blank) => (/[\r\n]/.test(blank) ? " " : blank)).replace(/\p{Cc}/gu, " ");
}

export function readNamedFile(file: string): string {
  try {
    return readText(file);
  } catch (error) {
    throw new UsageError(`Cannot read ${displayPath(file)}: ${reasonOf(error)}.`);
  }
}
