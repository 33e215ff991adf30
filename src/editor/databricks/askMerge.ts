import type { Transfer } from "../../databricks";
import { groupBy } from "../../model/collections";
import { counted } from "../../model/wording";
import type { Difference } from "../../refactor/sync/differences";
import { type Conflict, CONFLICT_REASONS, type Resolution } from "../../refactor/sync/resolve";
import { type Choice, choose, plainLabel } from "../prompts/ask";

const MOST_NAMES_LISTED = 8;

/** By the key of each conflict. They outlast a transfer that has to start again. */
export type Answers = Map<string, Resolution>;

/** The text that the destination is to get. Where it has changes of its own, the user says what becomes of them. */
export async function askMerge(
  title: string,
  transfer: Transfer,
  answers: Answers = new Map(),
): Promise<string> {
  const first = transfer.merge();
  if (first.text === transfer.source) return first.text;
  const isWhole = first.conflicts?.some(({ reason }) => reason === "whole-file");
  if (!isWhole && (await asksToReplace(title, transfer, first.conflicts?.length ?? 0)))
    return transfer.source;
  for (;;) {
    const { text, conflicts } = transfer.merge(({ key }) => answers.get(key));
    if (text !== undefined) return text;
    for (const [index, conflict] of conflicts.entries()) {
      const later = conflicts.slice(index + 1);
      const step = conflicts.length > 1 ? `conflict ${index + 1} of ${conflicts.length}` : "conflict";
      const { resolution, isForAll } = await askConflict(
        `${title}: ${step} in "${conflict.name}"`,
        conflict,
        later.length,
      );
      for (const { key } of isForAll ? [conflict, ...later] : [conflict]) answers.set(key, resolution);
      if (isForAll) break;
    }
  }
}

/** removes "has_id"; changes "positive", "small" */
export function inBrief(changes: readonly Difference[]): string {
  const parts = [...groupBy(changes, ({ kind }) => kind)].map(([kind, alike]) => {
    const names = alike.slice(0, MOST_NAMES_LISTED).map(({ name }) => `"${name}"`);
    const rest = alike.length > names.length ? ` and ${alike.length - names.length} more` : "";
    return `${VERBS[kind]} ${names.join(", ")}${rest}`;
  });
  return parts.join("; ") || "changes only comments or formatting";
}

const VERBS: Readonly<Record<Difference["kind"], string>> = {
  removed: "removes",
  changed: "changes",
  renamed: "renames",
  added: "adds",
};

function asksToReplace(title: string, transfer: Transfer, conflicts: number): Promise<boolean> {
  const [holder, replaced] =
    transfer.direction === "push"
      ? ["The Volume's file", "the Volume's file with mine"]
      : ["Your file", "my file with the Volume's"];
  return choose(title, `${holder} has changes of its own`, [
    {
      value: false,
      label: "$(git-merge) Merge",
      detail: `Keeps the changes of both sides.${conflicts > 0 ? ` You decide ${counted(conflicts, "conflict")}.` : ""}`,
    },
    {
      value: true,
      label: `$(replace) Replace ${replaced}`,
      detail: plainLabel(`This ${inBrief(transfer.changesTo(transfer.source))}.`),
    },
  ]);
}

interface Answer {
  readonly resolution: Resolution;
  readonly isForAll?: boolean;
}

function askConflict(
  title: string,
  { reason, local, remote, both }: Conflict,
  later: number,
): Promise<Answer> {
  const option = (resolution: Resolution, label: string, version: string | undefined): Choice<Answer> => ({
    value: { resolution },
    label,
    detail: version === undefined ? "Leave it out" : plainLabel(version),
  });
  const forAll = (resolution: Resolution, label: string): Choice<Answer> => ({
    value: { resolution, isForAll: true },
    label: `$(check-all) ${label} here and in the ${later === 1 ? "last conflict" : `other ${later} conflicts`}`,
  });
  return choose(title, `It ${CONFLICT_REASONS[reason]}`, [
    option("remote", "$(cloud) Keep the Volume's", remote),
    option("local", "$(edit) Keep mine", local),
    ...(both ? [option("both", "$(git-merge) Keep both", both)] : []),
    ...(later > 0 ? [forAll("remote", "Keep the Volume's"), forAll("local", "Keep mine")] : []),
  ]);
}
