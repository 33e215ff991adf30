import { uniqueBy } from "../model/collections";
import type { FileContents, Load, RuleGroup } from "../model/contents";
import { basename, dataFormatOf } from "../model/paths";
import { Refusal } from "../model/refusal";
import { type Action, ACTIONS } from "../model/rule";
import type { TextEdit } from "../model/text";
import type { PythonContents } from "../sources/python";
import { lookUpOf } from "../sources/python/callSyntax";
import type { DatasetSite } from "../sources/python/datasets";
import { bodyOf, encode, formOf } from "../sources/python/strings/literal";
import { contains, descendants, type Expression } from "../sources/python/syntax/tree";
import { addDict } from "../sources/python/writer/adding";
import { Changes } from "../sources/python/writer/changes";
import { type Code, prefixed } from "../sources/python/writer/layout";
import { FLAT_KEY } from "../sources/rulesFile/layout";
import { asPython } from "./attachLoader";
import { groupCode, PARSE_FUNCTIONS } from "./loader";
import { argumentOfGroup } from "./loadGroup";

function byHand(reason: string): Refusal {
  return new Refusal(`${reason} Make a copy only, and point the loader to it by hand.`);
}

/** Makes the datasets that load the flat file `from` load `to`, its grouped copy in the same folder. */
export function repointLoader(contents: FileContents, from: string, to: string): TextEdit[] {
  const python = asPython(contents);
  const changes = new Changes(python.module);
  const loads = new Set<Load>();
  const variables = new Map<string, number>();
  for (const site of python.sites) {
    for (const group of site.dataset.groups) {
      const own = python.run.loads.get(group)?.filter((load) => load.target === from) ?? [];
      if (own.length === 0) continue;
      for (const load of own) loads.add(load);
      const rules = regroup(changes, site, group);
      if (rules.type === "name") variables.set(rules.id, (variables.get(rules.id) ?? 0) + 1);
    }
  }
  for (const [name, uses] of variables) widenVariable(changes, name, uses);

  const edits = [...loads].flatMap((load) => [
    ...pathEdits(changes, load, from, to),
    ...parserEdits(changes, python, load, to),
  ]);
  changes.edit(...uniqueBy(edits, (edit) => edit.span.start));
  return changes.finish();
}

/** What `x["expectations"]` or `x.get("expectations")` is taken from. */
function wholeFileOf(changes: Changes, node: Expression): Expression | undefined {
  const { owner, key } = lookUpOf(node);
  return key && changes.code(key).slice(1, -1) === FLAT_KEY ? owner : undefined;
}

/** Turns the one group into three, and gives the expression that it had. */
function regroup(changes: Changes, site: DatasetSite, group: RuleGroup): Expression {
  const { name } = site.dataset;
  const { call, argument } = argumentOfGroup(changes, group) ?? {};
  const whole =
    argument && (argument.value.type === "name" ? argument.value : wholeFileOf(changes, argument.value));
  if (!call || !argument || !whole) throw byHand(`${name} does not take the file's rules directly.`);

  const codeFor = (action: Action): Code =>
    groupCode(changes.code(whole), action, { form: "grouped" }, changes.style);
  changes.removeItem(call, argument);
  changes.addItems(
    call,
    [prefixed(argument.keyword ? `${argument.keyword.id}=` : "", codeFor(group.action))],
    argument,
  );
  for (const action of ACTIONS) if (action !== group.action) addDict(changes, site, action, codeFor(action));
  return argument.value;
}

/** Makes a variable that held the flat file's rules hold the whole file. */
function widenVariable(changes: Changes, name: string, uses: number): void {
  const nodes = [...descendants(changes.module.statements)];
  const isIt = (node: { type: string; id?: string }): boolean => node.type === "name" && node.id === name;
  const value = nodes.flatMap((node) =>
    node.type === "assign" && node.targets.some(isIt) ? node.value : [],
  )[0];
  const whole = value && wholeFileOf(changes, value);
  if (!value || whole?.span.start !== value.span.start || nodes.filter(isIt).length !== uses + 1)
    throw byHand(`${name} is also used or built in another way.`);
  changes.edit({ span: { start: whole.span.end, end: value.span.end }, text: "" });
}

function pathEdits(changes: Changes, load: Load, from: string, to: string): TextEdit[] {
  const { text, module } = changes;
  const oldName = basename(from);
  const forms = [...descendants(module.statements)]
    .flatMap((node) => (node.type === "string" ? node.literals : []))
    .flatMap((literal) => formOf(text, literal.span) ?? [])
    .filter((form) => `/${changes.code({ span: bodyOf(form) })}`.endsWith(`/${oldName}`));
  const inLoad = forms.filter((form) => load.file === module.document.file && contains(load.span, form.span));
  const [form, ...others] = inLoad.length > 0 ? inLoad : forms;
  const newName = form && others.length === 0 ? encode(basename(to), form, changes.style.lineEnd) : undefined;
  if (!form || newName === undefined) throw byHand(`The path of ${oldName} is not written in this file.`);
  const { end } = bodyOf(form);
  return [{ span: { start: end - oldName.length, end }, text: newName }];
}

function parserEdits(
  changes: Changes,
  { run, document, loads }: PythonContents,
  load: Load,
  to: string,
): TextEdit[] {
  const format = dataFormatOf(to) ?? load.parser;
  if (format === load.parser) return [];
  const parser = run.parsers.get(load);
  const call = parser?.file === document.file ? changes.pathTo(parser.span).at(-2) : undefined;
  const isShared = loads.some(
    (other) => other.target !== load.target && run.parsers.get(other)?.span.start === parser?.span.start,
  );
  const [source] = call?.type === "call" ? call.args : [];
  if (call?.type !== "call" || !source || isShared)
    throw byHand(`The file is read as ${load.parser.toUpperCase()} by code that serves other files too.`);
  const readsText = format === "json" && !isOpenFile(changes, source.value);
  const callee = `${changes.imports.module(format, call.span.start)}.${readsText ? "loads" : PARSE_FUNCTIONS[format]}`;
  return [
    { span: { start: call.span.start, end: source.value.span.start }, text: `${callee}(` },
    { span: { start: source.value.span.end, end: call.span.end }, text: ")" },
  ];
}

/** PyYAML takes a file or its text alike, where `json` has a function for each. */
function isOpenFile(changes: Changes, source: Expression): boolean {
  if (source.type === "call") return /(^|\.)open$/.test(changes.code(source.callee));
  const opened = changes
    .pathTo(source.span)
    .flatMap((node) => (node.type === "compound" ? node.clauses : []))
    .flatMap((clause) => clause.items);
  if (opened.some(({ target }) => target && changes.code(target) === changes.code(source))) return true;
  throw byHand("It is not clear whether the parser is given a file or its text.");
}
