import * as vscode from "vscode";
import type { Connection } from "../../databricks/connection";
import type { Profile } from "../../databricks/profiles";
import { Refusal } from "../../model/refusal";
import { hostOf } from "../../model/remote";
import { commandId, setContext } from "../commands/names";
import { Markdown } from "../markdown";
import { plainLabel } from "../prompts/ask";

const PROFILE_KEY = "databricks.profile";
/** The last profile that was used for each host since the user last signed out. */
const EARLIER_KEY = "databricks.earlierProfiles";

/** The profile that the user chose for this folder. It is kept in the editor's own state, and holds no secret. */
export class Account implements vscode.Disposable {
  private readonly changes = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changes.event;
  private readonly trust = vscode.workspace.onDidGrantWorkspaceTrust(() => this.changed());
  private status: vscode.StatusBarItem | undefined;
  private connected: Connection | undefined;

  constructor(private readonly state: vscode.Memento) {
    if (this.profile) this.show();
  }

  get profile(): Profile | undefined {
    return vscode.workspace.isTrusted ? this.state.get<Profile>(PROFILE_KEY) : undefined;
  }

  /** Without a connection, signs out. */
  async use(connection: Connection | undefined): Promise<void> {
    const { profile } = this;
    const earlier = connection && profile && { ...this.earlier, [hostOf(profile)]: profile };
    this.connected = connection;
    await Promise.all([
      this.state.update(PROFILE_KEY, connection?.profile),
      this.state.update(EARLIER_KEY, earlier),
    ]);
    this.changed();
  }

  /** To the workspace that is signed in to. */
  async connection(): Promise<Connection> {
    requireTrust();
    const { profile } = this;
    if (!profile) throw new Refusal('Run "Sign In to Databricks" first.');
    if (this.connected) return this.connected;
    const connection = await connectWith(profile);
    return profile === this.profile ? (this.connected ??= connection) : this.connection();
  }

  /** For a tab, which outlasts a switch of profile. Only a profile that the user has signed in with is used. */
  async connectionTo(host: string): Promise<Connection> {
    requireTrust();
    if (host === "")
      throw new Refusal(
        'This tab does not say which workspace it is from. Use "Open a Volume File" instead.',
      );
    const { profile: current } = this;
    const profile = [current, ...Object.values(this.earlier)].find((each) => each && hostOf(each) === host);
    if (!profile) throw new Refusal(`This file is in a Volume of ${host}. Sign in to that workspace first.`);
    return (profile === current && this.connected) || connectWith(profile);
  }

  /** For work that nobody asked for. A failure only shows in the status bar. */
  async quietly(work: (connection: Connection) => Promise<void>): Promise<void> {
    if (!this.profile) return;
    try {
      await work(await this.connection());
      this.show();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      // The credentials are read afresh, in case the user has mended them.
      this.connected = undefined;
      this.show(error.message);
    }
  }

  /** What was kept for the host that is signed in to. */
  recall<Value>(key: string): Value | undefined {
    const { profile } = this;
    return profile && this.state.get<Value>(`databricks.${key} ${profile.host}`);
  }

  /** `from` is where the value came from, since the user may have signed in elsewhere meanwhile. */
  keep(from: Connection, key: string, value: unknown): void {
    void this.state.update(`databricks.${key} ${from.profile.host}`, value);
    // Something has come through, so an earlier failure is over.
    this.show();
  }

  dispose(): void {
    for (const part of [this.changes, this.trust, this.status]) part?.dispose();
  }

  private get earlier(): Readonly<Record<string, Profile>> {
    return this.state.get(EARLIER_KEY) ?? {};
  }

  private changed(): void {
    this.show();
    this.changes.fire();
  }

  private show(trouble?: string): void {
    const { profile } = this;
    setContext("signedIn", profile !== undefined);
    if (!profile) return this.status?.hide();
    const status = (this.status ??= vscode.window.createStatusBarItem(
      "databricks",
      vscode.StatusBarAlignment.Left,
    ));
    status.name = "Lakeflow Expectations: Databricks";
    status.text = `$(${trouble ? "warning" : "plug"}) Lakeflow: ${plainLabel(nameOf(profile))}`;
    status.tooltip = new Markdown()
      .heading(profile.host)
      .paragraph(trouble ?? "Signed in to Databricks.").value;
    status.command = commandId("databricksMenu");
    status.show();
  }
}

/** It loads the SDK. */
async function connectWith(profile: Profile): Promise<Connection> {
  const connection = await (await import("../../databricks")).connect({ profile: profile.name });
  if (connection.profile.host === profile.host) return connection;
  throw new Refusal(`${nameOf(profile)} no longer leads to ${profile.host}. Sign in again.`);
}

export function nameOf({ name }: Profile): string {
  return name ?? "DATABRICKS_ variables";
}

export function requireTrust(): void {
  if (!vscode.workspace.isTrusted)
    throw new Refusal("Nothing connects to Databricks in Restricted Mode. Trust this folder first.");
}
