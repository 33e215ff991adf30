import { execFile, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, beforeAll } from "vitest";
import { type BundleName, writeBundles } from "../../scripts/support/bundle";
import { ROOT } from "../../scripts/support/paths";

/** Builds the command line for this test file. The result makes a folder of files to run it in. */
export function builtCli(...more: BundleName[]) {
  const home = mkdtempSync(join(tmpdir(), "cli-test-"));
  beforeAll(async () => {
    symlinkSync(join(ROOT, "node_modules"), join(home, "node_modules"), "junction");
    await writeBundles(join(home, "dist"), ["cli", "engine", ...more]);
  }, 60_000);
  afterAll(() => rmSync(home, { recursive: true, force: true }));

  return (files: Record<string, string | Uint8Array>) => {
    const cwd = mkdtempSync(join(home, "project-"));
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(cwd, path)), { recursive: true });
      writeFileSync(join(cwd, path), text);
    }
    const piped = (input: string | Uint8Array, ...args: string[]) => {
      const options = { cwd, input, encoding: "utf8" } as const;
      const ran = spawnSync(process.execPath, [join(home, "dist/cli.js"), ...args], options);
      return { code: ran.status, out: ran.stdout, err: ran.stderr };
    };
    return {
      cwd,
      script: join(home, "dist/cli.js"),
      /** Leaves this process free to serve a fake, and gives the command no environment but `env`. */
      run(env: Record<string, string>, ...args: string[]) {
        return new Promise<{ code: number | null; out: string; err: string }>((resolve) => {
          const options = { cwd, env: { HOME: home, USERPROFILE: home, ...env } };
          const child = execFile(
            process.execPath,
            [join(home, "dist/cli.js"), ...args],
            options,
            (_, out, err) => resolve({ code: child.exitCode, out, err }),
          );
        });
      },
      read: (path: string) => readFileSync(join(cwd, path), "utf8"),
      cli: (...args: string[]) => piped("", ...args),
      piped,
    };
  };
}
