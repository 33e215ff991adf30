import { applyEdits, type Span, type TextEdit } from "../../../model/text";

/** A top-level statement or decorator, as the grammar is given it: same length, a few characters changed. */
export interface Chunk {
  readonly start: number;
  readonly code: string;
}

const STRING = [`"""`, `'''`]
  .map((quotes) => String.raw`${quotes}[^]*?(?<!\\)(?:\\\\)*(?:${quotes}|$)`)
  .concat(
    [`"`, `'`].map((quote) => String.raw`${quote}[^${quote}\\\n]*(?:\\\r?[^][^${quote}\\\n]*)*${quote}?`),
  )
  .join("|");
const BARE_YIELD = String.raw`\byield(?=[ \t]*(?:[\r\n#);]|$))`;
const TRAILING_DOT = String.raw`\.(?<=(?<![\w.])\d+\.)(?!\d)`;
const TOKEN = new RegExp(String.raw`\n|[()[\]{}]|#.*|${STRING}|\\\r?\n|${BARE_YIELD}|${TRAILING_DOT}`, "g");

const LINE_START = /[ \t\f]*/y;
const CONTINUES_STATEMENT = /(?:else|elif|except|finally)\b/y;
/** No expression goes on like this, so a bracket that is still open was never closed. */
const BEGINS_STATEMENT = /@[A-Za-z_]|(?:def|class|import|return) |(?<=\n)\w+\.create_streaming_table\(/y;
const MAGIC = /[%!].*/y;
const END_OF_HEADER = /\)[ \t]*:/y;

const STRING_OR_COMMENT = new RegExp(String.raw`#[^\r\n]*|${STRING}`, "g");

export function pythonComments(text: string): Span[] {
  const comments = [...text.matchAll(STRING_OR_COMMENT)].filter(([token]) => token.startsWith("#"));
  return comments.map(({ 0: comment, index }) => ({ start: index, end: index + comment.length }));
}

/** Python's own limits. It refuses a file that goes past them. */
const MAX_BRACKETS = 200;
const MAX_INDENTS = 100;

function matchAt(pattern: RegExp, text: string, offset: number): string | undefined {
  pattern.lastIndex = offset;
  return pattern.exec(text)?.[0];
}

/**
 * Cuts a file into parts that are parsed apart, so that an error stays in its part and a keystroke parses
 * one part again. What the grammar would trip on is masked. A decorator's `@` becomes `~`, which makes it a
 * statement of its own and lets it be any expression.
 *
 * It begins at the start of a chunk, and stops before the first later one that is known.
 */
export function splitIntoChunks(text: string, from: number, isKnown: (start: number) => boolean): Chunk[] {
  return new Splitter(text, from).split(isKnown);
}

class Splitter {
  private readonly chunks: Chunk[] = [];
  /** Edits to the current chunk. */
  private masks: TextEdit[] = [];
  /** Where the code of the current logical line begins. */
  private line = 0;
  private depth = 0;
  /** The widths of the blocks that are open. */
  private readonly indents: number[] = [];
  private isTooDeep = false;
  private inWithBrackets = false;

  constructor(
    private readonly text: string,
    private start: number,
  ) {}

  split(isKnown: (start: number) => boolean): Chunk[] {
    const { text } = this;
    TOKEN.lastIndex = this.start;
    this.beginLine(this.start);
    for (let match = TOKEN.exec(text); match; match = TOKEN.exec(text)) {
      if (this.chunks.length > 0 && isKnown(this.start)) return this.chunks;
      const { 0: token, index } = match;
      if (this.inWithBrackets && /^[#\n]/.test(token)) this.joinLine(index, token);
      if (token === "\n") this.beginLine(index + 1);
      else if (token === "(" || token === "[" || token === "{") this.open();
      else if (token === ")" || token === "]" || token === "}") this.close(index);
      else if (token === "yield") this.mask(index, "None ");
      else if (token === ".") this.mask(index, "0");
      else if (token.includes("\\\r\n")) {
        // The grammar continues a line over the CR alone.
        this.mask(
          index,
          token.replace(/\\\\|\\\r\n/g, (escape) => (escape.length === 2 ? escape : " \\\n")),
        );
      }
    }
    this.cut(text.length);
    return this.chunks;
  }

  private beginLine(offset: number): void {
    const { text } = this;
    const first = offset + (matchAt(LINE_START, text, offset)?.length ?? 0);
    if (this.depth > 0) {
      if (matchAt(BEGINS_STATEMENT, text, first) === undefined) return;
      // Within a chunk, the open bracket would swallow what follows.
      if (first > offset) this.blank(this.line, offset - 1);
    }
    this.depth = 0;
    this.line = first;
    this.inWithBrackets = text.startsWith("with (", first);
    const character = text.charAt(first);
    if ("#\r\n".includes(character)) return;
    this.indent(first - offset);
    if (first === offset && !matchAt(CONTINUES_STATEMENT, text, first)) this.cut(offset);
    if (character === "@") this.mask(first, "~");
    else if (character === "%" || character === "!") {
      TOKEN.lastIndex = first + (matchAt(MAGIC, text, first)?.length ?? 1);
      this.blank(first, TOKEN.lastIndex);
    }
  }

  private indent(width: number): void {
    const { indents } = this;
    while ((indents.at(-1) ?? -1) >= width) indents.pop();
    if (indents.push(width) > MAX_INDENTS) this.isTooDeep = true;
  }

  private open(): void {
    if (++this.depth > MAX_BRACKETS) this.isTooDeep = true;
  }

  private close(offset: number): void {
    if (this.depth === 0 || --this.depth > 0 || !this.inWithBrackets) return;
    this.inWithBrackets = false;
    if (matchAt(END_OF_HEADER, this.text, offset)) {
      // The grammar never leaves the brackets of `with (a as b, c as d):`, and so misreads the body.
      this.mask(this.line, "with  ");
      this.mask(offset, " ");
    } else {
      // In `with (folder / name).open() as file`, it takes the brackets for the statement's own.
      this.mask(this.line, "with~");
    }
  }

  /** Masks a comment or line end, for a header that is to do without its brackets. */
  private joinLine(offset: number, token: string): void {
    const start = this.text[offset - 1] === "\r" ? offset - 1 : offset;
    this.mask(start, " ".repeat(offset + token.length - start));
  }

  private mask(offset: number, text: string): void {
    const start = offset - this.start;
    this.masks.push({ span: { start, end: start + text.length }, text });
  }

  /** Leaves a statement that does nothing. */
  private blank(start: number, end: number): void {
    this.masks = this.masks.filter(({ span }) => this.start + span.start < start);
    this.mask(start, "0".padEnd(end - start));
  }

  private cut(offset: number): void {
    if (this.isTooDeep) this.blank(this.start, offset);
    const { start, masks } = this;
    const code = this.text.slice(start, offset);
    if (code) this.chunks.push({ start, code: masks.length === 0 ? code : applyEdits(code, masks) });
    this.masks = [];
    this.isTooDeep = false;
    this.start = offset;
  }
}
