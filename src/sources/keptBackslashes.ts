import type { TextEdit } from "../model/text";

/**
 * The edits, and one more that writes each of these backslashes again. A host may keep a backslash that
 * begins no escape, as Python does in `\d`. Left single, it would begin one with the text that an edit brings.
 */
export function withBackslashesRewritten(edits: readonly TextEdit[], offsets: readonly number[]): TextEdit[] {
  const kept = offsets.filter(
    (offset) => !edits.some(({ span }) => span.start <= offset && offset < span.end),
  );
  return [...edits, ...kept.map((start) => ({ span: { start, end: start + 1 }, text: "\\" }))];
}
