import { computedText } from "../strings/text";
import {
  boundNames,
  type Clause,
  type Compound,
  type Definition,
  descendants,
  type Expression,
  type Statement,
  targetNames,
} from "../syntax/tree";
import { type Context, inBranch, locationOf, type Module, type Run } from "./context";
import { DICT_MUTATORS, setItem, updateDict } from "./dicts";
import { evaluate, operandOf } from "./expressions";
import { defineFunction } from "./functions";
import { bindImport } from "./imports";
import { decorate } from "./pipeline";
import { Scope } from "./scope";
import { spoil, UNKNOWN, type Value } from "./values";

/** Follows a module's top-level code, and gives its names. */
export function executeModule(run: Run, module: Module, declares: boolean): Scope {
  const scope = new Scope();
  const { file } = module.document;
  run.documents.set(file, module.document);
  // Set first, so that a circle of imports finds the module half done, as it does in Python.
  run.modules.set(file, scope);
  execute({ run, module, scope, globals: scope, declares, depth: 0, region: 0 }, module.statements);
  return scope;
}

/** False when the statements never reach their end. */
export function execute(context: Context, statements: readonly Statement[]): boolean {
  let reachesEnd = true;
  for (const statement of statements) {
    if (!executeOne(context, statement)) reachesEnd = false;
  }
  return reachesEnd;
}

function executeOne(context: Context, statement: Statement): boolean {
  switch (statement.type) {
    case "import":
      bindImport(context, statement);
      break;
    case "assign": {
      const value = evaluate(context, statement.value);
      for (const target of statement.targets) assign(context, target, value, statement);
      break;
    }
    case "update": {
      const { left, operator, right } = statement.operation;
      const current = evaluate(context, left);
      if (current.kind === "dict" && operator === "|")
        updateDict(context, current, operandOf(context, right));
      else {
        spoil(current);
        assign(context, left, evaluate(context, statement.operation), statement);
      }
      break;
    }
    case "def":
    case "class":
      define(context, statement);
      break;
    case "compound":
      return executeCompound(context, statement);
    case "return":
      for (const part of statement.parts) {
        const value = evaluate(context, part);
        context.returns?.push(value);
      }
      return false;
    case "raise":
      if (context.run.observe) for (const part of statement.parts) evaluate(context, part);
      return false;
    case "del":
      for (const part of statement.parts) {
        if (part.type === "subscript") spoil(evaluate(context, part.object));
        else assign(context, part, UNKNOWN, statement);
      }
      break;
    case "global":
      for (const { id } of statement.parts.flatMap(targetNames)) {
        if (context.globals.own(id)?.kind !== "api") context.globals.set(id, UNKNOWN);
      }
      break;
    case "expression":
      for (const part of statement.parts) if (part.type !== "string") evaluate(context, part, true);
      break;
    case "decorator":
      break;
  }
  return true;
}

function assign(context: Context, target: Expression, value: Value, statement: Statement): void {
  if (target.type === "name") context.scope.set(target.id, value);
  else if (target.type === "list") {
    const items = value.kind === "list" && value.items?.length === target.items.length ? value.items : [];
    target.items.forEach((item, index) => {
      assign(context, item.value, (!item.spread && items[index]?.value) || UNKNOWN, statement);
    });
  } else if (target.type === "attribute") {
    const owner = evaluate(context, target.object);
    if (owner.kind === "namespace") owner.scope.set(target.name.id, UNKNOWN);
  } else if (target.type === "subscript") {
    const owner = evaluate(context, target.object);
    if (owner.kind !== "dict" || statement.type === "compound") spoil(owner);
    else {
      const node = statement.type === "assign" ? statement.value : target;
      setItem(context, owner, statement, operandOf(context, target.index), { node, value });
    }
  }
}

function define(context: Context, definition: Definition): void {
  const decorators = definition.decorators.map((decorator) => evaluate(context, decorator.value));
  if (definition.type === "class") {
    const scope = new Scope(context.scope);
    execute({ ...context, scope, closure: context.closure ?? context.scope }, definition.body);
    context.scope.set(definition.name.id, { kind: "namespace", scope });
    return;
  }
  const subject = defineFunction(context, definition);
  const name = computedText(locationOf(context, definition.name), definition.name.id);
  for (const decorator of decorators.toReversed()) {
    decorate(context, decorator, { subject, name, node: definition });
  }
  context.scope.set(definition.name.id, subject);
}

function executeCompound(context: Context, statement: Compound): boolean {
  const { clauses } = statement;
  const keyword = clauses[0]?.keyword;
  const having = (...keywords: string[]): Clause[] => clauses.filter((one) => keywords.includes(one.keyword));
  switch (keyword) {
    case "with":
      return executeClauses(context, statement, clauses);
    case "try": {
      const handlers = having("except").map((clause) => [clause]);
      const reachesEnd = executeOneOf(context, statement, [having("try", "else"), ...handlers]);
      return executeClauses(context, statement, having("finally")) && reachesEnd;
    }
    case "for":
    case "while":
      // A later round sees what an earlier one assigned. Decorating a function leaves it the same function.
      for (const { id } of boundNames([statement])) {
        if (context.scope.get(id)?.kind !== "function") context.scope.set(id, UNKNOWN);
      }
      return executeOneOf(context, statement, [clauses, []]);
    default: {
      const paths = clauses.map((clause) => [clause]);
      return executeOneOf(context, statement, having("else").length > 0 ? paths : [...paths, []]);
    }
  }
}

/** Follows each path apart, and keeps what holds whichever is taken. */
function executeOneOf(context: Context, statement: Compound, paths: readonly (readonly Clause[])[]): boolean {
  const returned = context.returns?.length;
  const finished = paths.flatMap((path) => {
    const scope = new Scope(context.scope);
    return executeClauses(inBranch(context, scope), statement, path) ? scope : [];
  });
  context.scope.merge(finished);
  if (context.returns?.length !== returned) context.region = ++context.run.regions;
  return finished.length > 0;
}

function executeClauses(context: Context, statement: Compound, clauses: readonly Clause[]): boolean {
  let reachesEnd = true;
  for (const { keyword, items, body } of clauses) {
    for (const item of items) {
      const value = evaluate(context, item.value);
      // The body gets at what the dict holds under a name that is not followed.
      if (keyword === "for" && changesTarget(item.target, body)) spoilContents(context, item.value);
      if (item.target) assign(context, item.target, keyword === "with" ? value : UNKNOWN, statement);
      if (keyword === "for") bindDictItem(context, item.target, item.value);
    }
    if (!execute(context, body)) reachesEnd = false;
  }
  return reachesEnd;
}

/** The last variable of a loop over `table.items()` or `table.values()`. */
function bindDictItem({ scope }: Context, target: Expression | undefined, iterated: Expression): void {
  const method = iterated.type === "call" ? iterated.callee : undefined;
  if (method?.type !== "attribute" || method.object.type !== "name" || method.name.id === "keys") return;
  const dict = scope.get(method.object.id);
  const variable = targetNames(target).at(-1);
  if (dict?.kind === "dict" && dict.anyItem && variable) scope.set(variable.id, dict.anyItem);
}

/** Whether a loop's body changes its variable in place, as in `for rules in (a, b): rules.update(…)`. */
function changesTarget(target: Expression | undefined, body: readonly Statement[]): boolean {
  const names = new Set(targetNames(target).map((name) => name.id));
  const isTarget = (node: Expression): boolean => node.type === "name" && names.has(node.id);
  for (const node of descendants(body)) {
    if (node.type === "attribute" && DICT_MUTATORS.has(node.name.id) && isTarget(node.object)) return true;
    if (node.type === "update" && isTarget(node.operation.left)) return true;
    const changed = node.type === "assign" ? node.targets : node.type === "del" ? node.parts : [];
    if (changed.some((part) => part.type === "subscript" && isTarget(part.object))) return true;
  }
  return false;
}

function spoilContents(context: Context, iterated: Expression): void {
  for (const node of descendants([iterated])) {
    const value = node.type === "name" ? context.scope.get(node.id) : undefined;
    if (value?.kind === "list") for (const item of value.items ?? []) spoil(item.value);
    if (value) spoil(value);
  }
}
