import { discoverRules } from "../discover";
import { modelPath } from "../disk/paths";
import { rulesOf } from "../dry-run/trial";
import type { Watch } from "../model/engine";
import { isNumberedName } from "../model/numberedNames";
import { Refusal } from "../model/refusal";
import type { RuleDraft } from "../model/rule";
import { counted } from "../model/wording";
import type { PolicyDocument } from "../policy/documents/document";
import { readDocuments, UnreadableDocument } from "../policy/documents/read";
import { type Drafting, draftingDisclosure, draftRules, failsMostRows } from "../policy/draft";
import type { Quotation } from "../policy/quotation";
import { failureRate, type Subject } from "../policy/subject";
import { admit, remarksOf, withoutAction } from "../refactor/admit";
import { askForActions, refuseIfFlat, suggestionLines, withSuggestedAction } from "./draftActions";
import { disclose, modelOf, type ModelOptions } from "./draftModel";
import { hasRows, type SubjectOptions, withSubject } from "./draftSubject";
import { EXIT, type ExitCode, UsageError } from "./exit";
import { noteLines } from "./noteLines";
import { checkOutput, outputRules, type RulesOutputOptions } from "./rulesOutput";

interface DraftOptions extends RulesOutputOptions, ModelOptions, SubjectOptions {
  readonly discover?: boolean;
  readonly suggestActions?: boolean;
  readonly acceptActions?: boolean;
}

export async function draft(paths: readonly string[], options: DraftOptions): Promise<ExitCode> {
  const { acceptActions } = options;
  if (!hasRows(options) && options.schema === undefined) {
    throw new UsageError("Say which columns the rules are for, with --data, --table or --schema.");
  }
  if (options.discover && !hasRows(options)) throw new UsageError("--discover needs --data or --table.");
  const joined = checkOutput(options);
  if (joined && acceptActions) refuseIfFlat(joined.owner);
  const existing = joined ? rulesOf(joined.owner) : [];
  const documents = await documentsAt(paths);
  const model = await modelOf(options);

  const rules = await withSubject(options, async (subject, watch) => {
    const request = { model, documents, subject, existing };
    const profiled = options.discover ? await profile(subject, watch) : [];
    disclose(model, draftingDisclosure(request), subject);
    const drafting = await draftRules(request, watch);
    noteLines(reportOf(drafting));
    // The model is asked for actions only for rules that will be added.
    const admission = admit([...drafting.drafted, ...profiled].map(withoutAction), joined);
    noteLines(remarksOf(admission));
    const isDrafted = ({ name }: RuleDraft): number => Number(isNumberedName(name));
    const all = admission.added.toSorted((a, b) => isDrafted(a) - isDrafted(b));
    if (all.length === 0) throw new Refusal("There is no new rule, so nothing was written.");
    if (!options.suggestActions && !acceptActions) return all;

    const suggested = await askForActions(model, all, subject, watch);
    noteLines(suggested.flatMap((rule) => suggestionLines(rule)));
    if (acceptActions) return suggested.map(withSuggestedAction);
    noteLines(["Every rule stays warn. --accept-actions takes the suggested actions."]);
    return all;
  });
  await outputRules(rules, options, acceptActions ? { form: "grouped" } : {});
  return EXIT.ok;
}

async function documentsAt(paths: readonly string[]): Promise<PolicyDocument[]> {
  try {
    const documents = await readDocuments(paths.map(modelPath));
    noteLines(documents.flatMap(({ notes }) => notes));
    return documents;
  } catch (error) {
    throw error instanceof UnreadableDocument ? new UsageError(error.message) : error;
  }
}

async function profile({ rows }: Subject, watch: Watch): Promise<readonly RuleDraft[]> {
  if (!rows) return [];
  const { proposals, notes } = await discoverRules(rows.engine, rows.data, watch);
  noteLines([...notes, `Profiling found ${counted(proposals.length, "rule")}.`]);
  return proposals;
}

function reportOf({ drafted, rejected }: Drafting): string[] {
  const quoted = (quotation?: Quotation): string[] =>
    quotation ? [`    ${quotation.source}: "${quotation.text}"`] : [];
  return [
    `${counted(drafted.length, "rule")} passed the audit${drafted.length > 0 ? ":" : "."}`,
    ...drafted.flatMap((rule) => [
      `  ${rule.name}: ${rule.description}`,
      `    ${rule.condition}`,
      ...quoted(rule.quotation),
      ...(rule.result ? [`    ${failureRate(rule.result)}`] : []),
      ...(failsMostRows(rule) ? ["    That is most of them: it may be the wrong way round."] : []),
    ]),
    ...(rejected.length > 0 ? [`${counted(rejected.length, "rule")} rejected and left out:`] : []),
    ...rejected.flatMap(({ description, sql, quotation, reason }) => [
      `  ${description || "(no description)"}`,
      `    ${sql}`,
      ...quoted(quotation),
      `    Rejected: ${reason}`,
    ]),
  ];
}
