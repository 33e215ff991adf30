import * as vscode from "vscode";
import { hostOf, remotePathOf } from "../../model/remote";
import type { Target } from "../commands/names";
import type { Services } from "../services";
import { remoteUri } from "../workspace/openFiles";
import { browseVolumes } from "./browse";
import { connectionOf } from "./signIn";

export async function openVolumeFile(services: Services, { file }: Target): Promise<void> {
  const connection = await connectionOf(services);
  const path = (file && remotePathOf(file)) ?? (await browseVolumes(connection, "Open a Volume File"));
  await vscode.commands.executeCommand("vscode.open", remoteUri(path, hostOf(connection.profile)));
}
