import { constants, createReadStream, existsSync } from "node:fs";
import * as fs from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { lock } from "proper-lockfile";
import writeFileAtomic from "write-file-atomic";
import { Refusal } from "../model/refusal";
import { FileChanged, reasonOf, WriteFailure } from "./failures";
import { beside, needsWritingInPlace, underBackup } from "./inPlace";
import { nativePath } from "./paths";

export type Content = string | Uint8Array | { readonly copyOf: string };

/** What a write may replace: the bytes that its author read, no file at all, or whatever is there. */
export type Replaced = Uint8Array | "nothing" | "anything";

/** A lock that a killed writer left is taken over after `stale`, so the waiting lasts longer than that. */
const LOCKING = { stale: 5000, retries: { retries: 400, factor: 1.3, minTimeout: 5, maxTimeout: 50 } };

const STANDARD_STREAM = /^\/dev\/(?:std(?:out|err)|fd\/\d+)$/;

/**
 * The one way to write a user's file. It leaves the old file or the new one, keeps its links, owner and mode, and
 * throws `FileChanged` if the file is not what `replaces` says. Missing folders are made.
 */
export function writeFile(file: string, content: Content, replaces: Replaced, mode?: number): Promise<void> {
  return writing(file, async (path) => {
    const stats = await fs.stat(path).catch(() => undefined);
    const fill = (target: string): Promise<void> =>
      fs.writeFile(target, isCopy(content) ? createReadStream(content.copyOf) : content, { flush: true });
    // A device or a pipe must not be replaced, and nor must the file that standard output is sent to.
    if (stats && (!stats.isFile() || STANDARD_STREAM.test(path)))
      return fs.appendFile(path, isCopy(content) ? await fs.readFile(content.copyOf) : content);

    await locked(path, async (real) => {
      await requireAsRead(file, real, replaces);
      if (stats && needsWritingInPlace(stats)) return underBackup(real, () => fill(real));
      // The library overlooks a write that a full disk cuts short, so its temporary file is filled here.
      const tmpfileCreated = (draft: string): Promise<void> =>
        fill(draft).then(() => requireAsRead(file, real, replaces));
      // eslint-disable-next-line @typescript-eslint/no-misused-promises -- It is awaited, though its type hides that.
      await writeFileAtomic(real, "", { mode, fsync: false, tmpfileCreated });
    });
  });
}

/** The same promises for a file that someone else writes in place, as the editor does when it saves. */
export function guardWrite(file: string, replaces: Uint8Array, write: () => Promise<void>): Promise<void> {
  return writing(file, (path) =>
    locked(path, async (real) => {
      await requireAsRead(file, real, replaces);
      await underBackup(real, write);
    }),
  );
}

function isCopy(content: Content): content is { readonly copyOf: string } {
  return typeof content === "object" && "copyOf" in content;
}

async function writing(file: string, work: (path: string) => Promise<void>): Promise<void> {
  // Unheard, the signal for a file over the size limit would end the process before it could say so.
  const outlive = (): void => undefined;
  process.on("SIGXFSZ", outlive);
  try {
    await work(nativePath(file));
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new WriteFailure(`Cannot write ${nativePath(file)}: ${reasonOf(error)}.`);
  } finally {
    setImmediate(() => process.off("SIGXFSZ", outlive));
  }
}

/** Keeps our own writers apart. `work` gets the path that the file's symbolic links lead to. */
async function locked(path: string, work: (real: string) => Promise<void>): Promise<void> {
  const real = await followLinks(path);
  await fs.mkdir(dirname(real), { recursive: true });
  // The lock would otherwise wait out every retry in a folder that it cannot be made in.
  await fs.access(dirname(real), constants.W_OK);
  if (existsSync(real)) await fs.access(real, constants.W_OK);
  const stats = await fs.stat(real).catch(() => undefined);
  // The names of one file may lie in several folders.
  const lockfilePath =
    stats && stats.nlink > 1
      ? join(tmpdir(), `lakeflow-${stats.dev}-${stats.ino}.lock`)
      : beside(real, "lock");
  // The contents are compared before they are replaced, so a lock that was taken over costs nothing.
  const onCompromised = (): void => undefined;
  const release = await lock(real, { ...LOCKING, realpath: false, lockfilePath, onCompromised });
  try {
    await work(real);
  } finally {
    await release().catch(onCompromised);
  }
}

/** A link may lead to a file that is yet to be made. */
async function followLinks(path: string): Promise<string> {
  try {
    return await fs.realpath(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
    const target = await fs.readlink(path).catch(() => undefined);
    return target === undefined ? path : followLinks(resolve(await fs.realpath(dirname(path)), target));
  }
}

async function requireAsRead(file: string, real: string, replaces: Replaced): Promise<void> {
  if (replaces === "anything") return;
  const exists = existsSync(real);
  if (replaces === "nothing" ? exists : !exists || !(await fs.readFile(real)).equals(replaces))
    throw new FileChanged(file);
}
