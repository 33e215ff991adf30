import type { Span } from "../../../model/text";
import { impliedName } from "../../../project/columns/select";
import { lookupFunction } from "../../../sql/functions/catalogue";
import { Cursor } from "../../../sql/syntax/cursor";
import { type OutputItem, parseQuery, type Select } from "../../../sql/syntax/query";
import { ORDERING_CLAUSES } from "../../../sql/syntax/queryClauses";
import { stringValue } from "../../../sql/syntax/strings";
import { isName, nameOf, type Token, tokenize } from "../../../sql/syntax/tokens";
import type { Expression } from "../../../sql/syntax/tree";
import { walk } from "../../../sql/syntax/walk";
import { ANY_COLUMN, type QueryTrace, type ReadMode, ROWS, type Target } from "./queryTrace";
import { isExclusiveOption, variationOfFunction } from "./variations";

const BARE_CLOCK = /^CURRENT_(?:DATE|TIME|TIMESTAMP)$/;

/** A part of a query, and what it decides. Without a target it decides nothing, as an alias or a sort order. */
interface Region extends Span {
  readonly target?: Target;
}

/** Adds a query, or any part of one, to a trace. The mode is undefined for what is no whole query. */
export function traceSql(trace: QueryTrace, text: string, target: Target = ROWS): ReadMode {
  return new SqlTracer(trace, text, target).run();
}

/** The tree tells what each part decides. The tokens tell what is in it, as the tree leaves most clauses unread. */
class SqlTracer {
  private readonly tokens: Token[];
  /** Inner ones come after those that hold them. */
  private readonly regions: Region[] = [];
  /** The names of common tables that read a stream. */
  private readonly streamingNames = new Set<string>();

  constructor(
    private readonly trace: QueryTrace,
    private readonly text: string,
    private readonly target: Target,
  ) {
    this.tokens = tokenize(text);
  }

  run(): ReadMode {
    const first = this.tokens.find(({ key }) => key !== "(")?.key ?? "";
    const isQuery = ["SELECT", "WITH", "FROM", "TABLE", "VALUES"].includes(first);
    if (isQuery) this.select(parseQuery(this.text).query);
    this.tokens.forEach((token, index) => this.token(token, index));
    if (this.streams({ start: 0, end: this.text.length })) return "stream";
    return isQuery ? "batch" : undefined;
  }

  /** `names` are the columns of a UNION, which its first branch gives to the others by position. */
  private select(select: Select, names?: readonly (string | undefined)[]): void {
    const { trace } = this;
    const has = (kind: string): boolean => select.clauses.some((clause) => clause.kind === kind);
    for (const { name, columns, query } of select.ctes) {
      this.select(query);
      if (this.streams(query)) this.streamingNames.add(name.name.toLowerCase());
      if (columns) trace.use(ROWS, ANY_COLUMN);
    }
    for (const relation of select.from) {
      if (relation.kind === "table") trace.tables.add(relation.name);
      if (relation.kind === "subquery") this.select(relation.query);
      if (relation.kind !== "function" && relation.columns) trace.use(ROWS, ANY_COLUMN);
      if (relation.join && relation.kind !== "function") trace.operations.add("join");
      if (relation.alias) trace.aliases.add(relation.alias.name.toLowerCase());
    }
    const aggregates = has("GROUP BY") || select.items.some((item) => calls(item.expression, "aggregate"));
    if (aggregates && select.from.some((each) => this.streams(each)))
      trace.operations.add("stream aggregation");
    if (has("DISTINCT")) trace.operations.add("deduplication");
    if (has("EXCEPT") || has("INTERSECT") || has("PIVOT") || has("UNPIVOT")) trace.use(ROWS, ANY_COLUMN);

    const outputs = names ?? select.items.map(outputName);
    const groupsByItems = has("DISTINCT") || this.groupsByPosition(select);
    select.items.forEach((item, index) => this.item(item, outputs[index], groupsByItems));
    for (const { kind, start, end } of select.clauses)
      if (ORDERING_CLAUSES.includes(kind)) this.regions.push({ start, end });
    for (const branch of select.branches) this.select(branch, outputs);
  }

  private item(item: OutputItem, output: string | undefined, groupsByItems: boolean): void {
    const { expression } = item;
    this.regions.push({ start: item.start, end: item.end });
    if (expression.kind === "star") return;
    const readsRow = holds(expression, ({ kind }) => kind === "column");
    const isKey = groupsByItems && readsRow && !calls(expression, "aggregate");
    const target = isKey || calls(expression, "generator") ? ROWS : (output ?? ROWS);
    this.regions.push({ start: expression.start, end: expression.end, target });
  }

  private groupsByPosition({ clauses }: Select): boolean {
    const clause = clauses.find(({ kind }) => kind === "GROUP BY");
    return (
      clause !== undefined && this.within(clause).some(({ kind, key }) => kind === "number" || key === "ALL")
    );
  }

  private token(token: Token, index: number): void {
    const { trace, text } = this;
    const [previous, next] = [this.tokens[index - 1], this.tokens[index + 1]];
    if (["FROM", "JOIN", "STREAM"].includes(token.key)) this.tableAfter(index);
    if (token.key === "JOIN" || (token.key === "SELECT" && this.isSubqueryValue(index)))
      trace.operations.add("join");
    if (
      token.key === "WATERMARK" &&
      this.within({ start: token.end, end: text.length }).some(({ key }) => key === "DELAY")
    )
      trace.operations.add("watermark");

    const region = this.regions.findLast(({ start, end }) => start <= token.start && token.end <= end);
    const target = region && this.target === ROWS ? region.target : this.target;
    if (target === undefined) return;
    const written = token.kind === "string" ? stringValue(text, token) : nameOf(text, token);
    if (isExclusiveOption(written)) trace.vary(ROWS, "other", `the option ${written}`);
    if (token.key === "*" && next?.key === ")" && this.tokens[index - 2]?.key !== "COUNT")
      trace.use(target, ANY_COLUMN);
    if (!isName(token) || token.key === "CLOUD_FILES") return;

    const isCounted =
      next?.kind === "number" || next?.kind === "parameter" || next?.key === "(" || next?.key === ":";
    if (["LIMIT", "OFFSET", "TABLESAMPLE"].includes(token.key) && isCounted)
      trace.vary(target, "other", token.key);
    else if (next?.key === "(" || (BARE_CLOCK.test(token.key) && previous?.key !== ".")) {
      const name = written.toLowerCase();
      const kind = variationOfFunction(name, this.tokens[index + 2]?.key !== ")");
      if (kind) trace.vary(target, kind, `${name}()`);
      // Keywords and types come before brackets too, and have neither mark of a user's function.
      else if ((previous?.key === "." || name.includes("_")) && !lookupFunction(name))
        trace.vary(target, "unknown", `${written}()`);
    } else trace.use(target, written);
  }

  /** A query in brackets that gives a value or a list, and so looks rows up as a join does. */
  private isSubqueryValue(index: number): boolean {
    const before = this.tokens[index - 2];
    if (!before || this.tokens[index - 1]?.key !== "(") return false;
    return !["FROM", "AS", "STREAM", "UNION", "ALL", "("].includes(before.key);
  }

  private tableAfter(index: number): void {
    const cursor = new Cursor(this.text, this.tokens);
    cursor.moveTo(index + 1);
    cursor.accept("(");
    if (!isName(cursor.token)) return;
    const parts = cursor.dottedName().map(({ name }) => name);
    this.trace.tables.add(parts.join("."));
  }

  private streams(span: Span): boolean {
    return this.within(span).some((token, index, tokens) => {
      const [previous, next] = [tokens[index - 1], tokens[index + 1]];
      const beginsRelation = !previous || ["FROM", "JOIN"].includes(previous.key);
      if (token.key === "CLOUD_FILES") return next?.key === "(";
      if (token.key !== "STREAM")
        return beginsRelation && this.streamingNames.has(nameOf(this.text, token).toLowerCase());
      return next?.key === "(" || (beginsRelation && next !== undefined && isName(next));
    });
  }

  private within({ start, end }: Span): Token[] {
    return this.tokens.filter((token) => start <= token.start && token.end <= end);
  }
}

function outputName({ names, expression }: OutputItem): string | undefined {
  return names.length > 1 ? undefined : (names[0]?.name ?? impliedName(expression));
}

function holds(expression: Expression, test: (node: Expression) => boolean): boolean {
  let found = false;
  walk(expression, (node) => {
    found ||= test(node);
  });
  return found;
}

function calls(expression: Expression, kind: "aggregate" | "generator"): boolean {
  return holds(
    expression,
    (node) => node.kind === "call" && !node.clauses?.over && lookupFunction(node.name)?.kind === kind,
  );
}
