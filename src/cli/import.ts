import { modelPath } from "../disk/paths";
import { Ambiguity, type Imported, type ImportOptions, importRules, remarksOn, summaryOf } from "../import";
import type { SourceDocument } from "../model/document";
import { dataFormatOf } from "../model/paths";
import { Refusal } from "../model/refusal";
import { documentOf } from "../sources/document";
import { EXIT, type ExitCode, UsageError } from "./exit";
import { readInput } from "./input";
import { note, printable } from "./io";
import { checkOutput, outputRules, type RulesOutputOptions } from "./rulesOutput";
import { schemaOption } from "./schemaOption";

interface Options extends RulesOutputOptions, Pick<ImportOptions, "listItems" | "table"> {
  readonly var?: ImportOptions["variables"];
  readonly schema?: string;
}

const ADVICE = {
  listItems: "Say which is meant, with --list-items text or --list-items sql.",
  table: "Choose one with --table.",
};

export async function importFile(path: string, options: Options): Promise<ExitCode> {
  const { name, text } = await readInput(path);
  const file = modelPath(path);
  const document = dataFormatOf(file) && documentOf(file, text);
  if (!document) throw new UsageError(`${name} is not a JSON or YAML file.`);
  checkOutput(options);

  const imported = withoutAsking(document, options);
  for (const remark of remarksOn(imported, name)) note(printable(remark));
  if (imported.rules.length === 0)
    throw new Refusal(`${name} has no rule that can be imported, so nothing was written.`);
  const rules = await outputRules(imported.rules, options, { form: "grouped", table: imported.table });
  note(summaryOf(imported, rules));
  return EXIT.ok;
}

function withoutAsking(document: SourceDocument, options: Options): Imported {
  const { listItems, table, schema } = options;
  const columns = schema === undefined ? undefined : schemaOption(schema).fields;
  try {
    return importRules(document, { listItems, table, variables: options.var, columns });
  } catch (error) {
    if (!(error instanceof Ambiguity)) throw error;
    throw new UsageError(`${printable(error.message)} ${ADVICE[error.question.about]}`);
  }
}
