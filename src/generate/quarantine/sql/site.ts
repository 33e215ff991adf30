import { freeName } from "../../../model/freeName";
import { lineEndOf } from "../../../model/lines";
import { tableKey } from "../../../project/datasetIndex";
import { identifierFor } from "../../names";
import { livePrefix, privateHeader } from "../../sqlBlocks";
import { isStorageProperty, type QuarantineRequest } from "../plan";
import { rulesOf, type WrittenRule } from "./ruleList";
import { SqlStatements, type Table } from "./statements";

/** A dataset's statement, ready to be written around. */
export class SqlSite {
  readonly text: string;
  readonly lineEnd: string;
  readonly live: string;
  readonly statements: SqlStatements;
  readonly table: Table;
  /** The rules that send a row to quarantine. */
  readonly rules: readonly WrittenRule[];
  private readonly words: Set<string>;

  constructor(readonly request: QuarantineRequest) {
    const { contents, dataset } = request.scope;
    this.text = contents.document.text;
    this.lineEnd = lineEndOf(this.text);
    this.live = livePrefix(this.text);
    this.statements = new SqlStatements(this.text);
    this.table = this.statements.tableAt(dataset.span);
    this.rules = rulesOf(this.text, this.table, "drop", request.promotesWarnings ? "warn" : "drop");
    this.words = new Set(this.text.toLowerCase().match(/\w+/g));
  }

  /** A name that nothing in the pipeline has, made from a name as it is written. */
  claimName(base: string, suffix: string): string {
    const name = freeName(identifierFor(base) + suffix, {
      has: (each) => this.words.has(tableKey(each)) || this.request.scope.named(each).length > 0,
    });
    this.words.add(tableKey(name));
    return name;
  }

  /** How a query reads a dataset of this pipeline. */
  relation(name: string, streams: boolean): string {
    return streams ? `STREAM(${this.live}${name})` : this.live + name;
  }

  viewHeader(name: string, streams: boolean): string {
    const kind = this.live ? `${streams ? "STREAMING " : ""}LIVE VIEW` : "VIEW";
    return `CREATE TEMPORARY ${kind} ${name}`;
  }

  privateHeader(name: string, streams: boolean): string {
    return `${privateHeader(this.text, streams)} ${name}${this.properties()}`;
  }

  /** A quarantine is declared with its table's own words, so that it is as private. That of a view is private. */
  quarantineHeader(name: string, streams: boolean): string {
    const { kind, words } = this.table;
    if (kind === "view") return this.privateHeader(name, streams);
    const ordinary = `CREATE OR REFRESH ${streams ? "STREAMING TABLE" : "MATERIALIZED VIEW"}`;
    if (kind !== "table") return `${words.join(" ")} ${name}${this.properties()}`;
    return isPrivate(this.table)
      ? this.privateHeader(name, streams)
      : `${ordinary} ${name}${this.properties()}`;
  }

  private properties(): string {
    const needed = this.table.properties
      .filter(({ key }) => isStorageProperty(key))
      .map(({ written }) => written);
    return needed.length === 0 ? "" : `${this.lineEnd}TBLPROPERTIES (${needed.join(", ")})`;
  }
}

/** Whether the dataset stays out of the catalog. */
export function isPrivate({ words, kind }: Table): boolean {
  return words.some(
    (word) => /^(?:PRIVATE|TEMP|TEMPORARY)$/.test(word) || (word === "LIVE" && kind === "view"),
  );
}
