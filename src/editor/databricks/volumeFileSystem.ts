import * as vscode from "vscode";
import { REMOTE_SCHEME } from "../../model/remote";
import type { Services } from "../services";
import type { RemoteFiles } from "./remoteFiles";

/** Lets the editor open files on Databricks, and save drafts of them. It may ask at once, to restore a tab. */
export function registerVolumeFileSystem(start: () => Promise<Services>): vscode.Disposable {
  const changes = new vscode.EventEmitter<vscode.FileChangeEvent[]>();
  let loaded: Promise<RemoteFiles> | undefined;
  const files = (): Promise<RemoteFiles> =>
    (loaded ??= start().then(
      async (services) => new (await import("./remoteFiles")).RemoteFiles(services, changes),
    ));

  function refuse(): never {
    throw vscode.FileSystemError.NoPermissions(
      "Files in a Volume can be opened and edited here, but not moved or deleted.",
    );
  }

  const provider: vscode.FileSystemProvider = {
    onDidChangeFile: changes.event,
    watch: () => new vscode.Disposable(() => undefined),
    stat: async (uri) => (await files()).stat(uri),
    readFile: async (uri) => (await files()).read(uri),
    readDirectory: async (uri) => (await files()).inVolume((volume) => volume.list(uri)),
    writeFile: async (uri, content) => (await files()).inVolume((volume) => volume.write(uri, content)),
    // Writing a file makes its folders.
    createDirectory: () => undefined,
    delete: refuse,
    rename: refuse,
  };
  return vscode.Disposable.from(
    changes,
    vscode.workspace.registerFileSystemProvider(REMOTE_SCHEME, provider, { isCaseSensitive: true }),
  );
}
