import { join } from "node:path";
import type { TableSample } from "../databricks/warehouse/view";
import { kindOf, readTextIfAble } from "../disk/files";
import { modelPath, nativePath } from "../disk/paths";
import { refuseToWriteOverSample } from "../disk/sampleGuard";
import { LocalEngine } from "../dry-run/localEngine";
import { UnreadableData } from "../dry-run/protocol";
import type { Data, Engine, Progress, Watch } from "../model/engine";
import { Refusal } from "../model/refusal";
import type { SparkSettings } from "../model/settings";
import { Configuration } from "../project/configuration";
import { UsageError } from "./exit";
import { note, printable } from "./io";
import { schemaOption } from "./schemaOption";

const CLEAR_LINE = "\r\x1b[K";
const STOP_SIGNALS = ["SIGINT", "SIGTERM"];

/** What `readingRows` adds to a command. */
export interface SourceOptions {
  readonly data?: string;
  readonly table?: string;
  readonly warehouse?: string;
  readonly sample?: TableSample;
  readonly profile?: string;
  readonly allowCalls?: readonly string[];
}

type Work<Result> = (engine: Engine, watch: Watch) => Promise<Result>;

/** Gives the work a local engine, which starts up beside it, and shows progress on a terminal. */
export async function withEngine<Result>(work: Work<Result>, onePass = false): Promise<Result> {
  const engine = new LocalEngine({ script: join(__dirname, "engine.js"), onePass });
  engine.start();
  try {
    return await work(engine, { onProgress: showProgress });
  } catch (error) {
    throw error instanceof UnreadableData ? new UsageError(error.message) : error;
  } finally {
    showProgress();
    engine.dispose();
  }
}

/** The same, but with `--table` the engine is a warehouse, whose statement Ctrl+C cancels. */
export async function withSource<Result>(
  options: SourceOptions,
  work: Work<Result>,
  onePass = false,
): Promise<Result> {
  if (options.table === undefined) {
    if (options.warehouse ?? options.sample)
      throw new UsageError("--warehouse and --sample need --table NAME.");
    return withEngine(work, onePass);
  }
  const engine = await (await import("./warehouse")).warehouseEngine(options);
  const stopping = new AbortController();
  const stop = (): void => stopping.abort(new Refusal("Cancelled."));
  // A log has no line to redraw, and should still explain a wait of minutes.
  const logged = new Set<string>();
  const log = ({ activity }: Progress): void => {
    if (!logged.has(activity)) note(`${printable(activity)}…`);
    logged.add(activity);
  };
  for (const name of STOP_SIGNALS) process.once(name, stop);
  try {
    return await work(engine, {
      signal: stopping.signal,
      onProgress: process.stderr.isTTY ? showProgress : log,
    });
  } finally {
    showProgress();
    for (const name of STOP_SIGNALS) process.off(name, stop);
  }
}

/** For a command that reads rows which belong to no dataset. The Spark settings are those of `rulesFile`. */
export function withData<Result>(
  options: SourceOptions & { readonly schema?: string; readonly out?: string },
  work: (engine: Engine, data: Data, watch: Watch) => Promise<Result>,
  rulesFile = options.out,
): Promise<Result> {
  const source = options.data === undefined ? options.table : nativePath(modelPath(options.data));
  if (source === undefined) throw new UsageError("Give the rows with --data FILE or --table NAME.");
  if (options.data !== undefined && options.out !== undefined)
    refuseToWriteOverSample(modelPath(options.out), modelPath(options.data));
  const data: Data = {
    source,
    schema: options.schema === undefined ? undefined : schemaOption(options.schema).fields,
    settings: settingsNear(rulesFile),
  };
  return withSource(options, (engine, watch) => work(engine, data, watch));
}

/** The project's Spark settings for a rules file that may not exist yet. */
export function settingsNear(rulesFile = "rules.yaml"): SparkSettings {
  const files = { read: readTextIfAble, isFile: (file: string) => kindOf(file) === "file", list: () => [] };
  return new Configuration(files).sparkSettings(modelPath(rulesFile));
}

/** Without progress, it clears the line. */
function showProgress(progress?: Progress): void {
  if (!process.stderr.isTTY) return;
  const share = progress?.fraction === undefined ? "" : ` ${Math.round(100 * progress.fraction)}%`;
  process.stderr.write(CLEAR_LINE + (progress ? `${printable(progress.activity)}…${share}` : ""));
}
