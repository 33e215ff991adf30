import { indentAt } from "../../model/lines";
import { insertion, type TextEdit } from "../../model/text";
import type { Data } from "../../sources/data";
import { CollectionEditor, type Content } from "../../sources/data/collectionEditor";
import { formatOf, quote } from "../../sources/data/quoting";
import { defaultStyle, indent, inlineComma } from "../../sources/data/render";
import type { Entry, Place } from "./outline";

/** Puts entries of another version into one map or list, as they are written there. */
export class EntryEditor extends CollectionEditor {
  protected readonly brackets: readonly [string, string];
  private readonly format;

  constructor(
    data: Data,
    private readonly holder: Entry,
  ) {
    super(data);
    this.brackets = holder.value === "[]" ? ["[", "]"] : ["{", "}"];
    this.format = formatOf(data.document);
  }

  addAfter({ slot }: Place, entries: readonly Entry[]): TextEdit[] {
    return this.insertAfter(slot, this.contentOf(entries));
  }

  addBefore({ slot, above }: Place, entries: readonly Entry[]): TextEdit[] {
    const { block, flow, inline, style } = this.contentOf(entries);
    const { start } = slot.span;
    if (!above) return [insertion(start, inline + inlineComma(style))];
    const lines = indent(slot.parent.flow ? flow : block, indentAt(this.text, start));
    return [insertion(above.start, `${lines.join("\n")}${slot.parent.flow ? "," : ""}\n`)];
  }

  /** For a collection that is empty. A file that is empty gets no edits. */
  fill(entries: readonly Entry[]): TextEdit[] {
    const member = this.holder.place?.member;
    return member ? this.insertInto(member, this.contentOf(entries)) : [];
  }

  private contentOf(entries: readonly Entry[]): Content {
    const model = this.holder.place?.member;
    const style = model ? this.styleOf(model) : defaultStyle(this.format);
    const inFlow = entries.map((entry) => linesIn(true, entry).join("\n"));
    return {
      style,
      // The comments are written afterwards.
      isMovingComments: false,
      block: entries.flatMap((entry) => linesIn(false, entry)),
      flow: inFlow.join(",\n").split("\n"),
      inline: inFlow.join(inlineComma(style)),
    };
  }
}

/** An entry's lines for a place between brackets, or for an indented one. */
export function linesIn(flow: boolean, { place, lines, name, nameNode }: Entry): readonly string[] {
  if (!place || place.slot.parent.flow === flow) return lines;
  const { member, node } = place;
  if (!flow) return member ? lines : [`- ${lines[0]}`, ...indent(lines.slice(1), "  ")];
  // The node has the old name of a rule that the other side has renamed.
  const fields =
    node.kind === "map" &&
    node.members.map((field) => [field.key.text, field.node === nameNode ? name : field.node.value]);
  const value = JSON.stringify(fields ? Object.fromEntries(fields) : node.value);
  return [
    member
      ? `${quote(member.key === nameNode ? name : member.key.text, member.key.style, true)}: ${value}`
      : value,
  ];
}
