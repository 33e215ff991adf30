import { slice } from "../model/text";
import type { Module } from "../sources/python/evaluate/context";
import { bodyOf, decode, formOf } from "../sources/python/strings/literal";
import type { Expression, StringExpression } from "../sources/python/syntax/tree";

/** A string's text, with `${code}` for each field of an f-string, whatever value that has. */
export function writtenText({ document: { text } }: Module, { literals }: StringExpression): string {
  const parts = literals.flatMap(({ span, fields }) => {
    const form = formOf(text, span);
    if (!form) return [];
    const body = bodyOf(form);
    return [...fields, undefined].map((field, index) => {
      const run = { start: fields[index - 1]?.span.end ?? body.start, end: field?.span.start ?? body.end };
      const pieces = decode(text, run, form) ?? [];
      return pieces.map((piece) => piece.text).join("") + (field ? `$${slice(text, field.span)}` : "");
    });
  });
  return parts.join("");
}

/** The text of a string that has nothing computed in it. */
export function plainText(module: Module, node: Expression | undefined): string | undefined {
  const isPlain = node?.type === "string" && node.literals.every(({ fields }) => fields.length === 0);
  return isPlain ? writtenText(module, node) : undefined;
}
