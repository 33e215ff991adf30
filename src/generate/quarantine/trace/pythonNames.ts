import { remember } from "../../../model/collections";
import type { Module, Run } from "../../../sources/python/evaluate/context";
import { isLibrary } from "../../../sources/python/evaluate/imports";
import {
  boundNames,
  contains,
  type Definition,
  type Expression,
  type Import,
  type Lambda,
  type Name,
  pathTo,
  type Statement,
  targetNames,
} from "../../../sources/python/syntax/tree";

/** One of the things that a name may stand for. */
export type Binding =
  | { readonly kind: "code"; readonly module: Module; readonly node: Expression | Definition }
  | { readonly kind: "module"; readonly module: Module; readonly name: string }
  /** Something outside the workspace, by its dotted name. */
  | { readonly kind: "import"; readonly name: string }
  | { readonly kind: "parameter" };

type Bound = Expression | Definition | Import;

/** Finds every value that a Python name is given, in whatever order and branch. */
export class PythonNames {
  private readonly scopes = new Map<readonly Statement[], Map<string, Bound[]>>();
  /** Modules can import a name from one another in a circle. */
  private readonly seeking = new Set<string>();

  constructor(private readonly run: Run) {}

  /** Empty for a name that nothing binds, such as a builtin. */
  resolve(module: Module, { id, span }: Name): Binding[] {
    const found: Binding[] = [];
    for (const scope of functionsAround(module, span).reverse()) {
      const parameter = scope.parameters.find(({ name }) => name === id);
      const bindings = scope.type === "lambda" ? [] : this.inScope(module, scope.body, id);
      if (parameter?.fallback) bindings.unshift({ kind: "code", module, node: parameter.fallback });
      else if (parameter) bindings.unshift({ kind: "parameter" });
      found.push(...bindings);
      // A function may only add to a list of an outer scope.
      if (parameter || (bindings.length > 0 && scope.type !== "lambda" && isLocal(scope, id))) return found;
    }
    return [...found, ...this.inScope(module, module.statements, id)];
  }

  /** An attribute of a module, which may be a module itself. */
  member(module: Module, owner: Binding, id: string): Binding[] {
    if (owner.kind !== "module" && owner.kind !== "import") return [];
    const own = owner.kind === "module" ? this.inScope(owner.module, owner.module.statements, id) : [];
    return own.length > 0 ? own : [this.moduleNamed(module, owner.name.replace(/\.?$/, ".") + id)];
  }

  private inScope(module: Module, statements: readonly Statement[], id: string): Binding[] {
    const key = `${module.document.file} ${statements[0]?.span.start} ${id}`;
    if (this.seeking.has(key)) return [];
    this.seeking.add(key);
    const scope = remember(this.scopes, statements, () => boundIn(statements));
    const bindings = (scope.get(id) ?? scope.get("*") ?? []).flatMap((node): Binding[] =>
      node.type === "import" ? this.imported(module, node, id) : [{ kind: "code", module, node }],
    );
    this.seeking.delete(key);
    return bindings;
  }

  private imported(module: Module, { from, names }: Import, id: string): Binding[] {
    const aliased = names.find(({ alias }) => alias === id)?.name;
    if (from === undefined) return [this.moduleNamed(module, aliased ?? id)];
    const source = this.moduleNamed(module, from);
    if (names[0]?.name !== "*") return this.member(module, source, aliased ?? id);
    return source.kind === "module" ? this.inScope(source.module, source.module.statements, id) : [];
  }

  private moduleNamed(from: Module, name: string): Binding {
    const module = isLibrary(name) ? undefined : this.run.findModule(name, from.document.file);
    return module ? { kind: "module", module, name } : { kind: "import", name };
  }
}

/** The functions whose bodies hold the span, outermost first. A default value is outside its function. */
export function functionsAround(module: Module, span: Name["span"]): (Definition | Lambda)[] {
  return pathTo(module.statements, span).filter((node): node is Definition | Lambda => {
    if (node.type === "lambda") return contains(node.result.span, span);
    return node.type === "def" && (node.body[0]?.span.start ?? Infinity) <= span.start;
  });
}

function isLocal({ body }: Definition, id: string): boolean {
  return boundNames(body).some((name) => name.id === id);
}

/** `list.append(added)` and the like. */
export function growthOf(node: Expression): { readonly list: Name; readonly added: Expression } | undefined {
  if (node.type !== "call" || node.callee.type !== "attribute") return undefined;
  const { object, name } = node.callee;
  const added = node.args.at(-1)?.value;
  const grows = /^(?:append|extend|insert|add|update)$/.test(name.id);
  return grows && added && object.type === "name" ? { list: object, added } : undefined;
}

function boundIn(statements: readonly Statement[], scope = new Map<string, Bound[]>()): Map<string, Bound[]> {
  const bind = (id: string, node: Bound): void => void remember(scope, id, () => []).push(node);
  const assign = (target: Expression | undefined, value: Expression): void => {
    // A value that is put into a dict or an object is reached through that.
    if (target?.type === "subscript" || target?.type === "attribute") assign(target.object, value);
    for (const { id } of targetNames(target)) bind(id, value);
  };
  for (const statement of statements) {
    if (statement.type === "assign") for (const target of statement.targets) assign(target, statement.value);
    else if (statement.type === "update") assign(statement.operation.left, statement.operation.right);
    else if (statement.type === "def" || statement.type === "class") bind(statement.name.id, statement);
    else if (statement.type === "import")
      for (const { name, alias } of statement.names) bind(alias ?? name.replace(/\..*/, ""), statement);
    else if (statement.type === "expression")
      for (const { list, added } of statement.parts.flatMap((part) => growthOf(part) ?? []))
        assign(list, added);
    else if (statement.type === "compound") {
      for (const { items, body } of statement.clauses) {
        for (const { target, value } of items) assign(target, value);
        boundIn(body, scope);
      }
    }
  }
  return scope;
}
