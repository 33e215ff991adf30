import type { Rule } from "../../../model/rule";
import { calledName } from "../callSyntax";
import type { Module } from "../evaluate/context";
import { pathTo, sameSpan, type SyntaxNode } from "../syntax/tree";
import type { Changes } from "./changes";
import { type Code, prefixed, render } from "./layout";
import { itemsOf, type List } from "./lists";

/** The dict that has the rule as an entry and is a variable of the module, or a part of one. */
export function namedDictOf({ document, statements }: Module, rule: Rule): List | undefined {
  const [statement, ...inner] = rule.file === document.file ? pathTo(statements, rule.span) : [];
  const isDict = (node: SyntaxNode): node is List =>
    node.type === "dict" || (node.type === "call" && calledName(node) === "dict");
  const dict = statement?.type === "assign" && inner.every(isDict) ? inner.at(-1) : undefined;
  return dict && itemsOf(dict).some(({ span }) => sameSpan(span, rule.span)) ? dict : undefined;
}

/** Puts an expression in place of some entries. The variable stays, so other code that reads it goes on working. */
export function replaceEntries(changes: Changes, dict: List, rules: readonly Rule[], expression: Code): void {
  const items = itemsOf(dict);
  const starts = new Set(rules.map(({ span }) => span.start));
  const replaced = items.filter(({ span }) => starts.has(span.start));
  for (const { span } of replaced) changes.removeComments(changes.comments.of(span));
  if (replaced.length === items.length) {
    changes.edit({ span: dict.span, text: render([expression], "", changes.style).trimEnd() });
    return;
  }
  for (const item of replaced) changes.removeItem(dict, item);
  changes.addItems(dict, [prefixed("**", expression)], replaced[0]);
}
