const BEGINS_REGEX_ESCAPE = /[bBdDsSwWpP1-9.+*?(){}[|^$-]/;
const DRIVE = /\b[A-Za-z]:\\/;

/**
 * For a string in which some backslashes are single by mistake: whether a pair in it may be meant as two
 * backslashes. The pair in `\\d` is one that was escaped; the one in `[\\/]` or `C:\\data` may be either.
 */
export function hasDoubtfulPair(written: string): boolean {
  const pairs = [...written.matchAll(/\\[^]/g)].filter(([escape]) => escape === "\\\\");
  return pairs.some(
    ({ index }) => DRIVE.test(written) || !BEGINS_REGEX_ESCAPE.test(written.charAt(index + 2)),
  );
}
