import { ConditionCache, type ConditionJudge } from "../checks/conditions";
import { severityOf } from "../checks/registry";
import { findQueries } from "../convert";
import type { RuleResult, Watch } from "../model/engine";
import { type Named, Repeats } from "../refactor/repeats";
import { outwardCalls } from "../sql/outwardCalls";
import { parseCondition } from "../sql/syntax/parse";
import type { Answered } from "./answers";
import type { Quotation } from "./quotation";
import { type Subject, tryRules } from "./subject";

export interface Passed {
  readonly condition: string;
  readonly quotation: Quotation;
  /** How it fared on the data, if there is any. */
  readonly result?: RuleResult;
  readonly reason?: undefined;
}

export interface Failed {
  readonly reason: string;
  /** What the model is told instead, where the reason holds data or a rule that the user has not agreed to send. */
  readonly forModel?: string;
  readonly quotation?: Quotation;
}

export type Audited = Answered & (Passed | Failed);

const STOPS_UPDATES = new Set(["raise_error", "assert_true"]);
const NOT_QUOTED =
  "The quoted sentence is not in the document. It must be one unbroken stretch of it, word for word.";
const RAISES = "It raises an error on some rows. Use try_cast, try_divide or another try_ function.";

/** Judges a model's rules with our own code alone. Nothing is run on data before it has passed the rest. */
export class Auditor {
  private readonly judge: ConditionJudge;
  private readonly existing: Repeats;

  constructor(
    private readonly subject: Subject,
    existing: readonly Named[],
    private readonly watch?: Watch,
  ) {
    this.judge = new ConditionCache().judge({ fields: subject.fields, complete: true }, subject.ansi);
    this.existing = new Repeats(existing);
  }

  async audit(
    rules: readonly Answered[],
    find: (quote: string) => Quotation | undefined,
  ): Promise<Audited[]> {
    const audited = rules.map((rule): Audited => ({ ...rule, ...this.inspect(rule, find(rule.quote)) }));
    const passed = audited.filter((rule) => rule.reason === undefined);
    const tried = passed.map(({ condition }, at) => ({
      name: `rule_${at + 1}`,
      condition,
      action: "warn" as const,
    }));
    const results = await tryRules(this.subject, tried, this.watch);
    let next = 0;
    return audited.map((rule) => {
      if (rule.reason !== undefined) return rule;
      const result = results[next++];
      if (result?.status !== "error") return { ...rule, result };
      return { ...rule, reason: `It would stop the update. ${result.message}`, forModel: RAISES };
    });
  }

  private inspect({ sql, fault }: Answered, quotation: Quotation | undefined): Passed | Failed {
    if (fault) return { reason: fault, quotation };
    // Every fault is named at once, since the model gets one chance to mend them.
    const failed = (reason: string): Failed => ({
      reason: quotation ? reason : `${reason} ${NOT_QUOTED}`,
      quotation,
    });
    const [query, another] = findQueries(sql);
    if (!query || another) return failed("It must be exactly one query: SELECT * FROM {{DATAFRAME}} WHERE …");
    if (query.refusal) return failed(query.refusal.message);
    const { condition } = query;
    const problem = this.problemOf(condition);
    if (problem) return failed(problem);
    if (!quotation) return { reason: NOT_QUOTED };
    const repeated = this.existing.find(condition);
    if (!repeated) return { condition, quotation };
    const forModel =
      "The table already has this rule. Leave it out, unless the sentence demands something else.";
    return { reason: `It repeats the rule ${repeated.name}.`, forModel, quotation };
  }

  private problemOf(text: string): string | undefined {
    if (/\p{Bidi_Control}|[^\P{Cc}\s]/u.test(text))
      return "It holds control characters, which can hide what it does.";
    const [outward] = outwardCalls(parseCondition(text).tree);
    if (outward) return `It calls ${outward}, which reaches outside the row.`;
    const { condition, findings } = this.judge(text);
    // What an unknown function does cannot be told, so it fails here whatever its level elsewhere.
    const problems = findings.filter(
      (finding) => finding.code === "unknown-function" || severityOf(finding) !== "info",
    );
    if (!condition || problems.length > 0)
      return problems.map(({ message }) => message).join(" ") || "Spark would reject it.";
    if (condition.nodes.some((node) => node.kind === "call" && STOPS_UPDATES.has(node.name.toLowerCase()))) {
      return "It raises an error on purpose, which stops the update whatever the rule's action.";
    }
    if (condition.analysis.references.length === 0)
      return "It reads no column, so it cannot tell rows apart.";
    return findings.find(({ code }) => code === "constant-condition")?.message;
  }
}
