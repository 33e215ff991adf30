import { remember } from "../model/collections";
import { freeName } from "../model/freeName";
import { endOfLine, indentAt, startOfLine, startOfNextLine } from "../model/lines";
import { Refusal } from "../model/refusal";
import { insertion, type Span } from "../model/text";
import { aboveComments, beginsLine } from "../sources/codeLines";
import { pythonString } from "../sources/python/strings/literal";
import type { Expression, SyntaxNode } from "../sources/python/syntax/tree";
import { calleeLike, operandCode } from "../sources/python/writer/adding";
import type { Changes } from "../sources/python/writer/changes";
import { type Code, linesOf, prefixed, render } from "../sources/python/writer/layout";
import { identifierFor, unusedIn } from "./names";
import { namesIn, nestingOf, reboundAt } from "./pythonScopes";
import { writtenText } from "./pythonText";

/** The identifiers that one change has made up so far, and whether each is set in a loop. */
const claimed = new WeakMap<Changes, Map<string, boolean>>();

/** Writes whole statements and functions around one statement of a file, indented as it is. */
export class PythonBlocks {
  readonly indent: string;

  constructor(
    readonly changes: Changes,
    private readonly statement: Span,
    /** Calls or decorators that show how the file names the pipelines module. */
    private readonly examples: readonly Expression[],
  ) {
    this.indent = indentAt(changes.text, statement.start);
  }

  /** Whether the file uses `dlt`, which has no `materialized_view` and finds datasets with `dlt.read`. */
  get usesDlt(): boolean {
    return (
      /^[ \t]*(?:import dlt\b|from dlt import)/m.test(this.changes.text) ||
      this.callee("table") === "dlt.table"
    );
  }

  callee(member: string): string {
    return calleeLike(this.changes, this.examples, member, this.statement.start);
  }

  /** The name of `pyspark.sql.functions`, which is imported if need be. */
  get functions(): string {
    const { start } = this.changes.pathTo(this.statement)[0]?.span ?? this.statement;
    return this.changes.imports.aliased("pyspark.sql", "functions", "F", start);
  }

  get isInLoop(): boolean {
    return nestingOf(this.changes.module, this.statement).loops.length > 0;
  }

  /** How a sentence names what an expression gives. */
  textOf(node: Expression): string {
    return node.type === "string" ? writtenText(this.changes.module, node) : `\${${this.changes.code(node)}}`;
  }

  quoted(text: string): string {
    return pythonString(text, this.changes.style.quote);
  }

  freeIdentifier(dataset: string, suffix: string): string {
    const taken = remember(claimed, this.changes, () => new Map<string, boolean>());
    const name = freeName(identifierFor(dataset) + suffix, {
      has: (each) => taken.has(each) || unusedIn(this.changes.text, each) !== each,
    });
    taken.set(name, this.isInLoop);
    return name;
  }

  /** The code for a dataset's name with a suffix. `written` is the code that gives the name, if any does. */
  suffixed(written: Expression | undefined, name: string, suffix: string): string {
    if (!written) return this.quoted(name + suffix);
    const code = this.changes.code(written);
    if (written.type === "string") return code.replace(/`?(?:"""|'''|["'])$/, (end) => suffix + end);
    const operand = operandCode(this.changes, written);
    return name.endsWith("`")
      ? `${operand}[:-1] + ${this.quoted(`${suffix}\``)}`
      : `${operand} + ${this.quoted(suffix)}`;
  }

  lines(...codes: Code[]): string {
    return render(codes, this.indent, this.changes.style);
  }

  /** The variables of this code that get another value after the statement. */
  reboundIn(code: string): string[] {
    const rebound = reboundAt(this.changes.module, this.statement);
    return namesIn(code).filter((name) => rebound.has(name) || claimed.get(this.changes)?.get(name));
  }

  /** Lakeflow calls a function after the whole file has run, so it gets a variable that changes as a default value. */
  parametersFor(result: Code): string {
    const code = linesOf(result, "", this.changes.style).join("\n");
    return this.reboundIn(code)
      .map((name) => `${name}=${name}`)
      .join(", ");
  }

  function(decorators: readonly Code[], name: string, result: Code): string {
    const { style } = this.changes;
    const body = render([prefixed("return ", result)], this.indent + style.indent, style);
    return this.lines(...decorators, { head: `def ${name}(${this.parametersFor(result)}):` }) + body;
  }

  above(...blocks: string[]): void {
    const at = aboveComments(this.changes.text, this.statement.start, "#");
    const added = blocks.map((block) => block + this.gap).join("");
    this.changes.edit(insertion(at, this.padding(at) + added));
  }

  /** The blank lines that are missing between top-level code and the first block that is put below it. */
  private padding(at: number): string {
    const { text, style, module } = this.changes;
    const before = text.slice(0, at).trimEnd();
    const followsCode = before !== "" && text[startOfLine(text, before.length)] !== "#";
    if (!followsCode || this.indent !== "" || module.document.cells || this.changes.insertsAt(at)) return "";
    return style.lineEnd.repeat(Math.max(0, 4 - text.slice(before.length, at).split("\n").length));
  }

  below(...blocks: string[]): void {
    const { style } = this.changes;
    const added = blocks.map((block) => style.lineEnd + this.gap + block.trimEnd()).join("");
    this.changes.edit(insertion(this.end, added));
  }

  /** The end of the statement's last line, with the indented comments that follow it. */
  get end(): number {
    const { text } = this.changes;
    let end = endOfLine(text, text.slice(0, this.statement.end).trimEnd().length);
    for (;;) {
      const next = startOfNextLine(text, end);
      const indent = indentAt(text, next);
      if (indent.length <= this.indent.length || text[next + indent.length] !== "#") return end;
      end = endOfLine(text, next);
    }
  }

  private get gap(): string {
    return this.changes.style.lineEnd.repeat(this.indent === "" ? 2 : 1);
  }
}

/** The statement that is or holds the node. Refused where new functions beside it would not see one another. */
export function statementOf(changes: Changes, node: SyntaxNode, dataset: string): Span {
  if (nestingOf(changes.module, node.span).owner?.type === "class")
    throw new Refusal(`${dataset} is declared directly in a class. Move it into a function first.`);
  const path = node.type === "def" ? [] : changes.pathTo(node.span);
  const { span } = path.findLast(({ type }) => type === "expression" || type === "assign") ?? node;
  const inner = node.type === "def" ? [node.header, ...node.decorators.map((each) => each.span.start)] : [];
  if (![span.start, ...inner].every((start) => beginsLine(changes.text, start)))
    throw new Refusal(`Put the code of ${dataset} on lines of its own first.`);
  return span;
}
