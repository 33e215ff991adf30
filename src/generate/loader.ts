import type { Form } from "../model/contents";
import { type Action, ACTIONS } from "../model/rule";
import { pythonString } from "../sources/python/strings/literal";
import { callCode, type Code, render, type Style } from "../sources/python/writer/layout";
import { groupKeyFor } from "../sources/rulesFile/layout";

/** Where the pipeline finds the rules file when it runs: a path, or the configuration key that holds one. */
export type RulesPath = string | { readonly configurationKey: string };

export interface LoaderOptions {
  readonly form: Form;
  readonly format: "json" | "yaml";
  readonly rulesPath: RulesPath;
  /** The keys of the groups that the file has; by default all of its form. */
  readonly groups?: readonly (string | undefined)[];
}

export const PARSE_FUNCTIONS = { json: "load", yaml: "safe_load" } as const;

export function actionsOf(form: Form): readonly Action[] {
  return form === "flat" ? ["warn"] : ACTIONS;
}

interface LoaderNames {
  readonly variable: string;
  readonly file: string;
  readonly module: string;
}

/** The statement that reads the rules file into a variable. */
export function loaderText({ rulesPath, format }: LoaderOptions, names: LoaderNames, style: Style): string {
  const quoted = (text: string): string => pythonString(text, style.quote);
  const path =
    typeof rulesPath === "string"
      ? quoted(rulesPath)
      : callCode("spark.conf.get", quoted(rulesPath.configurationKey));
  const opening = callCode("with open", path, `encoding=${quoted("utf-8")}`);
  const parsing = callCode(`${names.variable} = ${names.module}.${PARSE_FUNCTIONS[format]}`, names.file);
  return render([opening], "", style, ` as ${names.file}:`) + render([parsing], style.indent, style);
}

/** The rules of one action. A group that the file lacks is still picked up once it is added. */
export function groupCode(
  variable: string,
  action: Action,
  { form, groups }: Pick<LoaderOptions, "form" | "groups">,
  style: Style,
): Code {
  const key = groupKeyFor({ form }, action);
  const quoted = pythonString(key, style.quote);
  return {
    head: !groups || groups.includes(key) ? `${variable}[${quoted}]` : `${variable}.get(${quoted}, {})`,
  };
}
