import type { FileContents, RulesFile, RuleWriter } from "../model/contents";
import type { SourceDocument } from "../model/document";
import { Refusal } from "../model/refusal";
import type { RuleTableBinding } from "../model/settings";
import type { Span } from "../model/text";
import type { UseSearch, WantedRule } from "../model/use";
import type { RuleTable } from "./ruleTable";

/** A parsed file. Parsing is done once per text; linking is repeated when the files around it change. */
export interface Source {
  readonly document: SourceDocument;
  link(links: Links): FileContents;
  /** For a language whose syntax errors are not among the findings. */
  syntaxErrors?(): number;
  /** The variables or the function through which other code reaches what is written at a place. */
  holdersOf?(span: Span): string[];
  mentionsOf?(names: readonly string[]): Span[];
  /** The code that reads a rule of a dict or rules file, other than to apply it. */
  usesOf?(wanted: WantedRule, links: Links): UseSearch;
}

/** What a reader may ask about the rest of the project. `from` is the file that holds the reference. */
export interface Links {
  /** A value of the pipeline's `configuration`. */
  parameter(key: string): string | undefined;
  /** A Python module of the workspace, named as in the import: `utils.rules`, `..rules`. */
  module(name: string, from: string): Source | undefined;
  /** The workspace file that a run-time path leads to. Parts that are not known stay as `${…}`. */
  locate(path: string, from: string): string | undefined;
  /** That file as a rules file. Undefined when it is some other JSON or YAML, or cannot be parsed. */
  rulesFile(file: string): RulesFile | undefined;
  /** What the settings say of a function that reads rules from a table. */
  ruleTable(loader: string): BoundTable | undefined;
}

export interface BoundTable {
  readonly binding: RuleTableBinding;
  /** Undefined for a table that has not been fetched. Refuses an export that cannot be read. */
  readonly open: () => RuleTable | undefined;
}

/** For a file on its own. */
export const NO_LINKS: Links = {
  parameter: () => undefined,
  module: () => undefined,
  locate: () => undefined,
  rulesFile: () => undefined,
  ruleTable: () => undefined,
};

/** The writer of a file that cannot be edited. */
export function refusing(reason: string): RuleWriter {
  const refuse = (): never => {
    throw new Refusal(reason);
  };
  return { add: refuse, duplicate: refuse, remove: refuse, setAction: refuse };
}
