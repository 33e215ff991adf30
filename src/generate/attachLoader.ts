import type { Dataset, FileContents, Load } from "../model/contents";
import { freeName } from "../model/freeName";
import { Refusal } from "../model/refusal";
import type { Action, Rule } from "../model/rule";
import { insertion, type Span, type TextEdit } from "../model/text";
import { aboveComments } from "../sources/codeLines";
import { PythonContents } from "../sources/python";
import { boundNames, type Statement } from "../sources/python/syntax/tree";
import { siteOf } from "../sources/python/writer";
import { addDict } from "../sources/python/writer/adding";
import { Changes } from "../sources/python/writer/changes";
import { removeRules } from "../sources/python/writer/definitions";
import type { List } from "../sources/python/writer/lists";
import { replaceEntries } from "../sources/python/writer/namedDicts";
import { actionsOf, groupCode, type LoaderOptions, loaderText } from "./loader";
import { identifierFor, unusedIn } from "./names";

export interface AttachOptions extends LoaderOptions {
  /** The rules file in the workspace, to recognise a loader that reaches it by another path. */
  readonly target?: string;
  /** Rules defined in the pipeline file that the rules file takes over. */
  readonly remove?: readonly Rule[];
  /** The comments that go to the rules file too. */
  readonly comments?: readonly Span[];
  /** Named dicts that the dataset applies, in which the group of an action takes the place of these rules. */
  readonly fill?: readonly {
    readonly dict: List;
    readonly action: Action;
    readonly rules: readonly Rule[];
  }[];
}

export function asPython(contents: FileContents): PythonContents {
  if (contents instanceof PythonContents) return contents;
  throw new Refusal("Only a Python pipeline can load a rules file.");
}

/** Makes a dataset apply a rules file. Groups that it loads already are left as they are. */
export function attachLoader(contents: FileContents, dataset: Dataset, options: AttachOptions): TextEdit[] {
  const { module, sites, run } = asPython(contents);
  const site = siteOf(sites, dataset);
  const changes = new Changes(module);
  removeRules(changes, sites, options.remove ?? []);
  changes.removeComments({ above: options.comments ?? [], inside: [] });

  const loading = site.dataset.groups.filter((group) =>
    run.loads.get(group)?.some((load) => isOfFile(load, options, changes)),
  );
  // A flat file has one group, whichever action the dataset gives it.
  const missing = actionsOf(options.form).filter(
    (action) => !loading.some((group) => options.form === "flat" || group.action === action),
  );
  if (missing.length > 0) {
    const { fill = [] } = options;
    const users = [site.node ?? dataset, ...fill.map(({ dict }) => dict)];
    const variable = addLoader(
      changes,
      site.dataset,
      Math.min(...users.map(({ span }) => span.start)),
      options,
    );
    for (const action of missing) {
      const code = groupCode(variable, action, options, changes.style);
      const named = fill.find((each) => each.action === action);
      if (named) replaceEntries(changes, named.dict, named.rules, code);
      else addDict(changes, site, action, code);
    }
  }
  return changes.finish();
}

function isOfFile(load: Load, { rulesPath, target }: AttachOptions, changes: Changes): boolean {
  if (target !== undefined && load.target === target) return true;
  if (typeof rulesPath === "string") return load.path === rulesPath;
  const call = load.file === changes.module.document.file ? changes.pathTo(load.span).at(-1) : undefined;
  const key = call?.type === "call" ? call.args[0] : undefined;
  return (
    load.path === `\${${rulesPath.configurationKey}}` ||
    (key !== undefined && changes.code(key).slice(1, -1) === rulesPath.configurationKey)
  );
}

/** Writes the loader above the top-level statement that holds `offset`, and gives its variable. */
function addLoader(changes: Changes, dataset: Dataset, offset: number, options: LoaderOptions): string {
  const { text, style } = changes;
  const start = changes.pathTo({ start: offset, end: offset + 1 })[0]?.span.start ?? offset;
  const session = changes.module.statements.find((statement) => lastingNames(statement).includes("spark"));
  if (typeof options.rulesPath !== "string" && session && session.span.start > start)
    throw new Refusal(
      "The loader needs spark, which this file sets only further down. Move that line up, or use a fixed path.",
    );
  const variable = unusedIn(text, `${identifierFor(dataset.name).toLowerCase()}_rules`);
  const assigned = new Set(changes.module.statements.flatMap(lastingNames));
  const file = freeName("rules_file", assigned);
  const loader = loaderText(
    options,
    { variable, file, module: changes.imports.module(options.format, start) },
    style,
  );

  const at = aboveComments(text, start, "#");
  const { lineEnd } = style;
  const hasGap = /(?:\r?\n){3}$/.test(text.slice(Math.max(0, at - 6), at)) && followsImports(changes, at);
  const isFunction = text[start] === "@" || text.startsWith("def", start);
  // Black leaves one blank line below the imports, unless a function follows.
  if (hasGap) changes.edit(insertion(at - lineEnd.length, loader + lineEnd));
  else changes.edit(insertion(at, loader + lineEnd.repeat(isFunction ? 2 : 1)));
  return variable;
}

/** The names that a statement binds, but for the files that `with` opens, which are free again after it. */
function lastingNames(statement: Statement): string[] {
  if (statement.type === "import") return statement.names.map(({ name, alias }) => alias ?? name);
  const isWith = statement.type === "compound" && statement.clauses[0]?.keyword === "with";
  return boundNames(isWith ? statement.clauses.flatMap((clause) => clause.body) : [statement]).map(
    ({ id }) => id,
  );
}

function followsImports({ module }: Changes, offset: number): boolean {
  return module.statements.findLast((statement) => statement.span.end <= offset)?.type === "import";
}
