import type { TextEdit } from "../../model/text";
import { CollectionEditor, type Content } from "./collectionEditor";
import { blockLines, flowLines, inline, isMovingComments, type NewEntry } from "./render";
import type { DataEntry } from "./tree";

export class MapEditor extends CollectionEditor {
  protected readonly brackets = ["{", "}"] as const;

  /** Writes entries after one that exists, quoted as `model` is. */
  addAfter(anchor: DataEntry, entries: readonly NewEntry[], model = anchor): TextEdit[] {
    return this.insertAfter(anchor, this.contentOf(entries, model));
  }

  /** Makes these entries the value of one that is null or an empty map. */
  fill(entry: DataEntry, entries: readonly NewEntry[], model = entry): TextEdit[] {
    return this.insertInto(entry, this.contentOf(entries, model));
  }

  private contentOf(entries: readonly NewEntry[], model: DataEntry): Content {
    const style = this.styleOf(model);
    return {
      style,
      block: blockLines(entries, style),
      flow: flowLines(entries, style),
      inline: inline(entries, style),
      isMovingComments: entries.some(isMovingComments),
    };
  }
}
