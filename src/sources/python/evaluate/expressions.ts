import { hasBareApi } from "../../relevance";
import { API_MEMBERS } from "../api";
import { computedText } from "../strings/text";
import {
  type Attribute,
  type Binary,
  type Expression,
  type Name,
  type Subscript,
  targetNames,
} from "../syntax/tree";
import { evaluateCall, evaluateItems } from "./calls";
import { columnOperation, functionColumn, negateColumn } from "./columns";
import { codeOf, type Context, inBranch, locationOf } from "./context";
import { evaluateDict, isEmptyDict, itemOf, mergedDict } from "./dicts";
import { joinPaths, loadedItem, parentOf } from "./files";
import { defineFunction } from "./functions";
import { memberOf } from "./imports";
import { Scope } from "./scope";
import { addTexts, evaluateString, percentFormat } from "./texts";
import { either, isNone, knownText, type Operand, UNKNOWN, type Value } from "./values";

export function operandOf(context: Context, node: Expression): Operand {
  return { node, value: evaluate(context, node) };
}

/** `forEffect` says that the value is thrown away, so a call must be there for what it changes. */
export function evaluate(context: Context, node: Expression, forEffect = false): Value {
  const value = valueOf(context, node, forEffect);
  context.run.observe?.(context, node, value);
  return value;
}

function valueOf(context: Context, node: Expression, forEffect: boolean): Value {
  switch (node.type) {
    case "name":
      return lookUp(context, node);
    case "constant":
      return { kind: "constant", code: node.code };
    case "string":
      return evaluateString(context, node);
    case "dict":
      return evaluateDict(context, node);
    case "list": {
      const { positional, complete } = evaluateItems(context, node.items);
      return listOf(complete ? positional : undefined);
    }
    case "lambda":
      return defineFunction(context, node);
    case "attribute":
      return attributeOf(context, evaluate(context, node.object), node);
    case "subscript":
      return evaluateSubscript(context, node);
    case "call":
      return evaluateCall(context, node, forEffect);
    case "binary":
      return evaluateBinary(context, node);
    case "unary": {
      const value = evaluate(context, node.operand);
      if (node.operator === "~") return negateColumn(value);
      return node.operator === "-" && value.kind === "constant"
        ? { ...value, code: `-${value.code}` }
        : UNKNOWN;
    }
    case "conditional":
      return either(
        node.parts.flatMap((part, index) => (index === 1 ? [] : evaluate(inBranch(context), part))),
      );
    case "other":
      return evaluateOther(context, node.parts);
  }
}

/** Mostly comprehensions. Their calls may change or declare something, and their value is rarely known. */
function evaluateOther(context: Context, parts: readonly Expression[]): Value {
  if (context.run.observe) {
    for (const part of parts) evaluate(inBranch(context), part);
    return UNKNOWN;
  }
  const scope = new Scope(context.scope);
  // The variables are among the names and lists that a comprehension holds directly.
  for (const { id } of parts.flatMap(targetNames)) scope.set(id, UNKNOWN);
  const [, , source] = parts.map((part) =>
    part.type === "call" ? evaluate(inBranch(context, scope), part) : UNKNOWN,
  );
  const [element] = parts;
  if (source?.kind !== "conditions" || !element || parts.length !== 3) return UNKNOWN;
  const bracketed = /^f["']\(\{\w+\}\)["']$/.test(codeOf(context, element));
  return bracketed || element.type === "name" ? { ...source, bracketed } : UNKNOWN;
}

/** Lists that double in every statement would otherwise fill the memory. */
const MAX_ITEMS = 50_000;

function listOf(items: readonly Operand[] | undefined): Value {
  return { kind: "list", items: items && items.length <= MAX_ITEMS ? items : undefined };
}

const SPARK: Value = { kind: "symbol", name: "spark", unbound: true };

function lookUp(context: Context, name: Name): Value {
  const { id } = name;
  const value = context.scope.get(id);
  if (id === "spark" && value?.kind !== "namespace") return SPARK;
  if (value) return value;
  if (id === "dlt" || id === "dp" || id === "sdp") return { kind: "api" };
  if (API_MEMBERS.includes(id) && hasBareApi(context.module.document.text))
    return { kind: "api", member: id };
  if (id === "__file__") return computedText(locationOf(context, name), context.module.document.file);
  if (context.declares && !context.returns) context.run.unbound.push(name);
  return { kind: "symbol", name: id, unbound: true };
}

export function attributeOf(context: Context, owner: Value, node: Attribute): Value {
  const { id } = node.name;
  if (id === "spark") return SPARK;
  if (owner.kind === "path" && id === "parent")
    return { kind: "path", path: parentOf(context, node, owner.path) };
  return memberOf(context, owner, id);
}

function evaluateSubscript(context: Context, node: Subscript): Value {
  const { object } = node;
  const index = operandOf(context, node.index);
  const position = index.value.kind === "constant" ? Number(index.value.code) : NaN;
  if (object.type === "attribute" && object.name.id === "parents") {
    const child = evaluate(context, object.object);
    if (child.kind !== "path" || !(position >= 0 && position < 100)) return UNKNOWN;
    return { kind: "path", path: parentOf(context, node, child.path, position + 1) };
  }
  const owner = evaluate(context, object);
  switch (owner.kind) {
    case "dict":
      return itemOf(owner, index.value) ?? UNKNOWN;
    case "loaded":
      return loadedItem(context, owner, index);
    case "list":
      return owner.items?.[position]?.value ?? UNKNOWN;
    case "frame":
      return knownText(index.value) === undefined
        ? UNKNOWN
        : { ...functionColumn("col", [index]), of: owner.query };
    default:
      return UNKNOWN;
  }
}

function evaluateBinary(context: Context, node: Binary): Value {
  const { operator } = node;
  const left = operandOf(context, node.left);
  const right = operandOf(operator === "or" || operator === "and" ? inBranch(context) : context, node.right);
  const { value } = left;
  if (value.kind === "column" || right.value.kind === "column")
    return columnOperation(operator, value, right.value);
  switch (operator) {
    case "+":
      if (value.kind !== "list" || right.value.kind !== "list") return addTexts(context, node, left, right);
      return listOf(value.items && right.value.items && [...value.items, ...right.value.items]);
    case "%":
      return value.kind === "text" ? percentFormat(context, node, value, right) : UNKNOWN;
    case "/": {
      const isPath = value.kind === "path" || right.value.kind === "text";
      return isPath ? { kind: "path", path: joinPaths(context, node, [left, right]) } : UNKNOWN;
    }
    case "|":
      return value.kind === "dict" || right.value.kind === "dict"
        ? mergedDict(context, node, [left, right])
        : UNKNOWN;
    case "or":
      return firstTruthy(value, right.value);
    default:
      return UNKNOWN;
  }
}

function firstTruthy(left: Value, right: Value): Value {
  if (isNone(left) || knownText(left) === "") return right;
  if (left.kind === "api") return either([left, right]);
  if (left.kind === "loaded" || (left.kind === "text" && left.certainty !== "unknown")) return left;
  if (left.kind !== "dict") return UNKNOWN;
  if (left.entries.size > 0 || left.spoiled || isEmptyDict(right)) return left;
  return isEmptyDict(left) ? right : UNKNOWN;
}
