import { Refusal } from "../../../model/refusal";
import { slice, type Span } from "../../../model/text";
import { tableKey } from "../../../project/datasetIndex";
import { type Declaration, readDeclaration } from "../../../sources/sql/declaration";
import { statementsOf } from "../../../sources/sql/statements";
import { Cursor } from "../../../sql/syntax/cursor";
import type { Token } from "../../../sql/syntax/tokens";
import { mayBeSameTable } from "../scope";
import { type Flow, readFlow, readOwnFlow } from "./flows";
import { readTableClauses, type TableClauses } from "./tableClauses";

/** A declaration, read to its end. */
export interface Table extends Declaration, TableClauses {
  /** Its name as written, with backticks and parameters. */
  readonly written: string;
  /** The keywords before its name. */
  readonly words: readonly string[];
  readonly ownFlow?: Flow;
}

/** The declarations of a SQL file, and the flows that write to each. */
export class SqlStatements {
  private readonly tables = new Map<number, Table>();
  private readonly flows: (Flow & { readonly table: string })[] = [];

  constructor(readonly text: string) {
    for (const tokens of wholeStatements(text)) {
      const declaration = readDeclaration(text, tokens);
      const flow = declaration ? undefined : readFlow(text, tokens);
      if (declaration) this.tables.set(declaration.span.start, tableOf(text, tokens, declaration));
      else if (flow) this.flows.push(flow);
    }
  }

  tableAt({ start }: Span): Table {
    const found = this.tables.get(start);
    if (!found) throw new Refusal("This dataset is no longer in the file.");
    return found;
  }

  flowsOf({ name, ownFlow }: Table): Flow[] {
    return [...(ownFlow ? [ownFlow] : []), ...this.flowsInto(name)];
  }

  /** The statements of their own that write to a table. One may give its catalog or schema where the table does not. */
  flowsInto(name: string): Flow[] {
    const declared = new Set([...this.tables.values()].map((table) => tableKey(table.name)));
    return this.flows.filter(({ table }) =>
      declared.has(tableKey(table)) ? tableKey(table) === tableKey(name) : mayBeSameTable(table, name),
    );
  }

  hasFlowNamed(name: string): boolean {
    return this.flows.some(({ created }) => created && tableKey(created.name) === tableKey(name));
  }
}

/** The reader starts a statement at APPLY CHANGES, even where that is the rest of a CREATE FLOW. */
function wholeStatements(text: string): Token[][] {
  const statements: Token[][] = [];
  for (const tokens of statementsOf(text)) {
    const previous = statements.at(-1);
    const continues =
      tokens[0]?.key === "APPLY" && previous?.[1]?.key === "FLOW" && previous.at(-2)?.key === "AS";
    if (continues) previous.splice(-1, 1, ...tokens);
    else statements.push(tokens);
  }
  return statements;
}

function tableOf(text: string, tokens: readonly Token[], declaration: Declaration): Table {
  const { span, nameSpan, list } = declaration;
  const cursor = new Cursor(text, tokens);
  const { end } = list?.close ?? nameSpan;
  cursor.moveTo(tokens.findIndex(({ start }) => start >= end));
  const clauses = readTableClauses(cursor);
  const writing = readOwnFlow(cursor);
  const written = slice(text, nameSpan);
  return {
    ...declaration,
    ...clauses,
    written,
    words: tokens.filter(({ start }) => start < nameSpan.start).map(({ key }) => key),
    ownFlow: writing && { ...writing, statement: span, target: written },
  };
}
