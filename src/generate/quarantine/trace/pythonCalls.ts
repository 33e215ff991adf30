import { isLibrary } from "../../../sources/python/evaluate/imports";
import { lookupFunction } from "../../../sql/functions/catalogue";
import type { QueryTrace } from "./queryTrace";

type Operation = Parameters<QueryTrace["operations"]["add"]>[0];

const words = (list: string): ReadonlySet<string> => new Set(list.split(/\s+/));

/** DataFrame methods whose arguments decide which rows there are. */
export const ROW_METHODS = words(
  `filter where join crossJoin groupBy groupby rollup cube pivot dropna dropDuplicates drop_duplicates
  dropDuplicatesWithinWatermark withWatermark union unionAll unionByName transform sql`,
);
/** Methods whose arguments are the columns of the result. */
export const LIST_METHODS = words("select selectExpr agg");
/** Methods whose result is a stream if one of their arguments is. */
export const COMBINING_METHODS = words("join crossJoin union unionAll unionByName transform sql");
/** Methods that compare whole rows, or name columns by their position. */
export const WHOLE_ROW_METHODS = words("toDF exceptAll subtract intersect intersectAll unpivot melt");
/** Calls whose arguments change no value. */
export const IDLE_CALLS = words("drop hint repartition print display debug info warn warning error");
/** Calls whose strings are not SQL. */
export const LITERAL_CALLS = words("lit format option options load schema table read read_stream readStream");

/** Methods that take some rows and leave others, without a rule for which. */
const PICKING_METHODS = words("limit offset sample sampleBy randomSplit dropDuplicatesWithinWatermark");

export function picksRows(method: string, hasArguments: boolean): boolean {
  return PICKING_METHODS.has(method) || (hasArguments && /^drop_?duplicates$/i.test(method));
}

export function operationOf(method: string): Operation | undefined {
  if (method === "withWatermark") return "watermark";
  if (method === "join" || method === "crossJoin") return "join";
  if (/^(?:groupby|agg|rollup|cube)$/i.test(method)) return "stream aggregation";
  return /^(?:distinct|drop_?duplicates)$/i.test(method) ? "deduplication" : undefined;
}

const VARYING_IN_PYTHON =
  /^(?:(?:datetime|pandas|pendulum)\..*\b(?:now|utcnow|today)|time\.time(?:_ns)?|uuid\.uuid[14]|(?:(?:numpy\.)?random|secrets|requests|httpx|urllib\.request|faker)\..+)$/;

/** Whether a function of Python's own libraries, by its dotted name, gives another result each time. */
export function variesInPython(name: string): boolean {
  return VARYING_IN_PYTHON.test(name);
}

const STANDARD_MODULES = words(
  `ast base64 builtins collections dataclasses datetime decimal enum hashlib itertools logging math numpy operator
  pandas random re string time urllib uuid`,
);

/** Whether what is imported under this dotted name is a library whose varying functions are known. */
export function isKnownImport(name: string): boolean {
  return isLibrary(name) || STANDARD_MODULES.has(name.replace(/\..*/, ""));
}

/** For a name that nothing binds: a function from `%run`, rather than a builtin or one from a star import of Spark. */
export function isUsersFunction(name: string): boolean {
  const isSparks = /^(?:(?:asc|desc)_nulls_\w+|pandas_udf|call_function|\w+_distinct|read_stream)$/.test(
    name,
  );
  return name.includes("_") && !isSparks && !lookupFunction(name);
}
