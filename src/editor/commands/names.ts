import * as vscode from "vscode";
import type { FoundQuery } from "../../convert";
import type { RuleOwner } from "../../model/contents";
import type { Placement } from "../../model/placement";
import type { Cursor } from "../workspace/places";
import type { COMMANDS } from "./table";

export const EXTENSION_PREFIX = "lakeflowExpectations";

export type CommandName = keyof typeof COMMANDS;

export function commandId(name: CommandName): string {
  return `${EXTENSION_PREFIX}.${name}`;
}

/** What a command was invoked on. A command asks for whatever is missing. */
export interface Target {
  readonly owner?: RuleOwner;
  readonly placement?: Placement;
  readonly file?: string;
  readonly cursor?: Cursor;
  readonly column?: string;
  /** As they are when the command runs, since a lens may be older than its text. */
  readonly queries?: () => readonly FoundQuery[];
}

export function commandOn(
  name: CommandName,
  title: string,
  target: Target,
): { command: string; title: string; arguments: [Target] } {
  return { command: commandId(name), title, arguments: [target] };
}

/** Sets a key that the `when` clauses of package.json test. */
export function setContext(key: string, value: boolean): void {
  void vscode.commands.executeCommand("setContext", `${EXTENSION_PREFIX}.${key}`, value);
}
