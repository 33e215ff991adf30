import { invalidRegex } from "../checks/condition/invalidRegex";
import { ConditionCache, type ConditionJudge } from "../checks/conditions";
import { groupBy } from "../model/collections";
import type { SourceDocument } from "../model/document";
import { LineIndex } from "../model/lines";
import { basename } from "../model/paths";
import { Refusal } from "../model/refusal";
import type { RuleDraft } from "../model/rule";
import { NO_COLUMNS } from "../model/schema";
import { counted } from "../model/wording";
import { allOf, Comments } from "../sources/comments";
import { parseData } from "../sources/data";
import { refuseHiddenRules } from "../sources/rulesFile/whole";
import { fromDqx } from "./dqx";
import { fromLayout } from "./layouts";
import { fromOdcs } from "./odcs";
import { type Candidate, type ImportOptions, leaveOut, LeftOut, type Translation } from "./types";

export { variablesOf } from "./dqx";
export { Ambiguity, type ImportOptions, type Question } from "./types";

export interface Remark {
  /** The rule's name in the source. */
  readonly rule: string;
  /** From 1. */
  readonly line: number;
  readonly message: string;
}

export interface Imported {
  readonly tool: string;
  readonly table?: string;
  /** They fail the rows that the source fails. */
  readonly rules: readonly RuleDraft[];
  readonly leftOut: readonly Remark[];
  readonly notes: readonly Remark[];
}

/** Another tool's rules as ours. It throws an `Ambiguity` rather than guess. */
export function importRules(document: SourceDocument, options: ImportOptions = {}): Imported {
  const data = parseData(document);
  refuseHiddenRules(data);
  const origin = fromOdcs(data.root, options) ?? fromDqx(data.root, options) ?? fromLayout(data, options);
  if (!origin) {
    throw new Refusal(
      `${basename(document.file)} holds no rules that can be imported. Give DQX checks, an ODCS 3 contract, or a file of dlt-meta, Lakeflow Framework, Lakehouse Plumber or a plain list of name, constraint and action.`,
    );
  }

  const lines = new LineIndex(document.text);
  const comments = Comments.in(document);
  const judge = new ConditionCache().judge(NO_COLUMNS, false);
  const rules: RuleDraft[] = [];
  const leftOut: Remark[] = [];
  const notes: Remark[] = [];
  const namesByDemand = new Map<string, string>();
  for (const candidate of origin.candidates) {
    const name = candidate.name.trim() === "" ? "rule" : candidate.name;
    const at = { rule: name, line: lines.positionAt(candidate.span.start).line + 1 };
    try {
      const { notes: own = [], ...rule } = translated(candidate, judge);
      const demand = `${rule.action} ${rule.condition}`;
      const twin = origin.mayRepeat ? namesByDemand.get(demand) : undefined;
      if (twin !== undefined) leaveOut(`It says the same as ${twin}.`);
      namesByDemand.set(demand, name);
      const written = allOf(comments.of(candidate.span)).map((each) => comments.words(each));
      const comment = [
        ...new Set([rule.comment ?? [], written].flat().flatMap((words) => words.split("\n"))),
      ].join("\n");
      rules.push({ ...rule, name, ...(comment && { comment }) });
      notes.push(...own.map((message) => ({ ...at, message })));
    } catch (error) {
      if (!(error instanceof LeftOut)) throw error;
      leftOut.push({ ...at, message: error.message });
    }
  }
  return { tool: origin.tool, table: origin.table, rules: rules, leftOut, notes };
}

/** One rule that Spark rejects would stop the whole pipeline. */
function translated(candidate: Candidate, judge: ConditionJudge): Translation {
  const translation = candidate.translate();
  const { condition, findings } = judge(translation.condition);
  const error = condition ? findings.find(({ code }) => code === invalidRegex.code) : findings[0];
  return error ? leaveOut(`Spark would reject it. ${error.message}`) : translation;
}

/** A line for each rule left out, then for each note with the rules that it concerns. */
export function remarksOn({ leftOut, notes }: Imported, file: string): string[] {
  const noted = [...groupBy(notes, ({ message }) => message)].map(([message, same]) => {
    const names = same.map(({ rule }) => rule).join(", ");
    return `${file}:${same[0]?.line}: note on ${names}: ${message}`;
  });
  return [
    ...leftOut.map(({ rule, line, message }) => `${file}:${line}: left out ${rule}: ${message}`),
    ...noted,
  ];
}

export function summaryOf({ tool, rules, leftOut }: Imported, added = rules): string {
  const parts = [
    `${counted(added.length, "rule")} imported from ${tool}`,
    added.length < rules.length && `${rules.length - added.length} skipped`,
    leftOut.length > 0 && `${leftOut.length} left out`,
  ];
  return `${parts.filter(Boolean).join(", ")}.`;
}
