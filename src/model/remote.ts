import { extname, join } from "./paths";

/** Of the addresses under which the editor opens files on Databricks. */
export const REMOTE_SCHEME = "lakeflow-databricks";

/**
 * A file on Databricks is named as if it lay in this subfolder of the project, so that the project's settings
 * and bundle govern it. No such folder exists on disk. For a file in a Volume, its workspace's host follows the colon.
 */
const REMOTE_FOLDER = "/databricks:";
const REMOTE_FILE = new RegExp(`${REMOTE_FOLDER}([^/]*)(/.*)`, "s");

export function remoteFile(projectFolder: string, path: string, host = ""): string {
  return join(projectFolder, REMOTE_FOLDER + host, path);
}

/** The path on Databricks, for a file that is there. */
export function remotePathOf(file: string): string | undefined {
  return REMOTE_FILE.exec(file)?.[2];
}

/** The host of the workspace that a file in a Volume was opened from. */
export function remoteHostOf(file: string): string | undefined {
  return REMOTE_FILE.exec(file)?.[1];
}

/** A profile's host without its scheme, as the address of a file holds it. */
export function hostOf(profile: { readonly host: string }): string {
  return new URL(profile.host).host;
}

/** The Volume file that a loader opens, where its path is known in full. */
export function volumePathOf(written: string): string | undefined {
  const path = written.replace(/^dbfs:/, "");
  return /^\/Volumes(\/[^/]+){4,}$/.test(path) && !path.includes("${") ? path : undefined;
}

/** The rules fetched from a table are shown as CSV, at this path. */
export function ruleTablePath(table: string): string {
  return `/Tables/${table.replaceAll("`", "").toLowerCase()}.csv`;
}

/** Whether rules of this file are kept in a table, and so are read-only. */
export function isRuleTable(file: string): boolean {
  return extname(file).toLowerCase() === ".csv";
}

export const READ_ONLY_TABLE = "Rules kept in a table are read-only here. Change them in the table.";
