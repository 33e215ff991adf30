/** The comments of one entry of a file, as written. */
export interface EntryComments {
  /** The comment lines and blank lines before it, without its indentation. */
  readonly above: readonly string[];
  /** What follows it on its line, with the spaces before the `#`. */
  readonly beside: readonly string[];
  /** Those within its text that no smaller entry has. */
  readonly inside: readonly string[];
  /** For the file as a whole, the lines after its last entry. */
  readonly below: readonly string[];
}

export const NO_COMMENTS: EntryComments = { above: [], beside: [], inside: [], below: [] };

/** What the comments say, wherever they stand. */
export function commentTexts({ above, beside, inside, below }: EntryComments): string[] {
  return [...above, ...inside, ...beside, ...below].map((line) => line.trim()).filter(Boolean);
}

/** A line stays unless one side has removed it, so two edits of one comment leave both versions. */
export function mergeComments(
  base: EntryComments,
  first: EntryComments,
  second: EntryComments,
): EntryComments {
  const merged = (part: keyof EntryComments): readonly string[] =>
    mergeLines(base[part], first[part], second[part]);
  return {
    above: merged("above"),
    beside: merged("beside"),
    inside: merged("inside"),
    below: merged("below"),
  };
}

export function sameLines(a: readonly string[], b: readonly string[]): boolean {
  return a.length === b.length && a.every((line, index) => line === b[index]);
}

function mergeLines(
  base: readonly string[],
  first: readonly string[],
  second: readonly string[],
): readonly string[] {
  if (sameLines(first, base)) return second;
  if (sameLines(second, base)) return first;
  const has = (lines: readonly string[], line: string): boolean =>
    lines.some((own) => own.trim() === line.trim());
  return [
    ...first.filter((line) => has(second, line) || !has(base, line)),
    ...second.filter((line) => line.trim() !== "" && !has(first, line) && !has(base, line)),
  ];
}
