import { firstIndex } from "../../model/collections";
import { endOfLine, indentAt, startOfLine, startOfNextLine } from "../../model/lines";
import { slice, type Span } from "../../model/text";
import { beginsLine } from "../../sources/codeLines";
import { parseData, type Data, type DataEntry, type DataNode, type DataScalar } from "../../sources/data";
import type { Slot } from "../../sources/data/collectionEditor";
import { yamlComments } from "../../sources/data/comments";
import { ListEditor } from "../../sources/data/listEditor";
import type { DataFormat } from "../../sources/data/quoting";
import { isAlias, membersOf } from "../../sources/data/tree";
import { withLineFeeds, withoutBom } from "../../sources/document";
import { groupEntries } from "../../sources/rulesFile/groups";
import { containersOf, fieldOf, wordOf } from "../../sources/rulesFile/other/entries";
import { LAYOUTS, QUARANTINE_KEY } from "../../sources/rulesFile/other/layouts";
import { layoutOf } from "../../sources/rulesFile/other/recognise";
import { formOf } from "../../sources/rulesFile/layout";
import { type EntryComments, NO_COMMENTS } from "./comments";

/** A rule, another value such as `table`, or a map or list that holds them. */
export interface Entry {
  /** The same in every version of the file. A rule keeps it when it moves to another group. */
  readonly id: string;
  readonly kind: "rule" | "value" | "collection";
  /** The id of the collection that holds it. */
  readonly parent: string;
  /** The keys that lead to that collection. */
  readonly path: readonly string[];
  readonly name: string;
  /** Where the name is written. An item without one goes by its condition or its value. */
  readonly nameNode?: DataScalar;
  /** Sets apart rules that may share a name, such as those for different tables. */
  readonly scope: string;
  /** What a loader gets, without the name, as JSON. For a collection, `{}` or `[]`. */
  readonly value: string;
  /** As written, without its indentation. */
  readonly lines: readonly string[];
  readonly comments: EntryComments;
  /** The entry before it in its collection. */
  readonly previous?: Entry;
  /** The file as a whole has none. */
  readonly place?: Place;
}

export interface Place {
  readonly text: string;
  readonly slot: Slot;
  readonly node: DataNode;
  /** Missing in a list. */
  readonly member?: DataEntry;
  /** Where its comments are, or would be. An entry that does not begin a line has neither. */
  readonly above?: Span;
  readonly beside?: Span;
}

/** One version of a file, as a flat list of entries. */
export interface Outline {
  /** With line feeds, and without a byte order mark. */
  readonly text: string;
  readonly data: Data;
  /** By id, in the file's order, after the entry for the file as a whole. */
  readonly entries: ReadonlyMap<string, Entry>;
  /** Where the comments before the first entry and after the last are. */
  readonly header: Span;
  readonly footer: Span;
  /** False if a syntax error or a repeated key may hide something. */
  readonly isSound: boolean;
  /** Tells apart the ways in which rules are laid out. Missing while the file does not show one. */
  readonly layout?: string;
}

export const FILE_ID = "";

/** Line ends and the byte order mark are not changes to merge. */
export function normalized(text: string): string {
  return withLineFeeds(withoutBom(text).replaceAll("\r\n", "\n"));
}

export function outlineOf(written: string, format: DataFormat): Outline {
  const text = normalized(written);
  return new Outliner(parseData({ file: `rules.${format}`, language: format, text })).outline();
}

/** What an entry means to a pipeline, apart from its name: for a rule, its group and its condition. */
export function meaningOf(entry: Entry | undefined): string | undefined {
  return entry && `${entry.parent}\n${entry.value}`;
}

/** Gives each repetition of a key a number, so that all differ. */
export function numbering(): (key: string) => string {
  const counts = new Map<string, number>();
  return (key) => {
    const count = (counts.get(key) ?? 0) + 1;
    counts.set(key, count);
    return count === 1 ? key : `${key}#${count}`;
  };
}

export function ruleId(scope: string, name: string): string {
  return JSON.stringify([scope, name]);
}

/** From the indentation of the line at `span.start`, which the lines lose. */
export function linesOf(text: string, span: Span, written = slice(text, span)): string[] {
  return written.includes("\n") ? outdented(written.split("\n"), indentAt(text, span.start)) : [written];
}

function outdented(lines: readonly string[], margin: string): string[] {
  return lines.map((line) => line.slice(Math.min(margin.length, indentAt(line, 0).length)));
}

type Child = Pick<Place, "slot" | "node" | "member">;

class Outliner {
  private readonly text: string;
  private readonly entries = new Map<string, Entry>();
  private readonly numbered = numbering();
  private readonly comments: readonly Span[];
  private readonly claimed = new Set<Span>();
  private readonly ruleHolders: ReadonlySet<DataNode>;
  private readonly keysAreConditions: boolean;
  private readonly layout: string | undefined;

  constructor(private readonly data: Data) {
    this.text = data.document.text;
    this.comments = yamlComments(data);
    const { root } = data;
    const other = layoutOf(root);
    const groups = groupEntries(data).filter(({ node }) => node.kind === "map");
    // Whether a list counts as rules depends on its content, which may differ between the versions.
    const lists = LAYOUTS.filter(({ shape }) => shape === "list")
      .flatMap((layout) => containersOf(root, layout))
      .filter(({ node }) => node.kind === "list");
    this.ruleHolders = new Set(
      [...(other ? containersOf(root, other) : groups), ...lists].map(({ node }) => node),
    );
    this.keysAreConditions = other?.shape === "by-condition";
    const form = groups.some(({ node }) => membersOf(node).length > 0)
      ? formOf(groups.map(({ key }) => key.text))
      : undefined;
    this.layout = other ? [other.under, other.shape, other.grouped].join() : form;
  }

  outline(): Outline {
    const { text, data, entries, layout } = this;
    const { root, findings } = data;
    const children = root ? this.childrenOf(root) : findings.length === 0 ? [] : undefined;
    const header = { start: 0, end: root ? startOfLine(text, root.span.start) : text.length };
    const footer = { start: root ? startOfNextLine(text, root.span.end) : text.length, end: text.length };
    const whole = {
      id: FILE_ID,
      parent: FILE_ID,
      path: [],
      name: "",
      scope: "",
      lines: [],
      comments: NO_COMMENTS,
    };
    entries.set(FILE_ID, { ...whole, kind: "value", value: JSON.stringify(text) });
    if (children) {
      if (root) this.add(root, children, FILE_ID, [], header.end);
      const [above, below] = [this.claimLines(header, ""), this.claimLines(footer, "")];
      const comments = { above, below, beside: [], inside: this.claim({ start: 0, end: text.length }) };
      entries.set(FILE_ID, {
        ...whole,
        kind: "collection",
        value: root?.kind === "list" ? "[]" : "{}",
        comments,
      });
    }
    // Bytes that are not UTF-8 would not survive being written again.
    const isSound = children !== undefined && findings.length === 0 && !text.includes("\ufffd");
    return { text, data, entries, header, footer, isSound, layout };
  }

  private childrenOf(node: DataNode): Child[] | undefined {
    if (node.kind === "scalar") return undefined;
    if (node.kind === "map")
      return node.entries.map((member) => ({ slot: member, node: member.node, member }));
    return new ListEditor(this.data).slotsOf(node)?.map((slot) => ({ slot, node: slot.node }));
  }

  /** No comment of the children lies before `earliest`. */
  private add(
    holder: DataNode,
    children: readonly Child[],
    parent: string,
    path: string[],
    earliest: number,
  ): void {
    const { text } = this;
    let previous: Entry | undefined;
    for (const child of children) {
      const { slot, node, member } = child;
      const { name, nameNode, scope, value, isRule } = this.identify(child, holder, path);
      const isHeld = member !== undefined && !isRule && !isAlias(member) && member.key.text !== "<<";
      const own = isHeld ? this.childrenOf(node) : undefined;
      const id = this.numbered(isRule ? ruleId(scope, name) : `${parent}/${JSON.stringify(name)}`);
      const { start, end } = slot.span;
      const place: Place = { text, ...child, ...this.commentPlaces(slot.span, own ? start : end, earliest) };
      const above = place.above ? this.claimLines(place.above, indentAt(text, start)) : [];
      const beside = place.beside && this.claim(place.beside).length > 0 ? [slice(text, place.beside)] : [];
      const entry = {
        ...{ id, parent, path, name, nameNode, scope, previous, place },
        kind: own ? "collection" : isRule ? "rule" : "value",
        value: own ? (node.kind === "list" ? "[]" : "{}") : value(),
        lines: linesOf(text, slot.span),
        comments: NO_COMMENTS,
      } satisfies Entry;
      this.entries.set(id, entry);
      if (own) this.add(node, own, id, [...path, name], start);
      entry.comments = { above, beside, inside: this.claim(slot.span), below: [] };
      [previous, earliest] = [entry, end];
    }
  }

  private identify(
    { node, member }: Child,
    holder: DataNode,
    path: readonly string[],
  ): Pick<Entry, "name" | "nameNode" | "scope"> & { isRule: boolean; value: () => string } {
    const isRule = this.ruleHolders.has(holder) && member?.key.text !== "<<";
    const scope = !isRule
      ? ""
      : path.at(-1) === QUARANTINE_KEY
        ? QUARANTINE_KEY
        : wordOf(fieldOf(node, "scope"));
    const isKeyCondition = isRule && this.keysAreConditions && node.kind === "map";
    if (member && !isKeyCondition)
      return {
        isRule,
        scope,
        name: member.key.text,
        nameNode: member.key,
        value: () => canonical(node.value),
      };

    const field = fieldOf(node, "name");
    const nameNode =
      field?.node.kind === "scalar" && !isAlias(field) && wordOf(field) ? field.node : undefined;
    const fields =
      node.kind === "map" &&
      Object.entries(node.value).filter(([key]) => !nameNode || key !== field?.key.text);
    const rest = fields ? Object.fromEntries(fields) : node.value;
    const value = canonical(member ? { [member.key.text]: rest } : rest);
    const written = member?.key.text ?? wordOf(fieldOf(node, "condition"));
    const name = nameNode?.text ?? (written || (typeof rest === "string" ? rest : value));
    return { isRule, scope, name, nameNode, value: () => value };
  }

  /** The comment beside an entry is the one on the line at `last`. */
  private commentPlaces({ start }: Span, last: number, earliest: number): Pick<Place, "above" | "beside"> {
    const { text } = this;
    if (!beginsLine(text, start)) return {};
    const line = startOfLine(text, start);
    let first = line;
    for (
      let up = startOfLine(text, first - 1);
      first > 0 && up >= earliest;
      up = startOfLine(text, first - 1)
    ) {
      if (!/^\s*(?:#|$)/.test(text.slice(up, first))) break;
      first = up;
    }
    const end = endOfLine(text, last);
    const [comment] = this.within({ start: last, end });
    let gap = comment?.start ?? end;
    while (gap > last && /[ \t]/.test(text.charAt(gap - 1))) gap--;
    return { above: { start: first, end: line }, beside: { start: gap, end } };
  }

  private within({ start, end }: Span): Span[] {
    const { comments } = this;
    const indexAt = (offset: number): number =>
      firstIndex(comments.length, (index) => (comments[index]?.start ?? 0) >= offset);
    return comments.slice(indexAt(start), indexAt(end));
  }

  /** The comments in a span that no entry has yet. */
  private claim(span: Span): string[] {
    const free = this.within(span).filter((comment) => !this.claimed.has(comment));
    for (const comment of free) this.claimed.add(comment);
    return free.map((comment) => slice(this.text, comment));
  }

  private claimLines(span: Span, margin: string): string[] {
    this.claim(span);
    return span.start === span.end
      ? []
      : outdented(slice(this.text, span).replace(/\n$/, "").split("\n"), margin);
  }
}

/** The order of keys means nothing to a loader, and nor does the line break that ends a block of text. */
function canonical(value: unknown): string {
  return JSON.stringify(value, (_, each: unknown) => {
    if (typeof each === "string") return each.replace(/\n+$/, "");
    if (typeof each !== "object" || each === null || Array.isArray(each)) return each;
    return Object.fromEntries(Object.entries(each).sort(([a], [b]) => (a < b ? -1 : 1)));
  });
}
