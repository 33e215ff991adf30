import { endOfLine, indentAt, startOfLine, startOfNextLine } from "../../../model/lines";
import { editsBetween, insertion, moved, slice, type Span, type TextEdit } from "../../../model/text";
import { asLinesAbove, beginsLine } from "../../codeLines";
import type { Comments } from "../../comments";
import type { Argument, Call, Dict, DictEntry } from "../syntax/tree";
import { type Code, hasComments, linesOf, onOneLine, render, type Style } from "./layout";

/** Comma-separated items in brackets. */
export type List = Call | Dict;
export type Item = Argument | DictEntry;

export interface ListChange {
  readonly removed: Set<Item>;
  /** By the item that they follow; under undefined in a list that has none. */
  readonly added: Map<Item | undefined, Code[]>;
}

export function itemsOf(list: List): readonly Item[] {
  return list.type === "call" ? list.args : list.entries;
}

export function insideOf(list: List): Span {
  const { start, end } = list.type === "call" ? list.brackets : list.span;
  return { start: start + 1, end: end - 1 };
}

export function editsWithin(text: string, span: Span, replacement: string): TextEdit[] {
  return editsBetween(slice(text, span), replacement).map((edit) => ({
    span: moved(edit.span, span.start),
    text: edit.text,
  }));
}

export function wholeLines(text: string, { start, end }: Span): Span {
  return { start: startOfLine(text, start), end: startOfNextLine(text, end) };
}

function restOfLine(text: string, offset: number): string {
  return text.slice(offset, endOfLine(text, offset));
}

/** Past white space, comments and line continuations. */
const COMMA = /(?:\s|\\|#.*)*,/y;

function commaAfter(text: string, { span }: Item): Span | undefined {
  COMMA.lastIndex = span.end;
  return COMMA.test(text) ? { start: COMMA.lastIndex - 1, end: COMMA.lastIndex } : undefined;
}

/** Edits to a list, and apart from them the pieces to delete, which may lie next to those of other changes. */
export interface ListEdits {
  readonly edits: TextEdit[];
  readonly deleted: Span[];
}

interface SourceText {
  readonly text: string;
  readonly style: Style;
  readonly comments: Comments;
}

/** Changes a list and leaves its layout as it is. */
export function editInPlace(file: SourceText, list: List, { removed, added }: ListChange): ListEdits {
  const { text } = file;
  const items = itemsOf(list);
  const isExploded = items.every(
    ({ span }) => beginsLine(text, span.start) && /^[ \t]*,?[ \t]*(#.*)?$/s.test(restOfLine(text, span.end)),
  );
  const result: ListEdits = { edits: intoEmpty(file, list, added.get(undefined) ?? []), deleted: [] };
  for (const item of items) {
    const codes = added.get(item);
    const comma = commaAfter(text, item);
    if (codes && removed.has(item)) result.edits.push(inPlaceOf(file, item, codes));
    else if (removed.has(item)) result.deleted.push(item.span, ...(comma ? [comma] : []));
    else if (codes && isExploded) result.edits.push(...onLinesAfter(file, item, codes));
    else if (codes) addAfter(file, list, item, codes, result);
  }
  const last = items.at(-1);
  const lastKept = items.findLast((item) => !removed.has(item) || added.has(item));
  const spare =
    last &&
    lastKept &&
    lastKept !== last &&
    !isExploded &&
    !commaAfter(text, last) &&
    commaAfter(text, lastKept);
  if (spare) result.deleted.push(spare);
  return result;
}

function intoEmpty({ text, style }: SourceText, list: List, codes: readonly Code[]): TextEdit[] {
  if (codes.length === 0) return [];
  const { end } = insideOf(list);
  if (beginsLine(text, end))
    return [insertion(startOfLine(text, end), render(codes, indentAt(text, end) + style.indent, style, ","))];
  const indent = indentAt(text, end);
  return [insertion(end, style.lineEnd + render(codes, indent + style.indent, style, ",") + indent)];
}

function inPlaceOf({ text, style }: SourceText, { span }: Item, codes: readonly Code[]): TextEdit {
  return { span, text: stacked(codes, indentAt(text, span.start), style).trimStart() };
}

function onLinesAfter({ text, style, comments }: SourceText, item: Item, codes: readonly Code[]): TextEdit[] {
  const { start, end } = item.span;
  const comma = commaAfter(text, item);
  const lines = render(codes, indentAt(text, start), style, ",");
  return [
    ...(comma ? [] : [insertion(end, ",")]),
    insertion(startOfNextLine(text, comments.endOfLine(comma?.end ?? end)), lines),
  ];
}

/** Whatever follows the item, such as a comma or a bracket, then follows the new ones. Its comment stays with it. */
function addAfter(
  { text, style, comments }: SourceText,
  list: List,
  { span }: Item,
  codes: readonly Code[],
  result: ListEdits,
): void {
  const { beside } = comments.of(span);
  const own = itemsOf(list).findLast((item) => beginsLine(text, item.span.start));
  const inline = codes.map((code) => (hasComments(code) ? undefined : onOneLine(code)));
  const isStacked = beginsLine(text, span.start) && itemsOf(list).length > 1;
  if (!beside && !isStacked && inline.every((code) => code !== undefined && !code.includes("\n"))) {
    result.edits.push(insertion(span.end, `, ${inline.join(", ")}`));
    return;
  }
  const indent = own ? indentAt(text, own.span.start) : indentAt(text, span.start) + style.indent;
  const comment = beside ? `  ${comments.written(beside)}` : "";
  result.edits.push(insertion(span.end, `,${comment}${style.lineEnd}${stacked(codes, indent, style)}`));
  if (beside) result.deleted.push(beside);
}

/** One below another, and open at the end, so the comment beside the last goes above it. */
function stacked(codes: readonly Code[], indent: string, style: Style): string {
  const lines = codes.flatMap((code, index) => {
    if (index < codes.length - 1) return linesOf(code, indent, style, ",");
    const { above = [], beside } = code.moved ?? {};
    const asides = { above: [code.asides?.above, code.asides?.below].filter(Boolean).join("\n") };
    return linesOf({ ...code, asides, moved: { above: [...above, ...asLinesAbove(beside)] } }, indent, style);
  });
  return lines.join(style.lineEnd);
}
