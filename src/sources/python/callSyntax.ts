import type { Argument, Call, Expression } from "./syntax/tree";

/** The last part of the name that a call or a bare decorator is written with. */
export function calledName(node: Expression): string | undefined {
  const callee = node.type === "call" ? node.callee : node;
  return callee.type === "attribute" ? callee.name.id : callee.type === "name" ? callee.id : undefined;
}

/** Undefined too for a `None`, which is how a default is spelt out. */
export function argumentOf({ args }: Call, position: number, ...keywords: string[]): Argument | undefined {
  const named = args.find(({ keyword }) => keyword && keywords.includes(keyword.id));
  const found = named ?? args.filter(({ keyword, spread }) => !keyword && !spread)[position];
  return found?.value.type === "constant" && found.value.code === "None" ? undefined : found;
}

/** The parts of `owner[key]` or `owner.get(key)`. */
export function lookUpOf(node: Expression): { owner?: Expression; key?: Expression } {
  if (node.type === "subscript") return { owner: node.object, key: node.index };
  if (node.type !== "call" || node.callee.type !== "attribute" || node.callee.name.id !== "get") return {};
  return { owner: node.callee.object, key: node.args[0]?.value };
}
