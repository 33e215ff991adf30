import { groupBy } from "../../../model/collections";
import type { RuleGroup } from "../../../model/contents";
import { Refusal } from "../../../model/refusal";
import { type Action, ACTIONS } from "../../../model/rule";
import { API_MEMBERS, decoratorName } from "../api";
import type { DatasetSite } from "../datasets";
import { type Call, type Definition, type Dict, type Expression, sameSpan } from "../syntax/tree";
import type { Changes } from "./changes";
import { callCode, type Code, dictCode, prefixed } from "./layout";
import { sharedDict } from "./quarantineRules";
import { decoratorCodes, entryCode, type RuleCode } from "./ruleCode";

/** Calls a member of the pipelines module the way that one of these calls and decorators does. */
export function calleeLike(
  changes: Changes,
  examples: readonly Expression[],
  member: string,
  offset: number,
): string {
  for (const example of examples) {
    const callee = example.type === "call" ? example.callee : example;
    if (callee.type === "attribute" && API_MEMBERS.includes(callee.name.id)) {
      return `${changes.code(callee.object)}.${member}`;
    }
  }
  return changes.imports.member(member, offset);
}

function calleeOn(changes: Changes, definition: Definition): (member: string) => string {
  const examples = definition.decorators.map((decorator) => decorator.value);
  return (member) => calleeLike(changes, examples, member, definition.span.start);
}

function nodeOf({ node, dataset }: DatasetSite): Definition | Call {
  if (node) return node;
  throw new Refusal(
    `${dataset.name} is made from a function that is not defined here with def. Add the rules by hand.`,
  );
}

/** The dict of an action that is written in one of the dataset's own decorators. */
export function inlineDict(
  changes: Changes,
  { node, dataset }: DatasetSite,
  action: Action,
): Dict | undefined {
  const decorators = node?.type === "def" ? node.decorators : [];
  for (const decorator of decorators) {
    const { value } = decorator;
    const dict = value.type === "call" ? value.args[0]?.value : undefined;
    const isOfAction = dataset.groups.some(
      (group) => group.action === action && sameSpan(group.span, value.span),
    );
    if (!isOfAction || dict?.type !== "dict" || changes.isRemoved(decorator)) continue;
    // The comments on a decorator with one rule are about that rule alone.
    const { above, beside } = changes.comments.of(value.span, decorator === decorators[0]);
    if (dict.entries.length !== 1 || (above.length === 0 && !beside)) return dict;
  }
  return undefined;
}

export function addRules(changes: Changes, site: DatasetSite, rules: readonly RuleCode[]): void {
  const node = nodeOf(site);
  const byAction = groupBy(rules, (rule) => rule.action);
  for (const action of ACTIONS) {
    const added = byAction.get(action);
    if (!added) continue;
    const dict = inlineDict(changes, site, action);
    const shared = action === "drop" ? sharedDict(changes.module, site.dataset) : undefined;
    if (shared) changes.addItems(shared, added.map(entryCode));
    else if (node.type === "call") addToKeyword(changes, site, node, action, added.map(entryCode));
    else if (dict) changes.addItems(dict, added.map(entryCode));
    else addDecorators(changes, node, decoratorCodes(action, added, calleeOn(changes, node)));
  }
}

/** Applies all rules of the dict that `expression` gives. */
export function addDict(changes: Changes, site: DatasetSite, action: Action, expression: Code): void {
  const node = nodeOf(site);
  if (node.type === "call")
    addToKeyword(changes, site, node, action, [prefixed("**", expression)], expression);
  else {
    const callee = calleeOn(changes, node)(decoratorName("all", action));
    addDecorators(changes, node, [callCode(`@${callee}`, expression)]);
  }
}

/** Below the last decorator, so that a comment above `def` stays there. */
function addDecorators(changes: Changes, { header, decorators }: Definition, codes: readonly Code[]): void {
  const last = decorators.at(-1);
  changes.insertLines(header, codes, last && changes.lineBelow(last));
}

/** `alone` is the keyword's value when it has no other rules. */
function addToKeyword(
  changes: Changes,
  site: DatasetSite,
  call: Call,
  action: Action,
  entries: readonly Code[],
  alone = dictCode(entries),
): void {
  const keyword = decoratorName("all", action);
  const given = call.args.find((argument) => argument.keyword?.id === keyword);
  if (!given && call.args.some((argument) => argument.spread === "**")) {
    throw new Refusal(
      `${site.dataset.name} takes keywords from a dict, which may hold ${keyword}. Add the rules there.`,
    );
  }
  const group =
    given && !changes.isRemoved(given)
      ? site.dataset.groups.find(({ span }) => sameSpan(span, given.span))
      : undefined;
  if (group && given?.value.type === "dict") {
    changes.addItems(given.value, entries);
    return;
  }
  const value =
    group && given
      ? { ...dictCode([spreadOf(changes, given.value, group), ...entries]), exploded: false }
      : alone;
  if (given) changes.removeItem(call, given);
  changes.addItems(call, [prefixed(`${keyword}=`, value)], given);
}

/** The expression, in brackets if an operator beside it could split it. */
export function operandCode(changes: Changes, node: Expression): string {
  const code = changes.code(node);
  return node.type === "binary" || node.type === "conditional" ? `(${code})` : code;
}

export function spreadOf(changes: Changes, value: Expression, group: RuleGroup): Code {
  const operand = operandCode(changes, value);
  // The keyword accepts None, but `**` does not.
  const mayBeNone = group.rules.length === 0 || value.type === "conditional";
  return { head: mayBeNone ? `**(${operand} or {})` : `**${operand}` };
}
