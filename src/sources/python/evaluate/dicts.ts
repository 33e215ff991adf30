import type { Reference } from "../../../model/contents";
import { encloses } from "../../../model/placement";
import type { Rule } from "../../../model/rule";
import type { Location, Span } from "../../../model/text";
import { computedText } from "../strings/text";
import type { Binary, Dict, Expression } from "../syntax/tree";
import { codeOf, type Context, locationOf } from "./context";
import { operandOf } from "./expressions";
import {
  type Arguments,
  chosenExpectation,
  type DictValue,
  type Entry,
  knownText,
  NONE,
  type Operand,
  UNKNOWN,
  type Value,
} from "./values";

export const DICT_MUTATORS: ReadonlySet<string> = new Set([
  "update",
  "pop",
  "popitem",
  "clear",
  "setdefault",
]);

interface Written {
  readonly span: Span;
}

export function emptyDict({ region }: Context, { file, span }: Location): DictValue {
  const entries = new Map<string, Entry | Rule>();
  return {
    kind: "dict",
    file,
    span,
    entries,
    unknown: [],
    references: [],
    loads: [],
    region,
    spoiled: false,
  };
}

export function isEmptyDict(value: Value): boolean {
  return value.kind === "dict" && !value.spoiled && value.entries.size + value.unknown.length === 0;
}

export function entryValue(entry: Entry | Rule): Value {
  return "value" in entry ? entry.value : computedText(entry.condition, entry.condition.text);
}

/** Undefined when the dict certainly lacks the key. */
export function itemOf(dict: DictValue, key: Value): Value | undefined {
  const name = knownText(key);
  if (name === undefined) return dict.anyItem ?? UNKNOWN;
  if (dict.spoiled || dict.unknown.length > 0) return UNKNOWN;
  const entry = dict.entries.get(name);
  return entry && entryValue(entry);
}

/** The link from an expression to the dict that it names. None when the dict is written right there. */
export function referencesTo(context: Context, node: Expression, dict: DictValue): Reference[] {
  const at = locationOf(context, node);
  if (encloses(at, dict)) return [];
  return [
    {
      file: at.file,
      span: at.span,
      target: { file: dict.file, span: dict.span },
      load: dict.load,
      key: dict.key,
    },
  ];
}

function addUnknown(context: Context, dict: DictValue, written: Written): void {
  dict.unknown.push({ ...locationOf(context, written), code: codeOf(context, written) });
}

function addEntry(
  context: Context,
  dict: DictValue,
  written: Written,
  key: Value,
  { node, value }: Operand,
): void {
  if (key.kind !== "text" || key.certainty === "unknown") {
    addUnknown(context, dict, written);
    return;
  }
  const at = locationOf(context, written);
  const earlier = dict.entries.get(key.text);
  // Replacing what a `**` brought in, or a later assignment, is deliberate.
  const isRepeat = earlier && "value" in earlier && earlier.literal === dict && encloses(dict, at);
  const replaces = isRepeat ? earlier : undefined;
  dict.entries.set(key.text, {
    file: at.file,
    span: at.span,
    key,
    value,
    valueAt: locationOf(context, node),
    literal: dict,
    replaces,
  });
}

function addAll(context: Context, dict: DictValue, { node, value }: Operand, written: Written = node): void {
  if (value.kind === "dict" && value !== dict) {
    const references = [...dict.references, ...referencesTo(context, node, value), ...value.references];
    dict.references = [...new Set(references)];
    dict.loads = [...new Set([...dict.loads, ...value.loads])];
  }
  if (value.kind !== "dict" || value.spoiled) addUnknown(context, dict, written);
  else {
    for (const [key, entry] of value.entries) dict.entries.set(key, entry);
    dict.unknown = [...new Set([...dict.unknown, ...value.unknown])];
  }
}

function addArguments(context: Context, dict: DictValue, { call, positional, keywords }: Arguments): void {
  for (const argument of call.args) {
    const { keyword, spread, value: node } = argument;
    const given = keyword ? keywords.get(keyword.id) : spread ? undefined : positional[0];
    if (keyword && given) addEntry(context, dict, argument, keywordText(context, keyword), given);
    else if (spread === "*") addUnknown(context, dict, argument);
    else addAll(context, dict, given ?? operandOf({ ...context, declares: false }, node), argument);
  }
}

function keywordText(context: Context, keyword: Written & { readonly id: string }): Value {
  return computedText(locationOf(context, keyword), keyword.id);
}

export function evaluateDict(context: Context, node: Dict): DictValue {
  const dict = emptyDict(context, locationOf(context, node));
  for (const entry of node.entries) {
    const key = entry.key && operandOf(context, entry.key);
    const value = operandOf(context, entry.value);
    dict.anyItem ??= chosenExpectation([value.value]);
    if (key) addEntry(context, dict, entry, key.value, value);
    else addAll(context, dict, value, entry);
  }
  return dict;
}

export function mergedDict(
  context: Context,
  node: Binary | Arguments["call"],
  parts: readonly Operand[],
): DictValue {
  const dict = emptyDict(context, locationOf(context, node));
  for (const part of parts) addAll(context, dict, part);
  return dict;
}

/** `dict(…)`, and the functions that copy one. */
export function dictOf(context: Context, name: string, args: Arguments): Value {
  const original = args.positional[0]?.value;
  if (name.startsWith("copy.") && original?.kind !== "dict") return UNKNOWN;
  const dict = emptyDict(context, locationOf(context, args.call));
  addArguments(context, dict, args);
  if (name === "copy.deepcopy") {
    // The copies of inner dicts are not followed.
    for (const [key, entry] of dict.entries) {
      if ("value" in entry && entry.value.kind === "dict")
        dict.entries.set(key, { ...entry, value: UNKNOWN });
    }
  }
  return dict;
}

/** Whether a change made here certainly happens, and once. If not, the dict is spoiled. */
function mayChange(context: Context, dict: DictValue): boolean {
  if (dict.region !== context.region) dict.spoiled = true;
  return !dict.spoiled;
}

export function setItem(
  context: Context,
  dict: DictValue,
  written: Written,
  key: Operand,
  value: Operand,
): void {
  if (mayChange(context, dict)) addEntry(context, dict, written, key.value, value);
}

export function updateDict(context: Context, dict: DictValue, other: Operand): void {
  if (mayChange(context, dict)) addAll(context, dict, other);
}

export function callDictMethod(
  context: Context,
  owner: Operand & { readonly value: DictValue },
  name: string,
  args: Arguments,
): Value {
  const dict = owner.value;
  const [key, fallback] = args.positional;
  if (name === "get" && key) return itemOf(dict, key.value) ?? fallback?.value ?? NONE;
  if (name === "copy") return mergedDict(context, args.call, [owner]);
  if (name === "values") return { kind: "conditions", dict, bracketed: false };
  if (name === "update" && mayChange(context, dict)) addArguments(context, dict, args);
  else if (DICT_MUTATORS.has(name)) dict.spoiled = true;
  return UNKNOWN;
}
