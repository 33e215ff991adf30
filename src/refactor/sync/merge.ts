import { lineEndOf } from "../../model/lines";
import type { DataFormat } from "../../sources/data/quoting";
import { BOM } from "../../sources/document";
import type { Ancestry } from "./ancestry";
import { sameLines } from "./comments";
import { type Entry, FILE_ID, normalized, type Outline, outlineOf } from "./outline";
import { type Conflict, type Context, type Resolution, resolve, withComments } from "./resolve";
import { holds, rewrite } from "./rewrite";
import { type Side, type Track, tracksOf } from "./tracks";

export interface Versions extends Ancestry, Readonly<Record<Side, string>> {
  readonly format: DataFormat;
}

/** The text is there once no conflict is left. */
export type Merge =
  | { readonly text: string; readonly conflicts?: undefined }
  | { readonly text?: undefined; readonly conflicts: readonly Conflict[] };

/** Gives the user's answer to a conflict, if there is one yet. */
export type Resolver = (conflict: Conflict) => Resolution | undefined;

/** Merges two versions of a rules file by rule, into a new text for the `destination` side. */
export function merge(versions: Versions, destination: Side, resolver: Resolver = () => undefined): Merge {
  const source = destination === "local" ? "remote" : "local";
  const [from, to] = [normalized(versions[source]), normalized(versions[destination])];
  const base =
    versions.base !== undefined && versions.doubts.size === 0 ? normalized(versions.base) : undefined;
  if (from === to || to === base) return { text: versions[source] };
  if (from === base) return { text: versions[destination] };

  const conflicts: Conflict[] = [];
  const choose: Resolver = (conflict) => {
    const answer = resolver(conflict);
    if (!answer) conflicts.push(conflict);
    return answer;
  };
  const text = mergeByRule(versions, [destination, source], choose, () => conflicts.length > 0);
  if (conflicts.length > 0) return { conflicts };
  if (text === from) return { text: versions[source] };
  if (text !== undefined) {
    const mark = versions[destination].startsWith(BOM) && versions[source].startsWith(BOM) ? BOM : "";
    return {
      text:
        text === to ? versions[destination] : mark + text.replaceAll("\n", lineEndOf(versions[destination])),
    };
  }
  const whole = { key: JSON.stringify([from, to]), local: "the whole file", remote: "the whole file" };
  const side = choose({ ...whole, name: "the file", reason: "whole-file" });
  return side === "local" || side === "remote" ? { text: versions[side] } : { conflicts };
}

function mergeByRule(
  versions: Versions,
  [destination, source]: readonly [Side, Side],
  choose: Resolver,
  isUndecided: () => boolean,
): string | undefined {
  const { format, doubts } = versions;
  const sides = { local: outlineOf(versions.local, format), remote: outlineOf(versions.remote, format) };
  if (!canMeet(sides.local, sides.remote)) return undefined;
  const base = versions.base === undefined ? undefined : outlineOf(versions.base, format);
  const tracks = tracksOf(base, sides);
  const all = [...sides.local.entries.values(), ...sides.remote.entries.values()];
  const parents = new Set(all.map(({ parent }) => parent));
  const context: Context = {
    destination,
    choose,
    doubtAbout: (track) => {
      if (!base) return "no-base";
      return Object.values(track).some(({ id }) => doubts.has(id)) ? "may-be-older" : undefined;
    },
    isTaken: (id) => sides.local.entries.has(id) || sides.remote.entries.has(id),
    isEmpty: ({ id }) => !parents.has(id),
  };
  const resolved = tracks.flatMap((track) =>
    resolve(track, context).map((entry) => inPlaceOf(track[destination], entry)),
  );
  if (isUndecided()) return undefined;
  const entries = withHolders(resolved, tracks);

  // The order of the entries is that of the side which is edited.
  const [to, from] = [sides[destination], sides[source]];
  const startsAtSource = !isReordered(base, to) && (isReordered(base, from) || holds(from, entries));
  const [first, second] = startsAtSource ? [from, to] : [to, from];
  return rewrite(first, entries) ?? rewrite(second, entries);
}

/** An entry with a new name is written right after the one that it replaces. */
function inPlaceOf(old: Entry | undefined, entry: Entry): Entry {
  return old && old.id !== entry.id && old.parent === entry.parent ? { ...entry, previous: old } : entry;
}

/** Rules that were moved into another layout would be loaded by nothing. */
function canMeet(a: Outline, b: Outline): boolean {
  const [one, other] = [a.entries.get(FILE_ID), b.entries.get(FILE_ID)];
  const sameLayout = a.layout === undefined || b.layout === undefined || a.layout === b.layout;
  return a.isSound && b.isSound && sameLayout && one?.value === other?.value;
}

/** Brings back each collection that one side has removed or blanked, while something in it stays. */
function withHolders(resolved: readonly Entry[], tracks: readonly Track[]): Entry[] {
  const holders = new Map<string, Entry>();
  for (const track of tracks) {
    const holder = [track.local, track.remote].find((entry) => entry?.kind === "collection");
    if (holder) holders.set(holder.id, withComments(holder, track));
  }
  const entries = new Map(resolved.map((entry) => [entry.id, entry]));
  // A map's iterator also visits what is added meanwhile, and so reaches the holders of holders.
  for (const { parent } of entries.values()) {
    const holder = holders.get(parent);
    if (holder && (entries.get(parent)?.value ?? "null") === "null") entries.set(parent, holder);
  }
  return [...entries.values()];
}

function isReordered(base: Outline | undefined, side: Outline): boolean {
  const shared = (one: Outline, other: Outline): string[] =>
    [...one.entries.values()].flatMap(({ id, parent }) =>
      other.entries.get(id)?.parent === parent ? id : [],
    );
  return base !== undefined && !sameLines(shared(base, side), shared(side, base));
}
