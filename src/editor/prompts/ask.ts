import * as vscode from "vscode";
import type { Watch } from "../../model/engine";
import { Refusal } from "../../model/refusal";

export interface Choice<Value> extends vscode.QuickPickItem {
  readonly value: Value;
}

/** Each of these ends the command quietly, by throwing, when the user dismisses it. */
export async function answered<Value>(prompt: Thenable<Value | undefined>): Promise<Value> {
  const answer = await prompt;
  if (answer === undefined) throw new vscode.CancellationError();
  return answer;
}

export async function choose<Value>(
  title: string,
  placeHolder: string,
  choices: readonly Choice<Value>[],
): Promise<Value> {
  const options = { title, placeHolder, matchOnDescription: true, matchOnDetail: true, ignoreFocusOut: true };
  return (await answered(vscode.window.showQuickPick(choices, options))).value;
}

export async function chooseMany<Value>(
  title: string,
  placeHolder: string,
  choices: readonly Choice<Value>[],
): Promise<Value[]> {
  const options = {
    title,
    placeHolder,
    matchOnDescription: true,
    canPickMany: true,
    ignoreFocusOut: true,
  } as const;
  const chosen = await answered(vscode.window.showQuickPick(choices, options));
  if (chosen.length === 0) throw new vscode.CancellationError();
  return chosen.map(({ value }) => value);
}

interface TextQuestion extends vscode.InputBoxOptions {
  readonly prompt: string;
  readonly validateInput?: (text: string) => string | vscode.InputBoxValidationMessage | undefined;
}

/** The prompt and what `validateInput` says are shown as plain text. */
export async function askText({ prompt, validateInput, ...options }: TextQuestion): Promise<string> {
  const typed = await answered(
    vscode.window.showInputBox({
      ...options,
      ignoreFocusOut: true,
      prompt: plainMessage(prompt),
      validateInput(text) {
        const verdict = validateInput?.(text);
        if (typeof verdict === "string") return plainMessage(verdict);
        return verdict && { ...verdict, message: plainMessage(verdict.message) };
      },
    }),
  );
  return typed.trim();
}

export async function confirm(message: string, detail: string, button: string): Promise<void> {
  await answered(vscode.window.showWarningMessage(message, { modal: true, detail }, button));
}

export function required(what: string): (text: string) => string | undefined {
  return (text) => (text.trim() === "" ? `Enter ${what}.` : undefined);
}

/** Labels draw `$(name)` as an icon. */
export function plainLabel(text: string): string {
  return text.replaceAll("$(", "\\$(");
}

/** Notifications and prompts make a link, even to a command, of `[text](target)`. */
export function plainMessage(text: string): string {
  return text.replaceAll("](", "]\u200b(");
}

const ONE_LINE = 60;

/** A notification shows only its first line, unless it has a button. */
function unfolding(message: string): string[] {
  return message.length > ONE_LINE ? ["OK"] : [];
}

export function inform(message: string): void {
  void vscode.window.showInformationMessage(plainMessage(message), ...unfolding(message));
}

const MOST_IN_A_MESSAGE = 4;

/** A summary with its notes. More of them than a message can hold are offered in an editor. */
export async function report(
  summary: string,
  notes: readonly string[],
  ...buttons: string[]
): Promise<string | undefined> {
  const more = notes.length > MOST_IN_A_MESSAGE ? [`Show All ${notes.length} Notes`] : [];
  const message = plainMessage([summary, ...notes.slice(0, MOST_IN_A_MESSAGE)].join(" "));
  const offered = [...buttons, ...more];
  const answer = await vscode.window.showInformationMessage(
    message,
    ...(offered[0] ? offered : unfolding(message)),
  );
  if (answer === undefined || answer !== more[0]) return buttons.find((button) => button === answer);
  await showLines(notes);
  return undefined;
}

export async function showLines(lines: readonly string[]): Promise<void> {
  const document = await vscode.workspace.openTextDocument({ content: `${lines.join("\n")}\n` });
  await vscode.window.showTextDocument(document, { preview: false });
}

/** Shows a refusal as a message, and takes a dismissed prompt as the end of the matter. */
export async function reporting(action: () => Promise<void> | void): Promise<void> {
  try {
    await action();
  } catch (error) {
    if (error instanceof Refusal)
      void vscode.window.showErrorMessage(plainMessage(error.message), ...unfolding(error.message));
    else if (!(error instanceof vscode.CancellationError)) throw error;
  }
}

/** Shows slow work in a notification with a Cancel button. */
export async function withCancel<Result>(
  title: string,
  work: (watch: Watch) => Promise<Result>,
): Promise<Result> {
  const options = {
    title: plainMessage(title),
    location: vscode.ProgressLocation.Notification,
    cancellable: true,
  };
  return vscode.window.withProgress(options, (progress, token) => {
    const controller = new AbortController();
    token.onCancellationRequested(() => controller.abort(new vscode.CancellationError()));
    return work({
      signal: controller.signal,
      onProgress: ({ activity }) => progress.report({ message: plainMessage(activity) }),
    });
  });
}
