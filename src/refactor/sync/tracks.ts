import { groupBy, remember } from "../../model/collections";
import type { Entry, Outline } from "./outline";

export type Side = "local" | "remote";

/** One entry in each version that has it. */
export type Track = Partial<Record<Side | "base", Entry>>;

/** Follows each entry from the base into both sides, through a change of name. */
export function tracksOf(base: Outline | undefined, sides: Readonly<Record<Side, Outline>>): Track[] {
  const tracks = new Map<string, Track>();
  const track = (id: string): Track => remember(tracks, id, () => ({}));
  const renamed = { local: renames(base, sides.local), remote: renames(base, sides.remote) };
  for (const [side, other] of [
    ["local", "remote"],
    ["remote", "local"],
  ] as const) {
    for (const [id, entry] of sides[side].entries) {
      const earlier = renamed[side].get(id);
      // Where the other side uses the new name too, those two entries have to meet.
      const isFree = !sides[other].entries.has(id) || renamed[other].get(id) === earlier;
      track(earlier !== undefined && isFree ? earlier : id)[side] = entry;
    }
  }
  for (const [id, entry] of base?.entries ?? []) track(id).base = entry;
  return [...tracks.values()];
}

/** The earlier id of each entry that has a new one. */
export function renames(before: Outline | undefined, after: Outline): Map<string, string> {
  const found = new Map<string, string>();
  if (!before) return found;
  const onlyIn = (one: Outline, other: Outline): Entry[] =>
    [...one.entries.values()].filter(({ id }) => !other.entries.has(id));
  const [gone, come] = [onlyIn(before, after), onlyIn(after, before)];
  for (const [applies, keyOf] of MATCHES) {
    const [earlier, later] = [groupBy(gone.filter(applies), keyOf), groupBy(come.filter(applies), keyOf)];
    for (const [key, [entry, rival]] of later) {
      const [match, otherMatch] = earlier.get(key) ?? [];
      if (entry && match && !rival && !otherMatch) found.set(entry.id, match.id);
    }
  }
  return found;
}

/** A named rule is recognised by its condition. An item without a name is recognised by its place. */
const MATCHES: readonly (readonly [(entry: Entry) => boolean, (entry: Entry) => string])[] = [
  [({ kind, nameNode }) => kind === "rule" && nameNode !== undefined, ({ value }) => value],
  [
    ({ nameNode, place }) => !nameNode && place?.node.kind === "map",
    ({ parent, previous }) => `${parent}\n${previous?.id}`,
  ],
];
