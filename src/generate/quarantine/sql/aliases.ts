import { Refusal } from "../../../model/refusal";
import { ACTIONS } from "../../../model/rule";
import type { Columns } from "../../../model/schema";
import { slice } from "../../../model/text";
import { isNamed } from "../../../project/columns/lists";
import { impliedName } from "../../../project/columns/select";
import type { Select } from "../../../sql/syntax/query";
import { quoteIdentifier } from "../../../sql/syntax/quote";
import { readingSource } from "../ruleColumns";
import { rulesOf } from "./ruleList";
import type { SqlSite } from "./site";

/** Rules may put an alias of the query before a column. The new relation can take over one such alias. */
export function aliasFor(
  { text, table }: SqlSite,
  query: Select,
  output: Columns,
  isRenamed: boolean,
): string {
  const aliases = query.from.flatMap(
    (each) => each.alias?.name ?? (each.kind === "table" ? each.name.split(".") : []),
  );
  const lateral = query.lateralViews.flatMap(({ alias }) => alias?.name ?? []);
  const known = new Set([...aliases, ...lateral].map((name) => name.toLowerCase()));
  const uses = readingSource(rulesOf(text, table, ...ACTIONS), output, known);
  const alias = uses[0]?.column;
  if (!alias) return "";
  const lost = uses.find(
    ({ column, path: [next] }) =>
      isRenamed ||
      !isNamed(column, alias.name) ||
      !next ||
      !known.has(column.name.toLowerCase()) ||
      !passesOn(query, column.name, next.name),
  );
  if (!lost) return ` AS ${quoteIdentifier(alias.name)}`;
  throw new Refusal(
    `${lost.name} reads ${slice(lost.condition, lost.node)}, which only the query knows by that name. Use the name of an output column first.`,
  );
}

/** Whether the query's output has this column of this relation, under the same name. */
function passesOn({ items, from, branches }: Select, alias: string, column: string): boolean {
  const isMerged = from.some(
    ({ join }) => join?.natural || join?.using?.some((each) => isNamed(each, column)),
  );
  const is = (name: string | undefined, wanted: string): boolean =>
    name?.toLowerCase() === wanted.toLowerCase();
  const isRelation = from.every(
    (each) =>
      each.kind !== "table" ||
      !each.name
        .split(".")
        .slice(0, -1)
        .some((part) => is(part, alias)),
  );
  return (
    isRelation &&
    branches.length === 0 &&
    items.some(({ expression, names: [name] }) => {
      if (expression.kind === "star") {
        const isOfAlias =
          expression.qualifier.length === 0 ? !isMerged : is(expression.qualifier.at(-1)?.name, alias);
        return isOfAlias && !expression.except.some(([first]) => is(first?.name, column));
      }
      if (!is(impliedName(expression), column) || (name && !isNamed(name, column))) return false;
      if (expression.kind === "column") return !isMerged;
      return (
        expression.kind === "field" && expression.base.kind === "column" && isNamed(expression.base, alias)
      );
    })
  );
}
