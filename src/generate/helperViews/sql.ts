import type { Dataset } from "../../model/contents";
import { lineEndOf } from "../../model/lines";
import { constraintClause } from "../../sources/sql/clause";
import { isPrivate } from "../quarantine/sql/site";
import { SqlStatements } from "../quarantine/sql/statements";
import { livePrefix, privateHeader, statementsBelow, suffixedSql } from "../sqlBlocks";
import { tableName } from "../sqlPipeline";
import type { Host } from "./assertion";

export function sqlHost(text: string, dataset: Dataset): Host {
  const own = new SqlStatements(text).tableAt(dataset.span);
  const { written } = own;
  const words = isPrivate(own) ? privateHeader(text, false) : "CREATE OR REFRESH MATERIALIZED VIEW";
  return {
    live: livePrefix(text),
    nameInSql: (table) => (table === dataset.name ? written.replace(/^live\./i, "") : tableName(table)),
    add(suffix, rule, [select, ...rest]) {
      const header = `${words} ${suffixedSql(written, suffix)} (`;
      const statement = [header, `  ${constraintClause(rule)}`, ")", `AS ${select}`, ...rest];
      return [statementsBelow(text, dataset.span, [statement.join(lineEndOf(text))])];
    },
  };
}
