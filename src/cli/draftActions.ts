import { displayPath, nativePath } from "../disk/paths";
import { rulesOf } from "../dry-run/trial";
import type { RuleOwner } from "../model/contents";
import { failedOf, type RuleResult, type Watch } from "../model/engine";
import { ownerName } from "../model/placement";
import { Refusal } from "../model/refusal";
import type { RuleDraft } from "../model/rule";
import { counted } from "../model/wording";
import { suggestActions, suggestingDisclosure, type Suggestion } from "../policy/actions";
import type { LanguageModel } from "../policy/languageModel";
import { failureRate, type Subject, tryRules } from "../policy/subject";
import { ColumnResolver } from "../project/columns/resolver";
import type { Project } from "../project/project";
import { changeActions } from "../refactor/changeActions";
import { disclose, modelOf, type ModelOptions } from "./draftModel";
import { type SubjectOptions, withSubject } from "./draftSubject";
import { EXIT, type ExitCode, UsageError } from "./exit";
import { type Format, note, print, printable, printJson } from "./io";
import { ownerAt } from "./ownerAt";
import { checkOutput, outputRules } from "./rulesOutput";
import { saveChange } from "./saveChange";

interface SuggestOptions extends ModelOptions, SubjectOptions {
  readonly format: Format;
  readonly dataset?: string;
  readonly acceptActions?: boolean;
  readonly out?: string;
  readonly force?: boolean;
}

type Suggested = RuleDraft & { readonly suggestion: Suggestion };

export async function suggestActionsFor(path: string, options: SuggestOptions): Promise<ExitCode> {
  const { acceptActions, out } = options;
  if (out !== undefined && !acceptActions) throw new UsageError("--out needs --accept-actions.");
  checkOutput(options);
  const { project, owner } = ownerAt(path, options.dataset);
  if (acceptActions && out === undefined) refuseIfFlat(owner);
  const rules = rulesOf(owner);
  if (rules.length === 0)
    throw new Refusal(`${printable(ownerName(owner))} has no rules to suggest actions for.`);
  const model = await modelOf(options);

  const { results, suggested } = await withSubject(
    options,
    async (given, watch) => {
      const subject =
        given.fields.length > 0 ? given : { ...given, fields: new ColumnResolver(project).of(owner).fields };
      return {
        results: await tryRules(subject, rules, watch),
        suggested: await askForActions(model, rules, subject, watch),
      };
    },
    nativePath(owner.file),
  );
  printSuggestions(suggested, results, options.format);

  const table = owner.type === "rules-file" ? owner.table : undefined;
  if (!acceptActions) note("Nothing was changed. --accept-actions takes the suggested actions.");
  else if (out === undefined) await saveActions(project, owner, suggested, options);
  // The suggestions are the one result on standard output, so the rules are not printed too.
  else
    await outputRules(
      suggested.map(withSuggestedAction),
      { ...options, format: "text" },
      { form: "grouped", table },
    );
  return EXIT.ok;
}

export function refuseIfFlat(owner: RuleOwner): void {
  if (owner.type !== "rules-file" || owner.form !== "flat") return;
  throw new Refusal(
    `${displayPath(owner.file)} is a flat file, whose rules only warn. Name another file with --out.`,
  );
}

export function askForActions(
  model: LanguageModel,
  rules: readonly RuleDraft[],
  subject: Subject,
  watch: Watch,
): Promise<Suggested[]> {
  disclose(model, suggestingDisclosure(rules, subject), subject);
  return suggestActions(model, rules, subject, watch);
}

export function withSuggestedAction(rule: Suggested): RuleDraft {
  return { ...rule, action: rule.suggestion.action };
}

function printSuggestions(
  suggested: readonly Suggested[],
  results: readonly RuleResult[],
  format: Format,
): void {
  if (format === "json") return printJson(suggested.map((rule, at) => suggestionJson(rule, results[at])));
  const lines = suggested.flatMap((rule, at) => suggestionLines(rule, results[at]));
  print(lines.map(printable).join("\n"));
}

export function suggestionLines({ name, action, suggestion }: Suggested, result?: RuleResult): string[] {
  const change = suggestion.action === action ? `keep ${action}` : `${action} -> ${suggestion.action}`;
  return [`${name}: ${change}`, `  ${suggestion.reason}`, ...(result ? [`  ${failureRate(result)}`] : [])];
}

function suggestionJson({ name, action, suggestion }: Suggested, result?: RuleResult): object {
  const failed = result?.status === "ok" ? failedOf(result) : null;
  return { name, action, suggested: suggestion.action, reason: suggestion.reason, failed };
}

async function saveActions(
  project: Project,
  owner: RuleOwner,
  suggested: readonly Suggested[],
  { force }: SuggestOptions,
): Promise<void> {
  const changes = suggested
    .filter(({ action, suggestion }) => action !== suggestion.action)
    .map(withSuggestedAction);
  await saveChange(changeActions(project, owner, changes), force);
  note(`Changed ${counted(changes.length, "action")}.`);
}
