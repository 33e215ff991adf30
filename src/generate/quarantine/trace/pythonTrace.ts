import { remember } from "../../../model/collections";
import { calledName } from "../../../sources/python/callSyntax";
import type { Module, Run } from "../../../sources/python/evaluate/context";
import {
  type Attribute,
  type Call,
  type Definition,
  descendants,
  type Expression,
  type Statement,
  type StringExpression,
} from "../../../sources/python/syntax/tree";
import { lookupFunction } from "../../../sql/functions/catalogue";
import { plainText, writtenText } from "../../pythonText";
import * as calls from "./pythonCalls";
import { type Binding, functionsAround, growthOf, PythonNames } from "./pythonNames";
import { ANY_COLUMN, type QueryTrace, type ReadMode, ROWS, type Target } from "./queryTrace";
import { traceSql } from "./sqlTrace";
import { isExclusiveFormat, isExclusiveOption, variationOfFunction } from "./variations";

/** The target of an argument of `select`, which passes a column on or gives it a name of its own. */
const LISTED: Target = ",";

/** Longer chains of names are left unread, so that the stack cannot overflow. */
const MAX_DEPTH = 600;

/** Adds a function or an expression to a trace, with all the code of the workspace that it uses. */
export function tracePython(
  trace: QueryTrace,
  run: Run,
  module: Module,
  node: Expression | Definition,
): ReadMode {
  return new PythonTracer(trace, new PythonNames(run)).visit(module, node, ROWS);
}

/** The mode of a value that is one of these. */
function oneOf(modes: readonly ReadMode[]): ReadMode {
  const known = new Set(modes.filter((mode) => mode !== undefined));
  return known.size > 1 ? "either" : [...known][0];
}

/** The mode of rows that are made of `own` and `others` together. */
function combined(own: ReadMode, others: readonly ReadMode[]): ReadMode {
  return (
    [own, ...others].find((mode) => mode === "stream") ?? others.find((mode) => mode === "either") ?? own
  );
}

class PythonTracer {
  private readonly visited = new Map<Expression | Definition, Map<Target, ReadMode>>();
  /** The methods of the classes met so far. A call of that name on anything is taken to be one of them. */
  private readonly methods = new Map<string, Binding[]>();
  private depth = 0;

  constructor(
    private readonly trace: QueryTrace,
    private readonly names: PythonNames,
  ) {}

  visit(module: Module, node: Expression | Definition, target: Target): ReadMode {
    const modes = remember(this.visited, node, () => new Map<Target, ReadMode>());
    if (modes.has(target)) return modes.get(target);
    modes.set(target, undefined);
    if (this.depth >= MAX_DEPTH) return void this.trace.vary(ROWS, "unknown", "a very long chain of steps");
    this.depth++;
    const mode = this.read(module, node, target);
    this.depth--;
    modes.set(target, mode);
    return mode;
  }

  private read(module: Module, node: Expression | Definition, target: Target): ReadMode {
    const all = (parts: readonly Expression[]): ReadMode[] =>
      parts.map((part) => this.visit(module, part, target));
    switch (node.type) {
      case "def":
        return this.body(module, node.body, target);
      case "class":
        return this.addMethods(module, node);
      case "name":
        if (node.id === "self") this.addMethodsAround(module, node);
        return this.follow(this.names.resolve(module, node), node, target);
      case "attribute":
        if (target !== LISTED) this.trace.use(target, node.name.id);
        return this.attribute(module, node, target);
      case "call":
        return this.call(module, node, target);
      case "string":
        return this.string(module, node, target);
      case "lambda":
        return this.visit(module, node.result, target);
      case "subscript":
        return all([node.object, node.index])[0];
      case "dict":
        return oneOf(all(node.entries.flatMap(({ key, value }) => (key ? [key, value] : [value]))));
      case "list":
        return oneOf(all(node.items.map(({ value }) => value)));
      case "binary":
        return oneOf(all([node.left, node.right]));
      case "unary":
        return this.visit(module, node.operand, target);
      case "conditional":
      case "other":
        return oneOf(all(node.parts));
      case "constant":
        return undefined;
    }
  }

  /** An assignment is read where its name is used, since only there is it known what the value decides. */
  private body(module: Module, statements: readonly Statement[], target: Target): ReadMode {
    const returned: ReadMode[] = [];
    const views: ReadMode[] = [];
    const read = (statement: Statement): void => {
      if (statement.type === "compound") {
        for (const { keyword, items, body } of statement.clauses) {
          // A test in Python may mention a column, but cannot read its values.
          if (keyword !== "for") for (const { value } of items) this.visit(module, value, target || LISTED);
          body.forEach(read);
        }
      } else if (statement.type === "return") {
        for (const part of statement.parts) returned.push(this.visit(module, part, target));
      } else if (statement.type === "expression") {
        for (const part of statement.parts) {
          const mode =
            part.type === "string" || growthOf(part) ? undefined : this.visit(module, part, target);
          if (/Temp(?:View|Table)$/.test(calledName(part) ?? "")) views.push(mode);
        }
      }
    };
    statements.forEach(read);
    return combined(oneOf(returned), views);
  }

  /** The first use of a name goes through its values in order, so a use inside one of them need not look ahead. */
  private follow(bindings: readonly Binding[], use: Expression, target: Target): ReadMode {
    const values = bindings.filter((binding) => binding.kind === "code");
    const isUnderWay = values.some(({ node }) => this.visited.get(node)?.has(target));
    return oneOf(
      values.map(({ module, node }) =>
        isUnderWay && node.span.start > use.span.start
          ? this.visited.get(node)?.get(target)
          : this.visit(module, node, target),
      ),
    );
  }

  private attribute(module: Module, node: Attribute, target: Target): ReadMode {
    const { id } = node.name;
    const mode = this.visit(module, node.object, target);
    if (id === "readStream" || id === "read_stream") return "stream";
    if (id === "read") return "batch";
    const members = [...this.bindingsOf(module, node), ...(this.methods.get(id) ?? [])];
    return this.follow(members, node, target) ?? mode;
  }

  private bindingsOf(module: Module, node: Expression): Binding[] {
    if (node.type === "name") return node.id === "spark" ? [] : this.names.resolve(module, node);
    if (node.type !== "attribute") return [];
    return this.bindingsOf(module, node.object).flatMap((owner) =>
      this.names.member(module, owner, node.name.id),
    );
  }

  private addMethods(module: Module, { body }: Definition): undefined {
    for (const node of body)
      if (node.type === "def")
        remember(this.methods, node.name.id, () => []).push({ kind: "code", module, node });
    return undefined;
  }

  private addMethodsAround(module: Module, { span }: Expression): void {
    const [method] = functionsAround(module, span);
    for (const node of descendants(module.statements))
      if (node.type === "class" && node.body.some((each) => each === method)) this.visit(module, node, ROWS);
  }

  private string(module: Module, node: StringExpression, target: Target): ReadMode {
    const text = writtenText(module, node);
    this.trace.tables.add(text);
    for (const { fields } of node.literals)
      for (const { value } of fields) if (value) this.visit(module, value, target);
    if (target === LISTED) return void traceSql(this.trace, `SELECT ${text}`);
    if (isExclusiveOption(text)) this.trace.vary(ROWS, "other", `the option ${text}`);
    return traceSql(this.trace, text, target);
  }

  private call(module: Module, call: Call, target: Target): ReadMode {
    const { callee } = call;
    const name = calledName(call) ?? "";
    const bindings = this.bindingsOf(module, callee);
    const isMethod = callee.type === "attribute" && bindings.length === 0;
    if (isMethod) return this.method(module, call, callee, target);

    const isOwn = bindings.some(({ kind }) => kind === "code");
    if (!isOwn) this.external(module, call, bindings, target);
    const makesRows = !isOwn && lookupFunction(name)?.kind === "generator";
    const own =
      callee.type === "attribute"
        ? this.attribute(module, callee, target)
        : this.visit(module, callee, target);
    const given = isOwn
      ? this.all(module, call, target)
      : this.arguments(module, call, makesRows ? ROWS : target);
    if (!isOwn && /^read(?:_stream)?$/.test(name)) return name === "read" ? "batch" : "stream";
    return combined(own ?? oneOf(given), given);
  }

  /** A call of a function that is not in the workspace. */
  private external(module: Module, call: Call, bindings: readonly Binding[], target: Target): void {
    const name = calledName(call) ?? "";
    const imported = bindings.find((binding) => binding.kind === "import")?.name;
    const decides = target === LISTED ? ROWS : target;
    if (imported !== undefined && calls.variesInPython(imported)) {
      // Outside a function it runs once for both tables.
      if (functionsAround(module, call.span).length > 0) this.trace.vary(decides, "other", `${imported}()`);
    } else if (
      imported === undefined
        ? bindings.length > 0 || calls.isUsersFunction(name)
        : !calls.isKnownImport(imported)
    ) {
      this.trace.vary(decides, "unknown", `${name}()`);
    } else this.sparkFunction(call, decides);
  }

  private sparkFunction(call: Call, target: Target): void {
    const name = calledName(call) ?? "";
    const kind = variationOfFunction(name, call.args.length > 0);
    if (kind) this.trace.vary(target, kind, `${name}()`);
  }

  private method(module: Module, call: Call, callee: Attribute, outer: Target): ReadMode {
    const { trace } = this;
    const name = callee.name.id;
    const [first, second] = call.args.map(({ value }) => value);
    const text = this.textOf(module, first);
    const target = (name === "alias" || name === "name") && text !== undefined ? text : outer;
    const own = this.attribute(module, callee, target);
    const decides = target === LISTED ? ROWS : target;

    if (name === "alias" && text !== undefined && own) trace.aliases.add(text.toLowerCase());
    if (name === "asNondeterministic") trace.vary(decides, "other", "a non-deterministic UDF");
    if (name === "format" && isExclusiveFormat(text ?? "")) trace.vary(ROWS, "other", `the source ${text}`);
    if (calls.picksRows(name, first !== undefined)) trace.vary(ROWS, "other", `${name}()`);
    if (calls.WHOLE_ROW_METHODS.has(name)) trace.use(ROWS, ANY_COLUMN);
    // A notebook may get `F` from another, through `%run`.
    if (callee.object.type === "name" && callee.object.id === "F") this.sparkFunction(call, decides);
    const joinsStrings = name === "join" && !second && own === undefined;
    const operation = joinsStrings ? undefined : calls.operationOf(name);
    if (operation && (operation === "join" || own !== "batch")) trace.operations.add(operation);

    const given = this.arguments(module, call, calls.ROW_METHODS.has(name) && !joinsStrings ? ROWS : target);
    if (name === "sql" || this.methods.has(name)) return combined(own ?? oneOf(given), given);
    if (/^(?:table|range|createDataFrame)$/.test(name)) return own ?? "batch";
    return calls.COMBINING_METHODS.has(name) ? combined(own, given) : own;
  }

  /** Reads the arguments of one of Spark's functions or methods, each for what it decides. */
  private arguments(module: Module, call: Call, target: Target): ReadMode[] {
    const name = calledName(call) ?? "";
    const [first, second] = call.args.map(({ value }) => value);
    const named = (column: Expression | undefined, value: Expression | undefined): ReadMode =>
      value && this.visit(module, value, this.textOf(module, column) ?? ROWS);
    if (calls.IDLE_CALLS.has(name) || name === "alias") return [];
    if (/^(?:orderBy|sort)$/.test(name) && target === ROWS) return [];
    if (name === "withColumn") return [named(first, second)];
    if (name === "withColumnRenamed") return [named(second, first)];
    if (name === "withColumns" && first?.type === "dict")
      return first.entries.map(({ key, value }) => named(key, value));
    if (name === "transform" && (first?.type === "name" || first?.type === "attribute"))
      this.transformer(module, first);
    if (calls.LIST_METHODS.has(name)) return this.all(module, call, LISTED);
    if (!calls.LITERAL_CALLS.has(name)) return this.all(module, call, target);
    return call.args.map(({ keyword, value }) => {
      const text = plainText(module, value);
      for (const key of [keyword?.id, text])
        if (key !== undefined && isExclusiveOption(key)) this.trace.vary(ROWS, "other", `the option ${key}`);
      if (text !== undefined && name !== "lit") this.trace.tables.add(text);
      return text === undefined ? this.visit(module, value, target) : undefined;
    });
  }

  private transformer(module: Module, node: Expression): void {
    if (!this.bindingsOf(module, node).some(({ kind }) => kind === "code"))
      this.trace.vary(ROWS, "unknown", `${calledName(node)}()`);
  }

  private all(module: Module, { args }: Call, target: Target): ReadMode[] {
    return args.map(({ value }) => this.visit(module, value, target));
  }

  /** A string that is written out, there or as the only value of a name. */
  private textOf(module: Module, node: Expression | undefined): string | undefined {
    if (node?.type !== "name") return plainText(module, node);
    const [only, ...others] = this.names.resolve(module, node);
    return only?.kind === "code" && only.node.type === "string" && others.length === 0
      ? plainText(only.module, only.node)
      : undefined;
  }
}
