import { rmSync } from "node:fs";
import { WriteFailure } from "../../disk/failures";
import type { Watch } from "../../model/engine";
import { Refusal } from "../../model/refusal";
import { type Method, ONE_PASS_FLAG, type Reply, type Request, UnreadableData } from "../protocol";
import { DuckEngine } from "./duckEngine";

const [scratch, flag] = process.argv.slice(2);
if (scratch === undefined || !process.send)
  throw new Error("The engine is started by the extension or its command line.");

const engine = new DuckEngine(scratch, flag === ONE_PASS_FLAG);
let current = new AbortController();

function reply(message: Reply): void {
  // Sending fails only when the parent is gone, and then so is this process.
  process.send?.(message, undefined, undefined, () => undefined);
}

async function answer(method: Method, args: readonly unknown[]): Promise<void> {
  current = new AbortController();
  const watch: Watch = {
    signal: current.signal,
    onProgress: (progress) => reply({ kind: "progress", progress }),
  };
  try {
    const call = engine[method] as (...args: unknown[]) => Promise<unknown>;
    reply({ kind: "result", value: await call(...args, watch) });
  } catch (error) {
    reply(failureOf(error));
  }
}

function failureOf(error: unknown): Reply {
  const message = error instanceof Error ? error.message : String(error);
  if (error instanceof UnreadableData) return { kind: "failure", message, cause: "unreadable" };
  if (error instanceof WriteFailure) return { kind: "failure", message, cause: "unwritable" };
  // Node words these as "ENOENT: no such file or directory, open 'x'".
  const [, reason, path] = /^E[A-Z]+: ([^,]+), \w+ .*?'([^']*)'$/.exec(message) ?? [];
  if (reason === undefined)
    return { kind: "failure", message, cause: error instanceof Refusal ? "refused" : "other" };
  return { kind: "failure", message: `Cannot read ${path}: ${reason}.`, cause: "unreadable" };
}

process.on("message", (request: Request) => {
  if (request.kind === "cancel") current.abort();
  else void answer(request.method, request.args);
});

for (const ending of ["disconnect", "SIGINT", "SIGTERM", "SIGHUP"]) {
  process.on(ending, () => {
    try {
      rmSync(scratch, { recursive: true, force: true });
    } finally {
      // An orderly exit would wait for the running query.
      process.kill(process.pid, "SIGKILL");
    }
  });
}
