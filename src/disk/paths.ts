import { join, relative, resolve, sep } from "node:path";
import { fromWindows, toWindows } from "../model/paths";

const ON_WINDOWS = process.platform === "win32";

/** The model's name for a native path: absolute, with forward slashes, and on Windows like `/c:/work`. */
export function modelPath(native: string): string {
  const absolute = resolve(native);
  return ON_WINDOWS ? fromWindows(absolute) : absolute;
}

export function nativePath(file: string): string {
  return ON_WINDOWS ? toWindows(file) : file;
}

/** As it is shown at a terminal: from the working directory, with forward slashes. */
export function displayPath(file: string): string {
  const path = relative(process.cwd(), nativePath(file));
  return ON_WINDOWS ? path.replaceAll("\\", "/") : path;
}

/** A message that names files by their whole paths, with those in the working directory named from there. */
export function withShortPaths(message: string): string {
  return ` ${message}`.replaceAll(` ${join(process.cwd(), sep)}`, " ").slice(1);
}
