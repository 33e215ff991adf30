import { modelPath } from "../../disk/paths";
import { type Replaced, writeFile } from "../../disk/write";
import { eitherSignal } from "../../dry-run/cancellation";
import { schemaFileOf } from "../../dry-run/savedSchema";
import { remember } from "../../model/collections";
import type { Data, Description, Engine, FailingRows, TriedRule, Watch } from "../../model/engine";
import { totalsOf } from "../../model/totals";
import { counted } from "../../model/wording";
import { printSchema } from "../../sql/syntax/dataType";
import { quoteIdentifier } from "../../sql/syntax/quote";
import type { Connection } from "../connection";
import { quoteTable } from "../tableName";
import { commonest, measure } from "./profiling";
import { countFailing, failingRowsAsCsv, fetchFailing } from "./rows";
import { sampleRecords } from "./sampleRecords";
import { type Scan, scan } from "./scan";
import { type Result, type Select, selectOn } from "./statement";
import { openView, type TableSample, type View } from "./view";

export interface WarehouseOptions {
  readonly warehouseId: string;
  /** Without one, the whole table. */
  readonly sample?: TableSample;
  /** The outward functions that the user has agreed to, from `callsNeedingConsent`. */
  readonly allowedCalls?: readonly string[];
}

interface SavedSample {
  readonly rows: number;
  /** Columns of a type that the file cannot hold. */
  readonly leftOut: readonly string[];
}

interface LastScan {
  readonly key: string;
  readonly scan: Scan;
  /** The failing rows fetched so far, by the index of the rule selected. */
  readonly fetched: Map<number | undefined, { limit: number; rows: FailingRows["rows"] }>;
}

/** Failing rows are fetched this many at a time, so that turning a page seldom costs a scan. */
const ROWS_A_FETCH = 500;
const VIEW_LIFE_MS = 60_000;

/** Runs rules on a SQL warehouse. `Data.source` is a table's name, and the settings are the warehouse's own. */
export class WarehouseEngine implements Engine {
  private readonly closing = new AbortController();
  private opened?: { readonly key: string; readonly view: View; readonly expires: number };
  private last?: LastScan;

  constructor(
    private readonly connection: Connection,
    private readonly options: WarehouseOptions,
  ) {}

  describe: Engine["describe"] = async (data, watch) => {
    const select = this.selecting(`Counting the rows of ${data.source}`, watch);
    return this.descriptionOf(await scan(select, await this.view(select, data), []));
  };

  run: Engine["run"] = async (data, rules, watch) => {
    this.last = undefined;
    const { scan } = await this.scanned(data, rules, watch);
    return {
      ...this.descriptionOf(scan),
      ...totalsOf(scan.rules, scan),
      settings: scan.view.settings,
      rules: scan.rules,
    };
  };

  failingRows: Engine["failingRows"] = async (data, rules, page, watch) => {
    const { scan, fetched } = await this.scanned(data, rules, watch);
    const end = page.offset + page.limit;
    const known = remember(fetched, page.rule, () => ({ limit: 0, rows: [] }));
    if (known.limit < end && known.rows.length === known.limit) {
      const limit = Math.max(ROWS_A_FETCH, 2 * known.limit, end);
      const rows = await fetchFailing(this.selecting("Finding the failing rows", watch), scan, page, limit);
      Object.assign(known, { limit, rows });
    }
    return {
      columns: scan.view.columns,
      total: countFailing(scan, page),
      rows: known.rows.slice(page.offset, end),
    };
  };

  exportFailingRows: Engine["exportFailingRows"] = async (data, rules, to, watch) => {
    const { scan } = await this.scanned(data, rules, watch);
    const rows = await fetchFailing(this.selecting("Exporting the failing rows", watch), scan, to);
    await save(to.file, failingRowsAsCsv(scan, rows), to.replaces);
    return rows.length;
  };

  measure: Engine["measure"] = async (data, measures, watch) => {
    const select = this.selecting("Profiling the columns", watch);
    return measure(select, await this.view(select, data), measures);
  };

  commonest: Engine["commonest"] = async (data, groupings, limit, watch) => {
    const select = this.selecting("Counting common values", watch);
    return commonest(select, await this.view(select, data), groupings, limit);
  };

  /** Writes a table's first rows as JSON Lines, with their types beside them. */
  async saveSample(table: string, to: { file: string; rows: number }, watch?: Watch): Promise<SavedSample> {
    const select = this.selecting(`Fetching rows of ${table}`, watch);
    const { records, columns, leftOut } = await sampleRecords(select, table, to.rows);
    await save(to.file, `${records.join("\n")}\n`);
    await save(schemaFileOf(to.file), `${printSchema(columns)}\n`);
    return { rows: records.length, leftOut };
  }

  /** Some columns of every row of a small table, as text and sorted. */
  async readTable(table: string, columns: readonly string[], watch?: Watch): Promise<Result["rows"]> {
    const items = columns.map((name) => `CAST(${quoteIdentifier(name)} AS STRING)`).join(", ");
    const select = this.selecting(`Reading ${table}`, watch);
    const advice = "Check that this is the table that holds the rules.";
    return (await select(`SELECT ${items} FROM ${quoteTable(table)} ORDER BY ALL`, advice)).rows;
  }

  /** Cancels whatever is running. */
  dispose(): void {
    this.closing.abort();
  }

  private selecting(activity: string, { signal, onProgress }: Watch = {}): Select {
    const either = eitherSignal(this.closing.signal, signal);
    return selectOn(this.connection, this.options.warehouseId, activity, { signal: either, onProgress });
  }

  private async view(select: Select, data: Data): Promise<View> {
    const key = JSON.stringify(data);
    if (this.opened?.key === key && this.opened.expires > Date.now()) return this.opened.view;
    const view = await openView(select, data, this.options.sample, this.options.allowedCalls ?? []);
    this.opened = { key, view, expires: Date.now() + VIEW_LIFE_MS };
    return view;
  }

  /** Only a scan shows which rules have an answer on every row. */
  private async scanned(data: Data, rules: readonly TriedRule[], watch?: Watch): Promise<LastScan> {
    const key = JSON.stringify([data, rules.map(({ name, condition }) => [name, condition])]);
    if (this.last?.key === key) return this.last;
    const select = this.selecting(`Trying the rules on ${data.source}`, watch);
    return (this.last = {
      key,
      scan: await scan(select, await this.view(select, data), rules),
      fetched: new Map(),
    });
  }

  private descriptionOf({ view, rows }: Scan): Description {
    const { sample } = this.options;
    const notes = [...view.notes];
    if (sample && "percent" in sample)
      notes.push(`This is a sample of about ${sample.percent}% of the table.`);
    else if (sample && rows >= sample.rows) {
      notes.push(
        `These are the first ${counted(rows, "row")} that the warehouse came to, and may differ between queries.`,
      );
    }
    return { columns: view.columns, inferred: [], rows, notes };
  }
}

/** A table's rows may be confidential, so only the user may read the file. */
function save(file: string, text: string, replaces: Replaced = "anything"): Promise<void> {
  return writeFile(modelPath(file), text, replaces, 0o600);
}
