import { remember } from "../../../model/collections";

/** Something in a query that can give another result when the query is evaluated again. */
export interface Variation {
  /** `clock` and `chance` are Spark's own functions. `unknown` is code that cannot be read, and may be harmless. */
  readonly kind: "clock" | "chance" | "other" | "unknown";
  /** As a sentence names it: `LIMIT`, `rand()`. */
  readonly cause: string;
}

/** What a piece of a query decides: the column of this name, or with `ROWS`, which rows there are. */
export type Target = string;
export const ROWS: Target = "";
/** Stands for every column, as in `hash(*)`. */
export const ANY_COLUMN = "*";

/** `either`: the code chooses at run time. Undefined where it cannot be told. */
export type ReadMode = "stream" | "batch" | "either" | undefined;

/**
 * What evaluating a query involves. Columns are told apart by name alone, so a variation may be thought to
 * reach further than it does, but never less far.
 */
export class QueryTrace {
  mode: ReadMode;
  /** The names of what it may read, views included. */
  readonly tables = new Set<string>();
  /** In lower case. A rule may put one before a column. */
  readonly aliases = new Set<string>();
  readonly operations = new Set<"join" | "watermark" | "deduplication" | "stream aggregation">();
  private readonly variations = new Map<Target, Variation[]>();
  private readonly inputs = new Map<Target, Set<string>>();

  vary(target: Target, kind: Variation["kind"], cause: string): void {
    remember(this.variations, target.toLowerCase(), () => []).push({ kind, cause });
  }

  use(target: Target, column: string): void {
    remember(this.inputs, target.toLowerCase(), () => new Set<string>()).add(column.toLowerCase());
  }

  /** The names that decide which rows there are. For a condition, those are all that it reads. */
  get columnsUsed(): string[] {
    return [...(this.inputs.get(ROWS) ?? [])];
  }

  /** The variations that can change which rows there are, or the values of these columns. */
  variationsOf(columns: readonly string[] = []): Variation[] {
    const reached = new Set([ROWS, ...columns]);
    for (const target of reached) {
      const inputs = target === ANY_COLUMN ? this.variations.keys() : (this.inputs.get(target) ?? []);
      for (const input of inputs) reached.add(input);
    }
    return [...reached].flatMap((target) => this.variations.get(target) ?? []);
  }
}
