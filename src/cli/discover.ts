import { discoverRules, type Proposal } from "../discover";
import type { Data, Engine, Watch } from "../model/engine";
import { counted } from "../model/wording";
import { withoutAction } from "../refactor/admit";
import { type SourceOptions, withData } from "./engine";
import { EXIT, type ExitCode } from "./exit";
import { noteLines } from "./noteLines";
import { checkOutput, outputRules, type RulesOutputOptions } from "./rulesOutput";
import { rowText } from "./runReport";

interface DiscoverOptions extends RulesOutputOptions, SourceOptions {
  readonly schema?: string;
  readonly nearMisses?: boolean;
  /** How many failing rows to show for each near miss. */
  readonly show?: number;
}

export async function discover(options: DiscoverOptions): Promise<ExitCode> {
  checkOutput(options);
  const { rules, report } = await withData(options, async (engine, data, watch) => {
    const { rows, proposals, nearMisses, notes } = await discoverRules(engine, data, watch);
    const lines = [
      ...notes,
      `${counted(proposals.length, "rule")} from ${counted(rows, "row")}:`,
      ...proposals.map(evidenceText),
    ];
    if (nearMisses.length > 0) {
      lines.push(
        options.nearMisses
          ? "Near misses:"
          : "Near misses, left out (--near-misses adds them, --show N shows their rows):",
      );
    }
    for (const miss of nearMisses) {
      lines.push(
        evidenceText(miss),
        ...(options.show ? await rowsOf(miss, options.show, engine, data, watch) : []),
      );
    }
    return { rules: options.nearMisses ? [...proposals, ...nearMisses] : proposals, report: lines };
  });
  noteLines(report);
  await outputRules(rules.map(withoutAction), options);
  return EXIT.ok;
}

function evidenceText({ name, evidence }: Proposal): string {
  return `  ${name}: ${evidence}`;
}

async function rowsOf(
  miss: Proposal,
  limit: number,
  engine: Engine,
  data: Data,
  watch: Watch,
): Promise<string[]> {
  const { rows, columns } = await engine.failingRows(data, [miss], { offset: 0, limit }, watch);
  // A rule on a field of a struct shows the whole column.
  const isUsed = (name: string): boolean => miss.columns.some((used) => `${used}.`.startsWith(`${name}.`));
  const own = columns.map(({ name }) => name).filter(isUsed);
  return rows.map((row) => `    ${rowText(row, columns, own)}`);
}
