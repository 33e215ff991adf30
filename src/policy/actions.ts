import validate from "validator:suggestedActions";
import type { Watch } from "../model/engine";
import type { Action } from "../model/rule";
import { counted } from "../model/wording";
import type { Named } from "../refactor/repeats";
import { Conversation, type Read, schemaFault } from "./conversation";
import { SUGGESTING } from "./instructions";
import type { LanguageModel } from "./languageModel";
import { plainText } from "./quotation";
import { type Subject, tableDisclosure, tableFacts } from "./subject";

export interface Suggestion {
  readonly action: Action;
  readonly reason: string;
}

/** As many as have their reasons fit in one answer. */
const RULES_A_REQUEST = 50;
const LONGEST_REASON = 500;

/** What `suggestActions` will send, a line for each thing. */
export function suggestingDisclosure(rules: readonly Named[], subject: Subject): string[] {
  return [
    `the names and conditions of ${counted(rules.length, "rule")}, with any values in them`,
    ...tableDisclosure(subject),
  ];
}

/** Each rule with its suggestion, or a `Refusal`: no action is ever filled in for one that the model left out. */
export async function suggestActions<Rule extends Named>(
  model: LanguageModel,
  rules: readonly Rule[],
  subject: Subject,
  watch: Watch = {},
): Promise<(Rule & { readonly suggestion: Suggestion })[]> {
  const facts = await tableFacts(subject, watch);
  const suggested = [];
  for (let start = 0; start < rules.length; start += RULES_A_REQUEST) {
    watch.onProgress?.({ activity: "Asking for actions", fraction: start / rules.length || undefined });
    const batch = rules.slice(start, start + RULES_A_REQUEST);
    const numbered = batch.map(({ name, condition }, index) => ({ rule: index + 1, name, condition }));
    const message = JSON.stringify({ ...facts, rules: numbered });
    const chat = new Conversation(model, SUGGESTING, watch.signal);
    suggested.push(...(await chat.ask(message, (json) => readActions(json, batch))));
  }
  return suggested;
}

function readActions<Rule>(
  json: unknown,
  rules: readonly Rule[],
): Read<(Rule & { suggestion: Suggestion })[]> {
  if (!validate(json)) return { fault: schemaFault(validate.errors) };
  const { actions } = json as { actions: (Suggestion & { rule: number })[] };
  const value = [];
  for (const [index, rule] of rules.entries()) {
    const [own, another] = actions.filter((each) => each.rule === index + 1);
    if (!own || another) return { fault: `Rule ${index + 1} has ${own ? "more than one" : "no"} action.` };
    const reason = plainText(own.reason).slice(0, LONGEST_REASON);
    if (!reason) return { fault: `The action of rule ${index + 1} has no reason.` };
    value.push({ ...rule, suggestion: { action: own.action, reason } });
  }
  return actions.length === rules.length
    ? { value }
    : { fault: "It has an action for a rule that does not exist." };
}
