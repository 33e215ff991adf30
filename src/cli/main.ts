import { Command, CommanderError, Option } from "commander";
import { version } from "../../package.json";
import { WriteFailure } from "../disk/failures";
import { withShortPaths } from "../disk/paths";
import { Refusal } from "../model/refusal";
import { check } from "./check";
import { addDataCommands } from "./dataCommands";
import { addDraftCommands } from "./draftCommands";
import { EXIT, type ExitCode, UsageError } from "./exit";
import { addImportCommand } from "./importCommand";
import { note } from "./io";
import { list } from "./list";
import { choice, DATA, format, lazily, running, SCHEMA, writingRules } from "./options";

const program = new Command("lakeflow-expectations")
  .description("Check, convert and generate the data quality rules of Lakeflow pipelines.")
  .version(version)
  .exitOverride()
  .showHelpAfterError("Add --help to see the usage.");

program
  .command("list")
  .description("list every rule, with its dataset and action")
  .argument("<path...>", "files or folders")
  .addOption(format())
  .action(running(list));

program
  .command("check")
  .description("find mistakes in rules")
  .argument("<path...>", "files or folders")
  .option(...SCHEMA)
  .addOption(new Option("--data <file>", `take the columns from a sample: ${DATA}`).conflicts("schema"))
  .option("--fix", "apply the fixes that can only be what was meant")
  .addOption(format("sarif"))
  .action(running(check));

writingRules(
  program
    .command("convert")
    .description("turn invalid-row queries into rules")
    .argument("<file>", "SQL, Markdown or a JSON list of BuckGPT rules; - reads standard input"),
).action(lazily(async () => (await import("./convert")).convert));

program
  .command("generate")
  .description("write a pipeline source file that applies a rules file")
  .argument("<rules>", "a rules file")
  .addOption(
    choice(
      "--style <style>",
      "decorators, code that loads the file, SQL, or a clean and a quarantine table",
      ["inline", "loader", "sql", "quarantine"],
    ),
  )
  .addOption(
    new Option("--language <language>", "for --style quarantine (default: python)").choices([
      "python",
      "sql",
    ]),
  )
  .option("--table <source>", "the table to read (default: the file's own `table`)")
  .option("--name <dataset>", "the dataset's name")
  .addOption(choice("--api <api>", "the Python module", ["dp", "dlt"]))
  .option("--streaming", "make a streaming table, not a materialized view")
  .option("--rules-path <path>", "where the loader finds the rules at run time")
  .addOption(
    new Option("--rules-key <key>", "take that path from the pipeline's configuration").conflicts(
      "rulesPath",
    ),
  )
  .option("--out <file>", "write the code to a file")
  .option("--force", "replace the file if it exists")
  .addOption(format())
  .action(lazily(async () => (await import("./generate")).generate));

addImportCommand(program);
addDataCommands(program);
addDraftCommands(program);

function exitCodeOf(error: unknown): ExitCode {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.ok : EXIT.usage;
  const isExpected = error instanceof Refusal || error instanceof UsageError;
  const message = error instanceof Error ? error.message : String(error);
  note(isExpected ? withShortPaths(message) : `Internal error: ${message}`);
  return error instanceof Refusal && !(error instanceof WriteFailure) ? EXIT.problems : EXIT.usage;
}

// A reader such as `head` may close the pipe early.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") process.exitCode = exitCodeOf(error);
});

program.parseAsync().catch((error: unknown) => {
  process.exitCode = exitCodeOf(error);
});
