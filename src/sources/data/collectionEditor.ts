import { endOfLine, indentAt, lineEndOf, startOfLine, startOfNextLine } from "../../model/lines";
import { insertion, slice, type Span, type TextEdit } from "../../model/text";
import { beginsLine } from "../codeLines";
import { allOf, Comments } from "../comments";
import { deletions } from "../deletions";
import { canHold, formatOf } from "./quoting";
import { defaultStyle, indent, inlineComma, type NewEntry, type Style } from "./render";
import type { Data, DataEntry } from "./tree";

/** A map or a list, as far as the places of its entries go. */
export interface Collection {
  readonly span: Span;
  readonly flow: boolean;
  readonly opening: number;
  readonly entries: readonly Slot[];
}

/** An entry of a map, or an item of a list with its dash. */
export interface Slot {
  readonly span: Span;
  readonly parent: Collection;
}

/** New entries, in each form that their place may call for. */
export interface Content {
  readonly block: readonly string[];
  readonly flow: readonly string[];
  readonly inline: string;
  /** Then the entries need lines of their own. */
  readonly isMovingComments: boolean;
  readonly style: Style;
}

/** Past blanks and comments of either format. */
const COMMA = /(?:\s|#.*$|\/\/.*$|\/\*[^]*?\*\/)*,/my;
const NOTHING_OR_COMMENT = /[ \t]*(?:(?:#|\/\/).*)?$/my;

/** Puts entries into a file's maps or lists and takes them out, in the file's own style. */
export abstract class CollectionEditor {
  protected abstract readonly brackets: readonly [open: string, close: string];
  protected readonly text: string;
  private readonly lineEnd: string;

  constructor(private readonly data: Data) {
    this.text = data.document.text;
    this.lineEnd = lineEndOf(this.text);
  }

  protected insertAfter(anchor: Slot, content: Content): TextEdit[] {
    const { start, end } = anchor.span;
    const margin = indentAt(this.text, start);
    if (!anchor.parent.flow) return [this.linesAfter(end, content.block, margin)];

    const comma = this.commaAfter(anchor);
    const afterComma = comma === undefined ? end : comma + 1;
    const { beside } = this.comments.of(anchor.span);
    if (!beginsLine(this.text, start) && !beside && !content.isMovingComments) {
      // A space keeps the comma from joining the colon of an empty YAML value.
      return [
        insertion(end, (this.text[end - 1] === ":" ? " " : "") + inlineComma(content.style) + content.inline),
      ];
    }
    const lines = this.joined(
      content.flow,
      beginsLine(this.text, start) ? margin : margin + content.style.unit,
    );
    if (!this.endsLine(afterComma)) {
      // The bracket that closes the line must not take the entry's comment along to the new one.
      const comment = beside ? `  ${this.comments.written(beside)}` : "";
      return [insertion(end, `,${comment}${lines}`), ...deletions(this.text, beside ? [beside] : [])];
    }
    const lineEnd = this.comments.endOfLine(afterComma);
    return comma === undefined
      ? [insertion(end, ","), insertion(lineEnd, lines)]
      : [insertion(lineEnd, `${lines},`)];
  }

  /** Makes the content the value of an entry that is null or empty. */
  protected insertInto(entry: DataEntry, content: Content): TextEdit[] {
    const [open, close] = this.brackets;
    const { span } = entry.node;
    const margin = indentAt(this.text, entry.span.start);
    const holdsComment = /[#/]/.test(slice(this.text, span));
    const space = span.start === span.end ? " " : "";
    if (holdsComment) {
      const lines = this.joined(content.flow, margin + content.style.unit);
      return [
        insertion(span.end - 1 - (/\s*$/.exec(slice(this.text, span).slice(0, -1))?.[0].length ?? 0), lines),
      ];
    }
    if (!entry.parent.flow) {
      const gap = /(?<!\n)[ \t]*$/.exec(this.text.slice(entry.span.start, span.start))?.[0] ?? "";
      const cleared = { span: { start: span.start - gap.length, end: span.end }, text: "" };
      return [cleared, this.linesAfter(span.end, content.block, margin + content.style.unit)];
    }
    if (!beginsLine(this.text, entry.span.start) && !content.isMovingComments)
      return [{ span, text: `${space}${open}${content.inline}${close}` }];
    const lines = this.joined(content.flow, margin + content.style.unit);
    return [{ span, text: `${space}${open}${lines}${this.lineEnd}${margin}${close}` }];
  }

  /** Removes entries of one collection. With its last entry gone, it is `{}` or `[]`. */
  remove(collection: Collection, removed: ReadonlySet<Slot>): TextEdit[] {
    const empty = this.brackets.join("");
    const lastKept = collection.entries.findLast((entry) => !removed.has(entry));
    const gone = collection.entries.filter((entry) => removed.has(entry));
    if (!collection.flow) {
      if (!lastKept && collection.span === this.data.root?.span)
        return [{ span: collection.span, text: empty }];
      const edits = union(gone.map((entry) => this.wholeLines(this.withCommentsAbove(entry)))).map(
        ({ start, end }) =>
          // The first line of a file has no line break before it to give up.
          deletion({ start, end: start === 0 ? startOfNextLine(this.text, end) : end }),
      );
      return lastKept ? edits : [insertion(collection.opening, ` ${empty}`), ...edits];
    }
    const spans = union(
      gone.flatMap((entry) => [this.flowExtent(entry), ...allOf(this.comments.of(entry.span))]),
    );
    const last = collection.entries.at(-1);
    if (lastKept && last && removed.has(last) && this.commaAfter(last) === undefined) {
      const comma = this.commaAfter(lastKept);
      if (comma !== undefined) spans.push({ start: comma, end: comma + 1 });
    }
    const gaps = [
      collection.span.start + 1,
      ...spans.flatMap(({ start, end }) => [start, end]),
      collection.span.end - 1,
    ];
    const isBlank = (from: number, index: number): boolean =>
      index % 2 === 1 || this.text.slice(from, gaps[index + 1]).trim() === "";
    if (!lastKept && gaps.every(isBlank)) return [{ span: collection.span, text: empty }];
    return union(spans).map(deletion);
  }

  /** An entry as it is written, with its comments. */
  lift(entry: Slot): NewEntry["written"] {
    const { start, end } = entry.span;
    const { flow } = entry.parent;
    const { above, beside } = this.comments.of(entry.span);
    const margin = indentAt(this.text, start);
    const code = flow
      ? slice(this.text, entry.span)
      : this.text.slice(start, beside?.start ?? endOfLine(this.text, end));
    const [first = "", ...rest] = code.split(/\r?\n/);
    return {
      flow,
      lines: [first, ...rest.map((line) => (line.startsWith(margin) ? line.slice(margin.length) : line))],
      above: above.map((comment) => this.comments.written(comment)),
      beside: beside && this.comments.written(beside),
    };
  }

  private get comments(): Comments {
    return Comments.in(this.data.document);
  }

  private withCommentsAbove({ span }: Slot): Span {
    return { start: (this.comments.of(span).above[0] ?? span).start, end: span.end };
  }

  protected styleOf(model: DataEntry): Style {
    const style = defaultStyle(formatOf(this.data.document));
    const outer = this.data.root?.kind === "map" ? this.data.root.entries : [];
    const inner = outer.flatMap(({ node }) => (node.kind === "map" ? node.entries.slice(0, 1) : []));
    const margin = indentAt(this.text, outer[0]?.span.start ?? 0);
    const units = [...outer, ...inner].map(({ span }) =>
      indentAt(this.text, span.start).slice(margin.length),
    );
    const unit = (style.format === "json" ? margin : "") || units.find((width) => width !== "") || style.unit;
    if (style.format === "json") {
      const colon = this.text.slice(model.key.span.end, model.node.span.start);
      return { ...style, unit, colon: /^ ?: ?$/.test(colon) ? colon : style.colon };
    }
    const isString = model.node.kind === "scalar" && model.node.type === "string";
    // Quotes that a key cannot do without say nothing of the file's style.
    const key = canHold("plain", model.key.text, model.parent.flow) ? model.key.style : style.key;
    return { ...style, unit, key, value: isString ? model.node.style : style.value };
  }

  private flowExtent(entry: Slot): Span {
    const comma = this.commaAfter(entry);
    const end = comma === undefined ? entry.span.end : comma + 1;
    const { start } = entry.span;
    if (beginsLine(this.text, start) && this.endsLine(end))
      return this.wholeLines({ ...this.withCommentsAbove(entry), end });
    const isFirst = entry === entry.parent.entries[0] || beginsLine(this.text, start);
    if (isFirst) return { start, end: comma !== undefined && this.text[end] === " " ? end + 1 : end };
    return { start: this.text[start - 1] === " " ? start - 1 : start, end };
  }

  /** With the line break before them, so that a file's last line ends as it did. */
  private wholeLines({ start, end }: Span): Span {
    const lineStart = startOfLine(this.text, start);
    const breakWidth = this.text[lineStart - 2] === "\r" ? 2 : 1;
    return { start: Math.max(0, lineStart - breakWidth), end: this.comments.endOfLine(end) };
  }

  private linesAfter(offset: number, lines: readonly string[], margin: string): TextEdit {
    return insertion(this.comments.endOfLine(offset), this.joined(lines, margin));
  }

  private joined(lines: readonly string[], margin: string): string {
    return this.lineEnd + indent(lines, margin).join(this.lineEnd);
  }

  private commaAfter(entry: Slot): number | undefined {
    COMMA.lastIndex = entry.span.end;
    return COMMA.test(this.text) ? COMMA.lastIndex - 1 : undefined;
  }

  private endsLine(offset: number): boolean {
    NOTHING_OR_COMMENT.lastIndex = offset;
    return NOTHING_OR_COMMENT.test(this.text);
  }
}

function deletion(span: Span): TextEdit {
  return { span, text: "" };
}

function union(spans: readonly Span[]): Span[] {
  const joined: { start: number; end: number }[] = [];
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    const last = joined.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else joined.push({ start, end });
  }
  return joined;
}
