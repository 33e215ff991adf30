import type { Dataset, RuleGroup } from "../../model/contents";
import type { Rule } from "../../model/rule";
import type { TextEdit } from "../../model/text";
import type { PipelineScope } from "./scope";
import type { Sharing } from "./sharing";

/** The column of a quarantine table that lists the rules a row broke. */
export const BROKEN_RULES = "_broken_rules";

/** What is added to a dataset's name for each thing that is generated beside it. */
export const SUFFIXES = {
  quarantine: "_quarantine",
  unchecked: "_unchecked",
  changes: "_changes",
  guarded: "_guarded",
} as const;

/** Edits to one file, and what the user should know before making them, a sentence each. */
export interface Proposal {
  readonly edits: readonly TextEdit[];
  readonly notes: readonly string[];
  /** Rules that stop applying to the dataset, and apply to a generated one before it instead. */
  readonly moved?: readonly Rule[];
  /** Rules whose action becomes drop. They may be among `moved` too. */
  readonly promoted?: readonly Rule[];
}

/** What a language's writer is asked to do. */
export interface QuarantineRequest {
  readonly scope: PipelineScope;
  readonly promotesWarnings: boolean;
  /** The groups whose rules send a row to quarantine. */
  readonly groups: readonly RuleGroup[];
  readonly sharing: Sharing;
}

/** What a language's writer did to give a dataset a quarantine. */
export interface Plan {
  readonly edits: readonly TextEdit[];
  readonly quarantine: string;
  /** The column that lists the broken rules. */
  readonly column: string;
  /** The dataset keeps its rows from one update to the next. */
  readonly streams: boolean;
  /** The quarantine was there already. */
  readonly existed: boolean;
  /** The dataset has a row filter or a column mask. */
  readonly isProtected: boolean;
  /** For a CDC target, the view before its flow that now holds the drop rules. */
  readonly upstream?: { readonly view: string; readonly hasDeletes: boolean };
}

/** The groups whose rules send a row to quarantine. */
export function quarantining({ groups }: Dataset, promotesWarnings: boolean): RuleGroup[] {
  return groups.filter(({ action }) => action === "drop" || (promotesWarnings && action === "warn"));
}

/** Whether a table property decides which columns a table can hold, so that any table of the same rows needs it. */
export function isStorageProperty(key: string): boolean {
  return /^delta\.(?:columnMapping\.mode|feature\.(?:timestampNtz|variant\S*)|min(?:Reader|Writer)Version)$/i.test(
    key,
  );
}

export function forbidsFullRefresh(key: string, value: string): boolean {
  return key.toLowerCase() === "pipelines.reset.allowed" && value.toLowerCase() === "false";
}
