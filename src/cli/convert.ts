import { findQueries, type FoundQuery, offersOf } from "../convert";
import { LineIndex } from "../model/lines";
import { Refusal } from "../model/refusal";
import { counted } from "../model/wording";
import { EXIT, type ExitCode } from "./exit";
import { readInput } from "./input";
import { printable } from "./io";
import { outputRules, type RulesOutputOptions } from "./rulesOutput";

export async function convert(path: string, options: RulesOutputOptions): Promise<ExitCode> {
  const { name, text } = await readInput(path);
  const queries = findQueries(text);
  refuseIfAnyIs(queries, name, new LineIndex(text));
  await outputRules(offersOf(queries), options);
  return EXIT.ok;
}

function refuseIfAnyIs(queries: readonly FoundQuery[], name: string, lines: LineIndex): void {
  const reasons = queries.flatMap(({ refusal, span }) =>
    refusal ? printable(`${name}:${lines.positionAt(span.start).line + 1}: ${refusal.message}`) : [],
  );
  if (reasons.length === 0) return;
  const total = `${reasons.length} of ${counted(queries.length, "query", "queries")} refused, so nothing was written.`;
  throw new Refusal([...reasons, total].join("\n"));
}
