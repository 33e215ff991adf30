import type { FileContents } from "../../../model/contents";
import { Refusal } from "../../../model/refusal";
import type { RuleDraft } from "../../../model/rule";
import { applyEdits, editsBetween, slice, type Span, type TextEdit } from "../../../model/text";
import { contains } from "../../../sources/python/syntax/tree";
import { NO_LINKS } from "../../../sources/source";
import { readSql } from "../../../sources/sql";
import { parseQuery } from "../../../sql/syntax/query";
import { quoteIdentifier } from "../../../sql/syntax/quote";
import { statementsAbove, suffixedSql, unqualifiedSql } from "../../sqlBlocks";
import { brokenRulesColumn } from "../brokenRulesColumn";
import { type Plan, quarantining, SUFFIXES } from "../plan";
import { withoutChanges } from "../refusals";
import { filledColumns, requireBeforeFlow } from "../ruleColumns";
import { commentRemoval, commentsOfEntry, commentText } from "./comments";
import type { Flow, Writing } from "./flows";
import { listEdits, quarantineQuery, ruleList, rulesOf, twinsOf, type WrittenRule } from "./ruleList";
import { declareRows, obstacleOf } from "./sharedRows";
import type { SqlSite } from "./site";

type CdcFlow = Flow<Extract<Writing, { kind: "cdc" }>>;

/** Moves the rules to a view between the flow and its source, since a CDC target's rows are updated in place. */
export function beforeCdcFlow(site: SqlSite, flow: CdcFlow): Omit<Plan, "isProtected"> {
  const { text, table, lineEnd, rules, statements } = site;
  const { scope, sharing } = site.request;
  const { contents, dataset } = scope;
  requireBeforeFlow(dataset, rules, filledColumns(text, table.list));
  const view = unqualifiedSql(dataset.name) + SUFFIXES.changes;
  const quarantine = dataset.name + SUFFIXES.changes + SUFFIXES.quarantine;
  const outcome = { quarantine, streams: true, upstream: { view, hasDeletes: flow.hasDeletes } };
  const drafts = rules.map((rule) => draftWithComments(site, rule));
  const removal = removeRules(site);

  const sql = `SELECT * FROM ${slice(text, flow.rows)}`;
  const [source, ...joined] = parseQuery(sql).query.from;
  const [known] =
    source?.kind === "table" ? scope.named(source.name).filter(({ file }) => file === dataset.file) : [];
  const isOwnView = known?.kind === "view" && known.name.toLowerCase() === view.toLowerCase();
  const twins = isOwnView ? twinsOf(statements, contents.datasets, known) : [];
  if (known && twins[0]) {
    const declared = statements.tableAt(known.span);
    const list = ruleList(text, declared, [...rulesOf(text, declared, "drop"), ...rules]);
    const edits = [...removal, ...contents.writer.add(known, drafts), ...listEdits(text, twins, list)];
    return { ...outcome, edits, column: twins[0].column, existed: true };
  }

  const { trace, storage } = sharing.storageFor({ code: sql, obstacle: obstacleOf(site, flow) });
  if (trace.mode !== "stream") throw withoutChanges(dataset);
  if (joined.length > 0)
    throw new Refusal(`The CDC flow into ${dataset.name} joins its source. Move the join to a view first.`);
  for (const name of [view, quarantine]) scope.requireFreeName(name);
  const alias = source?.alias ? ` AS ${quoteIdentifier(source.alias.name)}` : "";
  const stored = storage && declareRows(site, flow.statement, table.written, sql, true, storage);
  const relation = stored ? stored.relation + alias : slice(text, flow.rows);
  const viewName = suffixedSql(unqualifiedSql(table.written), SUFFIXES.changes);
  const column = brokenRulesColumn(site.request);
  const header = site.quarantineHeader(
    suffixedSql(flow.target, SUFFIXES.changes + SUFFIXES.quarantine),
    true,
  );
  const added = [
    withRules(`${site.viewHeader(viewName, true)}${lineEnd}AS SELECT * FROM ${relation}`, drafts),
    `${header}${lineEnd}AS ${quarantineQuery(ruleList(text, table, rules), relation, column, lineEnd)}`,
  ];
  const repointed = { span: flow.rows, text: site.relation(viewName, true) + alias };
  const edits = [
    ...(stored?.edits ?? []),
    statementsAbove(text, flow.statement, added),
    ...removal,
    repointed,
  ];
  return { ...outcome, edits, column, existed: false };
}

function read(text: string): FileContents {
  return readSql({ file: "/pipeline.sql", language: "sql", text }).link(NO_LINKS);
}

function withRules(statement: string, drafts: readonly RuleDraft[]): string {
  const { datasets, writer } = read(statement);
  return applyEdits(
    statement,
    datasets.flatMap((view) => writer.add(view, drafts)),
  );
}

/** The comments that go with a rule, but for those in its condition, which that takes along. */
function commentsOf({ text, table: { list } }: SqlSite, { entry, conditionSpan }: WrittenRule): Span[] {
  const entries = list?.entries ?? [];
  const index = entries.findIndex(({ start }) => start === entry.start);
  const previousEnd = (entries[index - 1] ?? list?.open)?.end ?? entry.start;
  const nextStart = (entries[index + 1] ?? list?.close)?.start ?? entry.end;
  return commentsOfEntry(text, entry, previousEnd, nextStart).filter(
    (comment) => !contains(conditionSpan, comment),
  );
}

function draftWithComments(site: SqlSite, rule: WrittenRule): RuleDraft {
  const comments = commentsOf(site, rule).map((comment) => commentText(site.text, comment));
  const { name, condition } = rule;
  return { name, condition, action: "drop", comment: comments.length > 0 ? comments.join("\n") : undefined };
}

/** Takes the rules off the table, with their comments. */
function removeRules(site: SqlSite): TextEdit[] {
  const { text, table, rules, request } = site;
  const comments = rules.flatMap((rule) => commentsOf(site, rule));
  const bare = applyEdits(
    text,
    comments.map((comment) => commentRemoval(text, comment)),
  );
  const { datasets, writer } = read(bare);
  const groups = datasets
    .filter(({ span }) => span.start === table.span.start)
    .flatMap((dataset) => quarantining(dataset, request.promotesWarnings));
  return editsBetween(text, applyEdits(bare, writer.remove(groups.flatMap((group) => group.rules))));
}
