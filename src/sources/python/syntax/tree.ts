import type { Span } from "../../../model/text";

interface Node<Type extends string> {
  readonly type: Type;
  readonly span: Span;
}

/** One quoted token, prefix included. */
export interface Literal {
  readonly span: Span;
  /** The `{…}` parts of an f-string. */
  readonly fields: readonly FormatField[];
}

export interface FormatField {
  readonly span: Span;
  /** Undefined when a conversion or format changes how the value is shown. */
  readonly value?: Expression;
}

export interface Argument {
  readonly span: Span;
  readonly keyword?: Name;
  readonly spread?: "*" | "**";
  readonly value: Expression;
}

export interface DictEntry {
  readonly span: Span;
  /** Undefined for `**value`. */
  readonly key?: Expression;
  readonly value: Expression;
}

export interface Parameter {
  readonly name: string;
  readonly spread: boolean;
  readonly fallback?: Expression;
}

export type Name = Node<"name"> & { readonly id: string };
export type Attribute = Node<"attribute"> & { readonly object: Expression; readonly name: Name };
export type Subscript = Node<"subscript"> & { readonly object: Expression; readonly index: Expression };
export type StringExpression = Node<"string"> & { readonly literals: readonly Literal[] };
export type Dict = Node<"dict"> & { readonly entries: readonly DictEntry[]; readonly broken: boolean };
export type Lambda = Node<"lambda"> & {
  readonly parameters: readonly Parameter[];
  readonly result: Expression;
};
export type Call = Node<"call"> & {
  readonly callee: Expression;
  readonly args: readonly Argument[];
  readonly brackets: Span;
  /** Half typed, so arguments may be missing. */
  readonly broken: boolean;
};
export type Binary = Node<"binary"> & {
  readonly operator: string;
  readonly left: Expression;
  readonly right: Expression;
};

/** Brackets around an expression are not part of its span. */
export type Expression =
  | Name
  | Attribute
  | Subscript
  | StringExpression
  | Dict
  | Lambda
  | Call
  | Binary
  /** A number, `True`, `False` or `None`. */
  | (Node<"constant"> & { readonly code: string })
  /** A list, tuple or set. */
  | (Node<"list"> & { readonly items: readonly Argument[] })
  | (Node<"unary"> & { readonly operator: string; readonly operand: Expression })
  /** `a if test else b`: the parts are in that order. */
  | (Node<"conditional"> & { readonly parts: readonly Expression[] })
  | (Node<"other"> & { readonly parts: readonly Expression[] });

/** `span` begins at the `@`. */
export type Decorator = Node<"decorator"> & { readonly value: Expression };

/** `span` begins at the first decorator. */
export type Definition = Node<"def" | "class"> & {
  readonly name: Name;
  /** Where `def` or `class` is. */
  readonly header: number;
  readonly decorators: readonly Decorator[];
  readonly parameters: readonly Parameter[];
  readonly body: readonly Statement[];
};

export type Import = Node<"import"> & {
  readonly from?: string;
  readonly names: readonly { readonly name: string; readonly alias?: string }[];
};

export type Assignment = Node<"assign"> & {
  readonly targets: readonly Expression[];
  readonly value: Expression;
};

/** A header, and the block that it leads. */
export interface Clause {
  readonly keyword: string;
  /** What the header evaluates, each with the target that it is bound to. */
  readonly items: readonly { readonly value: Expression; readonly target?: Expression }[];
  readonly body: readonly Statement[];
}

/** `if`, `for`, `while`, `try`, `with` or `match`. */
export type Compound = Node<"compound"> & { readonly clauses: readonly Clause[] };

export type Statement =
  | Definition
  | Import
  | Assignment
  | Compound
  /** One that has no definition below it yet. */
  | Decorator
  | (Node<"update"> & { readonly operation: Binary })
  | (Node<"expression" | "return" | "raise" | "del" | "global"> & { readonly parts: readonly Expression[] });

export type SyntaxNode = Expression | Statement;

export function childrenOf(node: SyntaxNode): readonly (SyntaxNode | undefined)[] {
  switch (node.type) {
    case "name":
    case "constant":
    case "import":
      return [];
    case "attribute":
      return [node.object];
    case "subscript":
      return [node.object, node.index];
    case "string":
      return node.literals.flatMap((literal) => literal.fields.map((field) => field.value));
    case "dict":
      return node.entries.flatMap((entry) => [entry.key, entry.value]);
    case "lambda":
      return [node.result];
    case "call":
      return [node.callee, ...node.args.map((argument) => argument.value)];
    case "binary":
      return [node.left, node.right];
    case "list":
      return node.items.map((item) => item.value);
    case "unary":
      return [node.operand];
    case "decorator":
      return [node.value];
    case "def":
    case "class":
      return [...node.decorators, ...node.body];
    case "assign":
      return [...node.targets, node.value];
    case "update":
      return [node.operation];
    case "compound":
      return node.clauses.flatMap((clause) => [...clause.items.map((item) => item.value), ...clause.body]);
    default:
      return node.parts;
  }
}

export function contains(outer: Span, inner: Span): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

export function sameSpan(a: Span, b: Span): boolean {
  return a.start === b.start && a.end === b.end;
}

/** The nodes that hold the span, outermost first. */
export function pathTo(roots: readonly SyntaxNode[], span: Span): SyntaxNode[] {
  const path: SyntaxNode[] = [];
  const holds = (part: { readonly span: Span } | undefined): boolean =>
    part !== undefined && contains(part.span, span);
  for (let node = roots.find(holds); node;) {
    path.push(node);
    // A dict may have thousands of entries.
    const entry = node.type === "dict" ? node.entries.find(holds) : undefined;
    node = (entry ? [entry.key, entry.value] : childrenOf(node)).find(holds);
  }
  return path;
}

/** Every node, parents first. */
export function* descendants(roots: readonly (SyntaxNode | undefined)[]): Generator<SyntaxNode> {
  for (const node of roots) {
    if (!node) continue;
    yield node;
    yield* descendants(childrenOf(node));
  }
}

/** The names that an assignment to this target binds. */
export function targetNames(target: Expression | undefined): Name[] {
  if (target?.type === "name") return [target];
  return target?.type === "list" ? target.items.flatMap((item) => targetNames(item.value)) : [];
}

/** The names that these statements bind in their own scope, imports aside. */
export function boundNames(statements: readonly Statement[]): Name[] {
  return statements.flatMap((statement): Name[] => {
    switch (statement.type) {
      case "assign":
        return statement.targets.flatMap(targetNames);
      case "update":
        return targetNames(statement.operation.left);
      case "def":
      case "class":
        return [statement.name];
      case "compound":
        return statement.clauses.flatMap((clause) => [
          ...clause.items.flatMap((item) => targetNames(item.target)),
          ...boundNames(clause.body),
        ]);
      default:
        return [];
    }
  });
}
