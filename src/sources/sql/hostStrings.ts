import type { SourceDocument } from "../../model/document";
import { lineEndOf } from "../../model/lines";
import type { HostString } from "../../model/rule";
import { applyEdits, insertion, moved, slice, type Span, type TextEdit, touches } from "../../model/text";
import { quoteIdentifier } from "../../sql/syntax/quote";
import { enclosable, obstacleIn, requireEnclosable } from "./clause";

/** A condition, which SQL holds as it is. */
export class ConditionString implements HostString {
  readonly file: string;
  readonly text: string;
  private readonly source: string;

  constructor(
    { file, text: source }: SourceDocument,
    readonly span: Span,
  ) {
    this.file = file;
    this.text = slice(source, span);
    this.source = source;
  }

  toFile(part: Span): Span {
    return moved(part, this.span.start);
  }

  fromFile(offset: number): number | undefined {
    const { source, span } = this;
    // A cursor after `a > ` is still in the condition.
    const isAfterSpaces = offset > span.end && source.slice(span.end, offset).trim() === "";
    return touches(span, offset) || isAfterSpaces ? Math.min(offset, span.end) - span.start : undefined;
  }

  edit(edits: readonly TextEdit[]): TextEdit[] {
    const { source, span, text } = this;
    const edited = applyEdits(text, edits);
    if (!obstacleIn(text)) requireEnclosable(edited);
    const inFile = edits.map((edit) => ({ span: this.toFile(edit.span), text: edit.text }));
    const endsLine = source[span.end] === "\n" || source[span.end] === "\r";
    const closing = enclosable(edited, endsLine ? "" : lineEndOf(source)).slice(edited.length);
    return closing ? [...inFile, insertion(span.end, closing)] : inFile;
  }
}

/** A rule's name. Offsets in it map to the whole name unless it is written letter for letter. */
export class NameString implements HostString {
  readonly file: string;
  private readonly source: string;

  constructor(
    { file, text: source }: SourceDocument,
    readonly span: Span,
    readonly text: string,
  ) {
    this.file = file;
    this.source = source;
  }

  get expressions(): string[] {
    // One without a value is in the text as it is written, where the user sees what becomes of it.
    const parameters = slice(this.source, this.span).match(/\$\{[^{}]*\}/g) ?? [];
    return parameters.filter((parameter) => !this.text.includes(parameter));
  }

  toFile(part: Span): Span {
    const start = this.textStart();
    return start === undefined ? this.span : moved(part, start);
  }

  fromFile(offset: number): number | undefined {
    if (!touches(this.span, offset)) return undefined;
    return Math.min(Math.max(offset - (this.textStart() ?? this.span.start), 0), this.text.length);
  }

  edit(edits: readonly TextEdit[]): TextEdit[] {
    return [{ span: this.span, text: quoteIdentifier(applyEdits(this.text, edits)) }];
  }

  private textStart(): number | undefined {
    const { span, text } = this;
    const written = slice(this.source, span);
    return written === text ? span.start : written.slice(1, -1) === text ? span.start + 1 : undefined;
  }
}
