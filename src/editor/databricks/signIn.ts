import * as vscode from "vscode";
import { connect, type Connection, currentUser } from "../../databricks";
import { listProfiles } from "../../databricks/profiles";
import { Refusal } from "../../model/refusal";
import { commandId, type CommandName } from "../commands/names";
import { choose, inform, plainLabel, withCancel } from "../prompts/ask";
import type { Services } from "../services";
import { nameOf, requireTrust } from "./account";

const AUTH_TYPES = new Map([
  ["pat", "token"],
  ["oauth-m2m", "OAuth machine-to-machine"],
  ["databricks-cli", "Databricks CLI login"],
]);

export async function signIn({ databricks }: Services): Promise<void> {
  requireTrust();
  const profiles = await listProfiles();
  if (profiles.length === 0) {
    throw new Refusal(
      'There is no Databricks profile yet. Run "databricks auth login" in a terminal, or add a host and token to ~/.databrickscfg.',
    );
  }
  const { name, host } = await choose(
    "Sign In to Databricks",
    "Pick a profile",
    profiles.map((profile) => ({
      value: profile,
      label: plainLabel(nameOf(profile)),
      description: plainLabel(`${profile.host} · ${AUTH_TYPES.get(profile.authType) ?? "not supported"}`),
    })),
  );
  const connection = await connect({ profile: name });
  const user = await withCancel(`Signing in to ${host}`, ({ signal }) => currentUser(connection, signal));
  await databricks.account.use(connection);
  inform(`Signed in to ${host} as ${user}.`);
}

export function signOut({ databricks }: Services): Promise<void> {
  return databricks.account.use(undefined);
}

/** For a command that needs Databricks. It has the user sign in first, if need be. A tab gives its own `host`. */
export async function connectionOf(services: Services, host?: string): Promise<Connection> {
  const { account } = services.databricks;
  if (!account.profile) await signIn(services);
  return host === undefined ? account.connection() : account.connectionTo(host);
}

const MENU: readonly (readonly [CommandName, string])[] = [
  ["tryOnTable", "$(play) Try on a Table…"],
  ["openVolumeFile", "$(folder-opened) Open a Volume File…"],
  ["showPipelineResults", "$(graph) Show Pipeline Results"],
  ["linkPipeline", "$(link) Link a Pipeline…"],
  ["refreshColumns", "$(refresh) Refresh Tables and Columns"],
  ["chooseWarehouse", "$(server) Choose a SQL Warehouse…"],
  ["signIn", "$(account) Switch Profile…"],
  ["signOut", "$(sign-out) Sign Out"],
];

export async function databricksMenu({ databricks }: Services): Promise<void> {
  const choices = MENU.map(([value, label]) => ({ value, label }));
  const chosen = await choose("Databricks", databricks.account.profile?.host ?? "Not signed in", choices);
  await vscode.commands.executeCommand(commandId(chosen));
}
