import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { builtCli } from "../../support/builtCli";
import { FakeDatabricks } from "../../support/fakeDatabricks";

const projectOf = builtCli();
const REMOTE = "/Volumes/main/quality/rules/orders.yaml";
const FIRST = "expectations:\n  positive: qty > 0\n  has_id: id IS NOT NULL\n";
const THEIRS = "  # Ticket 7\n  small: qty < 100\n";
const SECOND = FIRST + THEIRS;
const tightened = (text: string) => text.replace("qty > 0", "qty > 1");

async function start(remote: string | Uint8Array | undefined = FIRST) {
  const fake = await FakeDatabricks.start();
  onTestFinished(() => fake.stop());
  fake.files.set(REMOTE, remote);
  const { cwd, run, read } = projectOf({});
  const env = { ...fake.env, PATH: process.env.PATH! };
  const cli = (line: string) => run(env, ...line.trim().split(" "));
  const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
  return {
    fake,
    cwd,
    cli,
    logs: join(fake.home, ".cache/lakeflow-expectations/transfers"),
    pull: (options = "", file = "r.yaml") => cli(`pull ${REMOTE} ${file} ${options}`),
    push: (options = "", file = "r.yaml") => cli(`push ${file} ${REMOTE} ${options}`),
    local: () => read("r.yaml"),
    edit: (text: string, file = "r.yaml") => writeFileSync(join(cwd, file), text),
    remote: () => fake.textOf(REMOTE),
    colleague: (text: string) => void fake.files.set(REMOTE, text),
    git: (...lines: string[]) =>
      lines.forEach((line) =>
        execFileSync("git", [...identity, ...line.split(" ")], { cwd, env, stdio: "pipe" }),
      ),
  };
}

const refused = (code: number, text: string) => ({ code, err: expect.stringContaining(text) });

test("pull, edit and push copy the exact bytes, and name each rule that changes", async () => {
  const marked = `\uFEFF${FIRST.replaceAll("\n", "\r\n").replace("has_id", "größe")}`;
  const { pull, push, local, edit, remote } = await start(marked);
  expect(await pull()).toMatchObject({ code: 0, out: `Pulled ${REMOTE} to r.yaml.\n` });
  expect(local()).toBe(marked);

  edit(tightened(marked).replace(/ {2}größe.*\r\n/, ""));
  expect((await push()).out).toMatchInlineSnapshot(`
    "Pushed r.yaml to /Volumes/main/quality/rules/orders.yaml, and read it back.
      removed größe: id IS NOT NULL (expectations)
      changed positive: qty > 0 (expectations) to qty > 1 (expectations)
    "
  `);
  expect(remote()).toBe(local());
});

test("an empty file is not pushed", async () => {
  const { pull, push, edit, remote } = await start();
  await pull();
  edit("");
  expect([await push(), remote()]).toMatchObject([refused(1, "is empty"), FIRST]);
});

test("a push that is taken back by hand is an ordinary edit", async () => {
  const { pull, push, edit, remote } = await start();
  await pull();
  edit(SECOND);
  await push();
  edit(FIRST);
  expect(await push()).toMatchObject({ code: 0, out: expect.stringContaining("removed small") });
  expect(remote()).toBe(FIRST);
});

test("a push keeps a colleague's change, and so does the next, until a pull brings it in", async () => {
  const { pull, push, local, edit, remote, colleague } = await start();
  await pull();
  colleague(SECOND);
  edit(tightened(FIRST));
  expect(JSON.parse((await push("--format json")).out)).toEqual({
    file: "r.yaml",
    volumePath: REMOTE,
    bytes: SECOND.length,
    changes: [
      {
        kind: "changed",
        name: "positive",
        before: "qty > 0 (expectations)",
        after: "qty > 1 (expectations)",
      },
    ],
    kept: [{ kind: "added", name: "small", after: "qty < 100 (expectations)" }],
  });
  expect([local(), remote()]).toEqual([tightened(FIRST), tightened(SECOND)]);
  expect((await push()).out).toContain("r.yaml has nothing new");

  edit(FIRST);
  await push();
  expect(remote()).toBe(SECOND);
  await pull();
  expect(local()).toBe(SECOND);
});

test("a pull merges into local changes, unless it is forced", async () => {
  const { pull, local, edit, colleague } = await start();
  await pull();
  colleague(SECOND);
  edit(tightened(FIRST));
  expect((await pull()).out).toMatchInlineSnapshot(`
    "Pulled /Volumes/main/quality/rules/orders.yaml to r.yaml.
      added small: qty < 100 (expectations)
    Your file keeps 1 change that the Volume lacks:
      changed positive: qty > 0 (expectations) to qty > 1 (expectations)
    "
  `);
  expect(local()).toBe(tightened(SECOND));
  await pull("--force");
  expect(local()).toBe(SECOND);
});

test("a conflict is refused by name, and --prefer settles only that", async () => {
  const { pull, push, local, edit, remote, colleague } = await start();
  await pull();
  const theirs = SECOND.replace("qty > 0", "qty > 5");
  colleague(theirs);
  edit(tightened(FIRST));
  const { code, err } = await push();
  expect(err).toMatchInlineSnapshot(`
    "r.yaml conflicts with /Volumes/main/quality/rules/orders.yaml, so nothing was pushed.
      positive was changed both here and in the Volume.
        local:  qty > 1 (expectations)
        remote: qty > 5 (expectations)
    Use --prefer local or --prefer remote to settle this, or --overwrite to replace the Volume's file.
    "
  `);
  expect(await pull()).toMatchObject(refused(2, "positive was changed both here and in the Volume"));
  expect([code, local(), remote()]).toEqual([1, tightened(FIRST), theirs]);
  await push("--prefer local");
  expect(remote()).toBe(tightened(SECOND));
});

test("pulling a second copy does not make the first one current", async () => {
  const { pull, push, edit, remote, colleague } = await start();
  await pull();
  colleague(SECOND);
  await pull("", "second.yaml");
  edit(tightened(FIRST));
  expect((await push()).code).toBe(0);
  expect(remote()).toBe(tightened(SECOND));

  edit(FIRST, "second.yaml");
  expect(await push("", "second.yaml")).toMatchObject(refused(1, "small differs"));
});

test("text from before the last pull cannot drop what that pull brought", async () => {
  const { pull, push, edit, remote, colleague } = await start();
  await pull();
  colleague(SECOND);
  await pull();
  edit(tightened(FIRST));
  expect(await push()).toMatchObject(refused(1, "small differs, perhaps only because an undo or a checkout"));
  expect(remote()).toBe(SECOND);
  await push("--prefer remote");
  expect(remote()).toBe(tightened(SECOND));
});

test("an older branch that was never pulled or pushed cannot drop a rule", async () => {
  const { pull, push, edit, remote, git } = await start(SECOND);
  edit(FIRST);
  git("init -b main", "add .", "commit -m first", "branch old");
  edit(SECOND);
  git("commit -am second");
  await pull();
  git("checkout old");
  expect(await push()).toMatchObject(refused(1, "small differs"));
  expect(remote()).toBe(SECOND);
  expect(await push("--overwrite")).toMatchObject({ code: 0, out: expect.stringContaining("removed small") });
  expect(remote()).toBe(FIRST);
});

test("an old version of the file alone, put back from git, cannot drop a rule", async () => {
  const { pull, push, edit, remote, git } = await start(SECOND);
  edit(FIRST);
  git("init -b main", "add .", "commit -m first");
  edit(SECOND);
  git("commit -am second");
  await pull();
  git("checkout HEAD~1 -- r.yaml");
  expect([await push(), remote()]).toMatchObject([refused(1, "small differs"), SECOND]);
});

test("an older branch's own version of a rule conflicts with the one that was pulled", async () => {
  const { pull, push, edit, colleague, git } = await start();
  await pull();
  git("init -b main", "add .", "commit -m first", "checkout -b old");
  edit(tightened(FIRST));
  git("commit -am mine", "checkout main");
  colleague(FIRST.replace("qty > 0", "qty > 5"));
  await pull();
  git("commit -am pulled", "checkout old");
  expect(await push()).toMatchObject(refused(1, "positive differs"));
});

test("an older branch cannot take back one's own push", async () => {
  const { pull, push, edit, git } = await start();
  await pull();
  git("init -b main", "add .", "commit -m first", "branch old");
  edit(SECOND);
  await push();
  git("commit -am second", "checkout old");
  expect(await push()).toMatchObject(refused(1, "small differs"));
});

test("an edit that is committed on a new branch, and amended, is pushed", async () => {
  const { pull, push, edit, remote, git } = await start(SECOND);
  await pull();
  git("init -b main", "add .", "commit -m first");
  await pull();
  git("checkout -b feature");
  for (const [text, commit] of [
    [FIRST, "commit -am edit"],
    [tightened(FIRST), "commit --amend -am edit"],
  ] as const) {
    edit(text);
    git(commit);
    expect([(await push()).code, remote()]).toEqual([0, text]);
  }
});

test("a file that was never transferred, or whose log is damaged, replaces nothing unasked", async () => {
  const { pull, push, edit, remote, logs } = await start(SECOND);
  edit(FIRST);
  expect(await push()).toMatchObject(refused(1, "small differs, and no earlier pull or push"));
  expect(await pull()).toMatchObject(refused(2, "has changes of its own"));
  await pull("--force");
  for (const log of readdirSync(logs)) writeFileSync(join(logs, log), "{");
  edit(FIRST);
  expect([(await push()).code, remote()]).toEqual([1, SECOND]);
  expect([(await push("--overwrite")).code, remote()]).toEqual([0, FIRST]);
});

test("the digest that version 0.1.0 noted serves as a base", async () => {
  const { fake, cwd, push, edit, remote, logs } = await start();
  const digest = (text: string) => createHash("sha256").update(text).digest("hex");
  const key = JSON.stringify([fake.host, REMOTE, join(realpathSync(cwd), "r.yaml")]);
  mkdirSync(logs, { recursive: true });
  writeFileSync(join(logs, digest(key)), digest(FIRST));
  edit(tightened(FIRST));
  expect([(await push()).code, remote()]).toEqual([0, tightened(FIRST)]);
});

test("a change made between the merge and the write is merged too", async () => {
  const { fake, pull, push, edit, remote, colleague } = await start();
  await pull();
  edit(tightened(FIRST));
  fake.after(/GET .*orders\.yaml/, () => colleague(SECOND));
  await push();
  expect(remote()).toBe(tightened(SECOND));
});

test("a deleted file is made again only on request", async () => {
  const { fake, pull, push, remote } = await start();
  await pull();
  fake.files.delete(REMOTE);
  expect(await push()).toMatchObject(refused(1, "has been deleted"));
  expect(remote()).toBeUndefined();
  await push("--overwrite");
  expect(remote()).toBe(FIRST);
});

test("a file that does not parse can be mended, but is not merged", async () => {
  const broken = `${SECOND}  late: "at <`;
  const { pull, push, edit, remote, colleague } = await start(broken);
  await pull();
  edit(SECOND);
  expect((await push()).code).toBe(0);
  colleague(broken);
  edit(tightened(SECOND));
  expect(await push()).toMatchObject(refused(1, "cannot be merged by rule"));
  expect(remote()).toBe(broken);
});

test("bytes that are not UTF-8 are pulled as they are", async () => {
  const latin = Buffer.from(FIRST.replace("has_id", "größe"), "latin1");
  const { cwd, pull } = await start(latin);
  await pull();
  expect(readFileSync(join(cwd, "r.yaml"))).toEqual(latin);
});

test("pulls at once all reach the log, and one that cannot be written is reported", async () => {
  const { fake, pull, push, edit, remote, logs } = await start();
  const files = ["a.yaml", "b.yaml", "c.yaml", "d.yaml"];
  await Promise.all(files.map((file) => pull("", file)));
  const log = JSON.parse(readFileSync(join(logs, readdirSync(logs)[0]!), "utf8"));
  expect([log.records.length, log.texts]).toEqual([4, [FIRST]]);
  edit(SECOND, "c.yaml");
  expect([(await push("", "c.yaml")).code, remote()]).toEqual([0, SECOND]);

  const other = await start();
  writeFileSync(join(other.fake.home, ".cache"), fake.host);
  expect(await other.pull()).toMatchObject({ code: 0, err: expect.stringContaining("could not be logged") });
});

test("push refuses a file with errors unless it is forced", async () => {
  const { fake, cli, push, edit, remote } = await start();
  edit("expectations:\n  a: qty >\n");
  expect(await push("--overwrite")).toMatchObject(refused(1, "Nothing was pushed"));
  expect((await cli(`push r.yaml ${REMOTE.replace("yaml", "json")}`)).err).toContain("r.yaml is YAML");
  expect(fake.requests).toEqual([]);
  expect([(await push("--force")).code, remote()]).toEqual([0, "expectations:\n  a: qty >\n"]);
});
