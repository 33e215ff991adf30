import { groupBy } from "../../../model/collections";
import { isSameRule, type Placement, placementsOf } from "../../../model/placement";
import { Refusal } from "../../../model/refusal";
import type { Rule } from "../../../model/rule";
import { rulesHeldBy } from "../../comments";
import { EXPECTATIONS } from "../api";
import type { DatasetSite } from "../datasets";
import { type Argument, type Assignment, type Call, sameSpan, type SyntaxNode } from "../syntax/tree";
import type { Changes } from "./changes";
import { type Item, itemsOf, type List } from "./lists";

/** How a rule is written. `path` leads from the top of the file to the call, list or statement. */
export type Written = { readonly path: readonly SyntaxNode[] } & (
  | { readonly as: "pair"; readonly call: Call }
  | { readonly as: "item"; readonly list: List; readonly item: Item }
  | { readonly as: "assignment"; readonly statement: Assignment }
);

export function byHand(rule: Rule): Refusal {
  return new Refusal(
    `The code that defines "${rule.name.text}" cannot be changed safely from here. Change it by hand.`,
  );
}

export function writtenAs(changes: Changes, rule: Rule): Written {
  const path = rule.file === changes.module.document.file ? changes.pathTo(rule.span) : [];
  const node = path.at(-1);
  if (node?.type === "assign" && node.targets.length === 1)
    return { path, as: "assignment", statement: node };
  if (node?.type === "call" && sameSpan(node.span, rule.span)) return { path, as: "pair", call: node };
  if (node?.type === "call" || node?.type === "dict") {
    const item = itemsOf(node).find(({ span }) => sameSpan(span, rule.span));
    if (item) return { path, as: "item", list: node, item };
  }
  throw byHand(rule);
}

/** The call or keyword that applies a dict written right inside it. */
export function holderOf(
  path: readonly SyntaxNode[],
  sites: readonly DatasetSite[],
): { call: Call; keyword?: Argument } | undefined {
  const [call, dict] = path.slice(-2);
  if (call?.type !== "call") return undefined;
  const argument = call.args.find(({ value }) => value === dict);
  const keyword = EXPECTATIONS.has(argument?.keyword?.id ?? "") ? argument : undefined;
  const { span } = keyword ?? call;
  const isGroup = sites.some(({ dataset }) => dataset.groups.some((group) => sameSpan(group.span, span)));
  return argument && isGroup ? { call, keyword } : undefined;
}

export function removeRules(changes: Changes, sites: readonly DatasetSite[], rules: readonly Rule[]): void {
  requireUnshared(sites, rules);
  const found = new Map(rules.map((rule) => [rule.span.start, { rule, written: writtenAs(changes, rule) }]));
  const placements = placementsByRule(sites);
  for (const together of groupBy(found.values(), ({ written }) => written.path.at(-1)).values()) {
    const [first] = together;
    if (!first) continue;
    const { rule, written } = first;
    const placement = placements.get(rule.span.start);
    if (placement && rulesHeldBy(placement) === together.length)
      changes.removeComments(changes.comments.ofHolder(placement));
    else for (const each of together) changes.removeComments(changes.comments.of(each.rule.span));
    if (written.as === "assignment") changes.removeLine(written.statement);
    else if (written.as === "pair") {
      if (!removeExpectation(changes, written.path)) throw byHand(rule);
    } else if (
      together.length < itemsOf(written.list).length ||
      !removeHolder(changes, sites, written.path)
    ) {
      for (const each of together)
        if (each.written.as === "item") changes.removeItem(written.list, each.written.item);
    }
  }
}

/** Where the file's own datasets apply the rules that it defines, by the start of each rule. */
export function placementsByRule(sites: readonly DatasetSite[]): Map<number, Placement> {
  const own = sites.flatMap(({ dataset }) =>
    placementsOf(dataset).filter(({ rule }) => rule.file === dataset.file),
  );
  return new Map(own.map((placement) => [placement.rule.span.start, placement]));
}

/** Code in a helper can define another rule at each call, and a change to it would reach them all. */
export function requireUnshared(sites: readonly DatasetSite[], rules: readonly Rule[]): void {
  const changed = groupBy(rules, (rule) => rule.span.start);
  for (const { rule } of sites.flatMap((site) => placementsOf(site.dataset))) {
    const [first, ...more] = changed.get(rule.span.start) ?? [];
    if (first?.file === rule.file && ![first, ...more].some((each) => isSameRule(each, rule))) {
      throw new Refusal(
        `The code that defines "${first.name.text}" defines "${rule.name.text}" too. Change it by hand.`,
      );
    }
  }
}

function removeHolder(changes: Changes, sites: readonly DatasetSite[], path: readonly SyntaxNode[]): boolean {
  const holder = holderOf(path, sites);
  if (!holder?.keyword) return holder !== undefined && removeExpectation(changes, path.slice(0, -1));
  changes.removeItem(holder.call, holder.keyword);
  return true;
}

/** Removes the call at the end of the path, as a decorator or where it is applied to a function. */
function removeExpectation(changes: Changes, path: readonly SyntaxNode[]): boolean {
  const [call, parent, outer] = path.toReversed();
  if (parent?.type === "decorator") {
    changes.removeLine(parent);
    return true;
  }
  const subject = parent?.type === "call" && parent.callee === call ? parent.args[0] : undefined;
  if (!subject || !parent) return false;
  const targets = outer?.type === "assign" ? outer.targets : outer?.type === "expression" ? [] : undefined;
  const isIdle =
    subject.value.type === "name" &&
    targets?.every((target) => changes.code(target) === changes.code(subject));
  if (outer && isIdle) changes.removeLine(outer);
  else {
    changes.edit(
      { span: { start: parent.span.start, end: subject.span.start }, text: "" },
      { span: { start: subject.span.end, end: parent.span.end }, text: "" },
    );
  }
  return true;
}
