import { groupBy, remember } from "../../../model/collections";
import { endOfLine, indentAt, startOfLine, startOfNextLine } from "../../../model/lines";
import { Refusal } from "../../../model/refusal";
import { insertion, slice, type Span, type TextEdit } from "../../../model/text";
import { beginsLine } from "../../codeLines";
import { allOf, type Attached, Comments } from "../../comments";
import { deletions } from "../../deletions";
import type { Module } from "../evaluate/context";
import { type Call, contains, type Expression, pathTo, type SyntaxNode } from "../syntax/tree";
import { Imports } from "./imports";
import { type Code, linesOf, prefixed, render, type Style } from "./layout";
import {
  editInPlace,
  editsWithin,
  insideOf,
  type Item,
  itemsOf,
  type List,
  type ListChange,
  type ListEdits,
} from "./lists";
import { styleOf } from "./style";

const LINES = new Set<SyntaxNode["type"]>(["decorator", "assign", "update", "expression", "return"]);

/** Changes to one file, gathered so that those in one statement are laid out together. */
export class Changes {
  readonly text: string;
  readonly style: Style;
  readonly imports: Imports;
  private readonly lists = new Map<List, ListChange & { callee?: string }>();
  private readonly removedLines = new Set<SyntaxNode>();
  private readonly plain: TextEdit[] = [];
  private readonly removedComments: Span[] = [];

  constructor(readonly module: Module) {
    this.text = module.document.text;
    this.style = styleOf(module);
    this.imports = new Imports(module, this.style);
  }

  get comments(): Comments {
    return Comments.in(this.module.document);
  }

  pathTo(span: Span): SyntaxNode[] {
    return pathTo(this.module.statements, span);
  }

  code({ span }: { readonly span: Span }): string {
    return slice(this.text, span);
  }

  edit(...edits: TextEdit[]): void {
    this.plain.push(...edits);
  }

  insertsAt(offset: number): boolean {
    return this.plain.some(({ span }) => span.start === offset && span.end === offset);
  }

  /** Writes lines above the line that holds `offset`, or from `at` on, indented as that line. */
  insertLines(offset: number, codes: readonly Code[], at = startOfLine(this.text, offset)): void {
    const opening = at === this.text.length && !this.text.endsWith("\n") ? this.style.lineEnd : "";
    this.edit(insertion(at, opening + render(codes, indentAt(this.text, offset), this.style)));
  }

  /** The start of the line below some code and its comment. */
  lineBelow({ span }: { readonly span: Span }): number {
    return startOfNextLine(this.text, this.comments.endOfLine(span.end));
  }

  removeLine(node: SyntaxNode): void {
    this.removedLines.add(node);
  }

  removeComments(comments: Attached): void {
    this.removedComments.push(...allOf(comments));
  }

  addItems(list: List, codes: readonly Code[], after = itemsOf(list).at(-1)): void {
    const { added } = this.changeOf(list);
    added.set(after, [...(added.get(after) ?? []), ...codes]);
  }

  removeItem(list: List, item: Item): void {
    this.changeOf(list).removed.add(item);
  }

  setCallee(call: Call, callee: string): void {
    this.changeOf(call).callee = callee;
  }

  isRemoved(node: SyntaxNode | Item): boolean {
    return "type" in node
      ? this.removedLines.has(node)
      : [...this.lists.values()].some(({ removed }) => removed.has(node));
  }

  finish(): TextEdit[] {
    const lineOf = (list: List): SyntaxNode | undefined =>
      this.pathTo(list.span).findLast(({ type }) => LINES.has(type));
    const parts = [
      ...[...this.removedLines].map((node) => this.lineRemoval(node)),
      ...[...groupBy(this.lists.keys(), lineOf)].flatMap(([line, lists]): ListEdits[] => {
        const edits = line && this.laidOutAgain(line, lists);
        return edits ? [{ edits, deleted: [] }] : lists.map((list) => this.inPlace(list));
      }),
    ];
    const edits = [...this.imports.edits(), ...this.plain, ...parts.flatMap((part) => part.edits)];
    const comments = [...new Set(this.removedComments)].filter(
      (comment) => !edits.some(({ span }) => contains(span, comment)),
    );
    return [
      ...edits,
      ...deletions(this.text, [...comments, ...parts.flatMap(({ deleted }) => deleted)], edits),
    ];
  }

  private changeOf(list: List): ListChange & { callee?: string } {
    if (list.broken) throw new Refusal("The Python here has a syntax error. Correct it first.");
    return remember(this.lists, list, () => ({ removed: new Set(), added: new Map() }));
  }

  private lineRemoval(node: SyntaxNode): ListEdits {
    const { span } = node;
    const parent = this.pathTo(span).findLast((outer) => "body" in outer || outer.type === "compound");
    const blocks = parent?.type === "compound" ? parent.clauses : parent && "body" in parent ? [parent] : [];
    const block = blocks.find(({ body }) => body.some((statement) => statement === node))?.body;
    const emptiesBlock = block?.[0] === node && block.every((statement) => this.removedLines.has(statement));
    const sharesLine =
      !beginsLine(this.text, span.start) ||
      /^\s*;/.test(this.text.slice(span.end, endOfLine(this.text, span.end)));
    return emptiesBlock || sharesLine
      ? { edits: [{ span, text: "pass" }], deleted: [] }
      : { edits: [], deleted: [span] };
  }

  private inPlace(list: List): ListEdits {
    const change = this.changeOf(list);
    const result = editInPlace(this, list, change);
    if (list.type === "call" && change.callee)
      result.edits.push(...editsWithin(this.text, list.callee.span, change.callee));
    return result;
  }

  /** A statement on one line, or laid out as Black would, is laid out again as Black would. */
  private laidOutAgain(line: SyntaxNode, lists: readonly List[]): TextEdit[] | undefined {
    const value = "value" in line ? line.value : "parts" in line ? line.parts[0] : undefined;
    if (!value || value.span.end !== line.span.end || !beginsLine(this.text, line.span.start))
      return undefined;
    if (this.plain.some(({ span }) => span.end > line.span.start && span.start < line.span.end))
      return undefined;
    const indent = indentAt(this.text, line.span.start);
    const reached = new Set<List>();
    const laidOut = (changed: boolean): string => {
      const code = this.codeOf(line.span, value, changed ? reached : undefined);
      return linesOf(code, indent, this.style).join(this.style.lineEnd).slice(indent.length);
    };
    const before = this.code(line);
    // Line by line, the edits are smaller, and a list is only exploded like this when it is meant to stay so.
    if (
      before.includes("\n") &&
      (before !== laidOut(false) || lists.every((list) => this.staysExploded(list)))
    )
      return undefined;
    const after = laidOut(true);
    return lists.every((list) => reached.has(list)) ? editsWithin(this.text, line.span, after) : undefined;
  }

  private staysExploded(list: List): boolean {
    return this.hasTrailingComma(list) && this.changeOf(list).removed.size < itemsOf(list).length;
  }

  private hasTrailingComma(list: List): boolean {
    const last = itemsOf(list).at(-1);
    return last !== undefined && /^\s*,\s*$/.test(this.text.slice(last.span.end, insideOf(list).end));
  }

  /** The code at `span`, which ends with `value`. With `reached`, the changes are made and their lists noted. */
  private codeOf(span: Span, value: Expression, reached?: Set<List>): Code {
    const isList = value.type === "call" || value.type === "dict";
    if (!isList || value.span.end !== span.end) return { head: slice(this.text, span) };
    const change = reached && this.lists.get(value);
    reached?.add(value);
    const added = (item: Item | undefined): Code[] => change?.added.get(item) ?? [];
    const items = itemsOf(value).flatMap((item) =>
      change?.removed.has(item) ? added(item) : [this.codeOf(item.span, item.value, reached), ...added(item)],
    );
    const opening = this.text.slice(value.span.start, insideOf(value).start);
    return prefixed(this.text.slice(span.start, value.span.start), {
      head: change?.callee ? `${change.callee}(` : opening,
      items: [...added(undefined), ...items],
      tail: value.type === "call" ? ")" : "}",
      exploded: this.hasTrailingComma(value),
    });
  }
}
