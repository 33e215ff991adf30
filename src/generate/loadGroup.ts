import { gather } from "../model/collections";
import type { Dataset, FileContents, RuleGroup, RulesFile } from "../model/contents";
import { groupsLoading } from "../model/placement";
import type { Action } from "../model/rule";
import type { TextEdit } from "../model/text";
import { lookUpOf } from "../sources/python/callSyntax";
import {
  type Argument,
  type Assignment,
  type Call,
  type Expression,
  sameSpan,
} from "../sources/python/syntax/tree";
import { siteOf } from "../sources/python/writer";
import { addDict } from "../sources/python/writer/adding";
import { Changes } from "../sources/python/writer/changes";
import { itemsOf } from "../sources/python/writer/lists";
import { GROUP_ACTIONS } from "../sources/rulesFile/layout";
import { asPython } from "./attachLoader";
import { groupCode } from "./loader";

/** The call that applies a group in this file, and its argument that gives the rules. */
export function argumentOfGroup(
  changes: Changes,
  group: RuleGroup,
): { call: Call; argument: Argument } | undefined {
  const call = group.file === changes.module.document.file ? changes.pathTo(group.span).at(-1) : undefined;
  if (call?.type !== "call") return undefined;
  const argument = call.args.find(({ span }) => sameSpan(span, group.span)) ?? call.args[0];
  return argument && { call, argument };
}

/** Makes a dataset that loads some groups of a rules file load that of an action too. Undefined if its code is too indirect. */
export function loadGroup(
  contents: FileContents,
  dataset: Dataset,
  rulesFile: RulesFile,
  action: Action,
): TextEdit[] | undefined {
  const { module, sites } = asPython(contents);
  const changes = new Changes(module);
  const loaded = gather(groupsLoading(dataset, rulesFile.file), (group) => {
    const value = group.conditional ? undefined : argumentOfGroup(changes, group)?.argument.value;
    return value && loadedFileIn(changes, value, dataset.span.start);
  });
  if (!loaded[0]) return undefined;
  const options = { form: "grouped", groups: rulesFile.groups.map(({ key }) => key) } as const;
  addDict(
    changes,
    siteOf(sites, dataset),
    action,
    groupCode(changes.code(loaded[0]), action, options, changes.style),
  );
  return changes.finish();
}

/** What an expression takes a group from, directly or through the variables that are set before `offset`. */
function loadedFileIn(changes: Changes, value: Expression, offset: number): Expression | undefined {
  const { owner, key } = lookUpOf(value);
  if (key?.type === "string" && GROUP_ACTIONS.has(changes.code(key).slice(1, -1))) return owner;
  const inner = (node: Expression, before = offset): Expression | undefined =>
    loadedFileIn(changes, node, before);
  if (value.type === "dict" || value.type === "call")
    return gather(itemsOf(value), (item) => inner(item.value))[0];
  if (value.type !== "name") return owner && inner(owner);
  const assignment = changes.module.statements.findLast(
    (statement): statement is Assignment =>
      statement.type === "assign" &&
      statement.span.end <= offset &&
      statement.targets.some((target) => changes.code(target) === value.id),
  );
  return assignment && inner(assignment.value, assignment.span.start);
}
