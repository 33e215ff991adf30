import { delimiter, isAbsolute } from "node:path";

/** Where programs may be looked for. A relative entry of PATH leads into the current folder, and npm adds a repository's own. */
export function trustedFolders(env: Readonly<Record<string, string | undefined>>): string[] {
  const folders = (env.PATH ?? env.Path ?? "").split(delimiter);
  return folders.filter((folder) => isAbsolute(folder) && !folder.includes("node_modules"));
}
