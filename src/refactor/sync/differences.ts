import { oneLine } from "../../model/wording";
import { type Entry, FILE_ID, meaningOf, type Outline } from "./outline";
import { renames } from "./tracks";

/** What happens to one rule, or to another value such as `table`. */
export interface Difference {
  readonly kind: "added" | "removed" | "changed" | "renamed";
  readonly name: string;
  readonly newName?: string;
  readonly before?: string;
  readonly after?: string;
}

const HARM: readonly Difference["kind"][] = ["removed", "changed", "renamed", "added"];

/** The removals come first. Comments and formatting are left out. */
export function differencesBetween(before: Outline, after: Outline): Difference[] {
  const earlierIds = renames(before, after);
  const left = new Map(valuesOf(before).map((entry) => [entry.id, entry]));
  const changes = valuesOf(after).flatMap((now): Difference[] => {
    const was = left.get(earlierIds.get(now.id) ?? now.id);
    if (!was) return [{ kind: "added", name: labelOf(now), after: describe(now) }];
    left.delete(was.id);
    const isChanged = meaningOf(was) !== meaningOf(now);
    const newName = was.name === now.name || !now.nameNode ? undefined : labelOf(now);
    const change = { name: labelOf(was), newName, before: describe(was), after: describe(now) };
    return isChanged || newName ? [{ kind: isChanged ? "changed" : "renamed", ...change }] : [];
  });
  for (const was of left.values())
    changes.push({ kind: "removed", name: labelOf(was), before: describe(was) });
  return changes.sort((a, b) => HARM.indexOf(a.kind) - HARM.indexOf(b.kind));
}

/** "changed positive: qty > 0 (warn) to qty > 1 (drop)" */
export function describeDifference({ kind, name, newName, before, after }: Difference): string {
  if (kind === "renamed") return `renamed ${name} to ${newName}`;
  if (kind !== "changed") return `${kind} ${name}: ${before ?? after}`;
  return `changed ${name}${newName ? `, now ${newName}` : ""}: ${before} to ${after}`;
}

/** A rule's name, or the keys that lead to another entry: "declined.has_fax". */
export function labelOf({ id, kind, path, name, scope }: Entry): string {
  if (id === FILE_ID) return "the file";
  if (kind !== "rule") return oneLine([...path, name].join("."));
  return oneLine(scope ? `${name} (${scope})` : name);
}

/** An entry's value, and for a rule its group: "qty > 0 (drop)". */
export function describe({ id, kind, path, value }: Entry): string {
  if (id === FILE_ID && kind === "value") return "text that cannot be read as rules";
  const text = oneLine(plain(JSON.parse(value)));
  return kind === "rule" && path.length > 0 ? `${text} (${path.at(-1)})` : text;
}

function plain(value: unknown): string {
  if (typeof value === "string") return value;
  const fields = typeof value === "object" && value && !Array.isArray(value) ? Object.entries(value) : [];
  return fields.map(([key, field]) => `${key}: ${plain(field)}`).join(", ") || JSON.stringify(value);
}

function valuesOf({ entries }: Outline): Entry[] {
  return [...entries.values()].filter(({ kind }) => kind !== "collection");
}
