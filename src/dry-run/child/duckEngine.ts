import { basename } from "node:path";
import { modelPath } from "../../disk/paths";
import { refuseToWriteOverSample } from "../../disk/sampleGuard";
import type { Data, Engine, RunResult, TriedRule, Watch } from "../../model/engine";
import { uniqueByName } from "../names";
import { savedSchemaOf } from "../savedSchema";
import { attempt, Database, QueryError } from "./database";
import { Evaluator } from "./evaluate/evaluator";
import { exportFailingRows, failingRows } from "./evaluate/failingRows";
import { commonest, measure } from "./evaluate/measure";
import { derivedView, plainView } from "./evaluate/view";
import { findParts, type Parts } from "./sample/parts";
import { readFailure } from "./sample/readFailure";
import { Sample } from "./sample/sample";

const KEPT_SAMPLES = 3;
const PROGRESS_EVERY_MS = 200;
/** Outcomes can depend on the clock, and pile up as a condition is edited. */
const OUTCOME_LIFE_MS = 5 * 60_000;

interface Opened {
  readonly key: string;
  readonly parts: Parts;
  readonly sample: Sample;
  last?: { readonly query: string; readonly evaluator: Evaluator; readonly expires: number };
}

/** The engine inside the child process. It takes one call at a time. */
export class DuckEngine implements Engine {
  /** The one used last comes first. */
  private opened: Opened[] = [];
  private activity = "";

  constructor(
    private readonly scratch: string,
    private readonly onePass = false,
  ) {}

  describe: Engine["describe"] = (data, watch) =>
    this.evaluating(data, watch, "Counting rows", async (evaluator) => {
      const { columns, inferred, rows, notes } = await evaluator.run([]);
      return { columns, inferred, rows, notes };
    });

  run: Engine["run"] = async (data, rules, watch) =>
    (this.onePass ? await this.runStreamed(data, rules, watch) : undefined) ??
    this.evaluating(data, watch, "Trying the rules", (evaluator) => evaluator.run(rules));

  failingRows: Engine["failingRows"] = (data, rules, page, watch) =>
    this.evaluating(data, watch, "Finding the failing rows", (evaluator) =>
      failingRows(evaluator, rules, page),
    );

  exportFailingRows: Engine["exportFailingRows"] = async (data, rules, to, watch) => {
    refuseToWriteOverSample(modelPath(to.file), modelPath(data.source));
    return this.evaluating(data, watch, "Exporting the failing rows", (evaluator) =>
      exportFailingRows(evaluator, rules, to),
    );
  };

  measure: Engine["measure"] = (data, measures, watch) =>
    this.evaluating(data, watch, "Profiling the columns", (evaluator) => measure(evaluator, measures));

  commonest: Engine["commonest"] = (data, groupings, limit, watch) =>
    this.evaluating(data, watch, "Counting common values", async (evaluator) => {
      const tallies = [];
      for (const grouping of groupings) tallies.push(await commonest(evaluator, grouping, limit));
      return tallies;
    });

  dispose(): void {
    for (const { sample } of this.opened.splice(0)) sample.database.close();
  }

  /** Undefined when the sample has to be looked at more closely first. */
  private runStreamed(
    data: Data,
    rules: readonly TriedRule[],
    watch?: Watch,
  ): Promise<RunResult | undefined> {
    return this.watching(data, watch, async ({ sample }) => {
      const table = data.query ? undefined : await sample.streamed();
      if (!table) return undefined;
      const result = await attempt(new Evaluator(sample.database, plainView(table, data)).runOnce(rules));
      return result instanceof QueryError ? undefined : result;
    });
  }

  private evaluating<Result>(
    data: Data,
    watch: Watch | undefined,
    activity: string,
    work: (evaluator: Evaluator) => Promise<Result>,
  ): Promise<Result> {
    return this.watching(data, watch, async (opened) => {
      const query = JSON.stringify([data.query, data.qualifiers]);
      if (opened.last?.query !== query || opened.last.expires < Date.now()) {
        const { database } = opened.sample;
        const table = await opened.sample.settled();
        const view = data.query ? await derivedView(database, table, data) : plainView(table, data);
        opened.last = {
          query,
          evaluator: new Evaluator(database, view),
          expires: Date.now() + OUTCOME_LIFE_MS,
        };
      }
      this.activity = activity;
      return work(opened.last.evaluator);
    });
  }

  private async watching<Result>(
    data: Data,
    { signal, onProgress }: Watch = {},
    work: (opened: Opened) => Promise<Result>,
  ): Promise<Result> {
    const opened = await this.open(data);
    const { database } = opened.sample;
    database.signal = signal;
    this.activity = `Reading ${basename(data.source)}`;
    const interrupt = (): void => database.interrupt();
    signal?.addEventListener("abort", interrupt);
    const timer = setInterval(() => {
      // An interrupt is lost if it comes just before a statement starts.
      if (signal?.aborted) interrupt();
      else onProgress?.({ activity: this.activity, fraction: database.fraction });
    }, PROGRESS_EVERY_MS);
    try {
      return await work(opened);
    } catch (error) {
      throw error instanceof QueryError ? readFailure(error, opened.parts) : error;
    } finally {
      clearInterval(timer);
      signal?.removeEventListener("abort", interrupt);
    }
  }

  private async open({ source, schema: declared = [], settings }: Data): Promise<Opened> {
    const parts = findParts(source);
    const schema = uniqueByName([...declared, ...savedSchemaOf(source)]);
    const key = JSON.stringify([source, schema, settings]);
    const isCurrent = (each: Opened): boolean => each.key === key && each.parts.version === parts.version;
    const opened = this.opened.find(isCurrent) ?? {
      key,
      parts,
      sample: new Sample(await Database.open(parts.files, this.scratch), parts, { schema, settings }),
    };
    const kept = [opened, ...this.opened.filter((each) => each.key !== key)].slice(0, KEPT_SAMPLES);
    for (const each of this.opened) if (!kept.includes(each)) each.sample.database.close();
    this.opened = kept;
    return opened;
  }
}
