import { Checker } from "../checks/checker";
import { kindOf } from "../disk/files";
import { displayPath, modelPath } from "../disk/paths";
import { groupBy } from "../model/collections";
import { basename, dataFormatOf } from "../model/paths";
import { identityOf, placementsOf } from "../model/placement";
import type { Problem } from "../model/problem";
import { SETTINGS_FILE_NAME } from "../model/settings";
import { counted } from "../model/wording";
import { bindingOf } from "../project/bindings";
import { ColumnResolver } from "../project/columns/resolver";
import { CERTAIN_NAME } from "../sources/rulesFile/glance";
import { EXIT, type ExitCode } from "./exit";
import { type Format, note, print, printable, printJson } from "./io";
import { Positions } from "./positions";
import { sarifOf } from "./sarif";
import { schemaOption } from "./schemaOption";
import { openWorkspace, type Workspace } from "./workspace";

interface CheckOptions {
  readonly format: Format | "sarif";
  readonly schema?: string;
  readonly data?: string;
  readonly fix?: boolean;
}

export async function check(paths: readonly string[], options: CheckOptions): Promise<ExitCode> {
  const workspace = openWorkspace(paths);
  const columns = await columnsFor(workspace, options);
  const checker = new Checker(workspace.project, columns, { offersFixes: options.fix === true });

  const find = (): Problem[] => problemsIn(workspace, checker);
  const problems = options.fix
    ? await (await import("./fix")).fixAll(workspace.project, columns, find)
    : find();
  report(problems, workspace, options.format);
  if (problems.length === 0) noteIfNothingWasRead(paths, workspace);
  return problems.some((problem) => problem.severity === "error") ? EXIT.problems : EXIT.ok;
}

/** Most JSON and YAML is none of our business, but a lone named file was probably meant to be. */
function noteIfNothingWasRead([path, ...more]: readonly string[], { project }: Workspace): void {
  if (path === undefined || more.length > 0) return;
  const file = modelPath(path);
  const format = dataFormatOf(file);
  if (!format || kindOf(file) !== "file" || project.ownersIn(file).length > 0) return;
  if (basename(file) === SETTINGS_FILE_NAME || project.configuration.ingestion.specIn(file)) return;
  const advice = CERTAIN_NAME.test(file)
    ? "It needs warn, drop and fail, or expectations, as maps of name to condition."
    : `If it is one, end its name in .expectations.${format}.`;
  note(
    `${displayPath(file)} does not look like a rules file, so it was not checked. ${advice} For DQX checks or a contract, use import.`,
  );
}

async function columnsFor(
  { project, files }: Workspace,
  { schema, data }: CheckOptions,
): Promise<ColumnResolver> {
  if (schema !== undefined) return new ColumnResolver(project, schemaOption(schema));
  if (data !== undefined) return (await import("./sampleColumns")).sampleResolver(project, data);
  const columns = new ColumnResolver(project);
  const samples = files
    .flatMap((file) => project.ownersReaching(file))
    .flatMap((owner) => {
      const { sample } = bindingOf(owner, project);
      return sample?.role === "output" ? { path: sample.path, file: owner.file } : [];
    });
  if (samples.length > 0)
    await (await import("./sampleColumns")).withRememberedSamples(project, columns, samples);
  return columns;
}

/** A pipeline is only as sound as the files it takes its rules and settings from, so those count too. */
function problemsIn({ project, files }: Workspace, checker: Checker): Problem[] {
  const read = files.filter((file) => project.contents(file));
  const settings = read.flatMap((file) => project.configuration.settingsFor(file)?.file ?? []);
  const all = new Set([...files, ...read.flatMap((file) => project.usedBy(file)), ...settings]);
  return [...all].sort().flatMap((file) => checker.problems(file));
}

function report(problems: readonly Problem[], workspace: Workspace, format: CheckOptions["format"]): void {
  const positions = new Positions(workspace.project);
  if (format === "sarif") {
    printJson(sarifOf(problems, positions));
  } else if (format === "json") {
    printJson(
      problems.map((problem) => {
        const { severity, code, message, rule = null } = problem;
        return Object.assign(positions.of(problem), { severity, code, message, rule });
      }),
    );
  } else {
    const line = (problem: Problem): string => {
      const rule = problem.rule === undefined ? "" : ` in ${problem.rule}`;
      return printable(
        `${positions.label(problem)}: ${problem.severity}${rule}: ${problem.message} [${problem.code}]`,
      );
    };
    print([...problems.map(line), summary(problems, workspace)].join("\n"));
  }
}

function summary(problems: readonly Problem[], { project, files }: Workspace): string {
  const rules = files.flatMap((file) => project.ownersIn(file)).flatMap(placementsOf);
  const defined = new Set(rules.map(({ rule }) => identityOf(rule)));
  const levels = groupBy(problems, (problem) => problem.severity);
  const found = (["error", "warning", "info"] as const).flatMap((level) => {
    const count = levels.get(level)?.length;
    return count ? counted(count, level === "info" ? "note" : level) : [];
  });
  return `${counted(defined.size, "rule")} checked: ${found.join(", ") || "no problems"}.`;
}
