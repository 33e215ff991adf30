import { existsSync, type Stats } from "node:fs";
import * as fs from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { reasonOf, WriteFailure } from "./failures";

const ENDING_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Whether a new file in its place would differ in more than its contents: in its other names, its owner or its group. */
export function needsWritingInPlace({ nlink, uid, gid }: Stats): boolean {
  const user = process.getuid?.() ?? 0;
  return nlink > 1 || (user !== 0 && (uid !== user || !process.getgroups?.().includes(gid)));
}

/** Puts the old contents back if `write` fails. Ctrl+C waits for it, and after a crash they are in the backup. */
export async function underBackup(real: string, write: () => Promise<void>): Promise<void> {
  const backup = beside(real, "backup");
  if (existsSync(backup) && !(await fs.readFile(backup)).equals(await fs.readFile(real))) {
    throw new WriteFailure(
      `An earlier write of ${real} was cut off, and its contents from before are in ${backup}. Keep the right one, and delete the backup.`,
    );
  }
  await withoutInterruption(async () => {
    try {
      await fs.copyFile(real, backup);
      await write().catch(async (error: unknown) => {
        await restore(real, backup);
        throw error;
      });
    } catch (error) {
      if (!(error instanceof WriteFailure)) await fs.rm(backup, { force: true });
      throw error;
    }
    await fs.rm(backup);
  });
}

/** A hidden file beside another. */
export function beside(path: string, ending: string): string {
  return join(dirname(path), `.${basename(path)}.${ending}`);
}

async function withoutInterruption(work: () => Promise<void>): Promise<void> {
  let heard: NodeJS.Signals | undefined;
  const hear = (signal: NodeJS.Signals): void => void (heard = signal);
  for (const signal of ENDING_SIGNALS) process.on(signal, hear);
  try {
    await work();
  } finally {
    for (const signal of ENDING_SIGNALS) process.off(signal, hear);
    if (heard) process.kill(process.pid, heard);
  }
}

async function restore(real: string, backup: string): Promise<void> {
  try {
    const old = await fs.readFile(backup);
    if (!old.equals(await fs.readFile(real))) await fs.writeFile(real, old, { flush: true });
  } catch (error) {
    throw new WriteFailure(`Cannot write ${real}: ${reasonOf(error)}. Its old contents are in ${backup}.`);
  }
}
