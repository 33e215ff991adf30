import type { RuleGroup } from "../../model/contents";
import { Refusal } from "../../model/refusal";
import type { Span } from "../../model/text";
import { PythonContents } from "../../sources/python";
import { argumentOf } from "../../sources/python/callSyntax";
import { type Expression, pathTo } from "../../sources/python/syntax/tree";
import type { Plan } from "./plan";
import { misnamedDecorators } from "./python/takeRules";
import { conditionsOf } from "./ruleColumns";
import type { PipelineScope } from "./scope";
import { traceCode } from "./trace";
import type { QueryTrace } from "./trace/queryTrace";

export interface TracedRule {
  readonly name: string;
  readonly trace: QueryTrace;
}

/** Of rules that are built at run time, the code that builds them is traced. */
export function traceRules({ contents, dataset }: PipelineScope, groups: readonly RuleGroup[]): TracedRule[] {
  const known = conditionsOf(groups).map(({ name, condition }) => ({
    name,
    trace: traceCode(contents, condition),
  }));
  if (!(contents instanceof PythonContents)) return known;
  const spans = [
    ...groups.flatMap(({ runtime, span }) => (runtime?.length ? span : [])),
    ...misnamedDecorators(contents, dataset).map(({ value }) => value.span),
  ];
  const codes = spans.flatMap((span) => ruleCodeAt(contents, span));
  return [...known, ...codes.map((code) => ({ name: "A drop rule", trace: traceCode(contents, code) }))];
}

/** The code that gives the rules of a decorator or keyword at `span`. */
function ruleCodeAt({ module }: PythonContents, span: Span): Expression[] {
  const call = pathTo(module.statements, span).findLast(({ type }) => type === "call");
  if (call?.type !== "call") return [];
  const keyword = call.args.find((argument) => argument.span.start === span.start);
  const given = keyword ?? argumentOf(call, 1, "inv", "constraint") ?? call.args[0];
  return given ? [given.value] : [];
}

/**
 * Each table evaluates the rules for itself. A materialized view judges every row again at each update, so
 * a rule on the clock only gets a note there. A stream's verdict is for good.
 */
export function unsteadyRuleNote(
  rules: readonly TracedRule[],
  { streams, existed }: Plan,
  isNewFile = false,
): string | undefined {
  const found = rules.flatMap(({ name, trace }) =>
    trace
      .variationsOf()
      .flatMap((each) => (each.kind === "clock" || each.kind === "chance" ? { name, ...each } : [])),
  );
  const worst = found.find(({ kind }) => kind === "chance") ?? found[0];
  if (!worst) return undefined;
  const { name, kind, cause } = worst;
  const danger = `${name} calls ${cause}, and each table evaluates that for itself, so a row can land in both tables or neither`;
  if (kind === "clock" && !streams) return `${danger} while it is at the rule's limit.`;
  const opening = isNewFile ? "Generate the dataset without a quarantine first. Then compute" : "Compute";
  const note = `${danger}. ${opening} ${cause} as a column of the query, and use that column in the rule.`;
  if (existed) return note;
  throw new Refusal(note);
}
