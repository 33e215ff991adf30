import { EVENT_ID, getScalarValue, parseEvents, YAMLException } from "js-yaml";
import type { SourceDocument } from "../../model/document";
import { indentAt, lineEndOf } from "../../model/lines";
import {
  applyEdits,
  applyEditsWithin,
  overlap,
  slice,
  type Span,
  type TextEdit,
  touches,
} from "../../model/text";
import { withBackslashesRewritten } from "../keptBackslashes";
import { alignScalar, type Alignment } from "./alignment";
import { canHold, escapeDouble, quote } from "./quoting";
import type { DataScalar, ScalarStyle, ScalarType } from "./tree";
import type { Typed } from "./yamlTypes";

/** Most strings are never asked for a position, so each works out its offsets on first use. */
export class Scalar implements DataScalar {
  readonly kind = "scalar";
  readonly type: ScalarType;
  readonly value: DataScalar["value"];
  private aligned: Alignment | undefined;

  constructor(
    private readonly document: SourceDocument,
    readonly span: Span,
    readonly text: string,
    readonly style: ScalarStyle,
    private readonly inFlow: boolean,
    typed?: Typed,
  ) {
    this.type = typed ? typed.type : "string";
    this.value = typed ? typed.value : text;
  }

  get file(): string {
    return this.document.file;
  }

  get escapes(): ReadonlyMap<number, string> | undefined {
    return this.isVerbatim ? undefined : this.alignment.escapes;
  }

  toFile({ start, end }: Span): Span {
    if (this.isVerbatim) {
      const first = this.span.start + this.quoteWidth;
      return { start: first + start, end: first + end };
    }
    const { starts, ends, last } = this.alignment;
    const from = starts[start] ?? last;
    return { start: from, end: end > start ? (ends[end - 1] ?? last) : from };
  }

  fromFile(offset: number): number | undefined {
    const inside = this.toFile({ start: 0, end: this.text.length });
    if (!touches(inside, offset)) return undefined;
    if (this.isVerbatim) return offset - inside.start;
    const index = this.alignment.ends.findIndex((end) => end > offset);
    return index < 0 ? this.text.length : index;
  }

  edit(edits: readonly TextEdit[]): TextEdit[] {
    const wanted = applyEdits(this.text, edits);
    return this.editInPlace(edits, wanted) ?? [{ span: this.span, text: this.rewrite(wanted) }];
  }

  private get quoteWidth(): number {
    return this.style === "single" || this.style === "double" ? 1 : 0;
  }

  private get isVerbatim(): boolean {
    const width = this.span.end - this.span.start - 2 * this.quoteWidth;
    return this.style !== "block" && width === this.text.length;
  }

  private get alignment(): Alignment {
    return (this.aligned ??= alignScalar(this.document, this));
  }

  /** Any edit escapes them all, since each is read as a backslash only while a stray one is left. */
  private get keptBackslashes(): number[] {
    if (this.style !== "double") return [];
    return Array.from(this.text.matchAll(/\\/g), ({ index }) => index).filter(
      (start) => slice(this.document.text, this.toFile({ start, end: start + 1 })) === "\\",
    );
  }

  private editInPlace(edits: readonly TextEdit[], wanted: string): TextEdit[] | undefined {
    const isJson = this.document.language === "json";
    if (isJson && this.style !== "double") return undefined;
    const oneLine = this.style === "block" ? wanted.replaceAll("\n", " ") : wanted;
    if (!canHold(this.style, oneLine, this.inFlow)) return undefined;

    const inFile = withBackslashesRewritten(edits, this.keptBackslashes).map((edit) => ({
      span: this.toFile(edit.span),
      text: this.encode(edit.text),
    }));
    const written = slice(this.document.text, this.span);
    if (isJson || !/[\r\n]/.test(written)) return this.style === "block" ? undefined : inFile;

    // Beside a folded line break, white space means something else, so only reading it back tells.
    if (overlap(inFile)) return undefined;
    return readYamlString(applyEditsWithin(this.document.text, this.span, inFile)) === wanted
      ? inFile
      : undefined;
  }

  private encode(text: string): string {
    if (this.style === "double") return escapeDouble(text);
    if (this.style === "single") return text.replaceAll("'", "''");
    return this.style === "block" ? text.replaceAll("\n", this.blockLineBreak) : text;
  }

  private get blockLineBreak(): string {
    const { text } = this.document;
    return lineEndOf(text) + indentAt(text, this.alignment.starts[this.text.search(/\S/)] ?? this.span.end);
  }

  private rewrite(wanted: string): string {
    if (this.document.language === "json") return quote(wanted);
    if (
      this.style === "block" &&
      /\S/.test(this.text) &&
      canHold("block", wanted.replaceAll("\n", " "), false)
    ) {
      const lines = wanted.replace(/\n$/, "");
      const block = (lines === wanted ? "|-" : "|") + this.encode(`\n${lines}`);
      if (/\S$/.test(lines) && readYamlString(block) === wanted) return block;
    }
    const literal = quote(wanted, this.style, this.inFlow);
    return this.span.start === this.span.end ? ` ${literal}` : literal;
  }
}

function readYamlString(literal: string): string | undefined {
  const text = `key: ${literal}\n`;
  try {
    const [, , , value, next] = parseEvents(text, {});
    const isWhole = value?.type === EVENT_ID.SCALAR && next?.type === EVENT_ID.POP;
    return isWhole ? getScalarValue(text, value) : undefined;
  } catch (error) {
    if (error instanceof YAMLException) return undefined;
    throw error;
  }
}
