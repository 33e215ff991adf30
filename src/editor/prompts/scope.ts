import type { RuleOwner, RulesFile } from "../../model/contents";
import { scopesOf, tablesOf } from "../../model/scopes";
import { choose, plainLabel } from "./ask";

/** Which table's rules are meant, where each rule of a file names its own. */
export function askRulesTable(title: string, rulesFile: RulesFile): Promise<string | undefined> {
  return askAmong(title, "Which table's rules?", tablesOf(rulesFile));
}

/** The table or tag of new rules, where every rule of a file has one. */
export function askScope(title: string, owner: RuleOwner): Promise<string | undefined> {
  return askAmong(title, "For which table or tag?", scopesOf(owner));
}

async function askAmong(
  title: string,
  question: string,
  names: readonly string[],
): Promise<string | undefined> {
  return names.length < 2
    ? names[0]
    : choose(
        title,
        question,
        names.map((value) => ({ value, label: plainLabel(value) })),
      );
}
