import { lineEndOf } from "../../../model/lines";
import type { HostString } from "../../../model/rule";
import {
  applyEdits,
  applyEditsWithin,
  overlap,
  slice,
  touches,
  type Span,
  type TextEdit,
} from "../../../model/text";
import { withBackslashesRewritten } from "../../keptBackslashes";
import { encode, pythonString, takesEdits, type LiteralForm, type Piece } from "./literal";
import { isVerbatim, placed, type Text } from "./text";

/** A piece, and an offset in its text. */
type Place = readonly [piece: Piece, offset: number];

/** Beside a computed piece, such a character becomes part of the name or number that the piece gives. */
const CONTINUES_WORD = /[\p{L}\p{N}_.]/u;

export class PythonString implements HostString {
  readonly file: string;
  readonly span: Span;
  readonly text: string;
  private readonly pieces: readonly Piece[];

  /** `source` is the text of the file that the string is written in. A constant is written apart from its rule. */
  constructor(
    value: Text,
    private readonly source: string,
    private readonly isConstant: boolean,
  ) {
    this.file = value.file;
    this.span = value.span;
    this.text = value.text;
    this.pieces = value.pieces;
  }

  get computed(): boolean {
    return this.isConstant || !this.isWritten();
  }

  /** The source code of each computed piece, in order. */
  get expressions(): readonly string[] {
    return this.pieces.filter((piece) => !piece.form).map((piece) => slice(this.source, piece.span));
  }

  get escapes(): ReadonlyMap<number, string> | undefined {
    if (!this.pieces.some((piece) => piece.atomic)) return undefined;
    const escapes = new Map<number, string>();
    for (const [piece, offset] of placed(this.pieces)) {
      const written = piece.atomic ? slice(this.source, piece.span) : "";
      if (piece.text && written !== piece.text && /^\\\w/.test(written)) escapes.set(offset, written);
    }
    return escapes;
  }

  toFile(span: Span): Span {
    const [first, last] = this.ends(span);
    if (!first || !last) return this.span;
    const start = fileOffset(first, "start");
    const end = span.start === span.end ? start : fileOffset(last, "end");
    // The fields of a template are written after it.
    return start <= end ? { start, end } : this.span;
  }

  fromFile(cursor: number): number | undefined {
    for (const [piece, offset] of placed(this.pieces)) {
      if (!piece.form || cursor < piece.span.start || cursor > piece.span.end) continue;
      if (isVerbatim(piece)) return offset + cursor - piece.span.start;
      return cursor === piece.span.end ? offset + piece.text.length : offset;
    }
    return undefined;
  }

  edit(edits: readonly TextEdit[]): TextEdit[] | undefined {
    const inPlace = this.editInPlace(edits);
    if (!this.isWritten()) return inPlace && !this.extendsComputed(edits) ? inPlace : undefined;
    if (inPlace) return inPlace;
    const quote = this.pieces[0]?.form?.quote.startsWith("'") ? "'" : '"';
    return [{ span: this.span, text: pythonString(applyEdits(this.text, edits), quote) }];
  }

  private editInPlace(edits: readonly TextEdit[]): TextEdit[] | undefined {
    const result: TextEdit[] = [];
    const touched = new Map<number, LiteralForm>();
    for (const edit of withBackslashesRewritten(edits, this.keptBackslashesAt(edits))) {
      const [first, last] = this.ends(edit.span);
      const form = first?.[0].form;
      const lastForm = last?.[0].form;
      if (!form || !lastForm) return undefined;
      // An escape that the edit cuts is written again as a whole.
      const before = cutsEscape(first) ? first[0].text.slice(0, first[1]) : "";
      const after = cutsEscape(last) ? last[0].text.slice(last[1]) : "";
      const span = {
        start: before ? first[0].span.start : fileOffset(first, "start"),
        end: after ? last[0].span.end : fileOffset(last, "end"),
      };
      const text = encode(before + edit.text + after, form, lineEndOf(this.source));
      if (text === undefined || !this.isWritten(edit.span) || !this.canMerge(form, lastForm))
        return undefined;
      result.push({ span, text });
      touched.set(form.span.start, { ...form, span: { start: form.span.start, end: lastForm.span.end } });
    }
    if (overlap(result)) return undefined;
    return [...touched.values()].every((form) => takesEdits(this.source, form, result)) ? result : undefined;
  }

  /** The backslashes that begin no escape, where an edit touches them. */
  private keptBackslashesAt(edits: readonly TextEdit[]): number[] {
    const isTouched = (offset: number): boolean =>
      edits.some(({ span }) => touches(span, offset) || span.start === offset + 1);
    return [...placed(this.pieces)].flatMap(([{ form, atomic, text }, offset]) =>
      form && !form.raw && !atomic
        ? Array.from(text.matchAll(/\\/g), ({ index }) => offset + index).filter(isTouched)
        : [],
    );
  }

  private isWritten({ start, end }: Span = { start: -1, end: Infinity }): boolean {
    for (const [piece, offset] of placed(this.pieces)) {
      if (!piece.form && offset < end && offset + piece.text.length > start) return false;
    }
    return true;
  }

  /** Whether the edits join something to a computed piece, as `{CAP}0` would. They all lie outside those pieces. */
  private extendsComputed(edits: readonly TextEdit[]): boolean {
    // Whatever a computed piece gives now, it may give a word in another run.
    const text = this.pieces
      .map((piece) => (piece.form ? piece.text : "_".repeat(piece.text.length)))
      .join("");
    const edited = (part: Span): string => {
      const inside = edits.filter(({ span }) => part.start <= span.start && span.end <= part.end);
      return applyEditsWithin(text, part, inside);
    };
    const joins = (now: string, before: string): boolean => now !== before && CONTINUES_WORD.test(now);
    return [...placed(this.pieces)].some(([piece, start]) => {
      if (piece.form) return false;
      const end = start + piece.text.length;
      return (
        joins(edited({ start: 0, end: start }).slice(-1), text.charAt(start - 1)) ||
        joins(edited({ start: end, end: text.length }).charAt(0), text.charAt(end))
      );
    });
  }

  /** Whether an edit may run from one literal into another, making them one. */
  private canMerge(first: LiteralForm, last: LiteralForm): boolean {
    if (first.span.start === last.span.start) return true;
    const between = this.source.slice(first.span.end, last.span.start);
    return (
      first.span.end <= last.span.start &&
      first.opening === last.opening &&
      first.doubled === last.doubled &&
      /^[\s+\\]*$/.test(between)
    );
  }

  /** Where a span of the text begins and ends. An empty one prefers a literal to a computed piece. */
  private ends({ start, end }: Span): [Place | undefined, Place | undefined] {
    let first: Place | undefined;
    let last: Place | undefined;
    for (const [piece, offset] of placed(this.pieces)) {
      const next = offset + piece.text.length;
      if (start === end) {
        const isBetter = !first?.[0].form || (piece.form && start < next);
        if (offset <= start && start <= next && isBetter) first = last = [piece, start - offset];
        continue;
      }
      if (offset <= start && start < next) first = [piece, start - offset];
      if (offset < end && end <= next) last = [piece, end - offset];
    }
    return [first, last];
  }
}

function cutsEscape([piece, offset]: Place): boolean {
  return piece.atomic === true && offset > 0 && offset < piece.text.length;
}

function fileOffset([piece, offset]: Place, side: "start" | "end"): number {
  if (isVerbatim(piece)) return piece.span.start + offset;
  if (offset === 0) return piece.span.start;
  return offset === piece.text.length ? piece.span.end : piece.span[side];
}
