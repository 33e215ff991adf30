import { Refusal } from "../../../model/refusal";
import { argumentOf } from "../../../sources/python/callSyntax";
import { type Definition, descendants, type Expression } from "../../../sources/python/syntax/tree";
import { callCode, type Code, onOneLine } from "../../../sources/python/writer/layout";
import type { PickerCall } from "../../../sources/python/writer/quarantineRules";
import { PythonBlocks, statementOf } from "../../pythonBlocks";
import { type QuarantineRequest, SUFFIXES } from "../plan";
import { withUnknownForm } from "../refusals";
import { conditionsOf, outputOf, readingSource, requireReturned } from "../ruleColumns";
import { NO_FULL_REFRESH, type SharedQuery } from "../sharing";
import type { QueryTrace } from "../trace/queryTrace";
import { type Declared, tableMember } from "./declaration";
import type { FlowCall } from "./flowCalls";
import { Options } from "./options";
import { extractRows } from "./pieces";
import { type BaseName, storeRows } from "./storedRows";

/** A function that gives a table rows: its own, or that of a flow. */
export interface Feed {
  readonly definition: Definition;
  readonly blocks: PythonBlocks;
  readonly name: BaseName;
  readonly options: Options;
  readonly mode?: SharedQuery["mode"];
  /** Declares the function that gives the quarantine the same rows. */
  readonly twinDecorator: (trace: QueryTrace) => Code;
}

/** Settings that change what a rule means, who sees the rows, or what columns can be stored. */
export function quarantineOptions(site: Declared, nameCode: string): string[] {
  const options = new Options(site, site.call);
  return [
    `name=${nameCode}`,
    ...options.copied("spark_conf"),
    ...options.visibility(),
    ...options.storageProperties(),
  ];
}

export function ownFeed(site: Declared, definition: Definition): Feed {
  const { blocks, dataset, member } = site;
  return {
    definition,
    blocks,
    name: { text: dataset.name, code: site.name },
    options: new Options(site, site.call),
    mode: member === "materialized_view" ? "batch" : undefined,
    twinDecorator: ({ mode }) =>
      callCode(
        `@${blocks.callee(tableMember(site, dataset.kind === "view" && mode === "batch"))}`,
        ...quarantineOptions(site, site.nameCode(SUFFIXES.quarantine)),
      ),
  };
}

/** The twin of a REPLACE USING flow appends too, so that no later snapshot takes a bad row out of quarantine. */
export function flowFeed(site: Declared, { member, call }: FlowCall): Feed {
  const { changes } = site.blocks;
  if (member !== "append_flow" && member !== "replace_flow") throw withUnknownForm(site.dataset, member);
  const options = new Options(site, call);
  options.requireUnderstood(member === "append_flow" ? 2 : 1);
  const definition = changes.pathTo(call.span).at(-3);
  const target = argumentOf(call, 0, "target")?.value;
  if (
    definition?.type !== "def" ||
    definition.decorators.length !== 1 ||
    !target ||
    call.args.some(({ spread }) => spread)
  )
    throw new Refusal(
      `A flow into ${site.dataset.name} is not a function under @${member}(…) alone, with its arguments written out. Write it so first.`,
    );
  const blocks = new PythonBlocks(changes, statementOf(changes, definition, definition.name.id), [call]);
  const code = argumentOf(call, 1, "name")?.value;
  const name = { text: code ? blocks.textOf(code) : definition.name.id, code };
  return {
    definition,
    blocks,
    name,
    options,
    mode: options.isTrue("once") === false ? "stream" : undefined,
    twinDecorator: () =>
      callCode(
        `@${member === "append_flow" ? changes.code(call.callee) : blocks.callee("append_flow")}`,
        `target=${blocks.suffixed(target, site.dataset.name, SUFFIXES.quarantine)}`,
        ...(code ? [`name=${blocks.suffixed(code, "", SUFFIXES.quarantine)}`] : []),
        ...options.copied("once", "spark_conf"),
      ),
  };
}

/** Where a quarantine reads the rows that the feed reads. */
export function sharedRowsOf(
  { definition, blocks: { changes } }: Feed,
  twins: readonly PickerCall[],
): Expression | undefined {
  const callsIn = (roots: Parameters<typeof descendants>[0]): Expression[] =>
    [...descendants(roots)].filter((node) => node.type === "call");
  const own = new Set(callsIn(definition.body).map((call) => changes.code(call).replace(/\s/g, "")));
  return callsIn(twins.map(({ rows }) => rows)).find((call) =>
    own.has(changes.code(call).replace(/\s/g, "")),
  );
}

/**
 * Gives a feed a twin that picks its bad rows. If it has one, which reads the rows at `shared`, it only changes
 * when those rows can vary and are not yet stored.
 */
export function addTwin(
  site: Declared,
  request: QuarantineRequest,
  feed: Feed,
  picking: (rows: Code) => Code,
  shared: Expression | undefined,
): QueryTrace {
  const { blocks, definition } = feed;
  const { dataset } = site;
  const table = new Options(site, site.call);
  const returned = [...site.contents.run.functions].find(([{ node }]) => node === definition)?.[1];
  const query = returned?.kind === "frame" ? returned.query : undefined;
  const output = outputOf(query);
  const obstacle = ({ mode, aliases }: QueryTrace): string | undefined => {
    const names = new Set([...aliases, ...(output.qualifiers ?? [])]);
    const [use] = readingSource(conditionsOf(dataset.groups), output, names);
    if (use) return `${use.name} reads ${use.column.name}, which only the query knows`;
    if (shared && feed.name.code && blocks.reboundIn(blocks.changes.code(feed.name.code)).length > 0)
      return "its name is in a variable that changes later";
    return table.forbidsFullRefresh && mode === "stream" ? NO_FULL_REFRESH : undefined;
  };
  const isShared = shared !== undefined;
  const { trace, storage } = request.sharing.storageFor({
    code: definition,
    resolved: query,
    mode: feed.mode,
    isShared,
    obstacle,
  });
  if (shared && !storage) return trace;

  const filled = table.filledColumns();
  requireReturned(dataset, conditionsOf(request.groups), query, filled);
  if (storage) requireReturned(dataset, conditionsOf(dataset.groups), query, filled);
  const stored =
    storage &&
    storeRows(site, blocks, request, storage, {
      base: feed.name,
      suffix: SUFFIXES.unchecked,
      settings: feed.options,
    });
  if (shared && stored) {
    blocks.changes.edit({
      span: shared.span,
      text: onOneLine(extractRows(blocks, definition, stored)) ?? "",
    });
    return trace;
  }
  const rows = extractRows(blocks, definition, stored);
  // The table computes its generated columns, so the rules can read them there.
  const generated = filled.flatMap(({ name, expression }) =>
    expression === undefined
      ? []
      : `.withColumn(${blocks.quoted(name)}, ${blocks.functions}.expr(${blocks.quoted(expression)}))`,
  );
  const result = picking(
    generated.length === 0 ? rows : { head: (onOneLine(rows) ?? "") + generated.join("") },
  );
  const name = blocks.freeIdentifier(definition.name.id, SUFFIXES.quarantine);
  blocks.below(blocks.function([feed.twinDecorator(trace)], name, result));
  return trace;
}
