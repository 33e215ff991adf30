import { indentAt, startOfLine } from "../../model/lines";
import { slice, type TextEdit } from "../../model/text";
import { type Collection, CollectionEditor, type Content, type Slot } from "./collectionEditor";
import { quote } from "./quoting";
import {
  blockLines,
  bracedLines,
  indent,
  inline,
  inlineComma,
  isMovingComments,
  type NewEntry,
  withComments,
} from "./render";
import type { DataEntry, DataList, DataNode } from "./tree";

/** A map that is to become an item of a list. */
export interface NewItem {
  readonly entries: readonly NewEntry[];
  readonly comment?: string;
  readonly written?: NewEntry["written"];
}

export interface ItemSlot extends Slot {
  readonly node: DataNode;
}

/** Edits lists of maps. */
export class ListEditor extends CollectionEditor {
  protected readonly brackets = ["[", "]"] as const;

  /** Undefined when an item is an alias, and so is not written in the list. */
  slotsOf(list: DataList): ItemSlot[] | undefined {
    const entries: ItemSlot[] = [];
    const parent: Collection = { span: list.span, flow: list.flow, opening: list.opening, entries };
    for (const node of list.items) {
      const earliest = entries.at(-1)?.span.end ?? list.span.start;
      if (node.span.start < earliest) return undefined;
      const start = list.flow ? node.span.start : this.dashBefore(node, earliest);
      entries.push({ node, parent, span: { start, end: node.span.end } });
    }
    return entries;
  }

  /** Writes items after one that exists, laid out as it is and quoted as `model` is. */
  addAfter(anchor: ItemSlot, items: readonly NewItem[], model: DataEntry): TextEdit[] {
    return this.insertAfter(anchor, this.contentOf(items, model));
  }

  addTextAfter(anchor: ItemSlot, text: string, model: DataEntry): TextEdit[] {
    const inline = quote(text);
    const content = { block: [`- ${inline}`], flow: [inline], inline, isMovingComments: false };
    return this.insertAfter(anchor, { ...content, style: this.styleOf(model) });
  }

  /** Makes these items the value of an entry that is null or an empty list. */
  fill(entry: DataEntry, items: readonly NewItem[], model = entry): TextEdit[] {
    return this.insertInto(entry, this.contentOf(items, model));
  }

  /** An entry whose value is a list of these items. */
  entryOf(key: string, items: readonly NewItem[], model: DataEntry, flow: boolean): NewEntry {
    const content = this.contentOf(items, model);
    const { unit, format } = content.style;
    const plain = items.map(({ entries }) => Object.fromEntries(entries.map(plainPair)));
    const lines = [`${key}:`, ...indent(content.block, unit)];
    return {
      key,
      value: { plain },
      written: flow || format === "json" ? undefined : { lines, flow, above: [] },
    };
  }

  private dashBefore({ span }: DataNode, earliest: number): number {
    for (let line = startOfLine(this.text, span.start); line > 0; line = startOfLine(this.text, line - 1)) {
      const first = line + indentAt(this.text, line).length;
      if (this.text[first] === "-" || line <= earliest) return first;
    }
    return indentAt(this.text, 0).length;
  }

  private contentOf(items: readonly NewItem[], model: DataEntry): Content {
    const style = this.styleOf(model);
    const oneLine = model.parent.flow && !slice(this.text, model.parent.span).includes("\n");
    const braced = ({ entries }: NewItem): string => `{${inline(entries, style)}}`;
    const block = items.flatMap((item) => {
      const [first = "", ...rest] = oneLine ? [braced(item)] : blockLines(item.entries, style);
      return withComments(item, [`- ${first}`, ...indent(rest, "  ")], false, style);
    });
    const flow = items.flatMap((item, index) => {
      const lines = oneLine ? [braced(item)] : bracedLines(item.entries, style);
      const own = withComments(item, lines, true, style);
      return index < items.length - 1 ? own.with(-1, `${own.at(-1)},`) : own;
    });
    return {
      style,
      block,
      flow,
      inline: items.map(braced).join(inlineComma(style)),
      isMovingComments: items.some(isMovingComments),
    };
  }
}

function plainPair({ key, value }: NewEntry): [string, unknown] {
  return [key, typeof value === "object" && "plain" in value ? value.plain : value];
}
