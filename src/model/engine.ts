import type { Query } from "./query";
import type { Action } from "./rule";
import type { Field } from "./schema";
import type { SparkSettings } from "./settings";

/**
 * Evaluates Spark SQL on rows, with Spark's answers. Every method rejects with a `Refusal` when the data
 * cannot be read, and with the signal's reason when it is cancelled.
 */
export interface Engine {
  describe(data: Data, watch?: Watch): Promise<Description>;
  run(data: Data, rules: readonly TriedRule[], watch?: Watch): Promise<RunResult>;
  failingRows(data: Data, rules: readonly TriedRule[], page: Page, watch?: Watch): Promise<FailingRows>;
  /** Writes CSV that a spreadsheet opens without running any cell, and gives the number of rows. */
  exportFailingRows(data: Data, rules: readonly TriedRule[], to: Export, watch?: Watch): Promise<number>;
  /** One value for each measure, all from one pass. Undefined where the expression cannot be evaluated. */
  measure(data: Data, measures: readonly Measure[], watch?: Watch): Promise<(Cell | undefined)[]>;
  /** For each grouping, its commonest values other than NULL. Empty where it cannot be evaluated. */
  commonest(data: Data, groupings: readonly Grouping[], limit: number, watch?: Watch): Promise<Tally[][]>;
  dispose(): void;
}

/** The rows that rules are tried on. */
export interface Data {
  /** For the local engine, the absolute path of a file or a folder of parts. For a warehouse, a table's name. */
  readonly source: string;
  /** Types that win over the source's own, matched by column name. */
  readonly schema?: readonly Field[];
  /** Set when the source is a dataset's input: the query that makes the output from it. */
  readonly query?: Query;
  /** The tables and aliases that a rule may put before a column, as in `Columns`. */
  readonly qualifiers?: readonly string[];
  readonly settings: SparkSettings;
}

export interface Watch {
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
}

export interface Progress {
  /** What is going on: "Reading orders.csv". */
  readonly activity: string;
  /** From 0 to 1, when known. */
  readonly fraction?: number;
}

export interface Description {
  /** The columns that rules see, with the types used. */
  readonly columns: readonly Field[];
  /** The source's columns whose type was neither declared nor stored with the data. */
  readonly inferred: readonly string[];
  /** Rows of the source, before any query. */
  readonly rows: number;
  /** Whatever the user should know of how the data was read, a sentence each. */
  readonly notes: readonly string[];
}

export interface TriedRule {
  readonly name: string;
  readonly condition: string;
  readonly action: Action;
}

/** `rows` is `filteredOut + kept + dropped`. */
export interface RunResult extends Description {
  /** Removed by the dataset's own query, before any rule. */
  readonly filteredOut: number;
  readonly kept: number;
  /** A row counts once, however many drop rules it breaks. */
  readonly dropped: number;
  /** A fail rule is violated, or Spark would reject a rule or raise on a row. */
  readonly wouldFail: boolean;
  /** Some rule has no counts, so the pipeline may drop more rows, or fail. */
  readonly incomplete: boolean;
  readonly settings: SparkSettings;
  /** In the order given. */
  readonly rules: readonly RuleResult[];
}

export type RuleResult = TriedRule & Outcome & { readonly columns: readonly string[] };

export type Outcome =
  | ({ readonly status: "ok" } & Counts)
  /** Spark would reject the rule, or raise on `row`, whose cells follow the result's `columns`. */
  | { readonly status: "error"; readonly message: string; readonly row?: Row }
  /** Not evaluated here. With `needsOutput`, a sample of the dataset's output would do. */
  | { readonly status: "unsupported"; readonly message: string; readonly needsOutput?: boolean };

/** How often a condition was TRUE, FALSE and NULL. */
export interface Counts {
  readonly passed: number;
  readonly falses: number;
  readonly nulls: number;
}

/** Only TRUE passes: this gives, in any SQL dialect, the test that a row violates a condition. */
export function violationOf(condition: string): string {
  return `((${condition}) IS NOT TRUE)`;
}

/** The rows that violate a rule. */
export function failedOf(counts: Counts): number {
  return counts.falses + counts.nulls;
}

/** A value as text, or NULL. */
export type Cell = string | null;

export interface Row {
  /** Its place among the source's rows, from 1. A table's rows have no order, so there it counts the failing ones. */
  readonly number: number;
  readonly cells: readonly Cell[];
}

export interface Selection {
  /** Only the rows that violate the rule at this index. Otherwise those that violate any. */
  readonly rule?: number;
}

export interface Page extends Selection {
  readonly offset: number;
  readonly limit: number;
}

export interface Export extends Selection {
  readonly file: string;
  /** "anything" by default. The rows that are being tried are never replaced. */
  readonly replaces?: "anything" | "nothing";
}

export interface FailingRows {
  readonly columns: readonly Field[];
  /** Over all pages. */
  readonly total: number;
  /** `broken` holds the index of every rule that the row violates. */
  readonly rows: readonly (Row & { readonly broken: readonly number[] })[];
}

/** An aggregate that every engine has, over a Spark SQL row expression. Each leaves out NULL. */
export interface Measure {
  readonly aggregate: "count" | "min" | "max" | "avg" | "stddev";
  readonly sql: string;
}

export interface Grouping {
  /** A Spark SQL row expression. */
  readonly sql: string;
  /** Below 1, the counts are estimated from about this share of the rows, which are the same each time. */
  readonly share?: number;
}

export interface Tally {
  readonly value: string;
  readonly count: number;
}
