import type { Asides, WrittenRule } from "../../../model/rule";
import { isNotebookMark, withAsides } from "../../codeLines";
import type { Quote } from "../strings/literal";

/** Black's line length. */
const LINE_LENGTH = 88;

/** In code of several lines that moves, this stands for the indentation of its first line. Python source holds no NUL. */
export const MARGIN = "\0";

export interface Style {
  readonly quote: Quote;
  readonly indent: string;
  readonly lineEnd: string;
}

export const BLACK: Style = { quote: '"', indent: "    ", lineEnd: "\n" };

/** Python that is yet to be broken into lines. */
export interface Code {
  /** All of it, or what comes before the items, opening bracket included. */
  readonly head: string;
  readonly items?: readonly Code[];
  readonly tail?: string;
  /** One item a line, as a trailing comma asks of Black. */
  readonly exploded?: boolean;
  /** Goes on the lines above. */
  readonly comment?: string;
  readonly asides?: Asides;
  /** Comments that move with it, as they are written. */
  readonly moved?: Pick<WrittenRule, "above" | "beside">;
}

export function hasComments({ comment, asides, moved }: Code): boolean {
  return Boolean(comment || asides?.above || asides?.below || moved?.beside || moved?.above.length);
}

export function callCode(callee: string, ...items: (Code | string)[]): Code {
  return {
    head: `${callee}(`,
    items: items.map((item) => (typeof item === "string" ? { head: item } : item)),
    tail: ")",
  };
}

export function dictCode(items: readonly Code[]): Code {
  return { head: "{", items, tail: "}", exploded: items.length > 1 };
}

export function prefixed(prefix: string, code: Code): Code {
  return { ...code, head: prefix + code.head };
}

/** Undefined when the code cannot be on one line. */
export function onOneLine({ head, items = [], tail = "", exploded }: Code): string | undefined {
  if (exploded && items.length > 0) return undefined;
  const inside = joined(items);
  return inside === undefined ? undefined : head + inside + tail;
}

function joined(items: readonly Code[]): string | undefined {
  const parts = items.map((item) => (hasComments(item) ? undefined : onOneLine(item)));
  return parts.includes(undefined) ? undefined : parts.join(", ");
}

const WIDE = /[\p{Emoji_Presentation}\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uff01-\uff60]/gu;

export function fits(line: string): boolean {
  return !line.includes("\n") && [...line.replace(WIDE, "__").replace(/\p{Mn}/gu, "")].length <= LINE_LENGTH;
}

function commentLines(comment: string | undefined, indent: string): string[] {
  const lines = comment ? comment.split(/\r\n|[\n\r\u2028\u2029]/) : [];
  return lines.map((line) => {
    const plain = line.replace(/[\p{Cc}\p{Cs}]/gu, " ").trim();
    return `${indent}# ${isNotebookMark(`# ${plain}`) ? "- " : ""}${plain}`.trimEnd();
  });
}

/** The lines that Black would make of the code. */
export function linesOf(code: Code, indent: string, style: Style, suffix = ""): string[] {
  return withAsides(ownLines(code, indent, style, suffix), code.asides, (words) =>
    commentLines(words, indent),
  );
}

function ownLines(code: Code, indent: string, style: Style, suffix: string): string[] {
  const { head, items = [], tail = "" } = code;
  const comment = [
    ...commentLines(code.comment, indent),
    ...(code.moved?.above ?? []).map((line) => indent + line),
  ];
  const ending = code.moved?.beside ? `${suffix}  ${code.moved.beside}` : suffix;
  const whole = onOneLine(code);
  if (whole !== undefined && (items.length === 0 || fits(indent + whole + suffix))) {
    return [...comment, indent + whole.replaceAll(MARGIN, indent) + ending];
  }
  const inner = indent + style.indent;
  const isCall = tail.startsWith(")");
  const together = code.exploded || (!isCall && items.length > 1) ? undefined : joined(items);
  const comma = items.length > 1 || code.exploded || !isCall ? "," : "";
  const body =
    together !== undefined && fits(inner + together)
      ? [inner + together]
      : items.flatMap((item) => linesOf(item, inner, style, comma));
  if (body.at(-1) === "") body.pop();
  return [...comment, indent + head, ...body, indent + tail + ending];
}

/** Whole lines, each with its line end. */
export function render(codes: readonly Code[], indent: string, style: Style, suffix = ""): string {
  return codes.flatMap((code) => linesOf(code, indent, style, suffix)).join(style.lineEnd) + style.lineEnd;
}
