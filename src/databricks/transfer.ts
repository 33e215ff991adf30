import { type Checkout, checkoutOf, isCommittedVersion, textAtFork } from "../disk/git";
import { dataFormatOf } from "../model/paths";
import { Refusal } from "../model/refusal";
import { hostOf } from "../model/remote";
import { ancestryOf, type Direction } from "../refactor/sync/ancestry";
import { type Difference, differencesBetween } from "../refactor/sync/differences";
import { merge, type Merge, type Resolver, type Versions } from "../refactor/sync/merge";
import { outlineOf } from "../refactor/sync/outline";
import type { Connection } from "./connection";
import { unlessMissing } from "./failure";
import { digest, digestNotedFor, type LoggedTransfer, TransferLog } from "./transferLog";
import { readVolumeFile, writeVolumeFile } from "./volumes";

export interface TransferRequest {
  readonly direction: Direction;
  readonly connection: Connection;
  /** In a Volume. */
  readonly path: string;
  /** The name under which the local text is logged. */
  readonly file: string;
  /** Undefined for a pull that makes the file. */
  readonly local: Uint8Array | undefined;
}

interface Findings {
  readonly remote: Uint8Array | undefined;
  readonly versions: Versions;
  readonly checkout: Checkout | undefined;
  readonly isKnown: boolean;
}

/**
 * One pull or push, as of the moment when the Volume was read. It asks nothing: a front gets the conflicts from
 * `merge`, shows `changesTo` the result, and then writes it. A push never writes the local file.
 */
export class Transfer {
  private constructor(
    private readonly request: TransferRequest,
    private readonly log: TransferLog,
    private readonly found: Findings,
  ) {}

  static async start(request: TransferRequest, signal?: AbortSignal): Promise<Transfer> {
    const { direction, connection, path, file, local } = request;
    const log = new TransferLog(hostOf(connection.profile), path);
    const [remote, records, checkout] = await Promise.all([
      unlessMissing(readVolumeFile(connection, path, signal)),
      log.read(),
      checkoutOf(file),
    ]);
    const noted = digestNotedFor(connection.profile.host, path, file);
    const unchanged = [remote, local].find((content) => content && digest(content) === noted);
    if (unchanged && !records.some((record) => record.file === file))
      records.push({ file, direction: "pull", source: textOf(unchanged), after: textOf(unchanged) });

    const earlier = records.findLast((record) => record.file === file)?.checkout;
    const checkedOut = earlier && checkout && (await textAtFork(file, earlier, checkout));
    const isRestored = earlier && (await isCommittedVersion(file, earlier));
    const format = dataFormatOf(direction === "push" ? path : file) ?? "yaml";
    const text = textOf(local);
    const ancestry = ancestryOf({ file, text, format, checkedOut, isRestored }, local ? records : []);
    const versions = { ...ancestry, format, local: text, remote: textOf(remote) };
    return new Transfer(request, log, { remote, versions, checkout, isKnown: records.length > 0 || !!noted });
  }

  get direction(): Direction {
    return this.request.direction;
  }

  get existsRemotely(): boolean {
    return this.found.remote !== undefined;
  }

  /** The Volume had the file at an earlier transfer, and has it no longer. */
  get wasDeleted(): boolean {
    return !this.existsRemotely && this.found.isKnown;
  }

  /** The text that is sent or fetched. */
  get source(): string {
    return this.found.versions[this.direction === "push" ? "local" : "remote"];
  }

  /** The text that is replaced. It is empty where there is no file yet. */
  get destination(): string {
    return this.found.versions[this.direction === "push" ? "remote" : "local"];
  }

  merge(resolver?: Resolver): Merge {
    if (this.destination.trim() === "") return { text: this.source };
    return merge(this.found.versions, this.direction === "push" ? "remote" : "local", resolver);
  }

  /** What this text would change in the destination, or in the text `from`. */
  changesTo(text: string, from = this.destination): Difference[] {
    const { format } = this.found.versions;
    return text === from ? [] : differencesBetween(outlineOf(from, format), outlineOf(text, format));
  }

  /** A side that is taken whole keeps its exact bytes. */
  bytesOf(text: string): Uint8Array {
    const sides = [this.request.local, this.found.remote];
    if (this.direction === "pull") sides.reverse();
    return sides.find((content) => content && textOf(content) === text) ?? Buffer.from(text);
  }

  /** False, with nothing written, if the Volume's file has changed since it was read. */
  async writeRemote(text: string, signal?: AbortSignal): Promise<boolean> {
    const { connection, path } = this.request;
    return (await writeVolumeFile(connection, path, this.bytesOf(text), this.found.remote, signal)).written;
  }

  /** The pull that would follow this push, once the Volume holds the text. */
  pullAfter(text: string): Transfer {
    const versions = { ...this.found.versions, remote: text };
    const found = { ...this.found, remote: this.bytesOf(text), versions };
    return new Transfer({ ...this.request, direction: "pull" }, this.log, found);
  }

  /** Notes that the destination now holds this text. If that fails, it gives a warning for the user. */
  async record(after: string): Promise<string | undefined> {
    const { direction, file, local } = this.request;
    const { remote, checkout } = this.found;
    const before = (direction === "push" ? remote : local) && this.destination;
    const record: LoggedTransfer = { file, direction, source: this.source, before, after, checkout };
    try {
      await this.log.append(record);
      return undefined;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return `This ${direction} could not be logged, so the next one may find conflicts. ${error.message}`;
    }
  }
}

function textOf(content: Uint8Array | undefined): string {
  return content ? Buffer.from(content).toString() : "";
}
