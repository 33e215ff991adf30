import { Refusal } from "../../../model/refusal";
import type { PythonContents } from "../../../sources/python";
import { calledName } from "../../../sources/python/callSyntax";
import { type Definition, sameSpan } from "../../../sources/python/syntax/tree";
import { callCode, type Code } from "../../../sources/python/writer/layout";
import { ownPickerCalls } from "../../../sources/python/writer/quarantineRules";
import { BROKEN_RULES, type Plan, type QuarantineRequest, SUFFIXES } from "../plan";
import { withoutFlow, withSeveralFlows } from "../refusals";
import { beforeCdcFlow } from "./cdc";
import { type Declared, declared } from "./declaration";
import { gatherRules, hoistRules } from "./dropRules";
import { addTwin, flowFeed, ownFeed, quarantineOptions, sharedRowsOf } from "./feeds";
import { type FlowCall, flowsInto, isCdc } from "./flowCalls";
import { Options } from "./options";
import { pickerFor } from "./pieces";

export function quarantineInPython(contents: PythonContents, request: QuarantineRequest): Plan {
  const { dataset } = request.scope;
  const site = declared(contents, dataset);
  const options = new Options(site, site.call);
  options.requireUnderstood(2);
  const flows = flowsInto(site);
  if (site.node.type === "call" && flows.length === 0) throw withoutFlow(dataset);
  const cdc = flows.find(isCdc);
  if (cdc && (flows.length > 1 || site.node.type !== "call")) throw withSeveralFlows(dataset);
  const plan = cdc ? beforeCdcFlow(site, request, cdc) : besideFeeds(site, request, flows);
  return { ...plan, isProtected: options.isProtected };
}

/** Gives the dataset's own function, and that of each flow, a twin that writes its bad rows to the quarantine. */
function besideFeeds(
  site: Declared,
  request: QuarantineRequest,
  flows: readonly FlowCall[],
): Omit<Plan, "isProtected"> {
  const { contents, dataset, blocks, node } = site;
  const { changes } = blocks;
  const quarantine = dataset.name + SUFFIXES.quarantine;
  const twins = ownPickerCalls(contents.module, dataset);
  const existing = twins[0]?.rules.id;
  if (!existing) request.scope.requireFreeName(quarantine);
  if (node.type !== "call") requireKnownDecorators(site, node, existing !== undefined);
  const feeds = [
    ...(node.type === "call" ? [] : [ownFeed(site, node)]),
    ...flows.map((flow) => flowFeed(site, flow)),
  ];
  const shared = feeds.map((feed) => sharedRowsOf(feed, twins));
  // The user has rewritten the dataset's function, or its twin, and both stay as they are.
  const isRewritten = existing !== undefined && node.type !== "call" && !shared[0];
  const needsPicker = shared.slice(isRewritten ? 1 : 0).includes(undefined);
  const picker = needsPicker ? pickerFor(changes, contents, node.span.start) : "";
  const variable = existing ? gatherRules(site, request.groups, existing) : hoistRules(site, request.groups);
  if (!existing && node.type === "call") {
    const options = quarantineOptions(site, site.nameCode(SUFFIXES.quarantine));
    blocks.below(blocks.lines(callCode(changes.code(node.callee), ...options)));
  }
  const picking = (rows: Code): Code => callCode(picker, rows, variable);
  const modes = feeds.map((feed, index) =>
    isRewritten && index === 0 ? undefined : addTwin(site, request, feed, picking, shared[index]).mode,
  );
  const streams = flows.length > 0 || modes.some((mode) => mode === "stream" || mode === "either");
  return {
    edits: changes.finish(),
    quarantine,
    column: BROKEN_RULES,
    streams,
    existed: existing !== undefined,
  };
}

/** Any other decorator may change the rows, which the quarantine would not see. */
function requireKnownDecorators(
  { contents, blocks, dataset, member }: Declared,
  { decorators }: Definition,
  existed: boolean,
): void {
  for (const { value } of decorators) {
    const name = calledName(value) ?? blocks.changes.code(value);
    const holdsRules = dataset.groups.some(({ span }) => sameSpan(span, value.span));
    if (holdsRules && !contents.run.apiCalls.some(({ args }) => args.call === value))
      throw new Refusal(
        `Only a run would show whether @${name} drops rows of ${dataset.name}. Write the expectation's own decorator there first.`,
      );
    if (!existed && name !== member && !holdsRules && !name.endsWith("_or_quarantine"))
      throw new Refusal(
        `@${name} may change the rows of ${dataset.name}. Move its work into the function first.`,
      );
  }
}
