import { readFileSync, writeFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { builtCli } from "../../support/builtCli";
import { FakeDatabricks } from "../../support/fakeDatabricks";
import { duckAnswerer } from "../../support/fakeDatabricks/duckAnswerer";
import { loopbackProxy } from "../../support/loopbackProxy";

const projectOf = builtCli();
const answer = await duckAnswerer({
  "main.bronze.raw": "FROM (VALUES (1, 5), (2, -1), (3, NULL), (0, 1)) t(id, qty)",
  "main.silver.orders": "FROM (VALUES (1, 5)) t(id, qty)",
  "main.silver.many": "SELECT range AS id, range % 3 AS kind FROM range(400)",
});
const PIPELINE = `CREATE MATERIALIZED VIEW orders (CONSTRAINT positive EXPECT (o.qty > 0) ON VIOLATION DROP ROW)
AS SELECT * FROM main.bronze.raw o WHERE id > 0`;

async function start(files: Record<string, string>, tls = false, variables = {}) {
  const fake = await FakeDatabricks.start({ tls });
  onTestFinished(() => fake.stop());
  fake.statements.answer = answer;
  const project = projectOf(files);
  const env = { ...fake.env, ...variables, ...(tls && { NODE_EXTRA_CA_CERTS: fake.certificateFile }) };
  return { fake, cli: (line: string) => project.run(env, ...line.split(" ")) };
}

test("run --table over TLS agrees with run --data, through the dataset's query and its alias", async () => {
  const { cli } = await start({ "a.sql": PIPELINE, "raw.csv": "id,qty\n1,5\n2,-1\n3,\n0,1\n" }, true);
  const there = await cli("run a.sql --table main.bronze.raw --profile robot --format json");
  const here = await cli("run a.sql --data raw.csv --format json");
  const expected = {
    rows: 4,
    filteredOut: 1,
    kept: 1,
    dropped: 2,
    rules: [{ status: "ok", failed: 2, nulls: 1 }],
  };
  expect(JSON.parse(there.out)).toMatchObject({ ...expected, afterDrops: false });
  expect(JSON.parse(here.out)).toMatchObject(expected);
  expect(there.code).toBe(0);
});

test("signing in and every request go through HTTPS_PROXY", async () => {
  const proxy = await loopbackProxy();
  const { fake, cli } = await start({ "a.sql": PIPELINE }, true, { HTTPS_PROXY: proxy.url });
  // Only the proxy knows where this name leads.
  const named = (text: string) => text.replaceAll("127.0.0.1", "fake.invalid");
  writeFileSync(fake.configFile, named(readFileSync(fake.configFile, "utf8")));
  expect((await cli("run a.sql --table main.bronze.raw --profile robot")).out).toContain("1 kept, 2 dropped");
  expect(proxy.tunnels).toEqual(fake.requests.map(() => named(new URL(fake.host).host)));
});

test("--show on a table counts the rows once", async () => {
  const { fake, cli } = await start({ "r.yaml": "expectations:\n  a: id > 0\n  b: qty IS NOT NULL\n" });
  const { out } = await cli("run r.yaml --table main.bronze.raw --show 1");
  expect(out).toMatch(/row 1: id = 0\n.*\n +row 1: qty = NULL/);
  expect(fake.statements.texts.filter((text) => text.includes("count_if"))).toHaveLength(1);
});

test("a dataset's own table is labelled, and its source is named", async () => {
  const { out, err } = await (await start({ "a.sql": PIPELINE })).cli("run a.sql --table main.silver.orders");
  expect(out).toContain("orders on main.silver.orders (after drops): 1 row in");
  expect(err).toContain("try its source: --table main.bronze.raw");
});

test("the user chooses among warehouses, and consents to outward calls", async () => {
  const { fake, cli } = await start({ "r.yaml": "expectations:\n  a: ai_mask(id) = 1\n" });
  fake.warehouses.push({ id: "w2", name: "Large", state: "STOPPED" });
  expect(await cli("run r.yaml --table main.bronze.raw")).toMatchObject({
    code: 2,
    err: expect.stringContaining("w2  Large, stopped"),
  });
  const refused = await cli("run r.yaml --table main.bronze.raw --warehouse w1");
  expect(refused).toMatchObject({ code: 1, err: expect.stringContaining("add --allow-calls ai_mask") });
  expect(fake.statements.texts.join()).not.toContain("ai_mask");
  await cli("run r.yaml --table main.bronze.raw --warehouse w1 --allow-calls ai_mask");
  expect(fake.statements.texts.join()).toContain("ai_mask");
});

test("discover --table proposes rules", async () => {
  const { code, out } = await (await start({})).cli("discover --table main.silver.many --sample 300");
  expect(out).toContain("`kind` IN (0, 1, 2)");
  expect(code).toBe(0);
});
