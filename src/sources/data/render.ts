import { dump } from "js-yaml";
import type { Asides } from "../../model/rule";
import { asLinesAbove, withAsides } from "../codeLines";
import { type DataFormat, quote, yamlComment } from "./quoting";
import type { ScalarStyle } from "./tree";
import { MAX_KEY_LENGTH } from "./yaml";

/** An entry that is not written yet. Maps are lists of these, so any key keeps its place. */
export interface NewEntry {
  readonly key: string;
  readonly value: string | readonly NewEntry[] | { readonly plain: unknown };
  readonly comment?: string;
  readonly asides?: Asides;
  readonly written?: WrittenEntry;
}

/** An entry that is being moved. Its lines are used where the new place has the same form, and its comments always. */
interface WrittenEntry {
  readonly lines: readonly string[];
  readonly flow: boolean;
  readonly above: readonly string[];
  readonly beside?: string;
}

type Commented = Pick<NewEntry, "comment" | "written">;

export function isMovingComments({ written }: Commented): boolean {
  return written !== undefined && (written.above.length > 0 || written.beside !== undefined);
}

/** The lines of an entry or item with its comments. `fresh` are those to use where the written ones do not fit. */
export function withComments(
  entry: Commented,
  fresh: readonly string[],
  flow: boolean,
  style: Style,
): string[] {
  const { written, comment } = entry;
  if (!written) return [...(comment && style.format === "yaml" ? yamlComment(comment) : []), ...fresh];
  const { above, beside, lines } = written;
  const fits = written.flow === flow && lines.length > 0;
  // In brackets, a comma may have to follow the last line.
  if (fits && !flow) return [...above, ...lines.with(-1, `${lines.at(-1)}${beside ?? ""}`)];
  return [...above, ...asLinesAbove(beside), ...(fits ? lines : fresh)];
}

export interface Style {
  readonly format: DataFormat;
  readonly key: ScalarStyle;
  readonly value: ScalarStyle;
  /** One level of indentation. */
  readonly unit: string;
  /** Between a key and its value inside braces. */
  readonly colon: string;
}

export function defaultStyle(format: DataFormat): Style {
  return { format, key: format === "json" ? "double" : "plain", value: "double", unit: "  ", colon: ": " };
}

export function renderDocument(entries: readonly NewEntry[], format: DataFormat, lineEnd = "\n"): string {
  const style = defaultStyle(format);
  const lines = format === "json" ? bracedLines(entries, style) : blockLines(entries, style);
  return lines.join(lineEnd).trimEnd() + lineEnd;
}

/** The entries of an indented YAML map. */
export function blockLines(entries: readonly NewEntry[], style: Style): string[] {
  return entries.flatMap((entry) => {
    const key = quote(entry.key, style.key);
    const [onKeyLine, below] = blockValue(entry.value, style);
    const head = key.length > MAX_KEY_LENGTH ? [`? ${key}`, `:${onKeyLine}`] : [`${key}:${onKeyLine}`];
    const lines = withComments(entry, [...head, ...indent(below, style.unit)], false, style);
    return withAsides(lines, entry.asides, yamlComment);
  });
}

function blockValue(value: NewEntry["value"], style: Style): [onKeyLine: string, below: string[]] {
  if (typeof value === "string") return [` ${quote(value, style.value)}`, []];
  if (!("plain" in value)) return value.length === 0 ? [" {}", []] : ["", blockLines(value, style)];
  if (typeof value.plain === "string") return blockValue(value.plain, style);
  const lines = dump(value.plain, { lineWidth: -1, noRefs: true })
    .replace(/\n(?:\.\.\.\n)?$/, "")
    .split("\n");
  const hasItems = typeof value.plain === "object" && Object.keys(value.plain ?? {}).length > 0;
  return hasItems ? ["", lines] : [` ${lines.join("")}`, []];
}

/** The entries between braces, one a line, with commas between them. */
export function flowLines(entries: readonly NewEntry[], style: Style): string[] {
  return entries.flatMap((entry, index) => {
    const lines = withComments(entry, withKey(entry, flowValue(entry.value, style), style), true, style);
    if (index < entries.length - 1) lines.push(`${lines.pop() ?? ""},`);
    return lines;
  });
}

export function bracedLines(entries: readonly NewEntry[], style: Style): string[] {
  return entries.length === 0 ? ["{}"] : ["{", ...indent(flowLines(entries, style), style.unit), "}"];
}

function flowValue(value: NewEntry["value"], style: Style): string[] {
  if (typeof value === "string") return [quote(value, style.value, true)];
  return "plain" in value
    ? JSON.stringify(value.plain, null, style.unit).split("\n")
    : bracedLines(value, style);
}

/** The entries between braces, all on one line. */
export function inline(entries: readonly NewEntry[], style: Style): string {
  const valueOf = (value: NewEntry["value"]): string => {
    if (typeof value === "string") return quote(value, style.value, true);
    return "plain" in value ? JSON.stringify(value.plain) : `{${inline(value, style)}}`;
  };
  return entries.flatMap((entry) => withKey(entry, [valueOf(entry.value)], style)).join(inlineComma(style));
}

export function inlineComma(style: Style): string {
  return style.colon.endsWith(" ") ? ", " : ",";
}

function withKey(entry: NewEntry, [first = "", ...rest]: readonly string[], style: Style): string[] {
  const key = quote(entry.key, style.key, true);
  const mark = style.format === "yaml" && key.length > MAX_KEY_LENGTH ? "? " : "";
  return [mark + key + style.colon + first, ...rest];
}

export function indent(lines: readonly string[], by: string): string[] {
  return lines.map((line) => (line === "" ? line : by + line));
}
