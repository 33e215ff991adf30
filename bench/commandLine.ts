import { mkdirSync, writeFileSync } from "node:fs";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { generateConditions, TABLE_SCHEMA } from "../test/support/conditionGenerator";
import { pdfOf } from "../test/support/policy/documents";
import { duckdb, ordersSql } from "./dryRun/workload";
import { type Figure, tenfold, timed } from "./figure";
import { CLI, node } from "./run";
import { pythonPipeline, rulesJson, rulesYaml, sqlPipeline } from "./workloads";

const RULES = 2000;

const COMMANDS = [
  "list rules.json",
  "check rules.yaml",
  "check pipeline.py",
  "check pipeline.sql",
  "check --fix slips.json",
  "convert queries.sql",
  ...["inline", "loader", "sql", "quarantine"].map(
    (style) => `generate rules.json --style ${style} --table t`,
  ),
  "import dqx.yaml",
  "discover --data orders.parquet",
  "draft policy.pdf --schema",
];

/** Every command that needs no workspace, on an input and on ten times as much. */
export async function benchCommandLine(folder: string): Promise<Figure[]> {
  const model = await instantModel();
  const env = {
    GOOGLE_GEMINI_BASE_URL: `http://127.0.0.1:${(model.address() as AddressInfo).port}`,
    GEMINI_API_KEY: "none",
  };
  const timesAt = async (scale: number): Promise<number[]> => {
    const cwd = join(folder, `commands-${scale}`);
    await writeInputs(cwd, scale);
    const times: number[] = [];
    for (const command of COMMANDS) {
      const args = [CLI, ...command.split(" "), ...(command.endsWith("--schema") ? [TABLE_SCHEMA] : [])];
      // A second `--fix` would find nothing to do.
      times.push(await timed(command.includes("--fix") ? 1 : 3, () => node(args, { cwd, env })));
    }
    return times;
  };
  try {
    const [small, large] = [await timesAt(1), await timesAt(10)];
    return COMMANDS.map((command, index) =>
      tenfold(`\`${command.replace(/ --(table t|schema)$/, "")}\``, large[index] ?? NaN, small[index] ?? NaN),
    );
  } finally {
    model.close();
  }
}

async function writeInputs(folder: string, scale: number): Promise<void> {
  const count = scale * RULES;
  const random = generateConditions({ seed: 2028, count });
  const page = "Every order has an id, and its quantity is above zero. ".repeat(30);
  const files = {
    "rules.json": rulesJson(random),
    "rules.yaml": rulesYaml(random),
    "pipeline.py": pythonPipeline("orders", random),
    "pipeline.sql": sqlPipeline("orders", random),
    // `--fix` leaves a condition alone whose `||` may be meant as OR.
    "slips.json": rulesJson(
      random.map((text, index) => `id => 0 AND (${text.includes("||") ? `id < ${index}` : text})`),
    ),
    "queries.sql": random.map((condition) => `SELECT * FROM {{DATAFRAME}} WHERE ${condition};\n`).join(""),
    "dqx.yaml": Array.from({ length: count }, (_, index) => dqxCheck(index)).join(""),
    "policy.pdf": await pdfOf(Array<string>(scale * 20).fill(page)),
  };
  mkdirSync(folder);
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  await duckdb(`COPY (${ordersSql(scale * 100_000)}) TO '${join(folder, "orders.parquet")}'`);
}

function dqxCheck(index: number): string {
  const check =
    index % 2
      ? `is_not_null, arguments: {column: c${index}}`
      : `is_in_range, arguments: {column: c${index}, min_limit: 0, max_limit: ${index}}`;
  return `- criticality: warn\n  check: {function: ${check}}\n`;
}

/** A model on a loopback port that proposes one rule at once, so that only our part is timed. */
async function instantModel(): Promise<Server> {
  const rule = {
    sql: "SELECT * FROM {{DATAFRAME}} WHERE id IS NULL",
    description: "Has an id",
    quote: "Every order has an id, and its quantity is above zero.",
  };
  const content = { role: "model", parts: [{ text: JSON.stringify({ rules: [rule] }) }] };
  const server = createServer((request, response) => {
    request.resume().on("end", () => {
      response.writeHead(200, { "content-type": "application/json" });
      response.end(JSON.stringify({ candidates: [{ content, finishReason: "STOP" }] }));
    });
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  return server;
}
