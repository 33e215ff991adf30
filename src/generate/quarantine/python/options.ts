import { Refusal } from "../../../model/refusal";
import { slice } from "../../../model/text";
import { entryValue } from "../../../sources/python/evaluate/dicts";
import { type Arguments, isNone, knownText, type Value } from "../../../sources/python/evaluate/values";
import type { Argument, Call } from "../../../sources/python/syntax/tree";
import { operandCode } from "../../../sources/python/writer/adding";
import { type EntryList, readEntryList } from "../../../sources/sql/entryList";
import { Cursor } from "../../../sql/syntax/cursor";
import { tokenize } from "../../../sql/syntax/tokens";
import { forbidsFullRefresh, isStorageProperty } from "../plan";
import { withReplaceWhere, withUnknownForm } from "../refusals";
import { type FilledColumn, filledColumns } from "../ruleColumns";
import type { Declared } from "./declaration";

/** The keywords of tables, views and flows whose effect on the rows is known. */
const UNDERSTOOD = new Set(
  `name comment spark_conf table_properties path partition_cols cluster_by cluster_by_auto schema row_filter private
  temporary format refresh_policy replace_using sequence_by expect_all expect_all_or_drop expect_all_or_fail target once`.split(
    /\s+/,
  ),
);

/** The arguments of a table, view or flow, as far as a table of the same rows needs them. */
export class Options {
  private readonly evaluated?: Arguments;

  constructor(
    private readonly site: Declared,
    private readonly call: Call | undefined,
  ) {
    this.evaluated = site.contents.run.apiCalls.find(({ args }) => args.call === call)?.args;
  }

  /** `positions` is how many arguments may go without a keyword. */
  requireUnderstood(positions: number): void {
    const { dataset, blocks } = this.site;
    for (const [keyword, { value }] of this.evaluated?.keywords ?? []) {
      if (isNone(value) || UNDERSTOOD.has(keyword)) continue;
      throw keyword === "replace_where"
        ? withReplaceWhere(dataset)
        : withUnknownForm(dataset, `${keyword}=…`);
    }
    const unnamed = this.call?.args.filter(({ keyword, spread }) => !keyword && spread !== "**") ?? [];
    const extra = unnamed.find(({ spread }, index) => spread ?? index >= positions);
    if (extra)
      throw new Refusal(
        `Give the argument ${blocks.changes.code(extra)} of ${dataset.name} by its keyword first.`,
      );
  }

  /** The arguments of these keywords as written, also where a `**dict` may hold them. */
  copied(...keywords: string[]): string[] {
    const { blocks } = this.site;
    const isWritten = ({ keyword }: Argument): boolean =>
      keyword !== undefined && keywords.includes(keyword.id);
    const written = this.call?.args.filter(isWritten) ?? [];
    const { complete = true, keywords: given } = this.evaluated ?? {};
    const hidden = keywords.filter(
      (each) => (!complete || given?.has(each)) && !written.some(({ keyword }) => keyword?.id === each),
    );
    const spreads = hidden.length > 0 ? (this.call?.args.filter(({ spread }) => spread) ?? []) : [];
    const wanted = hidden.map((each) => blocks.quoted(each)).join(", ");
    return [
      ...written.map((argument) => blocks.changes.code(argument)),
      ...spreads.map(
        ({ value }) =>
          `**{k: v for k, v in ${operandCode(blocks.changes, value)}.items() if k in [${wanted}]}`,
      ),
    ];
  }

  /** Undefined when only running the code would tell. */
  isTrue(keyword: string): boolean | undefined {
    const value = this.value(keyword);
    if (!value) return this.evaluated?.complete === false ? undefined : false;
    return value.kind === "constant" ? value.code === "True" : undefined;
  }

  /** The keywords that make another table exactly as private as this dataset. */
  visibility(): string[] {
    return this.site.dataset.kind === "view" ? [this.privately()] : this.copied("private", "temporary");
  }

  privately(): string {
    return this.site.blocks.usesDlt ? "temporary=True" : "private=True";
  }

  /** The table properties without which another table could not hold the same columns. */
  storageProperties(): string[] {
    const { blocks } = this.site;
    const { changes } = blocks;
    const written = this.call?.args.find(({ keyword }) => keyword?.id === "table_properties")?.value;
    const keys = [...this.properties().keys()].filter(isStorageProperty);
    if (!written || keys.length === 0) return [];
    const entries = keys.map((key) => {
      const own =
        written.type === "dict"
          ? written.entries.find((entry) => entry.key && changes.code(entry.key).slice(1, -1) === key)
          : undefined;
      return own
        ? changes.code(own)
        : `${blocks.quoted(key)}: ${operandCode(changes, written)}[${blocks.quoted(key)}]`;
    });
    return [`table_properties={${entries.join(", ")}}`];
  }

  get forbidsFullRefresh(): boolean {
    return [...this.properties()].some(([key, value]) => forbidsFullRefresh(key, value));
  }

  get isProtected(): boolean {
    const filter = this.value("row_filter");
    const schema = this.value("schema");
    const isMasked = schema?.kind === "text" && tokenize(schema.text).some(({ key }) => key === "MASK");
    return isMasked || (filter !== undefined && !isNone(filter));
  }

  /** A generated column whose expression the code computes gets none, so that no copy of it is frozen. */
  filledColumns(): FilledColumn[] {
    const schema = this.value("schema");
    if (schema?.kind !== "text") return [];
    const text = `(${schema.text}\n)`;
    const list: EntryList = readEntryList(new Cursor(text, tokenize(text)));
    const source = this.site.contents.run.documents.get(schema.file)?.text ?? "";
    const isWrittenOut = (name: string): boolean =>
      schema.pieces.every(({ form }) => form) ||
      list.entries.some((entry) => entry.name === name && source.includes(slice(text, entry)));
    return filledColumns(text, list).map((column) =>
      isWrittenOut(column.name) ? column : { name: column.name },
    );
  }

  private value(keyword: string): Value | undefined {
    return this.evaluated?.keywords.get(keyword)?.value;
  }

  private properties(): Map<string, string> {
    const dict = this.value("table_properties");
    const entries = dict?.kind === "dict" ? [...dict.entries] : [];
    return new Map(entries.map(([key, entry]) => [key, knownText(entryValue(entry)) ?? ""]));
  }
}
