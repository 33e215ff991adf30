import type { Watch } from "../../model/engine";
import { suggestActions, suggestingDisclosure, type Suggestion } from "../../policy/actions";
import { type Rows, type Subject, subjectOfRows } from "../../policy/subject";
import type { Named } from "../../refactor/repeats";
import { withCancel } from "../prompts/ask";
import type { Services } from "../services";
import { askConsent } from "./consent";

export const SUGGEST_TITLE = "Suggest Actions";

/** Asks the user's consent, and gives the work that then asks the model. */
export async function prepareSuggesting<Rule extends Named>(
  services: Services,
  rules: readonly Rule[],
  table: Subject | Rows = { fields: [], ansi: true },
): Promise<(watch: Watch) => Promise<(Rule & { readonly suggestion: Suggestion })[]>> {
  const known = "engine" in table ? await readSubject(table) : table;
  const { model, subject } = await askConsent(services, SUGGEST_TITLE, known, () =>
    suggestingDisclosure(rules, known),
  );
  return (watch) => suggestActions(model, rules, subject, watch);
}

export function readSubject(rows: Rows): Promise<Subject> {
  return withCancel("Reading the columns", (watch) => subjectOfRows(rows, watch));
}
