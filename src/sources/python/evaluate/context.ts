import type { DatasetKind, Load, RuleGroup, RulesFile } from "../../../model/contents";
import type { SourceDocument } from "../../../model/document";
import type { Finding } from "../../../model/problem";
import type { Rule } from "../../../model/rule";
import { type Location, slice, type Span } from "../../../model/text";
import { oneLine } from "../../../model/wording";
import type { Links } from "../../source";
import { computedText, type Text } from "../strings/text";
import type { Call, Definition, Expression, Name, Statement } from "../syntax/tree";
import type { ResultCache } from "./resultCache";
import type { Scope } from "./scope";
import type { Arguments, DictValue, Entry, FunctionValue, Operand, Value } from "./values";

export interface Module {
  readonly document: SourceDocument;
  readonly statements: readonly Statement[];
}

/** Where code is being followed. */
export interface Context {
  readonly run: Run;
  readonly module: Module;
  readonly scope: Scope;
  /** The module's own scope. */
  readonly globals: Scope;
  /** True while reading the file's own code; false while working out an import or the result of a call. */
  readonly declares: boolean;
  /** What the current function may return. Undefined outside functions. */
  readonly returns?: Value[];
  /** Where the current function is defined. */
  readonly within?: number;
  /** In a class body, the scope that its methods see. */
  readonly closure?: Scope;
  /** Inside a branch, whose test may guard what it does. */
  readonly conditional?: boolean;
  readonly depth: number;
  /** Code in one region runs all or not at all, once. */
  region: number;
}

/** What becomes a dataset: a function, or a call that declares a streaming table. */
export interface Declaration {
  /** A definition, or the call that makes a dataset of something. */
  readonly node: Definition | Call;
  readonly kind: DatasetKind;
  readonly name: Text;
  /** What expectations are attached to. */
  readonly subject: Subject;
  readonly schema?: Value;
}

/** A function, the call that declares a streaming table, or the name of a function that is not known. */
type Subject = FunctionValue | Call | string;

/** A group of rules on a subject, and the code that puts it there. */
export interface Application {
  readonly subject: Subject;
  readonly group: RuleGroup;
  readonly node: Definition | Call;
  /** The subject's name, for when no dataset is seen to be made of it. */
  readonly name: Text;
  /** False when it happens inside a helper, while a call to that is worked out. */
  readonly declared: boolean;
  /** The one declaration that it is for, where the subject may have several. */
  readonly only?: Declaration["node"];
  /** The subject may be built without it. */
  readonly conditional?: boolean;
}

/** A call of `join` on the conditions of a dict. */
export interface Join {
  readonly call: Call;
  readonly separator: string;
  readonly dict: DictValue;
  /** Each condition is put in brackets first. */
  readonly bracketed: boolean;
}

/** One reading of a file with the files around it, and all that was seen on the way. */
export class Run {
  readonly documents = new Map<string, SourceDocument>();
  readonly modules = new Map<string, Scope>();
  /** Each function of the file. Its result is there once its body has been read. */
  readonly functions = new Map<FunctionValue, Value | undefined>();
  readonly declarations: Declaration[] = [];
  readonly applications: Application[] = [];
  readonly flows = new Set<Subject>();
  /** The loads behind each group, whether or not their files were found. */
  readonly loads = new Map<RuleGroup, readonly Load[]>();
  /** The groups that are taken from files that were not found. */
  readonly groupsNotFound: Load[] = [];
  /** The function that parses each load, such as `json.load`. */
  readonly parsers = new Map<Load, Location>();
  readonly apiCalls: { readonly member: string; readonly args: Arguments }[] = [];
  readonly rules = new Map<Entry, Rule | undefined>();
  readonly ruleDicts = new Set<DictValue>();
  readonly missingGroups: { readonly at: Location; readonly key: string; readonly file: RulesFile }[] = [];
  /** Names used outside functions before anything binds them. */
  readonly unbound: Name[] = [];
  readonly joins: Join[] = [];
  /** In lower case. Each hides the dataset or table of its name. */
  readonly temporaryViews = new Set<string>();
  /** Faults of the tables that calls are bound to. */
  readonly findings: Finding[] = [];
  /** A star import of something unknown may bind any name. */
  hasUnknownNames = false;
  regions = 0;
  calls = 0;
  /** How many function bodies are being read, one inside another. */
  reading = 0;

  constructor(
    readonly links: Links,
    readonly findModule: (name: string, from: string) => Module | undefined,
    /** The loaded files that are known to hold rules. */
    readonly rulesFiles: ReadonlyMap<string, RulesFile>,
    readonly results: ResultCache,
    /** Told the value of each expression, after those of its parts. More of the code is then followed. */
    readonly observe?: (context: Context, node: Expression, value: Value) => void,
  ) {}
}

export function inBranch(context: Context, scope = context.scope): Context {
  return { ...context, scope, conditional: true, region: ++context.run.regions };
}

export function locationOf(context: Context, { span }: { readonly span: Span }): Location {
  return { file: context.module.document.file, span };
}

export function codeOf(context: Context, { span }: { readonly span: Span }): string {
  return slice(context.module.document.text, span);
}

/** What `str()` would give, or `${code}` where that is not known. */
export function asText(context: Context, { node, value }: Operand): Text {
  if (value.kind === "text") return value;
  if (value.kind === "path") return value.path;
  const at = locationOf(context, node);
  if (value.kind === "constant" && PRINTS_AS_WRITTEN.test(value.code)) return computedText(at, value.code);
  return computedText(at, `\${${oneLine(codeOf(context, node)).replace(/[{}]/g, "")}}`, "unknown");
}

const PRINTS_AS_WRITTEN = /^(True|False|None|0|-?[1-9]\d*|-?(0|[1-9]\d{0,8})\.(0|(?!0000)\d{0,5}[1-9]))$/;
