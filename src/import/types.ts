import { Refusal } from "../model/refusal";
import type { RuleDraft } from "../model/rule";
import type { Field } from "../model/schema";
import type { Span } from "../model/text";

export interface ImportOptions {
  /** What a bare item of a DQX list is: text up to version 0.15, SQL since. */
  readonly listItems?: "text" | "sql";
  /** Which of a file's tables to import. */
  readonly table?: string;
  /** The values of DQX's `{{ variable }}`. */
  readonly variables?: ReadonlyMap<string, string>;
  /** Tells a column named `net-pay` from a subtraction. */
  readonly columns?: readonly Field[];
}

export type Question =
  | { readonly about: "listItems"; readonly item: string }
  | { readonly about: "table"; readonly tables: readonly string[] };

/** The source has several readings. Import again with the option that the question is about. */
export class Ambiguity extends Refusal {
  constructor(
    readonly question: Question,
    message: string,
  ) {
    super(message);
  }
}

/** One rule has no equivalent. The message says why. */
export class LeftOut extends Error {}

/** A rule of the source, before its name is made unique and its condition is checked. */
export interface Candidate {
  readonly name: string;
  readonly span: Span;
  /** Throws `LeftOut`. */
  readonly translate: () => Translation;
}

export interface Translation extends Omit<RuleDraft, "name"> {
  /** What the user should know of how it was read. */
  readonly notes?: readonly string[];
}

/** What one tool's file holds. */
export interface Origin {
  readonly tool: string;
  readonly table?: string;
  readonly candidates: readonly Candidate[];
  /** One demand can be stated in several ways, and is then imported once. */
  readonly mayRepeat?: boolean;
}

export function leaveOut(reason: string): never {
  throw new LeftOut(reason);
}

export const NEEDS_OTHER_ROWS =
  "It looks at several rows or at another table, and an expectation sees one row.";
