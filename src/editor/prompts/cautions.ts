import * as vscode from "vscode";
import type { Caution } from "../../refactor/change";
import { reveal } from "../workspace/reveal";
import type { Workspace } from "../workspace/workspace";
import { answered, plainMessage } from "./ask";

interface Question {
  readonly message: string;
  readonly detail: string;
  readonly buttons: readonly string[];
}

const MOST_DETAILS = 10;
const SHOW_CODE = "Show the Code";

/** Ends the command quietly unless the user agrees, and gives the button. With no caution and no question, there is nothing to ask. */
export async function confirmCautions(
  workspace: Workspace,
  cautions: readonly Caution[],
  question?: Question,
): Promise<string | undefined> {
  const [first] = cautions;
  const message = question?.message ?? first?.message;
  if (message === undefined) return undefined;
  const paragraphs = cautions.map((caution) => {
    const { details } = caution;
    const more = details.length > MOST_DETAILS ? [`and ${details.length - MOST_DETAILS} more`] : [];
    return [
      ...(caution.message === message ? [] : [caution.message]),
      ...details.slice(0, MOST_DETAILS),
      ...more,
    ].join("\n");
  });
  const detail = [question?.detail, ...paragraphs].filter(Boolean).join("\n\n");
  const places = cautions.flatMap((caution) => caution.places ?? []);
  const buttons = [...(question?.buttons ?? ["Change Anyway"]), ...(places[0] ? [SHOW_CODE] : [])];
  const answer = await answered(
    vscode.window.showWarningMessage(plainMessage(message), { modal: true, detail }, ...buttons),
  );
  const [place] = places;
  if (answer !== SHOW_CODE || !place) return answer;

  await reveal(workspace, () => place);
  const { uri, range } = workspace.places.locationOf(place);
  const locations = places.map((each) => workspace.places.locationOf(each));
  if (locations.length > 1)
    await vscode.commands.executeCommand("editor.action.showReferences", uri, range.start, locations);
  throw new vscode.CancellationError();
}
