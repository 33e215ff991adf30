import { execFile } from "node:child_process";
import { access, constants } from "node:fs/promises";
import { homedir } from "node:os";
import { delimiter, isAbsolute, join } from "node:path";
import { promisify } from "node:util";
import { trustedFolders } from "../../disk/programs";
import { Refusal } from "../../model/refusal";
import type { Entries, Environment, Profile } from "../profiles";
import { objectIn, signedOut } from "./replies";

/** Asks the Databricks CLI for the token of its login. What it prints is never shown, as it may be secret. */
export async function cliToken(
  profile: Profile,
  entries: Entries,
  env: Environment,
  timeout: number,
): Promise<{ accessToken: string; expiry: number }> {
  const folders = trustedFolders(env);
  const program = await findProgram(entries.databricks_cli_path ?? env.DATABRICKS_CLI_PATH, folders);
  const isVariables = profile.name === undefined;
  const kept = Object.entries(env).filter(
    ([key]) =>
      !/^path$/i.test(key) && (isVariables || !/^DATABRICKS_(HOST|TOKEN|CLIENT_|AUTH_TYPE)/.test(key)),
  );
  const { stdout } = await promisify(execFile)(
    program,
    ["auth", "token", ...(isVariables ? ["--host", profile.host] : ["--profile", profile.name])],
    // In a repository, the CLI would read a host from its bundle file.
    { cwd: homedir(), env: { ...Object.fromEntries(kept), PATH: folders.join(delimiter) }, timeout },
  ).catch(() => ({ stdout: "" }));
  const { access_token, expiry } = objectIn(stdout) ?? {};
  if (typeof access_token !== "string") throw signedOut(profile);
  return { accessToken: access_token, expiry: Date.parse(String(expiry)) || Date.now() };
}

async function findProgram(named: string | undefined, folders: readonly string[]): Promise<string> {
  if (named && !isAbsolute(named)) {
    throw new Refusal(`The path of the Databricks CLI must be absolute, but it is set to ${named}.`);
  }
  const name = process.platform === "win32" ? "databricks.exe" : "databricks";
  for (const path of named ? [named] : folders.map((folder) => join(folder, name))) {
    const isProgram = await access(path, constants.X_OK).then(
      () => true,
      () => false,
    );
    if (isProgram) return path;
  }
  throw new Refusal(
    `There is no token or client secret to sign in with, and no Databricks CLI ${named ? `at ${named}` : "on the PATH"}. Add a token, or install the CLI and run "databricks auth login".`,
  );
}
