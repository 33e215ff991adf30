import { freeName } from "../../model/freeName";
import { applyEditsWithin, editsBetween } from "../../model/text";
import { commentTexts, mergeComments, NO_COMMENTS } from "./comments";
import { describe, labelOf } from "./differences";
import { type Entry, linesOf, meaningOf, ruleId } from "./outline";
import type { Side, Track } from "./tracks";

export type Resolution = Side | "both";

/** Something that only the user can decide. */
export interface Conflict {
  /** It holds both versions, so an answer no longer counts once either has changed. */
  readonly key: string;
  readonly name: string;
  readonly reason: ConflictReason;
  /** Each side's version in words. Undefined where that side lacks the entry. */
  readonly local?: string;
  readonly remote?: string;
  /** What keeping both would give, where that is possible. */
  readonly both?: string;
}

export type ConflictReason =
  | "both-changed"
  /** The local text may be older than the last transfer, so the difference may not be the user's edit. */
  | "may-be-older"
  | "no-base"
  /** The versions cannot be merged by rule, so one of them is taken whole. */
  | "whole-file";

/** Each follows the name of what is in conflict. */
export const CONFLICT_REASONS: Readonly<Record<ConflictReason, string>> = {
  "both-changed": "was changed both here and in the Volume",
  "may-be-older": "differs, perhaps only because an undo or a checkout has put back older text here",
  "no-base": "differs, and no earlier pull or push shows which side has changed",
  "whole-file": "cannot be merged by rule, because of a syntax error, a YAML anchor or a change of layout",
};

export interface Context {
  /** The side whose formatting stays where both have changed it. */
  readonly destination: Side;
  /** Why the base cannot be trusted for an entry, if it cannot. */
  readonly doubtAbout: (track: Track) => ConflictReason | undefined;
  readonly choose: (conflict: Conflict) => Resolution | undefined;
  readonly isTaken: (id: string) => boolean;
  readonly isEmpty: (collection: Entry) => boolean;
}

/** What becomes of one entry: it goes, it stays, or the two sides' versions stay side by side. */
export function resolve(track: Track, context: Context): Entry[] {
  const { base, local, remote } = track;
  const either = local ?? remote;
  if (!either) return [];
  const doubt = context.doubtAbout(track);
  // A collection that one side lacks comes back if anything in it stays.
  if (doubt && !(local && remote) && either.kind === "collection" && !context.isEmpty(either)) return [];

  const trusted = doubt ? undefined : base;
  const side = changedSide(track, meaningOf, context.destination);
  const namer = changedSide(track, (entry) => entry?.id, context.destination);
  const isContested = doubt ? stateOf(local) !== stateOf(remote) : !side || !namer || losesComment(track);
  if (!isContested) {
    const isAlike = meaningOf(local) === meaningOf(remote);
    const writer = isAlike
      ? changedSide(track, (entry) => entry?.lines.join("\n"), context.destination)
      : side;
    const [kept, named] = [track[writer ?? context.destination], track[namer ?? context.destination]];
    return kept && named
      ? [withComments(withName(kept, named.name, named.id), { ...track, base: trusted })]
      : [];
  }

  const isAboutComments = meaningOf(local) === meaningOf(remote) && local?.id === remote?.id;
  const both = doubt === "may-be-older" ? undefined : combined(track, context);
  const inWords = (entry: Entry): string => {
    const name = entry.name === either.name || !entry.nameNode ? "" : `, named ${entry.name}`;
    return isAboutComments ? commentTexts(entry.comments).join(" ") || "no comment" : describe(entry) + name;
  };
  const choice = context.choose({
    key: JSON.stringify([stateOf(local), stateOf(remote)]),
    name: isAboutComments ? `the comment on ${labelOf(either)}` : labelOf(either),
    reason: doubt ?? "both-changed",
    local: local && inWords(local),
    remote: remote && inWords(remote),
    both: both?.map((entry) => `${entry.name}: ${describe(entry)}`).join(" and "),
  });
  if (choice === "both") return both ?? [];
  const chosen = choice && track[choice];
  if (!chosen) return [];
  return [isAboutComments ? chosen : withComments(chosen, { ...track, base: trusted })];
}

/** All that a version says of an entry, apart from its formatting. */
export function stateOf(entry: Entry | undefined): string | undefined {
  return entry && [entry.id, meaningOf(entry), ...commentTexts(entry.comments)].join("\n");
}

/** The side that has changed an aspect, or `alike` if they agree. Undefined if each has changed it in its own way. */
function changedSide(
  { base, local, remote }: Track,
  aspect: (entry: Entry | undefined) => string | undefined,
  alike: Side,
): Side | undefined {
  const [was, here, there] = [aspect(base), aspect(local), aspect(remote)];
  if (here === there) return alike;
  if (here === was) return "remote";
  return there === was ? "local" : undefined;
}

/** Whether one side has deleted an entry on which the other has commented. */
function losesComment({ base, local, remote }: Track): boolean {
  const left = local ?? remote;
  if (!base || !left || (local && remote)) return false;
  const known = commentTexts(base.comments);
  return commentTexts(left.comments).some((comment) => !known.includes(comment));
}

/** Two new rules under two names, or one side's action with the other's condition. */
function combined(track: Track, { destination, isTaken }: Context): Entry[] | undefined {
  const { base, local, remote } = track;
  if (local?.kind !== "rule" || remote?.kind !== "rule" || local.id !== remote.id) return undefined;
  if (!base) {
    if (!local.nameNode || local.value === remote.value) return undefined;
    const name = freeName(local.name, { has: (each) => isTaken(ruleId(local.scope, each)) });
    return [remote, withName(local, name, ruleId(local.scope, name))];
  }
  const writer = changedSide(track, (entry) => entry?.value, destination);
  const mover = changedSide(track, (entry) => entry?.parent, destination);
  if (!writer || !mover) return undefined;
  const { parent, path, previous } = { local, remote }[mover];
  return [withComments({ ...{ local, remote }[writer], parent, path, previous }, track)];
}

function withName(entry: Entry, name: string, id: string): Entry {
  const { nameNode, place } = entry;
  if (name === entry.name || !nameNode || !place) return entry;
  const { text, slot } = place;
  const written = applyEditsWithin(text, slot.span, nameNode.edit(editsBetween(entry.name, name)) ?? []);
  return { ...entry, id, name, lines: linesOf(text, slot.span, written) };
}

export function withComments(entry: Entry, { base, local, remote }: Track): Entry {
  if (!local || !remote) return entry;
  return {
    ...entry,
    comments: mergeComments(base?.comments ?? NO_COMMENTS, local.comments, remote.comments),
  };
}
