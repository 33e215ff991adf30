import { slice } from "../../../model/text";
import type { Cursor } from "../../../sql/syntax/cursor";
import { skipUntil } from "../../../sql/syntax/queryClauses";
import { stringValue } from "../../../sql/syntax/strings";
import type { Token } from "../../../sql/syntax/tokens";
import { spanOf } from "./flows";

export interface Property {
  readonly key: string;
  readonly value: string;
  readonly written: string;
}

export interface TableClauses {
  readonly properties: readonly Property[];
  readonly hasRowFilter: boolean;
}

/** Reads the clauses that change no row of a table, and stops at anything else. */
export function readTableClauses(cursor: Cursor): TableClauses {
  const properties: Property[] = [];
  let hasRowFilter = false;
  for (;;) {
    if (cursor.accept("COMMENT") || cursor.accept("LOCATION")) {
      do cursor.take();
      while (cursor.token.kind === "string");
    } else if (cursor.acceptAll("PARTITIONED", "BY") || cursor.acceptAll("CLUSTER", "BY")) {
      if (cursor.take().key === "(") cursor.skipToClose();
    } else if (cursor.acceptAll("TBLPROPERTIES", "(")) {
      properties.push(...cursor.list(readProperty));
      cursor.skipToClose();
    } else if (cursor.acceptAll("WITH", "ROW", "FILTER")) {
      hasRowFilter = true;
      cursor.dottedName();
      if (cursor.acceptAll("ON", "(")) cursor.skipToClose();
    } else if (cursor.accept("USING")) cursor.take();
    else if (cursor.acceptAll("REFRESH", "POLICY")) {
      cursor.take();
      cursor.accept("STRICT");
    } else if (!cursor.acceptAll("DEFAULT", "COLLATION", "UTF8_BINARY")) return { properties, hasRowFilter };
  }
}

function readProperty(cursor: Cursor): Property {
  const { text, index } = cursor;
  skipUntil(cursor, () => cursor.at(",") || cursor.at(")"));
  const tokens = cursor.tokens.slice(index, cursor.index);
  const textOf = (part: readonly Token[]): string =>
    part.map((token) => (token.kind === "string" ? stringValue(text, token) : slice(text, token))).join("");
  return {
    key: textOf(tokens.slice(0, -1).filter(({ key }) => key !== "=")),
    value: textOf(tokens.slice(-1)),
    written: slice(text, spanOf(tokens)),
  };
}
