import { distance } from "fastest-levenshtein";
import type { Form, RulesFile } from "../../model/contents";
import { type Action, ACTIONS } from "../../model/rule";

export const FLAT_KEY = "expectations";
export const TABLE_KEY = "table";
/** Without a record, a rule that the user deleted cannot be told from a new one. Loaders pass over this key. */
export const DECLINED_KEY = "declined";

/** The root keys that map names to conditions, and the action that each gives. */
export const GROUP_ACTIONS: ReadonlyMap<string, Action> = new Map([
  ...ACTIONS.map((action) => [action, action] as const),
  [FLAT_KEY, "warn"],
]);

const OTHER_FORMS_OF_WORD = /^(warn|drop|fail|expectation)(?:s|ings?|p?ed|ures?)?$/;

export function formOf(keys: readonly string[]): Form {
  const isGrouped = ACTIONS.some((action) => keys.includes(action));
  return keys.includes(FLAT_KEY) && !isGrouped ? "flat" : "grouped";
}

/** The key of the group that takes the rules of an action. */
export function groupKeyFor({ form }: Pick<RulesFile, "form">, action: Action): string {
  return form === "flat" ? FLAT_KEY : action;
}

/** The group that a root key is, or seems to be a slip for. */
export function groupMeantBy(key: string): string | undefined {
  const word = key.trim().toLowerCase();
  const stem = OTHER_FORMS_OF_WORD.exec(word)?.[1] ?? word;
  const letters = (text: string): string => [...text].sort().join("");
  // One letter changed in a word of four gives other real words: `mail`, `prop`, `warm`.
  const isNear = (group: string): boolean =>
    letters(stem) === letters(group) ||
    (group === FLAT_KEY ? distance(stem, group) <= 2 : stem.replace(/(.)\1/, "$1") === group);
  return [...GROUP_ACTIONS.keys()].find(isNear);
}
