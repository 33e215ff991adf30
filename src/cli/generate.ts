import { displayPath, modelPath } from "../disk/paths";
import { writeFile } from "../disk/write";
import { annotated, generatePipeline, type PipelineOptions } from "../generate";
import { generateQuarantine } from "../generate/quarantine";
import { languageOf } from "../model/paths";
import {
  loaderOptionsFor,
  rulesToGenerate,
  suggestedDatasetName,
  TABLE_PLACEHOLDER,
} from "../refactor/generationDefaults";
import { EXIT, type ExitCode, UsageError } from "./exit";
import { type Format, note, print, printable, printJson } from "./io";
import { checkOutputFile } from "./outputFile";
import { openRulesFile, refuseErrors } from "./workspace";

interface GenerateOptions extends Pick<PipelineOptions, "api"> {
  readonly style: PipelineOptions["style"] | "quarantine";
  readonly language?: "python" | "sql";
  readonly format: Format;
  readonly table?: string;
  readonly name?: string;
  readonly streaming?: boolean;
  readonly rulesPath?: string;
  readonly rulesKey?: string;
  readonly out?: string;
  readonly force?: boolean;
}

/** A quarantine can apply its rules in any of the ways that a plain dataset can. */
function styleOf({ style, language, rulesPath, rulesKey }: GenerateOptions): PipelineOptions["style"] {
  if (style !== "quarantine") {
    if (language) throw new UsageError("--language only goes with --style quarantine.");
    return style;
  }
  const loads = (rulesPath ?? rulesKey) !== undefined;
  if (language === "sql" && loads)
    throw new UsageError("SQL cannot load a rules file. Leave out its path, or use Python.");
  return language === "sql" ? "sql" : loads ? "loader" : "inline";
}

export async function generate(path: string, options: GenerateOptions): Promise<ExitCode> {
  const style = styleOf(options);
  const language = style === "sql" ? "sql" : "python";
  if (options.out !== undefined && (languageOf(options.out) ?? language) !== language) {
    const [name, ending] = language === "sql" ? ["SQL", ".sql"] : ["Python", ".py"];
    throw new UsageError(`This --style gives ${name}. End --out in ${ending}, or choose another style.`);
  }
  const { project, rulesFile } = openRulesFile(path);
  refuseErrors(project, rulesFile.file);
  const { api, rulesKey, out } = options;
  const table = options.table ?? rulesFile.table;
  const rulesPath = rulesKey === undefined ? options.rulesPath : { configurationKey: rulesKey };
  const pipeline: PipelineOptions = {
    ...(style === "loader" ? loaderOptionsFor(rulesFile, rulesPath ?? path) : {}),
    rules: rulesToGenerate(project, rulesFile, [table, options.name]),
    style,
    api,
    kind: options.streaming ? "streaming-table" : "materialized-view",
    name: options.name ?? suggestedDatasetName(rulesFile, table),
    table: table ?? TABLE_PLACEHOLDER,
  };
  const generated =
    options.style === "quarantine"
      ? generateQuarantine(pipeline)
      : { code: generatePipeline(pipeline), notes: [] };
  const code = annotated(generated, style);

  if (out !== undefined) {
    await writeFile(modelPath(out), code, checkOutputFile(modelPath(out), options));
    note(`Wrote ${displayPath(modelPath(out))}.`);
  }
  if (options.format === "json") printJson({ language, code });
  else if (out === undefined) print(code);

  for (const each of generated.notes) note(printable(each));
  if (table === undefined)
    note(`The rules file names no table. Replace ${TABLE_PLACEHOLDER}, or give --table.`);
  if (style !== "loader" && rulesPath !== undefined)
    note("The rules are written into the code. To load them at run time, add --style loader.");
  if (style === "loader" && rulesPath === undefined) {
    note(`The loader opens ${path}. Give --rules-path or --rules-key for where the pipeline will find it.`);
  }
  if (style === "loader" && rulesKey !== undefined)
    note(
      `Set ${rulesKey} in the pipeline's configuration. Until a bundle or the project settings give it, the rules show as built at run time.`,
    );
  if (style === "loader" && pipeline.format === "yaml") note("Add PyYAML to the pipeline's dependencies.");
  return EXIT.ok;
}
