import type { Command } from "commander";
import { DEFAULT_GEMINI_MODEL, DEFAULT_TIMEOUT_SECONDS } from "../policy/languageModel";
import { readingRows } from "./dataCommands";
import { count, format, lazily, SCHEMA, writingRules } from "./options";

export function addDraftCommands(program: Command): void {
  const draft = program
    .command("draft")
    .description("have Gemini draft rules from policy documents, and audit them")
    .argument("<document...>", "PDF, DOCX, Markdown or text files");
  writingRules(askingModel(draft))
    .option("--discover", "also take the rules that profiling the data finds")
    .option("--suggest-actions", "also show the action that the model suggests for each rule")
    .option("--accept-actions", "give the rules those actions, drop and fail included")
    .action(lazily(async () => (await import("./draft")).draft));

  const suggest = program
    .command("suggest-actions")
    .description("have Gemini suggest warn, drop or fail for each rule")
    .argument("<path>", "a pipeline file, a rules file or a folder")
    .option("--dataset <name>", "the dataset, where there are several");
  askingModel(suggest)
    .option("--accept-actions", "give the rules those actions, drop and fail included")
    .option("--out <rules>", "with --accept-actions, write a grouped rules file and leave the original alone")
    .option("--force", "replace the --out file if it exists; without --out, edit even what other code reads")
    .addOption(format())
    .action(lazily(async () => (await import("./draftActions")).suggestActionsFor));
}

function askingModel(command: Command): Command {
  return readingRows(command)
    .option(...SCHEMA)
    .option("--send-sample-rows", "let the model see five rows of the data")
    .option("--model <name>", "the Gemini model; the key is read from GEMINI_API_KEY", DEFAULT_GEMINI_MODEL)
    .option("--timeout <seconds>", "how long to wait for each answer", count, DEFAULT_TIMEOUT_SECONDS);
}
