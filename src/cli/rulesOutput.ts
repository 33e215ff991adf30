import { FileChanged } from "../disk/failures";
import { kindOf } from "../disk/files";
import { displayPath, modelPath } from "../disk/paths";
import { writeFile } from "../disk/write";
import type { Form } from "../model/contents";
import { dataFormatOf } from "../model/paths";
import type { RuleDraft } from "../model/rule";
import { counted } from "../model/wording";
import { addRules } from "../refactor/addRules";
import { admit, type Offer, type Receiver, remarksOf } from "../refactor/admit";
import { printRulesFile } from "../sources/rulesFile/print";
import { UsageError } from "./exit";
import { note, print, readNamedFile } from "./io";
import { noteLines } from "./noteLines";
import { checkOutputFile } from "./outputFile";
import { saveChange } from "./saveChange";
import { openRulesFile } from "./workspace";

export interface RulesOutputOptions {
  readonly out?: string;
  readonly format: "yaml" | "json" | "text";
  readonly force?: boolean;
  readonly append?: boolean;
}

/** Each round that a writer loses, another has finished, so this is far more than any real contest needs. */
const MOST_TRIES = 100;

/** Fails, before any work is done, if the rules could not be written. Gives the file that they will join. */
export function checkOutput({ out, append, force }: RulesOutputOptions): Receiver | undefined {
  if (out === undefined) {
    if (append) throw new UsageError("--append needs --out.");
    return undefined;
  }
  const file = modelPath(out);
  if (!dataFormatOf(file)) throw new UsageError("--out must end in .json, .yaml or .yml.");
  if (!append || kindOf(file) !== "file")
    return void checkOutputFile(file, { force: force ?? append }, ", or --append to add to it");
  if (readNamedFile(file).trim() === "") return undefined;
  const { project, rulesFile } = openRulesFile(out);
  return { project, owner: rulesFile };
}

interface Head {
  readonly form?: Form;
  readonly table?: string;
}

/** Prints or saves new rules, names those that it skips, and gives the others. */
export async function outputRules(
  offers: readonly Offer[],
  options: RulesOutputOptions,
  head: Head = {},
): Promise<readonly RuleDraft[]> {
  for (let tries = 1; ; tries++) {
    try {
      return await output(offers, options, head);
    } catch (error) {
      // The rules are added to the file as it is now.
      if (!(error instanceof FileChanged) || tries === MOST_TRIES) throw error;
    }
  }
}

async function output(
  offers: readonly Offer[],
  options: RulesOutputOptions,
  head: Head,
): Promise<readonly RuleDraft[]> {
  const file = options.out === undefined ? undefined : modelPath(options.out);
  const old =
    file !== undefined && options.append && kindOf(file) === "file" ? readNamedFile(file) : undefined;
  const existing = checkOutput(options);
  const format = (file && dataFormatOf(file)) || (options.format === "json" ? "json" : "yaml");
  const admission = admit(offers, existing, { format });
  const rules = admission.added;
  const { form = format === "json" || options.format === "json" ? "grouped" : "flat", table } = head;
  if (existing) await saveChange(addRules(existing.project, existing.owner, rules, { alone: true }), true);
  else {
    const text = printRulesFile({ form, format, table, rules });
    if (file === undefined) print(text);
    else
      await writeFile(
        file,
        text,
        options.force ? "anything" : old === undefined ? "nothing" : Buffer.from(old),
      );
  }
  noteLines(remarksOf(admission));
  if (file === undefined) return rules;
  note(`${existing ? "Added" : "Wrote"} ${counted(rules.length, "rule")} to ${displayPath(file)}.`);
  if (options.format === "json") print(printRulesFile({ form: "grouped", format: "json", table, rules }));
  return rules;
}
