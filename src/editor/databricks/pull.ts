import * as vscode from "vscode";
import type { Connection } from "../../databricks";
import { isUtf8Text, kindOf } from "../../disk/files";
import { basename, dataFormatOf, resolveFrom } from "../../model/paths";
import { Refusal } from "../../model/refusal";
import { isRuleTable, remoteHostOf, remotePathOf } from "../../model/remote";
import { startOf } from "../../project/navigation";
import { volumePathFor } from "../../project/volumePath";
import { changeOf } from "../../refactor/change";
import { withoutBom } from "../../sources/document";
import type { Target } from "../commands/names";
import { askText, choose, inform } from "../prompts/ask";
import { askFolder, createFile } from "../prompts/newFile";
import { cursorOf } from "../prompts/targets";
import type { Services } from "../services";
import { editsTowards, previewChange } from "../workspace/previewChange";
import { reveal } from "../workspace/reveal";
import { askMerge, inBrief } from "./askMerge";
import { browseVolumes } from "./browse";
import { connectionOf } from "./signIn";
import { mapVolume, recordTransfer, startTransfer } from "./transfers";

const TITLE = "Pull from a Volume";

export async function pull(services: Services, target: Target): Promise<void> {
  const { workspace } = services;
  const near = target.owner?.file ?? target.file ?? cursorOf(workspace, target)?.file;
  const given = near === undefined || isRuleTable(near) ? undefined : near;
  const tabPath = given && remotePathOf(given);
  const connection = await connectionOf(services, given && remoteHostOf(given));
  const known = given && (tabPath ?? volumePathFor(workspace.project, given));
  const path = known ?? (await browseVolumes(connection, TITLE));
  const isIntoGiven = given && known && (!tabPath || (await asksForTab()));
  const file = isIntoGiven ? given : await askLocalFile(given, path);

  await pullInto(services, connection, path, file);
  if (!remotePathOf(file)) await mapVolume(services, path, file);
  await reveal(workspace, () => startOf(file));
  inform(`Pulled ${path}.`);
}

async function pullInto(
  services: Services,
  connection: Connection,
  path: string,
  file: string,
): Promise<void> {
  const { workspace, databricks } = services;
  const isTab = remotePathOf(file) !== undefined;
  const document =
    isTab || kindOf(file) ? await vscode.workspace.openTextDocument(workspace.open.uri(file)) : undefined;
  const before = document?.getText();
  const local = before === undefined ? undefined : Buffer.from(before);
  const transfer = await startTransfer(services, { direction: "pull", connection, path, file, local });
  if (!transfer.existsRemotely)
    throw new Refusal(`There is no file ${path}. Check the path and the profile.`);

  if (!isUtf8Text(transfer.bytesOf(transfer.source)))
    throw new Refusal(
      `${path} is not UTF-8 text, so a copy would lose characters. Pull it on the command line.`,
    );

  const text = await askMerge(TITLE, transfer);
  if (!document) await createFile(services, file, text);
  else {
    await previewChange(services, file, "Pull", (project, current) => {
      if (document.getText() !== before)
        throw new Refusal(`${basename(file)} has changed in the meantime, so nothing was pulled. Try again.`);
      return {
        change: changeOf(project, [{ file, edits: editsTowards(current, withoutBom(text)) }]),
        message: `Pull into ${basename(file)}? This ${inBrief(transfer.changesTo(text))}.`,
      };
    });
  }
  await recordTransfer(transfer, text);
  if (document && isTab) await databricks.drafts.settle(document, text === transfer.source);
}

function asksForTab(): Promise<boolean> {
  return choose(TITLE, "Where to?", [
    {
      value: true,
      label: "$(refresh) Into this tab",
      detail: "Merge the Volume's changes, or discard your draft.",
    },
    { value: false, label: "$(new-file) Into a local copy" },
  ]);
}

async function askLocalFile(near: string | undefined, path: string): Promise<string> {
  const folder = await askFolder(TITLE, near);
  if (folder === undefined) throw new Refusal("Open a folder first. The file is copied into it.");
  const typed = await askText({
    title: TITLE,
    value: basename(path),
    prompt: "The local copy",
    validateInput: (text) =>
      dataFormatOf(text.trim()) === dataFormatOf(path)
        ? undefined
        : `Give it the same ending as ${basename(path)}.`,
  });
  return resolveFrom(folder, typed);
}
