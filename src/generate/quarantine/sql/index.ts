import { Refusal } from "../../../model/refusal";
import { slice, type TextEdit } from "../../../model/text";
import { tableKey } from "../../../project/datasetIndex";
import { tokenize } from "../../../sql/syntax/tokens";
import { statementsBelow, suffixedSql } from "../../sqlBlocks";
import { brokenRulesColumn } from "../brokenRulesColumn";
import { type Plan, type QuarantineRequest, SUFFIXES } from "../plan";
import {
  withoutChanges,
  withoutFlow,
  withReplaceWhere,
  withSeveralFlows,
  withUnknownForm,
} from "../refusals";
import { beforeCdcFlow } from "./cdc";
import type { Flow, Insertion } from "./flows";
import { quarantineQuery, ruleList, twinEdits, twinsOf } from "./ruleList";
import { shareRows } from "./sharedRows";
import { isPrivate, SqlSite } from "./site";

export function quarantineInSql(request: QuarantineRequest): Plan {
  const site = new SqlSite(request);
  const { text, table } = site;
  const { dataset } = request.scope;
  const [problem] = table.problems;
  if (problem) throw new Refusal(`Mend the declaration of ${dataset.name} first. ${problem.message}`);
  if (table.kind === "view" && !isPrivate(table))
    throw new Refusal(
      `${dataset.name} is a published view, on which Lakeflow allows no expectations. Make it a temporary or materialized view first.`,
    );
  const isMasked = table.list?.entries.some(
    (entry) =>
      entry.kind === "column" &&
      tokenize(slice(text, entry))
        .slice(1)
        .some(({ key }) => key === "MASK"),
  );
  const isProtected = table.hasRowFilter || isMasked === true;

  const flows = site.statements.flowsOf(table);
  if (flows.length === 0) throw withoutFlow(dataset);
  const insertions: Flow<Insertion>[] = [];
  for (const flow of flows) {
    if (tokenize(slice(text, flow.statement)).some(({ kind }) => kind === "unclosed"))
      throw new Refusal(`A quote or comment in the code of ${dataset.name} is never closed. Close it first.`);
    switch (flow.kind) {
      case "unknown":
        throw withUnknownForm(dataset, flow.part);
      case "replace-where":
        throw withReplaceWhere(dataset);
      case "snapshot":
        throw withoutChanges(dataset);
      case "cdc":
        if (flows.length > 1) throw withSeveralFlows(dataset);
        return { ...beforeCdcFlow(site, flow), isProtected };
      case "insert":
        insertions.push(flow);
    }
  }
  return { ...besideFlows(site, insertions), isProtected };
}

/** Gives each flow a twin that writes its bad rows to the quarantine, or brings that twin up to date. */
function besideFlows(site: SqlSite, flows: readonly Flow<Insertion>[]): Omit<Plan, "isProtected"> {
  const { text, table, lineEnd, statements, request } = site;
  const { scope, groups } = request;
  const { contents, dataset } = scope;
  const quarantine = dataset.name + SUFFIXES.quarantine;
  const twins = twinsOf(statements, contents.datasets, dataset);
  const existed = twins.length > 0;
  const pairs = flows.map((flow) => {
    const name = flow.created && suffixedSql(flow.created.name, SUFFIXES.quarantine);
    const twin = twins.find(({ created }) => tableKey(created?.name ?? "") === tableKey(name ?? ""));
    if (!twin && (!existed || name === undefined)) scope.requireFreeName(quarantine);
    if (!twin && name !== undefined && statements.hasFlowNamed(name))
      throw new Refusal(`This file already has a flow named ${name}. Rename or remove it first.`);
    return { flow, name, twin, shared: shareRows(site, flow, twin !== undefined) };
  });

  const streams =
    dataset.kind === "streaming-table" ||
    pairs.some(({ flow, shared }) => shared.streams || flow.verb !== "AS");
  const header = site.quarantineHeader(suffixedSql(table.written, SUFFIXES.quarantine), streams);
  const column = twins[0]?.column ?? brokenRulesColumn(request);
  const list = ruleList(text, table, site.rules);
  const edits: TextEdit[] = groups
    .filter(({ action }) => action === "warn")
    .flatMap(({ rules }) => rules.flatMap((rule) => contents.writer.setAction(rule, "drop")));
  if (!table.ownFlow && !existed) edits.push(statementsBelow(text, table.span, [header]));
  for (const { flow, name, twin, shared } of pairs) {
    const opening =
      name === undefined ? header + lineEnd + ownVerb(flow, lineEnd) : flowHeader(name, flow, lineEnd);
    const query = quarantineQuery(list, shared.relation, column, lineEnd);
    edits.push(
      ...shared.edits,
      ...(twin
        ? twinEdits(text, twin, list, shared.relation)
        : [statementsBelow(text, flow.statement, [opening + query])]),
    );
  }
  return { edits, quarantine, column, streams, existed };
}

function ownVerb({ verb }: Insertion, lineEnd: string): string {
  return verb === "INSERT ONCE" ? `FLOW ${verb} BY NAME${lineEnd}` : "AS ";
}

function flowHeader(name: string, { created, verb, target }: Flow<Insertion>, lineEnd: string): string {
  const creation = ["CREATE FLOW", name, created?.dependsOn].filter(Boolean).join(" ");
  return `${creation}${lineEnd}AS ${verb} ${suffixedSql(target, SUFFIXES.quarantine)} BY NAME${lineEnd}`;
}
