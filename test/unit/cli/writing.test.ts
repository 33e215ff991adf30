import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { linkSync, readdirSync, utimesSync, watch } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { builtCli } from "../../support/builtCli";

const projectOf = builtCli();

const query = (column: string) => `SELECT * FROM {{DATAFRAME}} WHERE ${column} < 0`;
const rules = (count: number) =>
  `expectations:\n${Array.from({ length: count }, (_, at) => `  rule_${at}: column_${at} > 0\n`).join("")}`;
const FILES = {
  "q.sql": query("a"),
  "rules.yaml": rules(300),
  "p.py": `import dlt\n${"# A line.\n".repeat(600)}\n@dlt.table\n@dlt.expect("a", "a > 0 && b > 0")\ndef t(): ...\n`,
  "one.yaml": "expectations:\n  never: id < 0\n",
  "rows.csv": `id\n${"1\n".repeat(2000)}`,
  "failing.csv": "an earlier export\n",
};

describe.skipIf(process.platform === "win32")("with no room for the new text", () => {
  const limited = ({ cwd, script }: { cwd: string; script: string }, command: string) =>
    spawnSync("sh", ["-c", `ulimit -f 8; exec "$0" "$1" ${command}`, process.execPath, script], {
      cwd,
      encoding: "utf8",
    });

  test.each([
    "convert q.sql --out rules.yaml --append",
    "check p.py --fix",
    "generate rules.yaml --out p.py --force",
    "run one.yaml --data rows.csv --out failing.csv --force",
  ])("%s says so, and leaves every file as it was", (command) => {
    const project = projectOf(FILES);
    const { status, stderr } = limited(project, command);
    expect([status === 0, stderr]).toEqual([false, expect.stringMatching(/too large/i)]);
    expect(Object.fromEntries(readdirSync(project.cwd).map((name) => [name, project.read(name)]))).toEqual(
      FILES,
    );
  });

  test("a file with a hard link stays whole too", () => {
    const project = projectOf({
      "q.sql": Array.from({ length: 200 }, (_, at) => query(`c${at}`)).join(";\n"),
      "rules.yaml": rules(3),
    });
    linkSync(join(project.cwd, "rules.yaml"), join(project.cwd, "twin.txt"));
    expect(limited(project, "convert q.sql --out rules.yaml --append").status).toBe(2);
    expect([project.read("twin.txt"), readdirSync(project.cwd).sort()]).toEqual([
      rules(3),
      ["q.sql", "rules.yaml", "twin.txt"],
    ]);
  });
});

test.each(["SIGINT", "SIGKILL"] as const)(
  "%s in mid-write leaves the old file or the new one, and the next write works",
  async (signal) => {
    const old = `${rules(1)}notes: ${"x".repeat(4_000_000)}\n`;
    const { cwd, script, read, cli } = projectOf({ "q.sql": query("a"), "rules.yaml": old });
    const args = ["convert", "q.sql", "--out", "rules.yaml", "--append"];
    let child: ReturnType<typeof spawn> | undefined = undefined;
    const watcher = watch(cwd, (_, name) => name?.startsWith("rules.yaml") && child?.kill(signal));
    child = spawn(process.execPath, [script, ...args], { cwd });
    await once(child, "close");
    watcher.close();
    const left = read("rules.yaml");

    // The lock of a killed writer is only taken over once it is some seconds old.
    for (const name of readdirSync(cwd)) if (name.endsWith(".lock")) utimesSync(join(cwd, name), 0, 0);
    expect(cli(...args).code).toBe(0);
    expect(read("rules.yaml").length).toBeGreaterThan(old.length);
    expect(left === old || left === read("rules.yaml")).toBe(true);
  },
);

test.each([
  ["a file", { "rules.yaml": rules(1) }],
  ["a file that is yet to be made", {}],
])("eight appends at once to %s all arrive", async (_, files) => {
  const columns = [..."abcdefgh"];
  const { run, read } = projectOf({
    ...files,
    ...Object.fromEntries(columns.map((column) => [`${column}.sql`, query(column)])),
  });
  const results = await Promise.all(
    columns.map((column) => run({}, "convert", `${column}.sql`, "--out", "rules.yaml", "--append")),
  );
  expect(results.map(({ code }) => code)).toEqual(columns.map(() => 0));
  const text = read("rules.yaml");
  expect(text.match(/\b\w(?= < 0)/g)!.sort()).toEqual(columns);
  expect(new Set(text.match(/BuckGPT_Rule_\d+/g)).size).toBe(8);
  expect(text.includes("rule_0: column_0 > 0")).toBe("rules.yaml" in files);
});

test.skipIf(process.platform === "win32")(
  "Ctrl+C waits for a write in place, and appends through other links all arrive",
  async () => {
    const old = `${rules(1)}notes: ${"x".repeat(4_000_000)}\n`;
    const columns = [..."abcd"];
    const { cwd, script, read, run } = projectOf({
      ...Object.fromEntries([...columns, "q"].map((each) => [`${each}.sql`, query(each)])),
      "rules.yaml": old,
    });
    for (const column of columns) linkSync(join(cwd, "rules.yaml"), join(cwd, `${column}.yaml`));
    const child = spawn(process.execPath, [script, "convert", "q.sql", "--out", "rules.yaml", "--append"], {
      cwd,
    });
    const watcher = watch(cwd, (_, name) => name === "rules.yaml" && child.kill("SIGINT"));
    await once(child, "close");
    watcher.close();
    await Promise.all(
      columns.map((column) => run({}, "convert", `${column}.sql`, "--out", `${column}.yaml`, "--append")),
    );
    const text = read("rules.yaml");
    expect([text.match(/\b\w(?= < 0)/g)!.sort(), text.length > old.length]).toEqual([
      [...columns, "q"],
      true,
    ]);
  },
);

test.skipIf(process.platform === "win32")("the file that standard output goes to is not replaced", () => {
  const { cwd, script, read } = projectOf({ "one.yaml": FILES["one.yaml"], log: "earlier\n" });
  spawnSync(
    "sh",
    ["-c", '"$0" "$1" generate one.yaml --out /dev/stdout --force >> log', process.execPath, script],
    { cwd },
  );
  expect(read("log")).toMatch(/^earlier\nfrom pyspark/);
});

test("failing rows are not written into a sample's folder, where they would join it", () => {
  const { cli } = projectOf({ "one.yaml": FILES["one.yaml"], "parts/1.csv": "id\n1\n" });
  expect(cli("run", "one.yaml", "--data", "parts", "--out", "parts/failing.csv")).toMatchObject({
    code: 2,
    err: expect.stringContaining("would become part of the sample"),
  });
});

describe("adding rules", () => {
  test("names what is declined or there already, and adds neither", () => {
    const { cli, read } = projectOf({
      "q.sql": ["a", "b", "c"].map(query).join(";\n"),
      "rules.yaml":
        "expectations:\n  mine: not coalesce(a<0, false)\ndeclined:\n  BuckGPT_Rule_004: NOT COALESCE((b < 0), FALSE)\n",
    });
    const append = () => cli("convert", "q.sql", "--out", "rules.yaml", "--append").err;
    expect(append()).toMatchInlineSnapshot(`
      "Skipped query 1: the warn rule mine has that condition.
      Skipped query 2: it is listed under "declined".
      Added 1 rule to rules.yaml.
      "
    `);
    const once = read("rules.yaml");
    expect(once).toContain("BuckGPT_Rule_005: NOT COALESCE((c < 0), FALSE)\ndeclined");
    expect([append(), read("rules.yaml")]).toEqual([expect.stringContaining("Added 0 rules"), once]);
  });

  test("discover passes over a declined rule, and adds a namesake under a free name", () => {
    const { cli, read } = projectOf({
      "rows.csv": "a,b\n1,2\n",
      "rules.yaml": "expectations:\n  not_null_a: a > 5\ndeclined:\n  - b IS NOT NULL\n",
    });
    const { err } = cli("discover", "--data", "rows.csv", "--out", "rules.yaml", "--append");
    expect(err).toContain(
      'Skipped not_null_b: it is listed under "declined".\nAnother rule is named not_null_a, so the new one is not_null_a_2.',
    );
    expect(read("rules.yaml")).toBe(
      'expectations:\n  not_null_a: a > 5\n  not_null_a_2: "`a` IS NOT NULL"\ndeclined:\n  - b IS NOT NULL\n',
    );
  });

  test("imported and generated rules keep their comments", () => {
    const { cli } = projectOf({ "rules.yaml": "expectations:\n  a: a > 0 # by law\n" });
    for (const command of ["import", "generate"])
      expect(cli(command, "rules.yaml").out).toMatch(/# by law\n.*a > 0/);
  });

  test("a list with rules for several tables gives those of the table asked for", () => {
    const item = (name: string, table: string) =>
      `- {name: ${name}, constraint: ${name} > 0, action: drop${table && `, table: ${table}`}}\n`;
    const { cli } = projectOf({
      "list.yaml": item("first", "t1") + item("second", "t2") + item("third", "raw.T2") + item("any", ""),
    });
    for (const command of ["generate", "import"]) {
      expect(cli(command, "list.yaml", "--table", "shop.raw.T2").out.match(/\w+(?= > 0)/g)).toEqual([
        "second",
        "third",
        "any",
      ]);
      for (const others of [[], ["--table", "t3"]])
        expect(cli(command, "list.yaml", ...others)).toMatchObject({
          out: "",
          err: expect.stringMatching(/t1, t2/),
        });
    }
  });
});
