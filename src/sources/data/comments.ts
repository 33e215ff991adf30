import { createScanner } from "jsonc-parser";
import { firstFrom, gather } from "../../model/collections";
import { endOfLine } from "../../model/lines";
import type { Span } from "../../model/text";
import type { Data, DataNode, DataScalar } from "./tree";

/** Python's `json` rejects them, but people write them all the same. */
export function jsonComments(text: string): Span[] {
  const comments: Span[] = [];
  if (!/\/[/*]/.test(text)) return comments;
  const scanner = createScanner(text);
  while (scanner.getPosition() < text.length) {
    scanner.scan();
    const start = scanner.getTokenOffset();
    if (/^\/[/*]/.test(text.slice(start, start + 2))) comments.push({ start, end: scanner.getPosition() });
  }
  return comments;
}

/** None in a file that cannot be parsed, where a `#` may be inside a string. */
export function yamlComments({ document: { text }, root, findings }: Data): Span[] {
  if (!root && findings.length > 0) return [];
  const strings = scalarsIn(root, new Set())
    // The first line of a block holds only its header, and perhaps a comment.
    .map(({ span, style }) => (style === "block" ? { ...span, start: endOfLine(text, span.start) } : span))
    .sort((a, b) => a.start - b.start);
  const comments: Span[] = [];
  const mark = /(?<!\S)#/g;
  for (let found = mark.exec(text); found; found = mark.exec(text)) {
    const start = found.index;
    const string = firstFrom(strings, ({ end }) => start < end);
    const isText = string !== undefined && string.start <= start;
    mark.lastIndex = isText ? string.end : endOfLine(text, start);
    if (!isText) comments.push({ start, end: mark.lastIndex });
  }
  return comments;
}

/** An alias is the node that it names, so each node is visited once. */
function scalarsIn(node: DataNode | undefined, seen: Set<DataNode>): DataScalar[] {
  if (!node || seen.has(node)) return [];
  seen.add(node);
  if (node.kind === "scalar") return [node];
  const children = node.kind === "list" ? node.items : gather(node.entries, ({ key, node }) => [key, node]);
  return gather(children, (child) => scalarsIn(child, seen));
}
