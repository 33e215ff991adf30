import type { Location, Span, TextEdit } from "./text";

export const ACTIONS = ["warn", "drop", "fail"] as const;
export type Action = (typeof ACTIONS)[number];

/** A string of a host file, decoded, that still knows where each character is written. */
export interface HostString extends Location {
  /** What the pipeline receives. `span` covers the whole literal, quotes included. */
  readonly text: string;
  /** Where a span of `text` is written in the file. */
  toFile(span: Span): Span;
  /** The offset in `text` of a cursor in the file, when the cursor is inside the string. */
  fromFile(offset: number): number | undefined;
  /**
   * File edits that make these edits to `text`, escaped for the host. The literal is quoted anew only
   * where its form cannot hold the result. Undefined when the edited part is computed, not written here.
   */
  edit(edits: readonly TextEdit[]): TextEdit[] | undefined;
  /** Set when some of the text comes from a constant, a parameter or formatting. */
  readonly computed?: boolean;
  /** The code of each part that is worked out at run time, in order: `{CAP}`, `${env}`. */
  readonly expressions?: readonly string[];
  /** Host escapes that became another character, such as Python's `\b`: offsets in `text`, as written. */
  readonly escapes?: ReadonlyMap<number, string>;
}

/** A rule's definition. `span` covers its entry, decorator or clause. */
export interface Rule extends Location {
  readonly name: HostString;
  readonly condition: HostString;
}

/** Rules that only running the pipeline would reveal. */
export interface RuntimeRules extends Location {
  /** The expression that builds them, as written. */
  readonly code: string;
  /** Known when only the condition is computed. */
  readonly name?: string;
}

/** A rule that is not written anywhere yet. */
export interface RuleDraft {
  readonly name: string;
  readonly condition: string;
  readonly action: Action;
  /** Written above the rule where the host has comments. */
  readonly comment?: string;
  readonly asides?: Asides;
  /** The table or tag that it is for, in a file that serves several. */
  readonly scope?: string;
  /** For a rule that moves within one language. It takes the place of the name, condition and comment. */
  readonly written?: WrittenRule;
}

/** The comments next to a rule that are not about it, such as a section's heading. */
export interface Asides {
  readonly above?: string;
  readonly below?: string;
  /** A blank line comes before `above`. */
  readonly beginsSection?: boolean;
}

/** A rule's code, so that what it computes stays an expression. */
export interface WrittenRule {
  readonly name: string;
  readonly condition: string;
  /** Its comments, with their marks. */
  readonly above: readonly string[];
  readonly beside?: string;
  /** The variables that the code reads, each with the function or else the file that defines it. */
  readonly variables: readonly {
    readonly name: string;
    readonly scope: Location;
    readonly isLocal: boolean;
  }[];
}

/** Where a string's text is written, without its quotes. */
export function insideOf(string: HostString): Location {
  return { file: string.file, span: string.toFile({ start: 0, end: string.text.length }) };
}
