import { startOfLine } from "../model/lines";
import type { Asides } from "../model/rule";

const NOTEBOOK_MARK = /^(?:#|--) (?:COMMAND -|DBTITLE|MAGIC|Databricks notebook source)/;
const PYTHON_HEADER = /^#(?:!|.*coding[:=])/;

/** Databricks reads such a comment line as the structure of a notebook. */
export function isNotebookMark(line: string): boolean {
  return NOTEBOOK_MARK.test(line);
}

/** Whether only spaces and tabs come before the offset on its line. It looks no further, as a line can be a whole file. */
export function beginsLine(text: string, offset: number): boolean {
  let start = offset;
  while (text[start - 1] === " " || text[start - 1] === "\t") start--;
  return start === 0 || text[start - 1] === "\n";
}

/** The start of the line at `offset`, or of the comment directly above it. */
export function aboveComments(text: string, offset: number, marker: "#" | "--"): number {
  let start = startOfLine(text, offset);
  while (start > 0) {
    const above = startOfLine(text, start - 1);
    const line = text.slice(above, start);
    if (!line.startsWith(marker) || isNotebookMark(line) || PYTHON_HEADER.test(line)) break;
    start = above;
  }
  return start;
}

/** A comment from the end of a line, with any lines that continue it, ready to stand above the code instead. */
export function asLinesAbove(comment: string | undefined): string[] {
  return comment?.split("\n").map((line) => line.trim()) ?? [];
}

/** An entry's lines between its asides. A blank line keeps each from being read as the next entry's comment. */
export function withAsides(
  lines: readonly string[],
  { above, below, beginsSection }: Asides = {},
  asComment: (words: string) => string[],
): string[] {
  const setOff = (words: string | undefined): string[] => (words ? [...asComment(words), ""] : []);
  return [...(beginsSection ? [""] : []), ...setOff(above), ...lines, ...setOff(below)];
}
