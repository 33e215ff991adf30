import type { SourceDocument } from "./document";
import type { Finding } from "./problem";
import type { Query } from "./query";
import type { Action, Rule, RuleDraft, RuntimeRules, WrittenRule } from "./rule";
import type { Field } from "./schema";
import type { Location, Span, TextEdit } from "./text";

export type DatasetKind = "table" | "streaming-table" | "materialized-view" | "view";

/** A table or view of a pipeline. `span` covers its whole declaration. */
export interface Dataset extends Location {
  readonly type: "dataset";
  /** With parameters resolved; as written where they cannot be. */
  readonly name: string;
  readonly nameSpan: Span;
  readonly kind: DatasetKind;
  readonly groups: readonly RuleGroup[];
  /** Only when the declaration lists every column. */
  readonly declaredColumns?: readonly Field[];
  /** The names of a column list that leaves out types. */
  readonly listedNames?: readonly string[];
  readonly query?: Query;
  /** Flows write to it besides its query, and may bring columns of their own. */
  readonly hasOtherFlows?: boolean;
}

/** Grouped is `warn`, `drop` and `fail`; flat is `expectations`, whose rules only warn. */
export type Form = "grouped" | "flat";

/** A JSON or YAML file of rules. */
export interface RulesFile extends Location {
  readonly type: "rules-file";
  /** "other" is the layout of another tool, which no loader of ours can read. */
  readonly form: Form | "other";
  /** For the form "other", what to call the layout: "dlt-meta". */
  readonly layout?: string;
  readonly table?: string;
  readonly groups: readonly RuleGroup[];
}

/** What rules are listed under and added to. */
export type RuleOwner = Dataset | RulesFile;

/** Rules that get one action in one place: a decorator, a keyword, a SQL clause, a key of a rules file. */
export interface RuleGroup extends Location {
  readonly action: Action;
  /** In a rules file, the group's key. */
  readonly key?: string;
  /** The conditions are TRUE for the rows that fail, as in a quarantine. `draftOf` gives the pass condition. */
  readonly selectsBadRows?: boolean;
  /** The table or tag that the rules are for, in a file that serves several. */
  readonly scope?: string;
  /** The scope names a table, and is no tag. */
  readonly isForTable?: boolean;
  /** A sentence for the user, where `action` is not simply what the file says. */
  readonly caveat?: string;
  /** Applied in a branch of the code, so perhaps not together with another such group. */
  readonly conditional?: boolean;
  /** Each may be defined in another file. */
  readonly rules: readonly Rule[];
  readonly runtime?: readonly RuntimeRules[];
  /** The constants and rules files that the group takes its rules from. */
  readonly references?: readonly Reference[];
}

/** A name or key at `span` that stands for rules defined at `target`. */
export interface Reference extends Location {
  readonly target: Location;
  /** Set when the rules come through a loader. */
  readonly load?: Load;
  /** The group of the loaded file that is asked for, whether or not the file has it. */
  readonly key?: string;
}

/** Code that opens a rules file. `span` covers the expression that gives the path. */
export interface Load extends Location {
  /** With parameters resolved; as written where they cannot be. */
  readonly path: string;
  readonly parser: "json" | "yaml";
  /** The workspace file that the path leads to. */
  readonly target?: string;
  /** Where it leads to none, a group that the code takes from the file. */
  readonly key?: string;
}

/** All that one file says, with its references followed. */
export interface FileContents {
  readonly document: SourceDocument;
  readonly datasets: readonly Dataset[];
  readonly rulesFile?: RulesFile;
  readonly loads: readonly Load[];
  /** One for each group that is taken from a file that was not found. */
  readonly groupsNotFound?: readonly Load[];
  /** What the reader itself found wrong. Conditions are not its business. */
  readonly findings: readonly Finding[];
  /** The file cannot be parsed, so its rules are unknown for now. */
  readonly unreadable?: boolean;
  readonly writer: RuleWriter;
}

/**
 * Minimal edits to one file, in its own style. A name or condition is changed through its `HostString`.
 * Each method throws a `Refusal` when the host cannot express the change.
 */
export interface RuleWriter {
  /** Writes the rules in this file, on one of its datasets or in its groups. */
  add(owner: RuleOwner, drafts: readonly RuleDraft[]): TextEdit[];
  /** Writes a copy right after a rule defined in this file, so that it applies wherever that one does. */
  duplicate(rule: Rule, name: string): TextEdit[];
  /** Removes rules defined in this file, with their comments and whatever only served to hold them. */
  remove(rules: readonly Rule[]): TextEdit[];
  /** Gives a rule defined in this file another action, wherever this file applies it. */
  setAction(rule: Rule, action: Action): TextEdit[];
  /** The code of a rule defined in this file, where it can move to another file. */
  written?(rule: Rule): WrittenRule;
}
