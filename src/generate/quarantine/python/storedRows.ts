import { freeName } from "../../../model/freeName";
import type { Expression } from "../../../sources/python/syntax/tree";
import { callCode, type Code } from "../../../sources/python/writer/layout";
import type { PythonBlocks } from "../../pythonBlocks";
import { nestingOf } from "../../pythonScopes";
import { plainText, writtenText } from "../../pythonText";
import type { PipelineScope } from "../scope";
import type { Sharing, Storage } from "../sharing";
import type { Declared } from "./declaration";
import { Options } from "./options";

/** A name that others are made from. Without `code`, it is that of a function. */
export interface BaseName {
  readonly text: string;
  readonly code?: Expression;
}

/** The code for a name with a suffix and without its catalog and schema, as a view or a private table has. */
export function unqualifiedName(blocks: PythonBlocks, { text, code }: BaseName, suffix: string): string {
  const { module } = blocks.changes;
  const whole = blocks.suffixed(code, text, suffix);
  const written = code?.type === "string" ? writtenText(module, code) : code ? undefined : text;
  const last = /(?:^|\.)`?(\w+)`?$/.exec(written ?? "")?.[1];
  const { owner, loops } = code ? nestingOf(module, code.span) : { loops: [] };
  // Code that runs once for each schema needs a name for each.
  const isRepeated = (owner !== undefined || loops.length > 0) && text.includes("${");
  if (last !== undefined && !isRepeated) return blocks.quoted(last + suffix);
  if (!text.replace(/\$\{[^}]*\}/g, "").includes(".") && (written !== undefined || !text.includes("${")))
    return whole;
  const operand = code?.type === "string" ? whole : `(${whole})`;
  const dot = blocks.quoted(".");
  return isRepeated ? `${operand}.replace(${dot}, ${blocks.quoted("_")})` : `${operand}.split(${dot})[-1]`;
}

/** How a function reads a dataset of this pipeline. */
export function readerOf(blocks: PythonBlocks, name: string, streams: boolean): Code {
  const modern = `spark.${streams ? "readStream" : "read"}.table`;
  return callCode(blocks.usesDlt ? blocks.callee(streams ? "read_stream" : "read") : modern, name);
}

/** A private table that holds a query's rows, so that it is evaluated once. */
export interface StoredRows {
  readonly decorator: Code;
  readonly reader: Code;
}

export function storeRows(
  site: Declared,
  blocks: PythonBlocks,
  { scope, sharing }: { readonly scope: PipelineScope; readonly sharing: Sharing },
  storage: Storage,
  table: { readonly base: BaseName; readonly suffix: string; readonly settings: Options },
): StoredRows {
  const { base, settings } = table;
  const short = base.text.replace(/.*\.(?![^{]*\})/, "");
  const isPlain = !base.code || plainText(blocks.changes.module, base.code) !== undefined;
  const name = freeName(short + table.suffix, { has: (each) => isPlain && scope.named(each).length > 0 });
  scope.requireFreeName(name);
  const nameCode = unqualifiedName(blocks, base, name.slice(short.length));
  sharing.noteStored(name, storage);
  const options = new Options(site, site.call);
  const member = storage.streams || blocks.usesDlt ? "table" : "materialized_view";
  const keywords = [options.privately(), ...settings.copied("spark_conf"), ...options.storageProperties()];
  return {
    decorator: callCode(`@${blocks.callee(member)}`, `name=${nameCode}`, ...keywords),
    reader: readerOf(blocks, nameCode, storage.streams),
  };
}
