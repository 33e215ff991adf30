import { remember } from "../../model/collections";
import type { DataFormat } from "../../sources/data/quoting";
import { normalized, outlineOf } from "./outline";
import { stateOf } from "./resolve";

export type Direction = "pull" | "push";

/** One pull or push between a local file and a remote one, with the texts that took part. */
export interface TransferRecord {
  readonly file: string;
  readonly direction: Direction;
  /** The text that was sent or fetched. Both sides have its changes from then on, so it is the next base. */
  readonly source: string;
  /** The destination. It has no earlier text if the transfer made it. */
  readonly before?: string;
  readonly after: string;
}

/** What is known about where a local text comes from. */
export interface Ancestry {
  /** Undefined if the text was never pulled or pushed. */
  readonly base: string | undefined;
  /** The ids of the entries that may differ from the base only because the local text is older than it. */
  readonly doubts: ReadonlySet<string>;
}

export interface LocalText {
  readonly file: string;
  readonly text: string;
  readonly format: DataFormat;
  /** The committed text that it starts from, if another branch was checked out since the last transfer. */
  readonly checkedOut?: string;
  /** It is a version that was committed before the last transfer. */
  readonly isRestored?: boolean;
}

/** Each entry's state by its id, and the ids of the entries that are not collections. */
interface Snapshot {
  readonly states: ReadonlyMap<string, string | undefined>;
  readonly values: ReadonlySet<string>;
}

/**
 * The base is the text of the file's last transfer. But undo, revert and git put older texts back unseen, and a rule
 * that is missing for that reason looks as if the user had deleted it. So the local text is compared with every
 * earlier text of `records`. It may descend from one if it agrees with that text against the base
 * somewhere, and has nothing that came after it. Whatever has changed since that text is then in doubt.
 */
export function ancestryOf(local: LocalText, records: readonly TransferRecord[]): Ancestry {
  const isLocal = (text: string): boolean => normalized(text) === normalized(local.text);
  const own = records.filter(({ file }) => file === local.file);
  const last = own.at(-1);
  const doubts = new Set<string>();
  // A file that was copied or moved is known by its text.
  if (!last) return { base: records.findLast(({ source }) => isLocal(source))?.source, doubts };
  const left = last.direction === "pull" ? last.after : last.source;
  if (isLocal(left)) return { base: last.source, doubts };

  const snapshots = new Map<string, Snapshot>();
  const read = (text: string): Snapshot => remember(snapshots, text, () => snapshotOf(text, local.format));
  const [now, base, lastSeen] = [read(local.text), read(last.source), read(left)];
  const isEdited = (id: string): boolean => differ(now, base, id) && differ(now, lastSeen, id);
  const doubtSince = (earlier: Snapshot, isTelling: (id: string) => boolean): void => {
    const edited = differences(earlier, base).filter(isEdited);
    if (edited.some((id) => isTelling(id) && !differ(now, earlier, id)))
      for (const id of edited) doubts.add(id);
  };

  const pushed = pushedStates(own, read);
  // Taking back one's own push is an ordinary edit.
  const isForeign = (id: string): boolean => !pushed.has(id) || pushed.get(id) !== base.states.get(id);
  const kept = [...base.values].filter((id) => !differ(now, base, id));
  for (const text of new Set(
    records.flatMap(({ source, before = source, after }) => [source, before, after]),
  )) {
    const earlier = read(text);
    if (!kept.some((id) => differ(earlier, base, id))) doubtSince(earlier, isForeign);
  }
  if (local.isRestored) doubtSince(now, isForeign);
  if (local.checkedOut !== undefined) {
    const fork = read(local.checkedOut);
    doubtSince(fork, () => true);
    // The other branch may have its own version of a rule, written before the colleague's.
    for (const id of differences(fork, base)) if (isEdited(id) && isForeign(id)) doubts.add(id);
  }
  return { base: last.source, doubts };
}

/** The state in which the user's own pushes last left each entry that they changed. */
function pushedStates(
  records: readonly TransferRecord[],
  read: (text: string) => Snapshot,
): Map<string, string | undefined> {
  const states = new Map<string, string | undefined>();
  for (const [index, record] of records.entries()) {
    const { direction, before = records[index - 1]?.after ?? "", after } = record;
    for (const id of differences(read(before), read(after))) {
      if (direction === "push") states.set(id, read(after).states.get(id));
      else states.delete(id);
    }
  }
  return states;
}

function snapshotOf(text: string, format: DataFormat): Snapshot {
  const entries = [...outlineOf(text, format).entries.values()];
  return {
    states: new Map(entries.map((entry) => [entry.id, stateOf(entry)])),
    values: new Set(entries.flatMap(({ id, kind }) => (kind === "collection" ? [] : id))),
  };
}

function differ(a: Snapshot, b: Snapshot, id: string): boolean {
  return a.states.get(id) !== b.states.get(id);
}

function differences(a: Snapshot, b: Snapshot): string[] {
  return [...new Set([...a.states.keys(), ...b.states.keys()])].filter((id) => differ(a, b, id));
}
