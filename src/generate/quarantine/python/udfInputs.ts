import { uniqueBy } from "../../../model/collections";
import { calledName } from "../../../sources/python/callSyntax";
import {
  boundNames,
  type Call,
  type Definition,
  descendants,
  type Expression,
  type SyntaxNode,
} from "../../../sources/python/syntax/tree";
import type { Changes } from "../../../sources/python/writer/changes";
import { nameOf, tokenize } from "../../../sql/syntax/tokens";
import { plainText, writtenText } from "../../pythonText";

const UDF_MAKER = /^(?:pandas_|arrow_)?udf$/;
const READ =
  /^(?:spark\.(?:read|readStream)\b.*\.(?:table|load|json|csv|text|parquet|orc)|spark\.table|(?:dlt|dp)\.read(?:_stream|Stream)?)$/s;

function calls(roots: readonly SyntaxNode[]): Call[] {
  return [...descendants(roots)].filter((node) => node.type === "call");
}

/** The functions of the file that are UDFs, and the imported ones that are named like one. */
function udfTest({ module }: Changes): (name: string) => boolean {
  const names = [...descendants(module.statements)].flatMap((node) => {
    const makes = (value: Expression): boolean => UDF_MAKER.test(calledName(value) ?? "");
    if (node.type === "def") return node.decorators.some(({ value }) => makes(value)) ? node.name.id : [];
    return node.type === "assign" && makes(node.value) ? boundNames([node]).map(({ id }) => id) : [];
  });
  return (name) => names.includes(name) || (/._udf$/.test(name) && !UDF_MAKER.test(name));
}

/** `"a"`, `col("a")`, `df["a"]` or `df.a`, perhaps cast. */
function columnIn(changes: Changes, node: Expression): string | undefined {
  if (node.type === "subscript") return plainText(changes.module, node.index);
  if (node.type === "attribute") return node.name.id;
  if (node.type !== "call") return plainText(changes.module, node);
  if (node.callee.type === "attribute" && node.callee.name.id === "cast")
    return columnIn(changes, node.callee.object);
  return /^col(?:umn)?$/.test(calledName(node) ?? "")
    ? plainText(changes.module, node.args[0]?.value)
    : undefined;
}

/** The columns that a function hands to Python UDFs, each with the first such call. */
export function udfInputs(changes: Changes, { body }: Definition): { column: string; call: Call }[] {
  const isUdf = udfTest(changes);
  const inputs = calls(body)
    .filter((call) => isUdf(calledName(call) ?? ""))
    .flatMap((call) =>
      call.args.flatMap(({ value }) => columnIn(changes, value) ?? []).map((column) => ({ column, call })),
    );
  return uniqueBy(
    inputs.sort((a, b) => a.call.span.start - b.call.span.start),
    ({ column }) => column,
  );
}

/** The calls with which a function reads its rows. */
export function sourceReads(changes: Changes, { body }: Definition): Call[] {
  const reads = calls(body).filter(({ callee }) => READ.test(changes.code(callee).replace(/[\s\\]/g, "")));
  return reads.filter(
    (read) =>
      !reads.some(
        (other) => other !== read && other.span.start === read.span.start && other.span.end < read.span.end,
      ),
  );
}

/** Whether the function itself makes or renames the column before it uses it at `offset`. */
export function makesColumn(changes: Changes, { body }: Definition, column: string, offset: number): boolean {
  return calls(body).some((call) => {
    const method = calledName(call) ?? "";
    const texts = call.args.map(({ value }) => plainText(changes.module, value)?.toLowerCase());
    const made =
      method === "selectExpr"
        ? texts.map((text) => text && /\sas\s+(\w+|`[^`]+`)$/.exec(text)?.[1]?.replaceAll("`", ""))
        : method === "withColumn" || method === "alias"
          ? [texts[0]]
          : method === "withColumnRenamed"
            ? [texts[1]]
            : [];
    return call.span.end <= offset && made.includes(column.toLowerCase());
  });
}

/** Whether a function reads `_metadata` or `input_file_name()`, which describe whatever files its source has. */
export function readsFileMetadata({ module }: Changes, { body }: Definition): boolean {
  const names = [...descendants(body)].flatMap((node) => {
    if (node.type === "name" || node.type === "attribute") return calledName(node) ?? [];
    const text = node.type === "string" ? writtenText(module, node) : "";
    return tokenize(text).map((token) => nameOf(text, token));
  });
  return names.some((name) => /^(?:_metadata|input_file_\w+)$/i.test(name));
}

/** A variable of the function that the code depends on, which code outside the function cannot see. */
export function localIn(code: Expression, { body, parameters }: Definition): string | undefined {
  const locals = new Set([...parameters.map(({ name }) => name), ...boundNames(body).map(({ id }) => id)]);
  return [...descendants([code])].flatMap((node) =>
    node.type === "name" && locals.has(node.id) ? node.id : [],
  )[0];
}
