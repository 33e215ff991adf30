import { printParseErrorCode, visit } from "jsonc-parser";
import type { SourceDocument } from "../../model/document";
import { endOfLine, startOfLine, startOfNextLine } from "../../model/lines";
import type { Finding } from "../../model/problem";
import { insertion, slice, type Span } from "../../model/text";
import {
  maskAccidentalEscapes,
  maskStrayBackslashes,
  strayBackslashes,
  unmaskBackslashes,
  type Slip,
} from "./escapes";
import { MapBuilder } from "./mapBuilder";
import { escapeDouble, quote } from "./quoting";
import { Scalar } from "./scalar";
import { MAX_DEPTH, type DataNode, type DataScalar } from "./tree";

export interface Reading {
  readonly root?: DataNode;
  readonly slips: readonly Slip[];
  readonly duplicates: readonly Finding[];
}

interface OpenList {
  readonly kind: "list";
  readonly flow: true;
  readonly opening: number;
  readonly span: { start: number; end: number };
  readonly items: DataNode[];
  readonly value: unknown[];
}

const MESSAGES: Readonly<Record<string, string>> = {
  InvalidSymbol: "This is not JSON. Put text in double quotes, and write true, false and null in lower case.",
  InvalidNumberFormat: "This is not a JSON number.",
  UnexpectedEndOfNumber: "This number is not finished.",
  PropertyNameExpected: "A name in double quotes is expected here.",
  ValueExpected: "A value is expected here.",
  ColonExpected: "A colon is expected between the name and its value.",
  CommaExpected: 'A comma is missing before this, or a double quote inside a string needs to be written \\".',
  CloseBraceExpected: "A closing } is missing.",
  CloseBracketExpected: "A closing ] is missing.",
  EndOfFileExpected:
    "The JSON value has ended, so nothing may follow it. Check for a closing bracket too many.",
  UnexpectedEndOfComment: "This comment is never closed, and JSON allows no comments.",
  UnexpectedEndOfString:
    "This string is not closed on its line. Add the closing quote; a line break is written \\n.",
  InvalidCharacter: "A JSON string cannot hold a tab or another control character. Write a tab as \\t.",
};

/** Strings, comments, and the numbers that only Python takes for JSON. */
const TOKENS =
  /"[^"\\\r\n]*(?:\\.[^"\\\r\n]*)*"?|'[^'\\\r\n]*(?:\\.[^'\\\r\n]*)*('?)|\/\/.*|\/\*[^]*?(?:\*\/|$)|\bNaN\b|\bInfinity\b/g;

const AFTER_STRING = /[ \t]*(?:[,:}\]\r\n]|\/[/*]|$)/y;

class TooDeep extends Error {}

export function readJson(document: SourceDocument): Reading {
  if (!/[^ \t\r\n]/.test(document.text)) return { slips: [], duplicates: [] };
  const reader = new JsonReader(document, document.text);
  const reading = reader.read();
  return reader.failed ? new JsonReader(document, mask(document.text)).read() : reading;
}

/** Hides what the parser would trip on, keeping every offset. */
function mask(text: string): string {
  return text.replace(TOKENS, (token, closingQuote?: string) => {
    if (token.startsWith('"')) return maskBackslashes(token);
    if (token.startsWith("'")) return closingQuote ? `"${" ".repeat(token.length - 2)}"` : token;
    return token.startsWith("/") ? token : "1".repeat(token.length);
  });
}

function maskBackslashes(string: string): string {
  return maskAccidentalEscapes(maskStrayBackslashes(string, "json"));
}

class JsonReader {
  failed = false;
  private root: DataNode | undefined;
  private readonly slips: Slip[] = [];
  private readonly duplicates: Finding[] = [];
  private readonly open: { readonly node: MapBuilder | OpenList; readonly key?: DataScalar }[] = [];
  private key: DataScalar | undefined;
  /** A comma that no value has followed yet. */
  private comma: number | undefined;
  private lastEnd = 0;

  constructor(
    private readonly document: SourceDocument,
    private readonly masked: string,
  ) {}

  read(): Reading {
    try {
      visit(
        this.masked,
        {
          onObjectBegin: (start) => this.begin(new MapBuilder(start, true, start)),
          onArrayBegin: (start) =>
            this.begin({
              kind: "list",
              span: { start, end: start },
              flow: true,
              opening: start,
              items: [],
              value: [],
            }),
          onObjectEnd: (start, length) => this.end(start + length),
          onArrayEnd: (start, length) => this.end(start + length),
          onObjectProperty: (name, start, length) => void (this.key = this.scalar(name, start, length)),
          onLiteralValue: (value: DataScalar["value"], start, length) =>
            this.put(this.scalar(value, start, length)),
          onSeparator: (character, start) => void (this.comma = character === "," ? start : undefined),
          onComment: (start, length) => this.comment({ start, end: start + length }),
          onError: (code, start, length) =>
            this.error(printParseErrorCode(code), { start, end: start + length }),
        },
        { allowTrailingComma: true },
      );
    } catch (error) {
      if (!(error instanceof TooDeep)) throw error;
    }
    return { root: this.root, slips: this.slips, duplicates: this.failed ? [] : this.duplicates };
  }

  private begin(node: MapBuilder | OpenList): void {
    const { start } = node.span;
    if (this.open.length >= MAX_DEPTH) {
      this.slips.push({ span: { start, end: start + 1 }, message: `Nesting stops at ${MAX_DEPTH} levels.` });
      throw new TooDeep();
    }
    this.open.push({ node, key: this.key });
    this.key = this.comma = undefined;
    this.lastEnd = start + 1;
  }

  private end(end: number): void {
    const closed = this.open.pop();
    if (!closed) return;
    if (this.comma !== undefined && !this.failed) {
      const span = { start: this.comma, end: this.comma + 1 };
      const fixes = [{ title: "Remove the comma", edits: [{ span, text: "" }], safe: true }];
      this.slips.push({ span, fixes, message: "JSON allows no comma after the last item. Remove it." });
    }
    if (closed.node.kind === "map") closed.node.close(end, this.duplicates);
    else closed.node.span.end = end;
    this.key = closed.key;
    this.put(closed.node);
  }

  private put(node: DataNode): void {
    const parent = this.open.at(-1)?.node;
    if (!parent) this.root = node;
    else if (parent.kind === "list") {
      parent.items.push(node);
      parent.value.push(node.value);
    } else if (this.key) parent.add(this.key, node, { start: this.key.span.start, end: node.span.end });
    this.key = this.comma = undefined;
    this.lastEnd = node.span.end;
  }

  private scalar(value: DataScalar["value"], start: number, length: number): DataScalar {
    const { document } = this;
    const span = { start, end: start + length };
    this.lastEnd = span.end;
    if (typeof value !== "string") {
      const written = slice(document.text, span);
      if (typeof value === "number") {
        return new Scalar(document, span, written, "plain", true, { type: "number", value: Number(written) });
      }
      return new Scalar(document, span, written, "plain", true, {
        type: value === null ? "null" : "boolean",
        value,
      });
    }
    if (document.text[start] === "'") return this.singleQuoted(span);
    const slip = this.masked === document.text ? undefined : strayBackslashes(this.masked, span, "json");
    if (slip) this.slips.push(slip);
    return new Scalar(document, span, slip ? unmaskBackslashes(value) : value, "double", true);
  }

  private singleQuoted(span: Span): DataScalar {
    const inside = this.document.text.slice(span.start + 1, span.end - 1);
    const unescaped = inside.replace(/\\.|"/g, (piece) =>
      piece === "\\'" ? "'" : piece === '"' ? '\\"' : piece,
    );
    const escaped = maskBackslashes(unescaped).replace(/\p{Cc}/gu, escapeDouble);
    const text = unmaskBackslashes(JSON.parse(`"${escaped}"`) as string);
    // In 'a = 'x'', the string ends before its author meant it to.
    AFTER_STRING.lastIndex = span.end;
    const fix = { title: "Use double quotes", edits: [{ span, text: quote(text) }], safe: true };
    const fixes = AFTER_STRING.test(this.masked) ? [fix] : [];
    if (!this.failed)
      this.slips.push({ span, fixes, message: "JSON strings take double quotes, not single ones." });
    return new Scalar(this.document, span, text, "single", true);
  }

  private comment(span: Span): void {
    const { text } = this.document;
    let start = span.start;
    while (text[start - 1] === " " || text[start - 1] === "\t") start--;
    const isAlone = (start === 0 || text[start - 1] === "\n") && endOfLine(text, span.end) === span.end;
    const removed = isAlone
      ? { start: startOfLine(text, start), end: startOfNextLine(text, span.end) }
      : { start, end: span.end };
    this.slips.push({
      span,
      message: "JSON allows no comments, so the file cannot be loaded. Remove this one.",
      fixes: [{ title: "Remove the comment", edits: [{ span: removed, text: "" }] }],
    });
  }

  /** Only the first is told: the rest mostly follow from it. */
  private error(code: string, found: Span): void {
    if (this.failed) return;
    this.failed = true;
    const span =
      found.end > found.start ? found : { start: Math.max(0, this.lastEnd - 1), end: this.lastEnd };
    if (code === "CommaExpected" && /[\r\n]/.test(this.masked.slice(this.lastEnd, found.start))) {
      if (found.end === found.start)
        return void this.slips.push({ span, message: "A closing bracket is missing." });
      // Two strings in a row may also be one condition, split as Python would allow.
      const safe = this.masked[found.end] === ":";
      const fixes = [{ title: "Add the comma", edits: [insertion(this.lastEnd, ",")], safe }];
      this.slips.push({ span, fixes, message: "A comma is missing at the end of the line before." });
    } else this.slips.push({ span, message: MESSAGES[code] ?? "This is not valid JSON." });
  }
}
