import type { Argument, Call } from "../syntax/tree";
import { columnMethod, functionColumn } from "./columns";
import type { Context } from "./context";
import { callDictMethod, dictOf, entryValue } from "./dicts";
import { attributeOf, evaluate, operandOf } from "./expressions";
import { callFileFunction, callFileMethod } from "./files";
import { callFrameMethod, callSpark } from "./frames";
import { callFunction } from "./functions";
import { memberOf, moduleNamed } from "./imports";
import { applyDecorator, callApi, storeExpectation } from "./pipeline";
import { callRuleTable } from "./ruleTables";
import { callTextFunction, callTextMethod } from "./texts";
import { callType, extendStruct } from "./types";
import { knownText, spoil, UNKNOWN, type Arguments, type Operand, type Value } from "./values";

export function evaluateItems(context: Context, items: readonly Argument[]): Omit<Arguments, "call"> {
  const positional: Operand[] = [];
  const keywords = new Map<string, Operand>();
  let complete = true;
  for (const { keyword, spread, value: node } of items) {
    const value = evaluate(context, node);
    if (keyword) keywords.set(keyword.id, { node, value });
    else if (spread === "*" && value.kind === "list" && value.items) {
      for (const item of value.items) positional.push({ node, value: item.value });
    } else if (spread === "**" && value.kind === "dict" && !value.spoiled && value.unknown.length === 0) {
      for (const [key, entry] of value.entries) keywords.set(key, { node, value: entryValue(entry) });
    } else if (spread) complete = false;
    // After an unknown spread, positions are not known either.
    else if (complete) positional.push({ node, value });
  }
  return { positional, keywords, complete };
}

const ONLY_LOOKS = /^(print|pprint|display|len|dumps?|debug|info|warn|warning|error|log|append)$/;
const TEMPORARY_VIEW = /^(create(OrReplace)?TempView|registerTempTable)$/;

export function evaluateCall(context: Context, call: Call, forEffect: boolean): Value {
  const { callee } = call;
  const owner = callee.type === "attribute" ? operandOf(context, callee.object) : undefined;
  const name = callee.type === "attribute" ? callee.name.id : callee.type === "name" ? callee.id : "";
  const target =
    callee.type === "attribute" && owner
      ? attributeOf(context, owner.value, callee)
      : evaluate(context, callee);
  const { positional, keywords, complete } = evaluateItems(context, call.args);
  const args: Arguments = { call, positional, keywords, complete };

  const view = TEMPORARY_VIEW.test(name) ? knownText(args.positional[0]?.value) : undefined;
  if (view !== undefined) context.run.temporaryViews.add(view.toLowerCase());

  const result =
    callRuleTable(context, name, target, args) ??
    (owner && callMethod(context, owner, name, args)) ??
    callValue(context, target, args);
  if (!result && forEffect && !ONLY_LOOKS.test(name)) {
    for (const { value } of [...args.positional, ...args.keywords.values()]) spoil(value);
  }
  return result ?? UNKNOWN;
}

/** Undefined when the method is not understood. */
function callMethod(context: Context, owner: Operand, name: string, args: Arguments): Value | undefined {
  const { value } = owner;
  switch (value.kind) {
    case "text":
      return callTextMethod(context, value, name, args);
    case "dict":
      return callDictMethod(context, { node: owner.node, value }, name, args);
    case "path":
    case "file":
    case "loaded":
      return callFileMethod(context, value, name, args);
    case "frame":
      return callFrameMethod(context, value.query, name, args);
    case "column":
      return columnMethod(value, name, args);
    case "type":
      // Only a chain on a new struct is certain to run as written.
      return name === "add" ? extendStruct(value, args, owner.node.type === "call") : undefined;
    case "list":
      if (name === "append") storeExpectation(context, owner, args);
      spoil(value);
      return undefined;
    case "unknown":
      return name === "alias" ? columnMethod({ kind: "column" }, name, args) : undefined;
    default:
      return undefined;
  }
}

function callValue(context: Context, callee: Value, args: Arguments): Value | undefined {
  switch (callee.kind) {
    case "api":
      return callee.member === undefined ? undefined : callApi(context, callee.member, args, callee.chosen);
    case "expectation":
    case "dataset-decorator":
      return applyDecorator(context, callee, args);
    case "function":
      return callFunction(context, callee, args);
    case "symbol":
      return callSymbol(context, callee.name, args);
    default:
      return undefined;
  }
}

function callSymbol(context: Context, name: string, args: Arguments): Value | undefined {
  if (name.startsWith("spark.")) return callSpark(context, name, args);
  if (/^(dict|(collections\.)?OrderedDict|copy\.(deep)?copy)$/.test(name)) return dictOf(context, name, args);
  const [first, second] = args.positional;
  if (name === "getattr" && first?.value.kind === "api") {
    const member = knownText(second?.value);
    return member === undefined ? UNKNOWN : memberOf(context, first.value, member);
  }
  if (name === "importlib.import_module") {
    const module = knownText(first?.value);
    return module === undefined ? undefined : moduleNamed(context, module);
  }
  if (name === "list" && first?.value.kind === "conditions") return first.value;
  const sqlFunction = /^(?:pyspark\.sql\.functions\.|F\.|(?=(?:col|lit|expr)$))(\w+)$/.exec(name)?.[1];
  if (sqlFunction)
    return args.complete && args.keywords.size === 0
      ? functionColumn(sqlFunction, args.positional)
      : { kind: "column" };
  return (
    callTextFunction(context, name, args) ?? callFileFunction(context, name, args) ?? callType(name, args)
  );
}
