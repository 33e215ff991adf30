import { type Command, InvalidArgumentError, Option } from "commander";
import { count, DATA, format, lazily, SCHEMA, writingRules } from "./options";

const PROFILE = [
  "--profile <name>",
  "a profile of .databrickscfg (default: the DATABRICKS_ variables, or DEFAULT)",
] as const;

/** The options that say which rows to read. `withSource` and `withData` act on them. */
export function readingRows(command: Command, data = DATA): Command {
  const ofTable = (flags: string, description: string): Option =>
    new Option(flags, description).conflicts("data");
  return command
    .option("--data <file>", data)
    .addOption(ofTable("--table <name>", "a table to read on a SQL warehouse, which costs money"))
    .addOption(ofTable("--warehouse <id>", "the warehouse (default: the profile's, or the only one)"))
    .addOption(
      ofTable("--sample <size>", "read only some of the table: 10000 rows, or 5%").argParser(sampleSize),
    )
    .option(...PROFILE);
}

function sampleSize(text: string): { rows: number } | { percent: number } {
  const size = parseFloat(text);
  if (/^[1-9]\d{0,8}$/.test(text)) return { rows: size };
  if (/^\d+(\.\d{1,4})?%$/.test(text) && size > 0 && size <= 100) return { percent: size };
  throw new InvalidArgumentError("It must be a number of rows, such as 10000, or a share, such as 5%.");
}

function prefer(): Option {
  const description = "the side that wins each conflict; everything else is still merged";
  return new Option("--prefer <side>", description).choices(["local", "remote"]);
}

export function addDataCommands(program: Command): void {
  const run = program
    .command("run")
    .description("try rules on a sample or a table, with Spark's answers")
    .argument("<path>", "a pipeline file, a rules file or a folder");
  readingRows(run, `${DATA} (default: the remembered sample)`)
    .option("--dataset <name>", "the dataset to try, where there are several")
    .option(...SCHEMA)
    .addOption(
      new Option("--role <role>", "whether the rows are the dataset's input or output").choices([
        "input",
        "output",
      ]),
    )
    .option("--allow-incomplete", "exit with 0 even if a rule could not be evaluated")
    .option(
      "--allow-calls <names>",
      "let the warehouse call these outward functions: ai_classify,secret",
      (names) => names.toLowerCase().split(/\s*,\s*/),
    )
    .addOption(new Option("--remember", "keep the sample in the project settings").conflicts("table"))
    .option("--show <rows>", "show this many failing rows of each rule", count)
    .option("--out <csv>", "write all failing rows to a file")
    .option("--force", "replace the file if it exists")
    .addOption(format())
    .action(lazily(async () => (await import("./run")).run));

  writingRules(
    readingRows(program.command("discover").description("propose rules from a sample or a table"))
      .option(...SCHEMA)
      .option("--near-misses", "also take the rules that a few rows break")
      .option("--show <rows>", "show this many failing rows of each near miss", count),
  ).action(lazily(async () => (await import("./discover")).discover));

  program
    .command("pull")
    .description("copy a rules file from a Volume, or merge its changes into your copy")
    .argument("<volume-path>", "such as /Volumes/main/quality/rules/orders.yaml")
    .argument("<file>", "where to keep it")
    .option("--force", "replace the file even if it has changes of its own")
    .addOption(prefer().conflicts("force"))
    .option(...PROFILE)
    .addOption(format())
    .action(lazily(async () => (await import("./volume")).pull));

  program
    .command("push")
    .description("check a rules file, and merge its changes into a Volume's copy")
    .argument("<file>", "a rules file")
    .argument("<volume-path>", "such as /Volumes/main/quality/rules/orders.yaml")
    .option("--overwrite", "replace the Volume's file without merging, or make a deleted one again")
    .option("--force", "the same, and push even a file with errors")
    .addOption(prefer().conflicts(["force", "overwrite"]))
    .option(...PROFILE)
    .addOption(format())
    .action(lazily(async () => (await import("./volume")).push));
}
