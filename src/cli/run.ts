import { tableRole } from "../databricks/tableRole";
import { callsNeedingConsent } from "../databricks/warehouse/consent";
import { displayPath, modelPath, nativePath } from "../disk/paths";
import { uniqueByName } from "../dry-run/names";
import { chooseData, exportSnippet, guessRole, rulesOf, withRuntimeRules } from "../dry-run/trial";
import {
  type Data,
  type Engine,
  failedOf,
  type RunResult,
  type TriedRule,
  type Watch,
} from "../model/engine";
import { ownerName } from "../model/placement";
import type { Sample } from "../model/settings";
import { counted } from "../model/wording";
import { bindingOf } from "../project/bindings";
import { type SourceOptions, withSource } from "./engine";
import { EXIT, type ExitCode, UsageError } from "./exit";
import { type Format, note, print, printJson } from "./io";
import { noteLines } from "./noteLines";
import { checkOutputFile } from "./outputFile";
import { ownerAt, type Target } from "./ownerAt";
import { rememberSample } from "./rememberSample";
import { type Examples, runJson, runText } from "./runReport";
import { schemaOption } from "./schemaOption";

interface RunOptions extends SourceOptions {
  readonly format: Format;
  readonly dataset?: string;
  readonly schema?: string;
  readonly role?: Sample["role"];
  readonly allowIncomplete?: boolean;
  readonly remember?: boolean;
  /** How many failing rows to show for each rule. */
  readonly show?: number;
  /** A CSV file for all failing rows. */
  readonly out?: string;
  readonly force?: boolean;
}

export async function run(path: string, options: RunOptions): Promise<ExitCode> {
  const { out, show, table } = options;
  if (out !== undefined) checkOutputFile(modelPath(out), options);
  const onePass = out === undefined && !show;
  const { owner, project, result, examples } = await withSource(
    options,
    (engine, watch) => tryRules(path, options, engine, watch),
    onePass,
  );

  const { afterDrops = false, source = null } = table === undefined ? {} : tableRole(owner, project, table);
  noteLines(result.notes);
  if (afterDrops) {
    const cure = source ? `try its source: --table ${source}` : "try the rows that it reads";
    noteLines([
      `${table} is this dataset's own table, so it has lost its dropped rows. To count them, ${cure}`,
    ]);
  }
  if (options.format === "json") {
    printJson({ ...(table !== undefined && { table, afterDrops, source }), ...runJson(result, examples) });
  } else {
    const place = table === undefined ? "" : ` on ${table}${afterDrops ? " (after drops)" : ""}`;
    print(runText(ownerName(owner) + place, result, examples));
  }
  if (
    table === undefined &&
    owner.type === "dataset" &&
    result.rules.some((rule) => rule.status === "unsupported" && rule.needsOutput)
  ) {
    note(`\nTo get output data, run this in a notebook:\n\n${exportSnippet(owner)}`);
  }
  return result.wouldFail || (result.incomplete && !options.allowIncomplete) ? EXIT.problems : EXIT.ok;
}

async function tryRules(
  path: string,
  options: RunOptions,
  engine: Engine,
  watch: Watch,
): Promise<Target & { result: RunResult; examples: Examples }> {
  const schema = options.schema === undefined ? [] : schemaOption(options.schema).fields;
  const target = ownerAt(path, options.dataset);
  const { project, owner } = target;
  const { table } = options;
  const sample = await (table === undefined
    ? sampleFor(target, options, engine, watch)
    : tableFor(table, target, options, engine, watch));
  const chosen = chooseData(owner, project, { ...sample, path: table ?? nativePath(sample.path) });
  const data = { ...chosen, schema: uniqueByName([...schema, ...(chosen.schema ?? [])]) };
  const rules = rulesOf(owner);
  if (table !== undefined) noteMissingConsent(data, rules, options);
  const result = await engine.run(data, rules, watch);

  const examples = await examplesOf(result, data, options, engine, watch);
  if (options.out !== undefined) {
    const file = modelPath(options.out);
    const to = { file: nativePath(file), replaces: options.force ? "anything" : "nothing" } as const;
    const count = await engine.exportFailingRows(data, rules, to, watch);
    note(`Wrote ${counted(count, "failing row")} to ${displayPath(file)}.`);
  }
  if (options.remember) await rememberSample(owner, project, sample);
  return { owner, project, result: withRuntimeRules(result, owner), examples };
}

/** The first failing rows of each rule that has any. */
async function examplesOf(
  { rules }: RunResult,
  data: Data,
  { show: limit, table }: RunOptions,
  engine: Engine,
  watch: Watch,
): Promise<Examples> {
  if (!limit) return [];
  const examples = [];
  for (const [index, rule] of rules.entries()) {
    // A file's rows are tested against every rule given, and a table is scanned again for another list.
    const [given, at] = table === undefined ? [[{ ...rule, action: "warn" as const }], 0] : [rules, index];
    const fails = rule.status === "ok" && failedOf(rule) > 0;
    examples.push(
      fails ? await engine.failingRows(data, given, { rule: at, offset: 0, limit }, watch) : undefined,
    );
  }
  return examples;
}

async function sampleFor(
  { owner, project }: Target,
  options: RunOptions,
  engine: Engine,
  watch: Watch,
): Promise<Sample> {
  const remembered = bindingOf(owner, project).sample;
  const path = options.data === undefined ? remembered?.path : modelPath(options.data);
  if (path === undefined) {
    throw new UsageError(
      `Give a sample with --data FILE, or a table with --table NAME. With --remember, a sample is kept for ${ownerName(owner)}.`,
    );
  }
  const stated = options.role ?? (remembered?.path === path ? remembered.role : undefined);
  return { path, role: stated ?? (await guessedRole(nativePath(path), { owner, project }, engine, watch)) };
}

/** A table's role comes from its name where that tells, and otherwise from its columns. */
async function tableFor(
  table: string,
  target: Target,
  options: RunOptions,
  engine: Engine,
  watch: Watch,
): Promise<Sample> {
  const role = options.role ?? tableRole(target.owner, target.project, table).role;
  return { path: table, role: role ?? (await guessedRole(table, target, engine, watch)) };
}

async function guessedRole(
  source: string,
  { owner, project }: Target,
  engine: Engine,
  watch: Watch,
): Promise<Sample["role"]> {
  const { role, sure } = await guessRole(engine, owner, project, source, watch);
  if (!sure) {
    const other = role === "input" ? "output" : "input";
    note(
      `The sample is taken as the ${role} of ${ownerName(owner)}. If it is the ${other}, add --role ${other}.`,
    );
  }
  return role;
}

function noteMissingConsent(data: Data, rules: readonly TriedRule[], { allowCalls = [] }: RunOptions): void {
  const names = callsNeedingConsent(data, rules);
  if (names.every((name) => allowCalls.includes(name))) return;
  noteLines([
    `What calls outward is not sent to the warehouse. To allow it, add --allow-calls ${names.join(",")}.`,
  ]);
}
