import { groupBy, remember } from "../../model/collections";
import { indentAt, startOfLine } from "../../model/lines";
import { applyEdits, insertion, overlap, type TextEdit } from "../../model/text";
import { formatOf } from "../../sources/data/quoting";
import { indent } from "../../sources/data/render";
import { commentTexts, sameLines } from "./comments";
import { EntryEditor, linesIn } from "./entryEditor";
import { type Entry, FILE_ID, numbering, type Outline, outlineOf, type Place } from "./outline";

/** A group that is pasted in needs rounds of its own for what it holds. */
const MOST_ROUNDS = 16;

/** Entries by their collection and name, which is all that says where one is written. */
type Addressed = ReadonlyMap<string, Entry>;

type Step = (current: Outline, present: Addressed, wanted: Addressed) => TextEdit[];

/**
 * Edits one version of a file until it holds these entries and their comments, and leaves the rest of it alone.
 * Undefined if the result does not read back that way, as when a YAML anchor that others use has to go.
 */
export function rewrite(start: Outline, entries: readonly Entry[]): string | undefined {
  const wanted = addressed(entries);
  let current = start;
  for (let round = 0; round < MOST_ROUNDS && current.isSound; round++) {
    const present = addressed(current.entries.values());
    let edits: TextEdit[] = [];
    for (const step of STEPS) if (edits.length === 0) edits = step(current, present, wanted);
    if (edits.length === 0) {
      const result = edited(current, commentEdits(current, present, wanted));
      return result && holds(result, entries) ? result.text : undefined;
    }
    const next = edited(current, edits);
    if (!next) break;
    current = next;
  }
  return undefined;
}

/** Whether a version has exactly these entries, and at least their comments. */
export function holds(outline: Outline, entries: readonly Entry[]): boolean {
  const present = [...outline.entries.values()];
  const signatures = (all: readonly Entry[]): string[] =>
    all.map((entry) => `${addressOf(entry)}\n${entry.value}`).sort();
  const written = new Set(present.flatMap(({ comments }) => commentTexts(comments)));
  // Two comments that were put on one line now read as one.
  const isKept = (comment: string): boolean => written.has(comment) || outline.text.includes(comment);
  return (
    outline.isSound &&
    sameLines(signatures(present), signatures(entries)) &&
    entries.every(({ comments }) => commentTexts(comments).every(isKept))
  );
}

function edited(outline: Outline, edits: readonly TextEdit[]): Outline | undefined {
  if (edits.length === 0) return outline;
  return overlap(edits)
    ? undefined
    : outlineOf(applyEdits(outline.text, edits), formatOf(outline.data.document));
}

function addressOf({ id, parent, scope, name }: Entry): string {
  return id === FILE_ID ? id : `${parent}/${scope}${JSON.stringify(name)}`;
}

function addressed(entries: Iterable<Entry>): Addressed {
  const numbered = numbering();
  return new Map([...entries].map((entry) => [numbered(addressOf(entry)), entry]));
}

const replace: Step = ({ text }, present, wanted) =>
  [...present].flatMap(([address, { place, kind, value, lines }]) => {
    const goal = wanted.get(address);
    if (!place || !goal || (kind === "collection" && goal.value === value && goal.kind === kind)) return [];
    const { span, parent } = place.slot;
    const [first = "", ...rest] = linesIn(parent.flow, goal);
    if (sameLines([first, ...rest], lines)) return [];
    // A comment left after several new lines could become part of a value. It is written again at the end.
    const beside =
      rest.length > 0 && place.beside && place.beside.start >= span.end ? place.beside : undefined;
    const written = [first, ...indent(rest, indentAt(text, span.start))].join("\n");
    return [{ span, text: written }, ...(beside ? [{ span: beside, text: "" }] : [])];
  });

const add: Step = ({ data, entries }, present, wanted) => {
  const anchors = new Map<Entry, Entry | undefined>();
  const anchorOf = ({ previous }: Entry): Entry | undefined => {
    const passed: Entry[] = [];
    let anchor: Entry | undefined;
    for (let each = previous; each && !anchor; each = each.previous) {
      anchor = present.get(addressOf(each)) ?? anchors.get(each);
      if (anchors.has(each)) break;
      passed.push(each);
    }
    for (const each of passed) remember(anchors, each, () => anchor);
    return anchor;
  };
  const missing = [...wanted].flatMap(([address, entry]) => (present.has(address) ? [] : entry));
  missing.sort((a, b) => (a.place?.slot.span.start ?? 0) - (b.place?.slot.span.start ?? 0));
  const children = groupBy(entries.values(), ({ id, parent }) => (id === FILE_ID ? undefined : parent));
  return [...groupBy(missing, ({ parent }) => parent)].flatMap(([parent, own]) => {
    const holder = entries.get(parent);
    if (holder?.kind !== "collection") return [];
    const editor = new EntryEditor(data, holder);
    const first = children.get(parent)?.[0]?.place;
    return [...groupBy(own, anchorOf)].flatMap(([anchor, added]) => {
      if (anchor?.place) return editor.addAfter(anchor.place, added);
      return first ? editor.addBefore(first, added) : editor.fill(added);
    });
  });
};

/** The outermost of the entries that have to go. */
function unwanted(present: Addressed, wanted: Addressed): (Entry & { place: Place })[] {
  const gone = [...present].flatMap(([address, entry]) => (wanted.has(address) ? [] : entry));
  const ids = new Set(gone.map(({ id }) => id));
  return gone.filter((entry): entry is Entry & { place: Place } => !!entry.place && !ids.has(entry.parent));
}

/** Left behind, they would seem to be the next entry's. */
const removeComments: Step = (_, present, wanted) =>
  unwanted(present, wanted).flatMap(({ place: { above } }) =>
    above && above.start < above.end ? { span: above, text: "" } : [],
  );

const remove: Step = ({ data, entries }, present, wanted) =>
  [...groupBy(unwanted(present, wanted), ({ parent }) => entries.get(parent))].flatMap(([holder, gone]) => {
    const slots = gone.map(({ place }) => place.slot);
    return holder && slots[0] ? new EntryEditor(data, holder).remove(slots[0].parent, new Set(slots)) : [];
  });

const STEPS = [replace, add, removeComments, remove];

function commentEdits({ text, header, footer }: Outline, present: Addressed, wanted: Addressed): TextEdit[] {
  return [...present].flatMap(([address, { place, comments: now, lines }]) => {
    const goal = wanted.get(address)?.comments ?? now;
    // A comment that has no room where it stood goes above its entry.
    const hasRoom = place?.beside && (now.beside.length > 0 || !endsInText(place, lines));
    const lacking = [...goal.inside, ...(hasRoom ? [] : goal.beside)].map((comment) => comment.trim());
    const above = [...goal.above, ...lacking.filter((comment) => !commentTexts(now).includes(comment))];
    const edits: TextEdit[] = [];
    if (!sameLines(above, now.above)) {
      const start = place?.slot.span.start ?? 0;
      const written = wholeLines(indent(above, place ? indentAt(text, start) : ""));
      const span = place ? place.above : header;
      edits.push(span ? { span, text: written } : insertion(startOfLine(text, start), written));
    }
    if (hasRoom && !sameLines(goal.beside, now.beside))
      edits.push({ span: place.beside, text: goal.beside.join("") });
    if (!sameLines(goal.below, now.below))
      edits.push({
        span: footer,
        text: (text[footer.start - 1] === "\n" ? "" : "\n") + wholeLines(goal.below),
      });
    return edits;
  });
}

/** Whether a `#` at the end of the entry would be part of a block of text. */
function endsInText({ slot, beside }: Place, lines: readonly string[]): boolean {
  return (
    (beside?.start ?? 0) >= slot.span.end &&
    lines.slice(0, -1).some((line) => /[|>][-+\d]*(?:\s+#.*)?$/.test(line))
  );
}

function wholeLines(lines: readonly string[]): string {
  return lines.map((line) => `${line}\n`).join("");
}
