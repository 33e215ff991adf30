import type { Rule } from "../../../model/rule";
import { calledName } from "../callSyntax";
import type { Module } from "../evaluate/context";
import { type Assignment, pathTo, sameSpan, type Statement, type SyntaxNode } from "../syntax/tree";
import type { Changes } from "./changes";
import { type Code, prefixed, render } from "./layout";
import { itemsOf, type List } from "./lists";

/** The dict that has the rule as an entry, or is assigned it, and is a variable of the module or a part of one. */
export function namedDictOf(module: Module, rule: Rule): List | undefined {
  const [statement, ...inner] =
    rule.file === module.document.file ? pathTo(module.statements, rule.span) : [];
  if (statement?.type !== "assign") return undefined;
  if (sameSpan(statement.span, rule.span)) return dictFilledBy(module, statement);
  const dict = inner.every(isDict) ? inner.at(-1) : undefined;
  return dict && itemsOf(dict).some(({ span }) => sameSpan(span, rule.span)) ? dict : undefined;
}

function isDict(node: SyntaxNode): node is List {
  return node.type === "dict" || (node.type === "call" && calledName(node) === "dict");
}

/** Only in a run of such assignments right below the dict, since code between them could read it half-filled. */
function dictFilledBy({ statements }: Module, assignment: Assignment): List | undefined {
  const filled = (statement: Statement): string | undefined => {
    const [target, other] = statement.type === "assign" ? statement.targets : [];
    return !other && target?.type === "subscript" && target.object.type === "name"
      ? target.object.id
      : undefined;
  };
  const variable = filled(assignment);
  const start = statements.findLast(
    (each) => each.span.start < assignment.span.start && filled(each) !== variable,
  );
  const [target] = start?.type === "assign" && variable ? start.targets : [];
  return start?.type === "assign" && target?.type === "name" && target.id === variable && isDict(start.value)
    ? start.value
    : undefined;
}

/** Puts an expression in place of some entries. The variable stays, so other code that reads it goes on working. */
export function replaceEntries(changes: Changes, dict: List, rules: readonly Rule[], expression: Code): void {
  const items = itemsOf(dict);
  const starts = new Set(rules.map(({ span }) => span.start));
  const replaced = items.filter(({ span }) => starts.has(span.start));
  for (const { span } of rules) changes.removeComments(changes.comments.of(span));
  for (const statement of changes.module.statements)
    if (starts.has(statement.span.start)) changes.removeLine(statement);
  if (replaced.length === items.length) {
    changes.edit({ span: dict.span, text: render([expression], "", changes.style).trimEnd() });
    return;
  }
  for (const item of replaced) changes.removeItem(dict, item);
  changes.addItems(dict, [prefixed("**", expression)], replaced[0]);
}
