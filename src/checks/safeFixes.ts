import { firstFrom } from "../model/collections";
import type { Problem } from "../model/problem";
import type { TextEdit } from "../model/text";
import { cutCondition } from "./rulesFile/cutCondition";
import { jsonSyntax } from "./rulesFile/jsonSyntax";
import { yamlSyntax } from "./rulesFile/yamlSyntax";

/** Around these, a condition is read as it was probably meant, and an edit to it writes that reading down. */
const READ_AS_MEANT = new Set([jsonSyntax.code, yamlSyntax.code, cutCondition.code]);

/** The edits of each safe fix for one file's problems. A fix that touches an earlier one waits its turn. */
export function safeEdits(problems: readonly Problem[]): (readonly TextEdit[])[] {
  const guesses = problems
    .filter(({ code, fixes }) => READ_AS_MEANT.has(code) && !fixes?.some(({ safe }) => safe))
    .map(({ span }) => span)
    .sort((a, b) => a.end - b.end);
  const settlesGuess = ({ span }: TextEdit): boolean =>
    (firstFrom(guesses, ({ end }) => span.start < end)?.start ?? Infinity) < span.end;
  const fixes = problems
    .flatMap((problem) => problem.fixes?.find((fix) => fix.safe && fix.edits.length > 0) ?? [])
    .filter(({ edits }) => !edits.some(settlesGuess))
    .map(({ edits }) => ({
      edits,
      start: edits.reduce((first, { span }) => Math.min(first, span.start), Infinity),
      end: edits.reduce((last, { span }) => Math.max(last, span.end), 0),
    }))
    .sort((a, b) => a.start - b.start);
  const taken: (readonly TextEdit[])[] = [];
  let reached = -1;
  for (const { edits, start, end } of fixes) {
    if (start <= reached) continue;
    taken.push(edits);
    reached = end;
  }
  return taken;
}
