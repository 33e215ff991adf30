import { rm } from "node:fs/promises";
import { join } from "node:path";
import { modelPath } from "../../../disk/paths";
import type { Export, FailingRows, Page, Selection, TriedRule } from "../../../model/engine";
import { exportHeader, FORMULA_START } from "../../../model/spreadsheet";
import { isNumeric } from "../../../sql/types";
import { quoteText } from "../../translate";
import { ROW_NUMBER } from "../sample/sample";
import { cellsOf, rowOf } from "./cells";
import { anyOf, type Evaluator } from "./evaluator";

export async function failingRows(
  evaluator: Evaluator,
  rules: readonly TriedRule[],
  page: Page,
): Promise<FailingRows> {
  const { database, view } = evaluator;
  const { selected, broken } = await testsOf(evaluator, rules, page);
  const [total] = await database.row(`SELECT count(*) FROM ${view.from} WHERE ${selected}`);
  const rows = await database.rows(
    `SELECT ${broken((_, index) => String(index), ",")}, ${[ROW_NUMBER, ...cellsOf(view)].join(", ")}
     FROM (FROM ${view.numbered} WHERE ${selected} LIMIT ${Math.trunc(page.limit)} OFFSET ${Math.trunc(page.offset)})`,
  );
  return {
    columns: view.columns,
    total: Number(total),
    rows: rows.map(([indexes, ...cells]) => ({
      ...rowOf(cells),
      broken: indexes?.split(",").map(Number) ?? [],
    })),
  };
}

export async function exportFailingRows(
  evaluator: Evaluator,
  rules: readonly TriedRule[],
  to: Export,
): Promise<number> {
  const { database, view } = evaluator;
  const { selected, broken } = await testsOf(evaluator, rules, to);
  const cells = cellsOf(view).map((sql, index) => {
    const column = view.columns[index];
    return column && isNumeric(column.type) ? sql : inert(sql);
  });
  // DuckDB may write only in its own folder.
  const draft = join(database.folder, "export.csv");
  const [count] = await database.row(
    `COPY (SELECT ${[ROW_NUMBER, inert(broken(({ name }) => name, "; ")), ...cells].join(", ")}
       FROM ${view.numbered} WHERE ${selected})
     TO ${quoteText(draft)} (HEADER false, FORCE_QUOTE *, PREFIX ${quoteText(exportHeader(view.columns))}, SUFFIX ${quoteText("\n")})`,
  );
  const { writeFile } = await import("../../../disk/write");
  await writeFile(modelPath(to.file), { copyOf: draft }, to.replaces ?? "anything").finally(() => rm(draft));
  return Number(count);
}

interface Tests {
  /** True on the selected rows. */
  readonly selected: string;
  /** The labels of the rules that a row violates, joined. */
  readonly broken: (label: (rule: TriedRule, index: number) => string, separator: string) => string;
}

async function testsOf(
  evaluator: Evaluator,
  rules: readonly TriedRule[],
  { rule }: Selection,
): Promise<Tests> {
  // Only a run shows which rules have an answer on every row.
  await evaluator.run(rules);
  const tests = rules.map(({ condition }) => evaluator.violation(condition) ?? "false");
  return {
    selected: rule === undefined ? anyOf(tests) : (tests[rule] ?? "false"),
    broken: (label, separator) => {
      const labels = rules.map((each, at) => `CASE WHEN ${tests[at]} THEN ${quoteText(label(each, at))} END`);
      return `concat_ws(${[quoteText(separator), "NULL", ...labels].join(", ")})`;
    },
  };
}

function inert(sql: string): string {
  return `regexp_replace(${sql}, ${quoteText(FORMULA_START.source)}, ${quoteText("'\\1")})`;
}
