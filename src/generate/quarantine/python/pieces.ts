import { beginsLine } from "../../../sources/codeLines";
import type { PythonContents } from "../../../sources/python";
import { boundNames, type Definition } from "../../../sources/python/syntax/tree";
import type { Changes } from "../../../sources/python/writer/changes";
import { callCode, type Code, prefixed, render } from "../../../sources/python/writer/layout";
import { isPicker, PICKER } from "../../../sources/python/writer/quarantineRules";
import { PythonBlocks } from "../../pythonBlocks";
import { BROKEN_RULES, SUFFIXES } from "../plan";
import type { StoredRows } from "./storedRows";

/** The name of the function that picks the bad rows. If the file lacks it, it is put above the first dataset. */
export function pickerFor(changes: Changes, { datasets }: PythonContents, firstUse: number): string {
  const { statements } = changes.module;
  const known = boundNames(
    statements.filter((each) => each.span.end <= firstUse && changes.code(each).includes(BROKEN_RULES)),
  ).find(({ id }) => isPicker(id));
  if (known) return known.id;

  const start = Math.min(firstUse, ...datasets.map(({ span }) => span.start));
  const top = changes.pathTo({ start, end: start + 1 })[0]?.span ?? { start, end: start };
  const blocks = new PythonBlocks(changes, top, []);
  const name = blocks.freeIdentifier(PICKER, "");
  const f = blocks.functions;
  const { indent, lineEnd, quote } = changes.style;
  const lines = [
    `def ${name}(rows, rules):`,
    `\t"""The rows that break a rule, each with the names of the rules it breaks."""`,
    `\tnames = []`,
    `\tfor name, rule in rules.items():`,
    `\t\tpasses = ${f}.expr(rule) if isinstance(rule, str) else rule`,
    `\t\t# Only TRUE passes, so FALSE and NULL both give the name.`,
    `\t\tnames.append(${f}.when(passes, None).otherwise(name))`,
    `\tbroken = ${f}.array_compact(${f}.array(*names).cast('array<string>'))`,
    `\treturn rows.withColumn('${BROKEN_RULES}', broken).where(${f}.size('${BROKEN_RULES}') > 0)`,
  ];
  blocks.above(lines.map((line) => line.replaceAll("\t", indent).replaceAll("'", quote) + lineEnd).join(""));
  return name;
}

/** Moves a function's body to a plain function above it, or to that of a private table. Gives the code for its rows. */
export function extractRows(blocks: PythonBlocks, definition: Definition, stored?: StoredRows): Code {
  const { changes, indent, end } = blocks;
  const { text, style } = changes;
  const name = blocks.freeIdentifier(definition.name.id, SUFFIXES.unchecked);
  const [first, second] = definition.body;
  const hasOwnLine = first !== undefined && beginsLine(text, first.span.start);
  const isDocumented =
    hasOwnLine && second && first.type === "expression" && first.parts[0]?.type === "string";
  const start = definition.name.span.end;
  const moved = isDocumented
    ? text.slice(start, first.span.start) + text.slice(first.span.end, end).trimStart()
    : text.slice(start, end);
  const rows = stored?.reader ?? callCode(name);
  const inner = indent + style.indent;
  const docstring = isDocumented ? inner + changes.code(first) + style.lineEnd : "";
  const body = docstring + render([prefixed("return ", rows)], inner, style).trimEnd();
  blocks.above(`${stored ? blocks.lines(stored.decorator) : ""}${indent}def ${name}${moved}${style.lineEnd}`);
  changes.edit({ span: { start, end }, text: `(${blocks.parametersFor(rows)}):${style.lineEnd}${body}` });
  return rows;
}

export interface Checkpoint {
  /** The dataset that the new ones are named after, and the suffix of the first. */
  readonly base: string;
  readonly suffix: string;
  /** The decorators that declare them. */
  readonly passing: Code;
  readonly quarantine: Code;
  /** The code that reads their source. With `stored`, that table runs it for both. */
  readonly rows: Code;
  readonly stored?: StoredRows;
  readonly variable: string;
  readonly picker: string;
}

/** A new dataset of the rows that pass the rules in a variable, and its quarantine. */
export function checkpointBlocks(blocks: PythonBlocks, checkpoint: Checkpoint): string[] {
  const { base, suffix, passing, quarantine, stored, variable, picker } = checkpoint;
  const dataset = (ending: string, decorators: Code[], result: Code): string =>
    blocks.function(decorators, blocks.freeIdentifier(base, suffix + ending), result);
  const rows = stored?.reader ?? checkpoint.rows;
  return [
    ...(stored ? [dataset(SUFFIXES.unchecked, [stored.decorator], checkpoint.rows)] : []),
    dataset("", [passing, callCode(`@${blocks.callee("expect_all_or_drop")}`, variable)], rows),
    dataset(SUFFIXES.quarantine, [quarantine], callCode(picker, rows, variable)),
  ];
}
