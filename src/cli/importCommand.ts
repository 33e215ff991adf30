import { type Command, InvalidArgumentError, Option } from "commander";
import { lazily, SCHEMA, writingRules } from "./options";

export function addImportCommand(program: Command): void {
  const command = program
    .command("import")
    .description("turn DQX checks, an ODCS contract or another tool's rules into a grouped rules file")
    .argument("<file>", "a JSON or YAML file")
    .addOption(
      new Option(
        "--list-items <reading>",
        "what bare items of a DQX list are: text up to 0.15, sql since",
      ).choices(["text", "sql"]),
    )
    .option("--table <name>", "the table to import, of a file with rules for several")
    .option("--var <name=value>", "the value of a DQX {{ variable }}; give it once for each", variable)
    .option(...SCHEMA);
  writingRules(command, { alwaysGrouped: true }).action(
    lazily(async () => (await import("./import")).importFile),
  );
}

function variable(text: string, earlier?: ReadonlyMap<string, string>): Map<string, string> {
  const equals = text.indexOf("=");
  if (equals < 1) throw new InvalidArgumentError("Write it as name=value.");
  return new Map(earlier).set(text.slice(0, equals).trim(), text.slice(equals + 1));
}
