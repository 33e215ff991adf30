import * as vscode from "vscode";
import { findQueries, type FoundQuery, offersOf } from "../../convert";
import { dataFormatOf } from "../../model/paths";
import { Refusal } from "../../model/refusal";
import { counted, oneLine } from "../../model/wording";
import { undecodableAt } from "../../sources/relevance";
import { answered, type Choice, choose, chooseMany, plainLabel, report } from "../prompts/ask";
import { addOffers, askDestination } from "../prompts/destination";
import { askFiles } from "../prompts/files";
import { impliedOwners } from "../prompts/targets";
import type { Services } from "../services";
import { diskUri } from "../workspace/folders";
import { requireDecoded } from "../workspace/onDisk";
import { fileAt } from "../workspace/openFiles";
import type { Workspace } from "../workspace/workspace";
import { commandId, type Target } from "./names";

const TITLE = "Convert Query to Rule";
const EXAMPLE = "SELECT * FROM {{DATAFRAME}} WHERE amount < 0";

export async function convertQuery(services: Services, target: Target): Promise<void> {
  const { queryDrafts } = services;
  const document = vscode.window.activeTextEditor?.document;
  const drafted = document && queryDrafts.targetOf(document);
  if (!drafted) {
    const queries = target.queries?.() ?? (await askQueries(services.workspace));
    if (
      document?.uri.scheme === "file" &&
      queries?.some(({ condition = "" }) => undecodableAt(condition) >= 0)
    )
      await requireDecoded(services.workspace, fileAt(document.uri));
    if (queries) return void (await convert(services, target, queries));
    // The rules file on show will no longer be when the query is ready.
    const owner = impliedOwners(services.workspace, target).find(({ type }) => type === "rules-file");
    return queryDrafts.open({ owner, ...target });
  }
  const text = document.getText();
  const all = findQueries(text);
  const converted = await convert(
    services,
    (target.owner ?? target.placement) ? target : drafted,
    target.queries?.() ?? all,
  );
  // The tab may hold the only copy of whatever did not become a rule.
  if (converted === all.length && document.getText() === text) await queryDrafts.discard(document);
}

export async function convertClipboard(services: Services, target: Target): Promise<void> {
  const queries = findQueries(await vscode.env.clipboard.readText());
  if (queries.length === 0) throw new Refusal(`The clipboard holds no query. Copy one such as ${EXAMPLE}.`);
  await convert(services, target, queries);
}

/** Gives the number of queries that became rules, comments and all. */
async function convert(services: Services, target: Target, found: readonly FoundQuery[]): Promise<number> {
  const isMixed = found.some(({ refusal }) => refusal) && found.some(({ refusal }) => !refusal);
  // This refuses before the user is asked anything more.
  const offers = offersOf(isMixed ? await pickGoodOnes(found) : found);
  const { added, owner, notes } = await addOffers(
    services,
    await askDestination(services, target, TITLE),
    offers,
  );

  const [first] = added;
  const names = added.length === 1 ? first?.name : counted(added.length, "rule");
  const summary = first ? `Added ${names}, with the action ${first.action}.` : "No rule was added.";
  const needsCode =
    owner?.type === "rules-file" && services.workspace.project.datasetsLoading(owner.file).length === 0;
  void report(summary, notes, ...(needsCode ? ["Generate Code"] : [])).then(
    (accepted) => accepted && vscode.commands.executeCommand(commandId("generateCode"), { owner }),
  );
  const keepsComments = !owner || dataFormatOf(owner.file) !== "json";
  return added.filter(({ comment }) => keepsComments || !comment).length;
}

async function pickGoodOnes(queries: readonly FoundQuery[]): Promise<FoundQuery[]> {
  const reasons = queries.flatMap(({ refusal }, index) =>
    refusal ? `Query ${index + 1}: ${refusal.message}` : [],
  );
  const heading = `${reasons.length} of ${queries.length} queries cannot be converted.`;
  const detail = reasons.slice(0, 10).join("\n\n");
  await answered(vscode.window.showWarningMessage(heading, { modal: true, detail }, "Pick from the Others"));
  const choices = queries.flatMap((query, index) =>
    query.refusal
      ? []
      : {
          value: query,
          picked: true,
          label: plainLabel(query.description ?? `Query ${index + 1}`),
          description: plainLabel(oneLine(query.condition)),
        },
  );
  return chooseMany(TITLE, "Pick the queries to convert", choices);
}

/** The selection if there is one. Otherwise the user picks among the places that hold queries. Undefined is to type one. */
async function askQueries(workspace: Workspace): Promise<readonly FoundQuery[] | undefined> {
  const editor = vscode.window.activeTextEditor;
  const selected = editor && !editor.selection.isEmpty ? editor.document.getText(editor.selection) : "";
  if (/\bselect\b/i.test(selected)) return findQueries(selected);

  const inFile =
    editor?.document.languageId === "python" ? [] : findQueries(editor?.document.getText() ?? "");
  const copied = findQueries(await vscode.env.clipboard.readText());
  const choices: Choice<() => Promise<readonly FoundQuery[] | undefined>>[] = [
    ...offered("$(clippy) Clipboard", copied),
    ...offered(
      "$(file) This file",
      inFile.filter(({ hasPlaceholder }) => hasPlaceholder),
    ),
    {
      value: () => Promise.resolve(undefined),
      label: "$(edit) Type or paste a query…",
      description: "in an editor",
    },
    {
      value: () => openQueries(workspace),
      label: "$(folder-opened) A file…",
      description: "SQL, Markdown or BuckGPT's JSON",
    },
  ];
  return (await choose(TITLE, "Where is the query that selects the invalid rows?", choices))();
}

function offered(
  label: string,
  queries: readonly FoundQuery[],
): Choice<() => Promise<readonly FoundQuery[]>>[] {
  if (!queries.some(({ hasPlaceholder, condition }) => hasPlaceholder || condition)) return [];
  return [
    {
      value: () => Promise.resolve(queries),
      label,
      description: counted(queries.length, "query", "queries"),
    },
  ];
}

async function openQueries(workspace: Workspace): Promise<FoundQuery[]> {
  const filters = { Queries: ["sql", "json", "md", "txt"] };
  const files = await askFiles({ title: TITLE, filters });
  for (const file of files) await requireDecoded(workspace, file);
  const documents = await Promise.all(
    files.map(async (file) => vscode.workspace.openTextDocument(diskUri(file))),
  );
  return documents.flatMap((document) => findQueries(document.getText()));
}
