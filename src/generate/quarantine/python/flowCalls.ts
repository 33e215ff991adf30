import { uniqueBy } from "../../../model/collections";
import type { Dataset } from "../../../model/contents";
import { Refusal } from "../../../model/refusal";
import { slice } from "../../../model/text";
import { tableKey } from "../../../project/datasetIndex";
import type { PythonContents } from "../../../sources/python";
import { argument } from "../../../sources/python/evaluate/values";
import { type Call, contains, type Expression } from "../../../sources/python/syntax/tree";
import { nestingOf } from "../../pythonScopes";
import { mayBeSameTable } from "../scope";
import type { Declared } from "./declaration";

/** A call of the pipelines module that declares a flow. */
export interface FlowCall {
  readonly member: string;
  readonly call: Call;
  /** The code that names its table. */
  readonly target?: Expression;
  /** That name. Unless it is known, it only means something where it is written. */
  readonly table?: { readonly text: string; readonly isKnown: boolean };
}

export function isCdc({ member }: FlowCall): boolean {
  return /^(?:apply_changes|create_auto_cdc)/.test(member);
}

export function flowCalls({ run }: PythonContents): FlowCall[] {
  const flows = run.apiCalls.flatMap(({ member, args }): FlowCall[] => {
    if (!/^apply_changes|_flow$/.test(member)) return [];
    const { node, value } = argument(args, 0, "target") ?? {};
    const table =
      value?.kind === "text" ? { text: value.text, isKnown: value.certainty !== "unknown" } : undefined;
    return [{ member, call: args.call, target: node, table }];
  });
  return uniqueBy(flows, ({ call }) => call);
}

/** The flows in a table's file that write to it. Refused unless new code beside each can see the table's rules. */
export function flowsInto(site: Declared): FlowCall[] {
  const { contents, dataset, node } = site;
  const all = flowCalls(contents);
  const flows = all.filter((flow) => writesTo(contents, flow, dataset));
  // A CDC target takes no other kind of flow.
  const stray = all.find(
    (flow) =>
      !flow.table?.isKnown &&
      (isCdc(flow) || !flows.some(isCdc)) &&
      !contents.datasets.some((each) => writesTo(contents, flow, each)),
  );
  if (stray && node.type === "call")
    throw new Refusal(
      `The flow with the target ${stray.target ? site.blocks.changes.code(stray.target) : "in a dict"} may write to ${dataset.name}, but only a run would show. Declare each flow beside its table, with the same name, first.`,
    );
  const { owner } = nestingOf(contents.module, node.span);
  if (owner && flows.some(({ call }) => !contains(owner.span, call.span)))
    throw new Refusal(
      `A flow into ${dataset.name} is outside ${owner.name.id}(). Move it beside the table first.`,
    );
  if (flows.some(({ call }) => call.span.start < node.span.start))
    throw new Refusal(`A flow into ${dataset.name} comes before the table. Move it below the table first.`);
  return flows;
}

function writesTo(contents: PythonContents, { call, target, table }: FlowCall, dataset: Dataset): boolean {
  const { module, datasets, document } = contents;
  const isNear = ({ span }: Dataset): boolean => {
    const { owner, loops } = nestingOf(module, span);
    return contains((loops.at(-1) ?? owner)?.span ?? call.span, call.span);
  };
  if (!table?.isKnown) {
    const isSame =
      table?.text === dataset.name ||
      (target !== undefined && slice(document.text, target.span) === slice(document.text, dataset.nameSpan));
    return isSame && isNear(dataset);
  }
  const exact = datasets.filter(({ name }) => tableKey(name) === tableKey(table.text));
  if (exact.length === 0) return dataset.kind !== "view" && mayBeSameTable(table.text, dataset.name);
  return exact.includes(dataset) && (isNear(dataset) || !exact.some(isNear));
}
