import { Refusal } from "../../../model/refusal";
import type { Columns } from "../../../model/schema";
import { isNamed } from "../../../project/columns/lists";
import { parseQuery } from "../../../sql/syntax/query";
import { filledColumns } from "../ruleColumns";
import type { Flow, Insertion } from "./flows";
import type { SqlSite } from "./site";

/**
 * The names that a dataset's column list gives to its query's columns by position, unless they have them already.
 * A list without types always does so. One with types does where the names cannot be matched.
 */
export function positionalNames(
  { text, table }: SqlSite,
  flow: Flow<Insertion>,
  output: Columns,
): string[] | undefined {
  const filled = filledColumns(text, table.list);
  const listed = (table.list?.entries ?? []).filter(
    ({ name }) => name !== undefined && !filled.some((each) => each.name === name),
  );
  const names = listed.flatMap(({ name }) => name ?? []);
  if (flow.isByName || names.length === 0) return undefined;

  const { items } = parseQuery(text.slice(flow.rows.start, flow.rows.end)).query;
  const isCounted =
    items.length > 0 &&
    items.every(({ expression, names }) => expression.kind !== "star" && names.length < 2);
  const count = isCounted ? items.length : output.complete ? output.fields.length : undefined;
  if (count !== undefined && count !== names.length) return undefined;
  const hasTypes = listed.every(({ field }) => field);
  const isListed = ({ name }: { name: string }): boolean =>
    table.list?.entries.some((entry) => isNamed({ name }, entry.name ?? "")) ?? false;
  if (!output.complete) return count === undefined && hasTypes ? undefined : names;
  if (output.fields.every((field, index) => isNamed(field, names[index] ?? ""))) return undefined;
  if (table.kind === "view" || !output.fields.every(isListed)) return names;
  if (hasTypes) return undefined;
  throw new Refusal(
    `The column list of ${table.name} has the columns of its query in another order, so it is not clear which is which. Put them in the same order first.`,
  );
}
