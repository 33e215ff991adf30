import type { Query } from "../../model/query";
import { Refusal } from "../../model/refusal";
import type { PipelineScope } from "./scope";
import { type Traceable, traceQuery } from "./trace";
import { ANY_COLUMN, type QueryTrace } from "./trace/queryTrace";
import type { TracedRule } from "./unsteadyRules";

/** A query that a clean table and its quarantine both need. */
export interface SharedQuery {
  readonly code: Traceable;
  /** The same as the reader sees it, with the names of tables worked out. */
  readonly resolved?: Query;
  /** Where the declaration settles whether it is a stream. */
  readonly mode?: "stream" | "batch";
  /** The quarantine already reads it. What cannot be mended is then told, not refused. */
  readonly isShared?: boolean;
  /** It gives its columns other names by their position. */
  readonly isRenamed?: boolean;
  /** Finishes "… cannot be stored, because …". */
  readonly obstacle?: (trace: QueryTrace) => string | undefined;
}

/** Why a query's rows are written to a table that both tables read. */
export interface Storage {
  readonly cause: string;
  readonly streams: boolean;
}

/** Decides whether two tables may each evaluate a query, or must read its rows from a third. */
export class Sharing {
  readonly notes = new Set<string>();
  /** What the queries read. */
  readonly tables = new Set<string>();
  stores = false;

  constructor(
    private readonly scope: PipelineScope,
    readonly rules: readonly TracedRule[],
    /** Some rules are only known at run time, so they may read any column. */
    private readonly hasRuntimeRules = false,
  ) {}

  /** Undefined when two evaluations give the same rows, and the same values to the drop rules. */
  storageFor(query: SharedQuery): { trace: QueryTrace; storage?: Storage } {
    const { name } = this.scope.dataset;
    const trace = traceQuery(this.scope, query.code, query.resolved);
    trace.mode = query.mode ?? trace.mode;
    for (const table of trace.tables) this.tables.add(table);
    const read = query.isRenamed ? [ANY_COLUMN] : this.rules.flatMap((rule) => rule.trace.columnsUsed);
    const variations = trace.variationsOf(read);
    const cause = variations.find(({ kind }) => kind !== "unknown")?.cause ?? timingOf(trace);
    if (cause === undefined) {
      this.noteDoubts(trace, variations[0]?.cause);
      return { trace };
    }
    const obstacle = this.obstacleIn(trace) ?? query.obstacle?.(trace);
    if (obstacle === undefined) return { trace, storage: { cause, streams: trace.mode === "stream" } };
    const reason = `The query of ${name} depends on ${cause}, so two tables could get different rows from it. Its rows cannot be stored for both to read, because ${obstacle}.`;
    if (!query.isShared)
      throw new Refusal(`${reason} Put the rules on a dataset that reads ${name} instead.`);
    this.notes.add(reason);
    return { trace };
  }

  noteStored(table: string, { cause }: Storage): void {
    this.stores = true;
    this.notes.add(
      `The query depends on ${cause}, so it can give other rows each time. Its rows are stored once, in the private table ${table}, which both tables read.`,
    );
  }

  private noteDoubts(trace: QueryTrace, unread: string | undefined): void {
    const advice = `a row can land in both tables or neither. If so, store the rows in a table first`;
    if (unread !== undefined)
      this.notes.add(
        `The code of ${unread} cannot be read here. Check whether its result varies, so that ${advice}.`,
      );
    const varying = trace.variationsOf([ANY_COLUMN]).find(({ kind }) => kind !== "unknown");
    if (varying && this.hasRuntimeRules)
      this.notes.add(
        `Some rules are built at run time. Check whether one reads a column that comes from ${varying.cause}, so that ${advice}.`,
      );
  }

  private obstacleIn({ mode, operations }: QueryTrace): string | undefined {
    if (mode === undefined || mode === "either") return "the code does not show whether it reads a stream";
    if (mode === "batch") return undefined;
    if (!operations.has("watermark"))
      return operations.has("stream aggregation")
        ? "it aggregates a stream without a watermark, and such a table cannot be read as a stream"
        : undefined;
    return this.scope.dataset.kind === "view"
      ? "the readers of the view would lose its watermark"
      : undefined;
  }
}

/** Two streams cut their input into batches at different moments, which these operations notice. */
function timingOf({ mode, operations }: QueryTrace): string | undefined {
  if (mode !== "stream" && mode !== "either") return undefined;
  if (operations.has("watermark") && operations.size > 1) return "a watermark";
  return operations.has("join") ? "a join of a stream" : undefined;
}

export const NO_FULL_REFRESH = "that takes a full refresh, which pipelines.reset.allowed forbids";
