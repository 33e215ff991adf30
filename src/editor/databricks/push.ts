import * as vscode from "vscode";
import type { Connection, Transfer } from "../../databricks";
import { basename, dataFormatOf } from "../../model/paths";
import { Refusal } from "../../model/refusal";
import { hostOf, isRuleTable, remoteHostOf, remotePathOf } from "../../model/remote";
import { counted } from "../../model/wording";
import { volumePathFor } from "../../project/volumePath";
import { changeOf } from "../../refactor/change";
import { withoutBom } from "../../sources/document";
import type { Target } from "../commands/names";
import { confirm, inform } from "../prompts/ask";
import { cursorOf, RULES_FILE, targetOwner } from "../prompts/targets";
import type { Services } from "../services";
import { applyChange } from "../workspace/applyChange";
import { fileAt } from "../workspace/openFiles";
import { editsTowards } from "../workspace/previewChange";
import { type Answers, askMerge, inBrief } from "./askMerge";
import { askVolumePath } from "./browse";
import { connectionOf } from "./signIn";
import { cancellably, mapVolume, recordTransfer, startTransfer } from "./transfers";

const TITLE = "Push to a Volume";
const MOST_ERRORS_LISTED = 5;

/** The only way from the editor into a Volume, for a local file and for a Volume's tab alike. */
export async function push(services: Services, target: Target): Promise<void> {
  const { workspace, databricks } = services;
  // A tab is pushed whatever it holds, since it may not parse or may not be a rules file.
  const near = target.file ?? cursorOf(workspace, target)?.file;
  const isOnTab = near !== undefined && remotePathOf(near) !== undefined && !isRuleTable(near);
  const file = isOnTab ? near : (await targetOwner(workspace, target, TITLE, RULES_FILE))().file;
  const tabPath = remotePathOf(file);
  const connection = await connectionOf(services, remoteHostOf(file));
  const path = tabPath ?? (await askPath(services, file));

  const document = await vscode.workspace.openTextDocument(workspace.open.uri(file));
  if (document.isUntitled || !(await databricks.drafts.save(document)))
    throw new Refusal(`Save ${basename(file)} first.`);
  const { version } = document;
  const local = tabPath
    ? ((await databricks.drafts.read(document.uri)) ??
      (await vscode.workspace.encode(document.getText(), document)))
    : await vscode.workspace.fs.readFile(document.uri);
  await confirmErrors(services, file, path);
  const { transfer, text } = await send(services, { connection, path, file, local });

  const isWritten = text !== transfer.destination;
  const outcome = isWritten
    ? `Pushed ${basename(file)} to ${path} in ${hostOf(connection.profile)}, and read it back.`
    : `${basename(file)} has nothing new for ${path}.`;
  const catchesUp = tabPath !== undefined && document.version === version;
  inform(
    catchesUp || text === transfer.source ? outcome : `${outcome} Pull to get the Volume's other changes.`,
  );
  if (catchesUp) await catchUp(services, document, transfer, text);
  if (!tabPath) await mapVolume(services, path, file);
}

async function askPath({ workspace }: Services, file: string): Promise<string> {
  const suggestion =
    volumePathFor(workspace.project, file) ?? `/Volumes/catalog/schema/volume/${basename(file)}`;
  const path = await askVolumePath(TITLE, suggestion);
  if (dataFormatOf(path) === dataFormatOf(file)) return path;
  throw new Refusal(`${basename(file)} and ${basename(path)} differ in format. Give both the same ending.`);
}

async function confirmErrors({ workspace }: Services, file: string, path: string): Promise<void> {
  const errors = workspace.checker.problems(file).filter(({ severity }) => severity === "error");
  if (errors.length === 0) return;
  const listed = errors
    .slice(0, MOST_ERRORS_LISTED)
    .map(({ rule, message }) => (rule ? `${rule}: ${message}` : message));
  await confirm(
    `${basename(file)} has ${counted(errors.length, "error")}.`,
    [`A pipeline that loads ${path} would fail.`, "", ...listed].join("\n"),
    "Push Anyway",
  );
}

/** Starts again whenever the Volume's file has changed between the preview and the write. */
async function send(
  services: Services,
  request: { connection: Connection; path: string; file: string; local: Uint8Array },
): Promise<{ transfer: Transfer; text: string }> {
  const { connection, path } = request;
  const [name, host] = [basename(path), hostOf(connection.profile)];
  const answers: Answers = new Map();
  for (let isRepeat = false; ; isRepeat = true) {
    const transfer = await startTransfer(services, { ...request, direction: "push" });
    if (transfer.wasDeleted) {
      const detail = `${path} was in ${host} when it was last pulled or pushed.`;
      await confirm(`${name} has been deleted from the Volume.`, detail, "Create It Again");
    }
    const text = await askMerge(isRepeat ? "The Volume's file has changed again" : TITLE, transfer, answers);
    if (transfer.existsRemotely && text !== transfer.destination) {
      await services.previews.confirm(
        {
          name,
          title: `${name} (Push to ${host})`,
          before: withoutBom(transfer.destination),
          after: withoutBom(text),
        },
        `Push to ${path} in ${host}? This ${inBrief(transfer.changesTo(text))}.`,
        "Push",
      );
    }
    if (await cancellably(`Pushing to ${path}`, (signal) => transfer.writeRemote(text, signal))) {
      await recordTransfer(transfer, text);
      return { transfer, text };
    }
  }
}

/** A tab stands for the Volume's file, so it takes the merged text at once, as a pull would give it. */
async function catchUp(
  services: Services,
  document: vscode.TextDocument,
  transfer: Transfer,
  text: string,
): Promise<void> {
  const file = fileAt(document.uri);
  if (text !== transfer.source) {
    await applyChange(
      services,
      (project) => changeOf(project, [{ file, edits: editsTowards(document.getText(), withoutBom(text)) }]),
      { isQuiet: true },
    );
    await recordTransfer(transfer.pullAfter(text), text);
  }
  await services.databricks.drafts.settle(document, true);
}
