import { Refusal } from "../../../model/refusal";
import { argumentOf } from "../../../sources/python/callSyntax";
import { contains, descendants, type Expression } from "../../../sources/python/syntax/tree";
import { callCode } from "../../../sources/python/writer/layout";
import { sharedVariable } from "../../../sources/python/writer/quarantineRules";
import { PythonBlocks, statementOf } from "../../pythonBlocks";
import { nestingOf } from "../../pythonScopes";
import { BROKEN_RULES, type Plan, type QuarantineRequest, SUFFIXES } from "../plan";
import { withoutChanges, withSeveralFlows } from "../refusals";
import { conditionsOf, requireBeforeFlow } from "../ruleColumns";
import { NO_FULL_REFRESH } from "../sharing";
import type { Declared } from "./declaration";
import { extendVariable, hoistRules } from "./dropRules";
import { quarantineOptions } from "./feeds";
import type { FlowCall } from "./flowCalls";
import { Options } from "./options";
import { checkpointBlocks, pickerFor } from "./pieces";
import { readerOf, storeRows, unqualifiedName } from "./storedRows";
import { takeRules } from "./takeRules";

/** Moves the rules to a view between the flow and its source, since a CDC target's rows are updated in place. */
export function beforeCdcFlow(
  site: Declared,
  request: QuarantineRequest,
  { member, call }: FlowCall,
): Omit<Plan, "isProtected"> {
  const { contents, dataset } = site;
  const { changes } = site.blocks;
  const { scope, groups, sharing } = request;
  const [target, source] = [argumentOf(call, 0, "target")?.value, argumentOf(call, 1, "source")?.value];
  const table = new Options(site, site.call);
  if (member.includes("snapshot") || new Options(site, call).isTrue("once")) throw withoutChanges(dataset);
  if (!target || !source)
    throw new Refusal(
      `The CDC flow into ${dataset.name} takes its arguments from a dict. Write its target and source out first.`,
    );
  if (nestingOf(changes.module, call.span).loops.some(({ span }) => !contains(span, site.node.span)))
    throw withSeveralFlows(dataset);
  requireBeforeFlow(dataset, conditionsOf(groups), table.filledColumns());
  const view = dataset.name.replace(/.*\.(?![^{]*\})/, "") + SUFFIXES.changes;
  const quarantine = dataset.name + SUFFIXES.changes + SUFFIXES.quarantine;
  const hasDeletes = call.args.some(({ keyword }) => keyword?.id.startsWith("apply_as_"));
  const outcome = { quarantine, column: BROKEN_RULES, streams: true, upstream: { view, hasDeletes } };

  const blocks = new PythonBlocks(changes, statementOf(changes, call, dataset.name), [call]);
  const base = { text: dataset.name, code: target };
  const viewName = unqualifiedName(blocks, base, SUFFIXES.changes);
  const name = evaluatedName(site, source);
  const isNamedForTable =
    name === view || changes.code(source) === viewName || scope.named(quarantine).length > 0;
  const existing = isNamedForTable ? variableOfView(site, source) : undefined;
  if (existing) {
    extendVariable(changes, existing, takeRules(site.blocks, contents, dataset, groups, undefined));
    return { ...outcome, edits: changes.finish(), existed: true };
  }

  for (const name of [view, quarantine]) scope.requireFreeName(name);
  const obstacle = (): string | undefined => (table.forbidsFullRefresh ? NO_FULL_REFRESH : undefined);
  const { storage } = sharing.storageFor({
    code: source,
    resolved: name === undefined ? undefined : { kind: "table", name },
    mode: "stream",
    obstacle,
  });
  const picker = pickerFor(changes, contents, site.node.span.start);
  const variable = hoistRules(site, groups, false);
  const suffix = SUFFIXES.changes;
  const sourceCode = changes.code(source);
  const isOfPipeline =
    name === undefined ? !sourceCode.includes(".") : !name.replace(/\$\{[^}]*\}/g, "").includes(".");
  blocks.above(
    ...checkpointBlocks(blocks, {
      base: dataset.name,
      suffix,
      passing: callCode(
        `@${blocks.callee(blocks.usesDlt ? "view" : "temporary_view")}`,
        `name=${viewName}`,
        ...table.copied("spark_conf"),
      ),
      quarantine: callCode(
        `@${blocks.callee("table")}`,
        ...quarantineOptions(site, blocks.suffixed(target, dataset.name, suffix + SUFFIXES.quarantine)),
      ),
      rows: isOfPipeline
        ? readerOf(blocks, sourceCode, true)
        : callCode("spark.readStream.table", sourceCode),
      stored:
        storage &&
        storeRows(site, blocks, request, storage, {
          base,
          suffix: suffix + SUFFIXES.unchecked,
          settings: table,
        }),
      variable,
      picker,
    }),
  );
  changes.edit({ span: source.span, text: viewName });
  return { ...outcome, edits: changes.finish(), existed: false };
}

function evaluatedName({ contents }: Declared, source: Expression): string | undefined {
  const operands = contents.run.apiCalls.flatMap(({ args }) => [
    ...args.positional,
    ...args.keywords.values(),
  ]);
  const value = operands.find(({ node }) => node === source)?.value;
  return value?.kind === "text" ? value.text : undefined;
}

/** The shared rules of the generated view that a flow reads: the nearest one above it that is named by the same code. */
function variableOfView({ contents, blocks: { changes } }: Declared, source: Expression): string | undefined {
  const isNamedAlike = (node: Expression): boolean => changes.code(node) === changes.code(source);
  const view = contents.sites.findLast(
    ({ dataset, node }) =>
      dataset.kind === "view" &&
      node?.type === "def" &&
      node.span.end < source.span.start &&
      [...descendants(node.decorators)].some(
        (each) => each.type === "call" && each.args.some(({ value }) => isNamedAlike(value)),
      ),
  );
  return view && sharedVariable(contents.module, view.dataset);
}
