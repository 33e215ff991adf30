import type { files } from "@databricks/sdk-experimental";
import { Refusal } from "../model/refusal";
import { listCatalogs, listSchemas, listVolumes } from "./catalog";
import type { Connection } from "./connection";
import { Failure, unlessMissing } from "./failure";

interface VolumeStat {
  readonly isFolder: boolean;
  readonly size: number;
  /** In milliseconds since 1970, or 0 when it is not known. */
  readonly modified: number;
}

interface VolumeEntry extends VolumeStat {
  readonly name: string;
}

/** `remote` is what is there instead of what was expected; undefined when the file is gone. */
type WriteResult =
  { readonly written: true } | { readonly written: false; readonly remote: Uint8Array | undefined };

const FOLDER: VolumeStat = { isFolder: true, size: 0, modified: 0 };
/** A catalog, a schema and a volume. */
const VOLUME_DEPTH = 3;

/** Above a volume, the folders are the catalogs, schemas and volumes. */
export async function listFolder(
  connection: Connection,
  path: string,
  signal?: AbortSignal,
): Promise<VolumeEntry[]> {
  const parts = partsOf(path);
  const [catalog, schema] = parts;
  if (parts.length < VOLUME_DEPTH) {
    const named = !catalog
      ? listCatalogs(connection, signal)
      : schema
        ? listVolumes(connection, catalog, schema, signal)
        : listSchemas(connection, catalog, signal);
    return (await named).map(({ name }) => ({ name, ...FOLDER }));
  }
  const entries = await connection
    .client({ subject: `the folder ${path}`, signal })
    .list(addressOf("directories", parts), {}, (page: files.ListDirectoryResponse) => page.contents);
  return entries.map(({ name = "", is_directory = false, file_size = 0, last_modified = 0 }) => ({
    name,
    isFolder: is_directory,
    size: file_size,
    modified: last_modified,
  }));
}

/** Undefined when there is nothing at the path. Whatever lies above a volume counts as a folder. */
export async function statPath(
  connection: Connection,
  path: string,
  signal?: AbortSignal,
): Promise<VolumeStat | undefined> {
  const parts = partsOf(path);
  if (parts.length < VOLUME_DEPTH) return FOLDER;
  const client = connection.client({ subject: path, signal });
  const head = (kind: Kind): ReturnType<typeof client.exchange> =>
    client.exchange({ method: "HEAD", path: addressOf(kind, parts) });
  const file = parts.length > VOLUME_DEPTH ? await unlessMissing(head("files")) : undefined;
  if (!file) return (await unlessMissing(head("directories"))) && FOLDER;
  const { "content-length": size, "last-modified": modified = "" } = file.headers;
  return { isFolder: false, size: Number(size ?? 0), modified: Date.parse(modified) || 0 };
}

export async function readVolumeFile(
  connection: Connection,
  path: string,
  signal?: AbortSignal,
): Promise<Uint8Array> {
  const client = connection.client({ subject: `the file ${path}`, signal });
  return (await client.exchange({ method: "GET", path: fileAddress(path) })).body;
}

/**
 * Writes only if the file still holds `expected`, which is undefined for a new file, and reads it back.
 * Volumes have no conditional write, so a change between the look and the write goes unseen.
 */
export async function writeVolumeFile(
  connection: Connection,
  path: string,
  content: Uint8Array,
  expected: Uint8Array | undefined,
  signal?: AbortSignal,
): Promise<WriteResult> {
  const read = (): Promise<Uint8Array | undefined> => unlessMissing(readVolumeFile(connection, path, signal));
  const remote = await read();
  if (sameBytes(remote, content)) return { written: true };
  if (!sameBytes(remote, expected)) return { written: false, remote };

  // The SDK's `upload` leaves out the content.
  const headers = new Headers({ "content-type": "application/octet-stream" });
  const query = { overwrite: remote !== undefined };
  const uncertain = (error: unknown): never => {
    if (!signal?.aborted) throw error;
    throw new Failure(
      "other",
      `Cancelled while ${path} was being written, so it holds either the old text or the new. Push again to find out.`,
    );
  };
  const unanswered = await connection
    .client({ subject: `the file ${path}`, signal })
    .exchange({ method: "PUT", path: fileAddress(path), query, headers }, content)
    .then(
      () => undefined,
      (error: unknown) => {
        if (error instanceof Failure && error.kind === "unreachable") return error;
        return uncertain(error);
      },
    );
  if (sameBytes(await read().catch(uncertain), content)) return { written: true };
  if (unanswered) throw new Failure("unreachable", `${path} was not saved. ${unanswered.message}`);
  throw new Failure(
    "other",
    `${path} does not hold what was just written, so something else may be writing it. Keep your copy, and compare the two.`,
  );
}

function sameBytes(a: Uint8Array | undefined, b: Uint8Array | undefined): boolean {
  return a && b ? Buffer.compare(a, b) === 0 : a === b;
}

type Kind = "files" | "directories";

function addressOf(kind: Kind, parts: readonly string[]): string {
  return `/api/2.0/fs/${kind}/Volumes/${parts.map(encodeURIComponent).join("/")}`;
}

function fileAddress(path: string): string {
  const parts = partsOf(path);
  if (parts.length > VOLUME_DEPTH && !path.endsWith("/")) return addressOf("files", parts);
  throw new Refusal(`${path} names no file. Write it as /Volumes/catalog/schema/volume/rules.yaml.`);
}

/** What follows /Volumes. With `..`, a path could reach any other API. */
function partsOf(path: string): string[] {
  const [root, ...parts] = path
    .replace(/^dbfs:/, "")
    .split("/")
    .filter(Boolean);
  if (root === "Volumes" && !parts.some((part) => part === "." || part === "..")) return parts;
  throw new Refusal(
    `${path} is not a path in a Volume. Write it as /Volumes/catalog/schema/volume/rules.yaml.`,
  );
}
