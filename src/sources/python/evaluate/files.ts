import { remember } from "../../../model/collections";
import type { Load, RulesFile } from "../../../model/contents";
import { dirname } from "../../../model/paths";
import { GROUP_ACTIONS, TABLE_KEY } from "../../rulesFile/layout";
import { computedText, concatenate, type Text } from "../strings/text";
import type { Call, Expression } from "../syntax/tree";
import { asText, type Context, locationOf } from "./context";
import { DICT_MUTATORS, emptyDict, isEmptyDict } from "./dicts";
import { partOf } from "./texts";
import {
  argument,
  type Arguments,
  type DictValue,
  isNone,
  knownText,
  type LoadedFile,
  NONE,
  type Operand,
  UNKNOWN,
  type Value,
} from "./values";

export function parentOf(context: Context, node: Expression, path: Text, levels = 1): Text {
  const at = locationOf(context, node);
  // What is not known may be any number of folders.
  if (path.certainty !== "known") return computedText(at, "${…}", "unknown");
  let folder = path.text;
  for (let level = 0; level < levels; level++) folder = dirname(folder);
  return computedText(at, folder);
}

export function joinPaths(context: Context, node: Expression, operands: readonly Operand[]): Text {
  const [only] = operands;
  if (only && operands.length === 1) return asText(context, only);
  const at = locationOf(context, node);
  let parts: Text[] = [];
  for (const part of operands.map((operand) => partOf(context, operand))) {
    const previous = parts.at(-1)?.text;
    if (part.text.startsWith("/")) parts = [];
    else if (previous && !previous.endsWith("/")) parts.push(computedText(at, "/"));
    parts.push(part);
  }
  return concatenate(at, parts);
}

export function callFileFunction(context: Context, name: string, args: Arguments): Value | undefined {
  const first = argument(args, 0, "file", "fp", "stream");
  if (!first) return undefined;
  const { call, positional, complete } = args;
  switch (name) {
    case "open":
    case "io.open":
    case "codecs.open":
    case "dbutils.fs.head":
      return { kind: "file", path: asText(context, first) };
    case "pathlib.Path":
    case "Path":
      return complete ? { kind: "path", path: joinPaths(context, call, positional) } : UNKNOWN;
    case "os.path.join":
      return complete ? joinPaths(context, call, positional) : UNKNOWN;
    case "os.path.dirname":
      return parentOf(context, call, asText(context, first));
    case "os.path.abspath":
    case "os.path.realpath":
    case "os.path.normpath":
      return asText(context, first);
    case "json.load":
    case "json.loads":
      return parse(context, call, first.value, "json");
    case "yaml.safe_load":
    case "yaml.full_load":
    case "yaml.load":
      return parse(context, call, first.value, "yaml");
    default:
      return undefined;
  }
}

function parse(context: Context, { callee }: Call, contents: Value, parser: Load["parser"]): Value {
  if (contents.kind !== "file") return UNKNOWN;
  const { file, span, text: path } = contents.path;
  const load = { file, span, path, parser, target: context.run.links.locate(path, file) };
  context.run.parsers.set(load, locationOf(context, callee));
  return { kind: "loaded", load, groups: new Map(), spoiled: false };
}

export function callFileMethod(
  context: Context,
  owner: Extract<Value, { kind: "path" | "file" | "loaded" }>,
  name: string,
  args: Arguments,
): Value | undefined {
  const [first, second] = args.positional;
  if (owner.kind === "loaded") {
    if (name === "get" && first) return loadedItem(context, owner, first, second?.value ?? NONE);
    if (DICT_MUTATORS.has(name)) owner.spoiled = true;
    return UNKNOWN;
  }
  const { call } = args;
  if (/^(open|read|read_text|read_bytes|decode)$/.test(name)) return { kind: "file", path: owner.path };
  if (owner.kind === "file") return undefined;
  if (/^(resolve|absolute|as_posix)$/.test(name)) return owner;
  if (!args.complete || (name !== "joinpath" && name !== "with_name")) return undefined;
  const base = name === "joinpath" ? owner.path : parentOf(context, call, owner.path);
  return { kind: "path", path: joinPaths(context, call, [{ node: call, value: base }, ...args.positional]) };
}

/** `loaded[key]`, or with a fallback, `loaded.get(key, fallback)`. */
export function loadedItem(context: Context, loaded: LoadedFile, key: Operand, fallback?: Value): Value {
  const name = knownText(key.value);
  const { load } = loaded;
  const { run } = context;
  if (name === undefined || loaded.spoiled || (name !== TABLE_KEY && !GROUP_ACTIONS.has(name)))
    return UNKNOWN;
  const file = run.rulesFiles.get(load.target ?? "");
  const at = locationOf(context, key.node);
  if (name === "table") {
    if (!file) return UNKNOWN;
    return file.table === undefined ? (fallback ?? UNKNOWN) : computedText(at, file.table);
  }
  if (!file) {
    run.groupsNotFound.push({ ...load, key: name });
    return { ...emptyDict(context, at), loads: [load], spoiled: true };
  }

  const isMissing = !file.groups.some((group) => group.key === name);
  if (isMissing && !fallback && context.declares && !context.conditional)
    run.missingGroups.push({ at, key: name, file });
  if (isMissing && fallback && !isNone(fallback) && !isEmptyDict(fallback)) return fallback;
  return remember(loaded.groups, name, () => groupOf(context, load, file, name));
}

function groupOf(context: Context, load: Load, file: RulesFile, key: string): DictValue {
  const group = file.groups.findLast((candidate) => candidate.key === key);
  const dict = { ...emptyDict(context, group ?? file), load, key, loads: [load] };
  for (const rule of group?.rules ?? []) dict.entries.set(rule.name.text, rule);
  return dict;
}
