import { Refusal } from "../../../model/refusal";
import type { DataType, Field } from "../../../model/schema";
import type { SparkSettings } from "../../../model/settings";
import { counted } from "../../../model/wording";
import { STRING, sameType } from "../../../sql/types";
import { printDataType } from "../../../sql/syntax/dataType";
import { findNamed } from "../../names";
import type { Database } from "../database";
import { convert } from "./convert";
import type { RawColumn, RawTable } from "./rawTable";
import { formsOf, type Spelled, takeForms, type TextForm, textForms, whyText } from "./textForms";

/** One way to read a column. */
export interface TypedColumn extends Field {
  readonly sql: string;
  /** SQL that is true on a row whose value survives this reading. Absent when all do. */
  readonly fits?: string;
  /** Set when `fits` only asks this. */
  readonly spelled?: Spelled;
  /** What to tell the user, given a value that ruled out a better reading. */
  readonly notes?: (misfit?: string) => string[];
}

/** The readings that a column's first rows allow, best first. The last holds if no other fits every row. */
export interface Candidates {
  readonly raw: RawColumn;
  readonly readings: readonly [TypedColumn, ...TypedColumn[]];
}

const FIRST_ROWS = 1000;
/** Many more would outgrow the memory that RE2 has for its fast matcher. */
const FORMS_IN_ONE_REGEX = 8;

export async function candidatesOf(
  database: Database,
  table: RawTable,
  declared: readonly Field[],
  settings: SparkSettings,
): Promise<Candidates[]> {
  const texts = table.columns.filter((column) => !column.type).map(({ sql }) => sql);
  const top = texts.length
    ? await database.rows(`SELECT ${texts.join(", ")} FROM ${table.from} LIMIT ${FIRST_ROWS}`)
    : [];
  const decimalComma = table.decimalComma ?? false;
  const forms = textForms(settings, decimalComma);
  return table.columns.map((raw) => {
    const wanted = findNamed(declared, raw.name)?.type;
    if (wanted && wanted.kind !== "unknown") {
      return { raw, readings: [asDeclared(raw, wanted, settings, decimalComma)] };
    }
    if (raw.type) return { raw, readings: [{ ...raw, type: raw.type }] };
    const position = texts.indexOf(raw.sql);
    const values = top.flatMap((row) => row[position] ?? []);
    return { raw, readings: inferred(raw, values, forms) };
  });
}

function inferred(
  raw: RawColumn,
  values: readonly string[],
  forms: readonly TextForm[],
): Candidates["readings"] {
  const { name, sql } = raw;
  const explain = (misfit?: string): string[] => whyText(name, misfit ? [...values, misfit] : values, forms);
  const asText: TypedColumn = { name, sql, type: STRING, notes: explain };
  const [best = asText, ...others] = formsOf(values, forms).map((form): TypedColumn => {
    const marks = form.mark ? [`The ${form.mark} in ${name} is read as a decimal mark.`] : [];
    const spelled = { sql, form };
    const notes = form.type.kind === "string" ? explain : () => marks;
    return { name, type: form.type, sql: form.read(sql), fits: takeForms([spelled]), spelled, notes };
  });
  return best === asText ? [asText] : [best, ...others, asText];
}

function asDeclared(
  raw: RawColumn,
  type: DataType,
  settings: SparkSettings,
  decimalComma: boolean,
): TypedColumn {
  const { name, type: from = STRING } = raw;
  if (sameType(from, type)) return { name, type, sql: raw.sql };
  const hasFraction = type.kind === "decimal" || type.kind === "double" || type.kind === "float";
  const text = decimalComma && hasFraction ? `replace(${raw.sql}, ',', '.')` : raw.sql;
  const sql = convert(text, from, type, settings);
  if (sql === undefined) {
    throw new Refusal(
      `The column ${name} is declared as ${printDataType(type)}, but the sample holds ${printDataType(from)}, which cannot be read as that here.`,
    );
  }
  return { name, type, sql, fits: `(${raw.sql} IS NULL OR (${sql}) IS NOT NULL)` };
}

/** SQL that is true on a row whose every value survives its reading. */
export function allFit(columns: readonly TypedColumn[]): string {
  const tests = columns.flatMap(({ fits, spelled }) => (fits && !spelled ? fits : []));
  const texts = columns.flatMap(({ spelled }) => spelled ?? []);
  while (texts.length > 0) tests.push(takeForms(texts.splice(0, FORMS_IN_ONE_REGEX)));
  return tests.join(" AND ") || "true";
}

/** Chooses each column's reading from all rows, and says what was lost. */
export async function survey(
  database: Database,
  table: RawTable,
  candidates: readonly Candidates[],
): Promise<{ columns: TypedColumn[]; notes: string[]; blanks: number }> {
  const tests = candidates.flatMap(({ raw, readings }) =>
    readings.filter(({ fits }) => fits).map((reading) => ({ raw, reading })),
  );
  const aggregates = tests.flatMap(({ raw, reading }) => [
    `count_if(NOT ${reading.fits})`,
    `min(CASE WHEN NOT ${reading.fits} THEN CAST(${raw.sql} AS VARCHAR) END)`,
  ]);
  const [blanks, ...cells] = await database.row(
    `SELECT ${[`count_if(${table.isBlank ?? "false"})`, ...aggregates].join(", ")} FROM ${table.from}`,
  );
  const misfits = new Map(
    tests.map(({ reading }, at) => [reading, { count: Number(cells[2 * at]), example: cells[2 * at + 1] }]),
  );

  const notes: string[] = [];
  const columns = candidates.map(({ readings }) => {
    const chosen = readings.find((reading) => !misfits.get(reading)?.count) ?? readings[0];
    const lost = misfits.get(chosen);
    if (lost?.count) {
      notes.push(
        `${chosen.name} is declared as ${printDataType(chosen.type)}, so it is NULL in ${counted(lost.count, "row")} with a value such as "${lost.example}".`,
      );
    }
    const [nearest] = readings
      .flatMap((reading) => misfits.get(reading) ?? [])
      .filter(({ count }) => count > 0)
      .sort((a, b) => a.count - b.count);
    notes.push(...(chosen.notes?.(nearest?.example ?? undefined) ?? []));
    return chosen;
  });
  return { columns, notes, blanks: Number(blanks) };
}
