import { isUtf8 } from "node:buffer";
import { readFileSync, type Stats, statSync } from "node:fs";
import { Refusal } from "../model/refusal";
import { excessOf } from "../model/size";
import { nativePath } from "./paths";

const MAX_FILE_MEGABYTES = 20;

/** Throws when the file cannot be read or is too large to be source code. */
export function readText(file: string): string {
  const path = nativePath(file);
  requireSourceSize(statSync(path).size);
  return sourceText(file, readFileSync(path, "utf8"));
}

export function requireSourceSize(bytes: number): void {
  if (bytes > MAX_FILE_MEGABYTES * 2 ** 20)
    throw new Refusal(`it is over the limit of ${MAX_FILE_MEGABYTES} MB`);
}

/** The text, unless it can only be data. */
export function sourceText(file: string, text: string): string {
  const excess = excessOf(file, text);
  if (excess) throw new Refusal(excess);
  return text;
}

export function readTextIfAble(file: string): string | undefined {
  try {
    return readText(file);
  } catch {
    return undefined;
  }
}

export function kindOf(file: string): "file" | "folder" | undefined {
  const stats = statOf(file);
  if (stats?.isDirectory()) return "folder";
  return stats?.isFile() ? "file" : undefined;
}

export function statOf(file: string): Stats | undefined {
  try {
    return statSync(nativePath(file), { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** UTF-16 without a byte order mark can be valid UTF-8, but is full of NULs. */
export function isUtf8Text(bytes: Uint8Array): boolean {
  return isUtf8(bytes) && !bytes.includes(0);
}
