import { remember } from "../../model/collections";
import { type Change, withCautions } from "../change";
import { verifyComments } from "./comments";
import { Fates, type Intent } from "./intent";
import { affectedUses, verifyStillLoads } from "./otherCode";
import { withQuarantinesInStep } from "./quarantines";
import { verifyRules } from "./rules";
import { viewsOf } from "./views";

export type { Intent, RuleEdit } from "./intent";

/**
 * Reads the result of a change again, and refuses it with the reason unless it does what was intended and nothing
 * else. What the user may still want, knowing the cost, comes back as cautions. Generated code that repeats the rules
 * is brought along.
 */
export function verified(change: Change, intent: Intent): Change {
  const fates = new Fates(intent, change.before);
  const rules = [...(intent.deleted ?? []), ...(intent.edited ?? []).map(({ rule }) => rule)];
  const named = [...rules, ...(intent.added ? [intent.added.owner] : [])].map(({ file }) => file);
  const surprises = new Map<string, string>();
  for (const view of viewsOf(change, named)) {
    // A fix may bring the next error into view, as a parser stops at its first.
    if (!view.circumstance) verifyStillLoads(change, intent.fixes ? [] : view.files);
    for (const surprise of verifyRules(view, intent, fates))
      remember(surprises, surprise, () => view.circumstance + surprise);
  }
  return withCautions(withQuarantinesInStep(change), [
    ...[...surprises.values()].map((message) => ({ message, details: [] })),
    ...verifyComments(change, intent, fates),
    ...affectedUses(change, intent),
  ]);
}
