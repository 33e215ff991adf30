import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { homedir } from "node:os";
import { FileChanged } from "../disk/failures";
import { readTextIfAble } from "../disk/files";
import type { Checkout } from "../disk/git";
import { modelPath, nativePath } from "../disk/paths";
import { writeFile } from "../disk/write";
import { join } from "../model/paths";
import type { TransferRecord } from "../refactor/sync/ancestry";

export interface LoggedTransfer extends TransferRecord {
  readonly checkout?: Checkout;
}

/** On disk each text is kept once, and a record holds its index. */
interface Stored {
  readonly texts: readonly string[];
  readonly records: readonly (Omit<LoggedTransfer, "source" | "before" | "after"> & {
    readonly source: number;
    readonly before?: number;
    readonly after: number;
  })[];
}

const MOST_RECORDS = 50;
const MOST_CHARACTERS = 8_000_000;
const OWNER_ONLY = 0o600;

/** The recent pulls and pushes of one file in one workspace. The editor and the command line share it. */
export class TransferLog {
  private readonly file: string;

  constructor(host: string, path: string) {
    this.file = `${cacheFileFor(host, join(path.replace(/^dbfs:/, "")))}.json`;
  }

  /** Oldest first. A log that is missing or damaged is empty, which leaves every difference to the user. */
  async read(): Promise<LoggedTransfer[]> {
    return decode(await this.bytes());
  }

  async lastOf(local: string): Promise<LoggedTransfer | undefined> {
    return (await this.read()).findLast(({ file }) => file === local);
  }

  async append(record: LoggedTransfer): Promise<void> {
    for (;;) {
      const stored = await this.bytes();
      const records = decode(stored);
      const last = records.findLast(({ file }) => file === record.file);
      // Transfers that change nothing, as from a timer, must not crowd out the ones that did.
      const isIdle = [last?.after, record.source, record.before ?? record.after].every(
        (text) => text === record.after,
      );
      const next =
        last && isIdle && last.source === record.source
          ? records.with(records.indexOf(last), { ...last, checkout: record.checkout })
          : [...records, record];
      try {
        return await writeFile(this.file, encode(recent(next)), stored ?? "nothing", OWNER_ONLY);
      } catch (error) {
        // Another transfer was quicker, unless the log is there and cannot be read.
        if (!(error instanceof FileChanged) || !(await this.bytes())) throw error;
      }
    }
  }

  private bytes(): Promise<Buffer | undefined> {
    return readFile(nativePath(this.file)).catch(() => undefined);
  }
}

/** Version 0.1.0 of the command line noted only a digest of the text that it last transferred. */
export function digestNotedFor(url: string, path: string, local: string): string | undefined {
  return readTextIfAble(cacheFileFor(url, path, local));
}

function cacheFileFor(...key: string[]): string {
  const cache = modelPath(process.env.XDG_CACHE_HOME || `${homedir()}/.cache`);
  return join(cache, "lakeflow-expectations/transfers", digest(JSON.stringify(key)));
}

export function digest(content: Uint8Array | string): string {
  return createHash("sha256").update(content).digest("hex");
}

/** The newest records, and the last one of each local file for as long as there is room. */
function recent(records: readonly LoggedTransfer[]): LoggedTransfer[] {
  const lasts = new Set(new Map(records.map((record) => [record.file, record])).values());
  const byWorth = records.toReversed().sort((a, b) => Number(lasts.has(b)) - Number(lasts.has(a)));
  const texts = new Set<string>();
  let size = 0;
  const kept = byWorth.slice(0, MOST_RECORDS).filter(({ source, before = source, after }, index) => {
    for (const text of [source, before, after]) {
      if (!texts.has(text)) size += text.length;
      texts.add(text);
    }
    return index < 2 || size <= MOST_CHARACTERS;
  });
  return records.filter((record) => kept.includes(record));
}

function encode(records: readonly LoggedTransfer[]): string {
  const texts = [
    ...new Set(records.flatMap(({ source, before = source, after }) => [source, before, after])),
  ];
  const stored: Stored = {
    texts,
    records: records.map(({ source, before, after, ...rest }) => ({
      ...rest,
      source: texts.indexOf(source),
      before: before === undefined ? undefined : texts.indexOf(before),
      after: texts.indexOf(after),
    })),
  };
  return JSON.stringify(stored);
}

function decode(bytes: Buffer | undefined): LoggedTransfer[] {
  try {
    const { texts, records } = JSON.parse(String(bytes)) as Stored;
    const textAt = (index: number): string => {
      const text = texts[index];
      if (typeof text !== "string") throw new SyntaxError("A text is missing.");
      return text;
    };
    return records.map(({ source, before, after, ...rest }) => ({
      ...rest,
      source: textAt(source),
      before: before === undefined ? undefined : textAt(before),
      after: textAt(after),
    }));
  } catch {
    return [];
  }
}
