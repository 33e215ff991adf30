import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ROOT } from "../../scripts/support/paths";
import { runScript } from "../../scripts/support/run";
import { findPython } from "../../test/spark/support/python";
import { bundled } from "../bundled";

// Tries every operation on every rule of the projects named, in memory, and has Python judge the results.
runScript(async () => {
  const folder = mkdtempSync(join(tmpdir(), "lakeflow-edits-"));
  try {
    const attempts = join(folder, "attempts.jsonl");
    const { python, env } = findPython();
    const steps = [
      [process.execPath, await bundled("edits/attempts.ts", folder), attempts, ...process.argv.slice(2)],
      [python, join(ROOT, "bench/edits/referee.py"), attempts],
    ];
    const passes = ([program = "", ...args]: string[]): boolean =>
      spawnSync(program, args, { env, stdio: "inherit" }).status === 0;
    if (!steps.every(passes)) process.exitCode = 1;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
});
