import { execFile } from "node:child_process";
import { homedir } from "node:os";
import { delimiter } from "node:path";
import { promisify } from "node:util";
import { basename, dirname, foldersAbove, join } from "../model/paths";
import { statOf } from "./files";
import { nativePath } from "./paths";
import { trustedFolders } from "./programs";

export interface Checkout {
  readonly commit: string;
  readonly branch: string;
}

/** What is checked out around a file. Undefined without git, outside a repository, and before its first commit. */
export async function checkoutOf(file: string): Promise<Checkout | undefined> {
  const [commit, branch] = (await git(file, "rev-parse", "HEAD", "--abbrev-ref", "HEAD"))?.split("\n") ?? [];
  return commit && branch ? { commit, branch } : undefined;
}

/** The file where two checkouts part. Undefined if the later one only adds commits to the same branch. */
export async function textAtFork(
  file: string,
  earlier: Checkout,
  later: Checkout,
): Promise<string | undefined> {
  const fork = (await git(file, "merge-base", "--end-of-options", earlier.commit, later.commit))?.trim();
  if (fork === earlier.commit && earlier.branch === later.branch) return undefined;
  return git(file, "cat-file", "blob", `${fork ?? later.commit}:./${basename(file)}`);
}

/** Whether the file on disk is, byte for byte, a version that was committed up to that checkout. */
export async function isCommittedVersion(file: string, { commit }: Checkout): Promise<boolean> {
  const path = `./${basename(file)}`;
  const blob = (await git(file, "hash-object", "--no-filters", "--", path))?.trim();
  const search = [
    "log",
    "-1",
    "--format=%H",
    "--no-show-signature",
    `--find-object=${blob}`,
    "--end-of-options",
    commit,
  ];
  return Boolean(blob && (await git(file, ...search, "--", path)));
}

/** The repository chooses neither the program nor, as a partial clone would, a host to fetch from. */
async function git(file: string, ...args: string[]): Promise<string | undefined> {
  const above = [...foldersAbove(file)];
  if (!above.some((folder) => statOf(join(folder, ".git")))) return undefined;
  const PATH = trustedFolders(process.env).join(delimiter);
  if (PATH === "") return undefined;
  const env = { ...process.env, PATH, GIT_ALLOW_PROTOCOL: "none" };
  const options = { cwd: homedir(), env, timeout: 10_000, maxBuffer: 2 ** 26 };
  const folder = nativePath(above.find(statOf) ?? dirname(file));
  return promisify(execFile)("git", ["-C", folder, ...args], options).then(
    ({ stdout }) => stdout,
    () => undefined,
  );
}
