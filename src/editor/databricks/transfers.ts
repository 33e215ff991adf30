import { setTimeout } from "node:timers/promises";
import * as vscode from "vscode";
import { Transfer } from "../../databricks";
import type { TransferRequest } from "../../databricks/transfer";
import { writtenFrom } from "../../model/paths";
import { remotePathOf } from "../../model/remote";
import { volumePathFor } from "../../project/volumePath";
import { plainMessage, withCancel } from "../prompts/ask";
import type { Services } from "../services";
import { setProjectSetting } from "../workspace/projectSettings";

const QUIET_MILLISECONDS = 500;

/** Progress and Cancel appear only if the work takes a while, or they would linger beside the next question. */
export async function cancellably<Result>(
  title: string,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const controller = new AbortController();
  const working = work(controller.signal);
  if (await Promise.race([working.then(() => true), setTimeout(QUIET_MILLISECONDS, false)])) return working;
  return withCancel(title, ({ signal }) => {
    signal?.addEventListener("abort", () => controller.abort(signal.reason));
    return working;
  });
}

/** `file` is the project's name for a local file or for a Volume's tab. */
export function startTransfer(
  { workspace, databricks }: Services,
  request: TransferRequest,
): Promise<Transfer> {
  const { file, path } = request;
  const logged = remotePathOf(file) ? databricks.drafts.fileOf(workspace.open.uri(file)) : file;
  return cancellably(`Reading ${path}`, (signal) => Transfer.start({ ...request, file: logged }, signal));
}

export async function recordTransfer(transfer: Transfer, after: string): Promise<void> {
  const warning = await transfer.record(after);
  if (warning) void vscode.window.showWarningMessage(plainMessage(warning));
}

/** Notes in the project settings that a local file is the copy of a Volume's, unless that is known. */
export async function mapVolume(services: Services, path: string, file: string): Promise<void> {
  if (volumePathFor(services.workspace.project, file) === undefined)
    await setProjectSetting(services, file, (folder) => ({
      keys: ["volumes", path],
      value: writtenFrom(folder, file),
    }));
}
