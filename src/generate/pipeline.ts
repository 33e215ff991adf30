import { freeName } from "../model/freeName";
import { Refusal } from "../model/refusal";
import { ACTIONS, type RuleDraft } from "../model/rule";
import { oneLine } from "../model/wording";
import { requireDistinctNames } from "../sources/distinctNames";
import { type Api, API_IMPORTS, decoratorName } from "../sources/python/api";
import { pythonString } from "../sources/python/strings/literal";
import { BLACK, callCode, type Code, render } from "../sources/python/writer/layout";
import { decoratorCodes, ruleCode } from "../sources/python/writer/ruleCode";
import { actionsOf, groupCode, type LoaderOptions, loaderText } from "./loader";
import { identifierFor } from "./names";
import { sqlPipeline } from "./sqlPipeline";

/** The loader's options are needed only for the style "loader". */
export interface PipelineOptions extends Partial<LoaderOptions> {
  readonly rules: readonly RuleDraft[];
  readonly style: "inline" | "loader" | "sql";
  /** `dp` by default. */
  readonly api?: Api;
  /** A materialized view by default. */
  readonly kind?: "materialized-view" | "streaming-table";
  /** The new dataset. */
  readonly name: string;
  /** The table that it reads. */
  readonly table: string;
}

/** A complete source file with one dataset that applies the rules to a table. */
export function generatePipeline(options: PipelineOptions): string {
  const { rules, style, api = "dp", name, table } = options;
  if (name.trim() === "") throw new Refusal("Give the dataset a name.");
  if (table.trim() === "") throw new Refusal("Name the table that the dataset reads.");
  const streams = options.kind === "streaming-table";
  if (style !== "loader") requireDistinctNames(rules.map((rule) => rule.name));
  if (style === "sql") return sqlPipeline(rules, name, table, streams);

  const functionName = identifierFor(name);
  const { imports, setUp, decorators } =
    style === "loader" ? loaderParts(options, api, functionName) : inlineParts(rules, api);
  const member = api === "dp" && !streams ? "materialized_view" : "table";
  const declaration = callCode(`@${api}.${member}`, `name=${pythonString(name)}`);
  const reading = callCode(`return spark.${streams ? "readStream" : "read"}.table`, pythonString(table));
  return [
    `${imports.join("\n")}\n`,
    setUp && `\n${setUp}`,
    "\n\n",
    render([declaration, ...decorators, { head: `def ${functionName}():` }], "", BLACK),
    render([reading], BLACK.indent, BLACK),
  ].join("");
}

interface Parts {
  readonly imports: readonly string[];
  readonly setUp: string;
  readonly decorators: readonly Code[];
}

function inlineParts(rules: readonly RuleDraft[], api: Api): Parts {
  const codes = rules.map((rule) => ruleCode(rule, BLACK.quote));
  const decorators = ACTIONS.flatMap((action) =>
    decoratorCodes(
      action,
      codes.filter((rule) => rule.action === action),
      (member) => `${api}.${member}`,
    ),
  );
  return { imports: [API_IMPORTS[api]], setUp: "", decorators };
}

function loaderParts(options: PipelineOptions, api: Api, functionName: string): Parts {
  const { form = "grouped", format = "json", rulesPath, groups } = options;
  if (!rulesPath) throw new Refusal("Give the path where the pipeline will find the rules file.");
  const loader = { form, format, rulesPath, groups };
  const variable = freeName("rules", new Set([functionName]));
  const imports =
    format === "json" ? ["import json", "", API_IMPORTS[api]] : ["import yaml", API_IMPORTS[api]];
  return {
    imports: api === "dlt" && format === "yaml" ? imports.toReversed() : imports,
    setUp: loaderText(loader, { variable, file: "file", module: format }, BLACK),
    decorators: actionsOf(form).map((action) =>
      callCode(`@${api}.${decoratorName("all", action)}`, groupCode(variable, action, loader, BLACK)),
    ),
  };
}

/** Generated code, and what the user should know of it, a sentence each. */
export interface Generated {
  readonly code: string;
  readonly notes: readonly string[];
}

/** The code below its notes as a comment, since a message is soon gone. */
export function annotated({ code, notes }: Generated, style: PipelineOptions["style"]): string {
  const lines = oneLine(notes.join(" ")).match(/\S.{0,83}(?= |$)|\S+/g) ?? [];
  const comment = lines.map((line) => `${style === "sql" ? "--" : "#"} ${line}\n`).join("");
  return comment === "" ? code : `${comment}\n${code}`;
}
