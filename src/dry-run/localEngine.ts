import { type ChildProcess, fork } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { WriteFailure } from "../disk/failures";
import type { Engine, Watch } from "../model/engine";
import { Refusal } from "../model/refusal";
import { eitherSignal, untilAborted } from "./cancellation";
import {
  type Arguments,
  type Method,
  ONE_PASS_FLAG,
  type Reply,
  type Request,
  UnreadableData,
} from "./protocol";

/** How long a cancelled query may take to stop before its process is killed. */
const CANCEL_GRACE_MS = 1000;
const KEPT_ERROR_OUTPUT = 2000;
const FAILURES = { unreadable: UnreadableData, unwritable: WriteFailure, refused: Refusal, other: Error };

interface LocalEngineOptions {
  /** The path of the bundle built from child/main.ts. */
  readonly script: string;
  /** Only one run will be asked for, so a sample is not worth keeping in memory. */
  readonly onePass?: boolean;
}

interface Child {
  readonly process: ChildProcess;
  /** Told what went wrong, once the process is gone. */
  onEnd?: (cause: string) => void;
}

/** The engine for files on this machine: DuckDB in a child process, started on first use and kept warm. */
export class LocalEngine implements Engine {
  private child: Child | undefined;
  private queue: Promise<unknown> = Promise.resolve();
  private lifetime = new AbortController();

  constructor(private readonly options: LocalEngineOptions) {}

  describe: Engine["describe"] = (data, watch) => this.call("describe", [data], watch);
  run: Engine["run"] = (data, rules, watch) => this.call("run", [data, rules], watch);
  failingRows: Engine["failingRows"] = (data, rules, page, watch) =>
    this.call("failingRows", [data, rules, page], watch);
  exportFailingRows: Engine["exportFailingRows"] = (data, rules, to, watch) =>
    this.call("exportFailingRows", [data, rules, to], watch);
  measure: Engine["measure"] = (data, measures, watch) => this.call("measure", [data, measures], watch);
  commonest: Engine["commonest"] = (data, groupings, limit, watch) =>
    this.call("commonest", [data, groupings, limit], watch);

  /** Starts the process ahead of the first call, and gives its id. */
  start(): number | undefined {
    return this.running().process.pid;
  }

  /** Cancels every call and ends the process. */
  dispose(): void {
    this.lifetime.abort();
    this.lifetime = new AbortController();
    this.child?.process.kill("SIGKILL");
    this.child = undefined;
  }

  private call<Name extends Method>(
    method: Name,
    args: Arguments<Name>,
    watch: Watch = {},
  ): ReturnType<Engine[Name]> {
    const signal = eitherSignal(this.lifetime.signal, watch.signal);
    const answer = this.queue.then(() => this.ask({ kind: "call", method, args }, signal, watch.onProgress));
    this.queue = answer.catch(() => undefined);
    return untilAborted(answer, signal) as ReturnType<Engine[Name]>;
  }

  private async ask(
    request: Request,
    signal: AbortSignal,
    onProgress: Watch["onProgress"],
  ): Promise<unknown> {
    signal.throwIfAborted();
    const running = this.running();
    const child = running.process;
    // A message is lost only when the process has ended, which `onEnd` reports.
    const send = (message: Request): void => void child.send(message, () => undefined);
    let killer: NodeJS.Timeout | undefined;
    const cancel = (): void => {
      send({ kind: "cancel" });
      killer = setTimeout(() => child.kill("SIGKILL"), CANCEL_GRACE_MS).unref();
    };
    signal.addEventListener("abort", cancel);
    try {
      return await new Promise((resolve, reject) => {
        child.on("message", (reply: Reply) => {
          if (reply.kind === "result") resolve(reply.value);
          else if (reply.kind === "failure") reject(new FAILURES[reply.cause](reply.message));
          else if (!signal.aborted) onProgress?.(reply.progress);
        });
        running.onEnd = (cause) =>
          reject(
            new Refusal(
              `The local engine stopped (${cause}). Try again, with a smaller sample if it keeps happening.`,
            ),
          );
        send(request);
      });
    } finally {
      clearTimeout(killer);
      signal.removeEventListener("abort", cancel);
      child.removeAllListeners("message");
    }
  }

  private running(): Child {
    if (this.child) return this.child;
    const scratch = mkdtempSync(join(tmpdir(), "lakeflow-expectations-"));
    const child: Child = {
      process: fork(this.options.script, [scratch, ...(this.options.onePass ? [ONE_PASS_FLAG] : [])], {
        // In VS Code the executable is Electron, and the host's own flags may claim a debugger port.
        env: { ...process.env, ELECTRON_RUN_AS_NODE: "1" },
        execArgv: [],
        serialization: "advanced",
        stdio: ["ignore", "ignore", "pipe", "ipc"],
      }),
    };
    let output = "";
    child.process.stderr?.on("data", (text) => (output = `${output}${text}`.slice(-KEPT_ERROR_OUTPUT)));
    const end = (cause: string): void => {
      if (this.child === child) this.child = undefined;
      rmSync(scratch, { recursive: true, force: true });
      child.onEnd?.(/^\w*Error\b.*/m.exec(output)?.[0] ?? cause);
    };
    child.process.on("error", (error) => end(error.message));
    child.process.on("close", (code, signal) => end(signal ?? `exit code ${code}`));
    return (this.child = child);
  }
}
