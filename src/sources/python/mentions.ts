import type { Span } from "../../model/text";
import type { Module } from "./evaluate/context";
import { boundNames, descendants, pathTo, type SyntaxNode, targetNames } from "./syntax/tree";

/** The names through which other code reaches what is written at a place: its variables, or else its function. */
export function holdersOf({ statements }: Module, span: Span): string[] {
  const path = pathTo(statements, span);
  const outer = path.findLast(({ type }) => type === "def");
  if (outer?.type === "def" && outer.header <= span.start) return [outer.name.id];
  const assignment = path.find(({ type }) => type === "assign");
  const targets = assignment?.type === "assign" ? assignment.targets : [];
  return targets
    .flatMap((target) => targetNames(target.type === "subscript" ? target.object : target))
    .map(({ id }) => id);
}

/** Where code reads one of these names. It goes by spelling alone, for what following the code cannot show. */
export function mentionsOf(module: Module, names: readonly string[]): Span[] {
  const nodes = [...descendants(module.statements)];
  const bound = new Set<SyntaxNode>(nodes.flatMap((node) => (node.type === "assign" ? node.targets : [])));
  return nodes.filter((node) => !bound.has(node) && isMention(module, node, names)).map(({ span }) => span);
}

/** A function's own parameter or variable of that name is another thing. */
export function isMention(module: Module, node: SyntaxNode, names: readonly string[]): boolean {
  if (node.type === "attribute") return names.includes(node.name.id) && node.object.type === "name";
  if (node.type !== "name" || !names.includes(node.id)) return false;
  return localScopeOf(module, node.id, node.span) === undefined;
}

/** The function around a place that binds this name. */
export function localScopeOf({ statements }: Module, name: string, span: Span): Span | undefined {
  const binds = (node: SyntaxNode): boolean =>
    (node.type === "lambda" || (node.type === "def" && node.header <= span.start)) &&
    (node.parameters.some((parameter) => parameter.name === name) ||
      (node.type === "def" && boundNames(node.body).some(({ id }) => id === name)));
  return pathTo(statements, span).findLast(binds)?.span;
}
