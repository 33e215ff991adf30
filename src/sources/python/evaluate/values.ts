import type { DatasetKind, Load, Reference, RuleGroup } from "../../../model/contents";
import type { Query } from "../../../model/query";
import type { Rule, RuntimeRules } from "../../../model/rule";
import type { DataType, Field } from "../../../model/schema";
import type { Location } from "../../../model/text";
import { DATASET_DECORATORS, EXPECTATIONS } from "../api";
import type { Text } from "../strings/text";
import type { Call, Definition, Expression, Lambda } from "../syntax/tree";
import type { Context } from "./context";
import type { Scope } from "./scope";

/** What is certain about a Python value without running the code. */
export type Value =
  | Text
  | DictValue
  | ListValue
  | FunctionValue
  | LoadedFile
  | DatasetDecorator
  | ColumnValue
  | { readonly kind: "unknown" }
  | { readonly kind: "constant"; readonly code: string }
  /** Something from outside the workspace, by its dotted name. Builtins and unbound names are these too. */
  | { readonly kind: "symbol"; readonly name: string; readonly unbound?: boolean }
  /** The pipelines module, or one of its members. With `chosen`, another may take its place at run time. */
  | { readonly kind: "api"; readonly member?: string; readonly chosen?: boolean }
  /** A class, or a module of the workspace. */
  | { readonly kind: "namespace"; readonly scope: Scope; readonly module?: string }
  /** `file` stands for an open file and for its contents alike. */
  | { readonly kind: "path" | "file"; readonly path: Text }
  | { readonly kind: "expectation"; readonly group: RuleGroup; readonly chosen?: boolean }
  /** A function that is not known, after a pipeline decorator. `code` is what it was called before. */
  | { readonly kind: "decorated"; readonly code: string }
  | { readonly kind: "frame"; readonly query: Query }
  /** What `rules.values()` gives. */
  | { readonly kind: "conditions"; readonly dict: DictValue; readonly bracketed: boolean }
  | { readonly kind: "type"; type: DataType }
  | { readonly kind: "field"; readonly field: Field };

export const UNKNOWN: Value = { kind: "unknown" };
export const NONE: Value = { kind: "constant", code: "None" };

/** A value with the expression that gave it. */
export interface Operand {
  readonly node: Expression;
  readonly value: Value;
}

export interface Arguments {
  readonly call: Call;
  readonly positional: readonly Operand[];
  readonly keywords: ReadonlyMap<string, Operand>;
  /** False when a `*` or `**` hides some. */
  readonly complete: boolean;
}

/** An argument by its position or any of its keywords. */
export function argument(args: Arguments, position: number, ...keywords: string[]): Operand | undefined {
  return args.positional[position] ?? keywords.map((keyword) => args.keywords.get(keyword)).find(Boolean);
}

export interface Entry extends Location {
  readonly key: Text;
  readonly value: Value;
  readonly valueAt: Location;
  /** The dict that it was first put in. */
  readonly literal: DictValue;
  /** The entry of the same dict literal that this one replaces. */
  readonly replaces?: Entry;
}

export interface DictValue extends Location {
  readonly kind: "dict";
  /** A rule stands here when it was read from a rules file. */
  readonly entries: Map<string, Entry | Rule>;
  /** Parts whose keys are not known. */
  unknown: RuntimeRules[];
  references: readonly Reference[];
  loads: readonly Load[];
  /** Changes made in another region may or may not happen. */
  readonly region: number;
  /** Changed in a way that cannot be followed, so nothing about it is certain. */
  spoiled: boolean;
  /** In a dict from actions to decorators, what any item is known to be. */
  anyItem?: Value;
  /** Set when the dict is a group of a rules file. */
  readonly load?: Load;
  readonly key?: string;
}

interface ListValue {
  readonly kind: "list";
  /** Undefined once the list may have been changed. */
  items: readonly Operand[] | undefined;
}

export interface FunctionValue {
  readonly kind: "function";
  readonly node: Definition | Lambda;
  /** Where it is defined. */
  readonly context: Context;
  /** The region that it is defined in. */
  readonly region: number;
  /** Under an unknown decorator, calling it may do anything. */
  wrapped: boolean;
}

/** The parsed contents of a JSON or YAML file. */
export interface LoadedFile {
  readonly kind: "loaded";
  readonly load: Load;
  readonly groups: Map<string, Value>;
  spoiled: boolean;
}

interface DatasetDecorator {
  readonly kind: "dataset-decorator";
  readonly datasetKind: DatasetKind;
  readonly name?: Text;
  readonly schema?: Value;
}

export interface ColumnValue {
  readonly kind: "column";
  /** Undefined when it cannot be put as SQL. */
  readonly sql?: string;
  readonly alias?: string;
  /** The SQL needs brackets inside another expression. */
  readonly compound?: boolean;
  /** The DataFrame that it was taken from, as in `df["x"]`. */
  readonly of?: Query;
}

export function knownText(value: Value | undefined): string | undefined {
  return value?.kind === "text" && value.certainty === "known" ? value.text : undefined;
}

export function isNone(value: Value): boolean {
  return value.kind === "constant" && value.code === "None";
}

/** Marks a value that can be changed as no longer certain. */
export function spoil(value: Value): void {
  if (value.kind === "list") value.items = undefined;
  else if (value.kind === "dict" || value.kind === "loaded") value.spoiled = true;
}

/** What is certain of a value that is one of these. */
export function either(values: readonly Value[]): Value {
  const [first = UNKNOWN] = values;
  // The alternative to the pipelines module is a stand-in for running elsewhere.
  const api = values.find((value) => value.kind === "api" && value.member === undefined);
  if (api) return api;
  // A function stays the same function, whichever decorators it gets.
  const decorated = values.filter((value) => value.kind === "decorated");
  if (decorated[0] && decorated.every(({ code }) => code === decorated[0]?.code)) return decorated[0];
  if (!values.every((value) => isAlike(first, value))) return chosenExpectation(values) ?? UNKNOWN;
  // A loader that picks its parser by the file's extension.
  const fitting = (value: Value): boolean =>
    value.kind === "loaded" && (value.load.parser === "json") === value.load.path.endsWith(".json");
  return values.find(fitting) ?? first;
}

/** Which decorator it will be is not known, but its rules must not vanish from the list. */
export function chosenExpectation(values: readonly Value[]): Value | undefined {
  for (const value of values) {
    if (value.kind === "expectation" || (value.kind === "api" && EXPECTATIONS.has(value.member ?? "")))
      return { ...value, chosen: true };
  }
  return undefined;
}

function isAlike(a: Value, b: Value): boolean {
  if (a === b) return true;
  if (a.kind === "text" && b.kind === "text") return a.text === b.text && a.certainty === b.certainty;
  if (a.kind === "symbol" && b.kind === "symbol") return a.name === b.name;
  if (a.kind === "loaded" && b.kind === "loaded") return a.load.path === b.load.path;
  if (a.kind === "api" && b.kind === "api") {
    return (
      (a.member === b.member && a.chosen === b.chosen) ||
      [a, b].every(({ member = "" }) => DATASET_DECORATORS.has(member))
    );
  }
  return a.kind === "dataset-decorator" && b.kind === a.kind && a.name?.text === b.name?.text;
}
