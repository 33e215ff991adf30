import { groupBy } from "../model/collections";
import { type Data, type Engine, failedOf, type Watch } from "../model/engine";
import { freeName } from "../model/freeName";
import type { RuleDraft } from "../model/rule";
import { counted, percent } from "../model/wording";
import { type Candidate, LEAST_VALUES, nearlyAll, type RuleKind } from "./candidate";
import { candidate } from "./columnRule";
import { dateRules, orderRules } from "./dates";
import { jsonRules, lengthRules, patternRules } from "./patterns";
import { type Profile, profileColumns } from "./profile";
import { rangeRules } from "./ranges";
import { valueSetRules } from "./valueSets";

/** A rule that the data suggests. To see a near miss's rows, give it to the engine's `failingRows`. */
export interface Proposal extends RuleDraft {
  readonly kind: RuleKind;
  readonly columns: readonly string[];
  /** A sentence that holds no value of the data. */
  readonly evidence: string;
  readonly failed: number;
}

interface Discovery {
  readonly rows: number;
  /** Each passes on every profiled row. */
  readonly proposals: readonly Proposal[];
  /** Each fails on a few rows, which are either bad data or a sign that the rule is wrong. */
  readonly nearMisses: readonly Proposal[];
  readonly notes: readonly string[];
}

/** Below this, a NULL or odd value that comes once in a hundred rows is easily missed. */
const SMALL_SAMPLE = 300;

export async function discoverRules(engine: Engine, data: Data, watch?: Watch): Promise<Discovery> {
  const { columns, notes } = await engine.describe(data, watch);
  const { rows, profiles } = await profileColumns(engine, data, columns, watch);
  const candidates = [
    ...profiles.flatMap((profile) => candidatesFor(profile, rows)),
    ...(await orderRules(engine, data, profiles, watch)),
  ];
  const result = await engine.run(
    data,
    candidates.map((rule) => ({ ...rule, action: "warn" })),
    watch,
  );
  const tried = candidates.flatMap((rule, index) => {
    const outcome = result.rules[index];
    const failed = outcome?.status === "ok" ? failedOf(outcome) : Infinity;
    return nearlyAll(rule.support - failed, rule.support) ? [proposalOf(rule, failed)] : [];
  });
  const found = withDistinctNames(unambiguous(tried));
  const caution =
    rows === 0
      ? "There are no rows to propose rules from."
      : `Rules from only ${counted(rows, "row")} may not hold on more. A few thousand are enough.`;
  return {
    rows,
    proposals: found.filter(({ failed }) => failed === 0),
    nearMisses: found.filter(({ failed }) => failed > 0),
    notes: rows < SMALL_SAMPLE ? [...notes, caution] : notes,
  };
}

function candidatesFor(profile: Profile, rows: number): Candidate[] {
  const present = { test: `${profile.sql} IS NOT NULL`, claim: "have a value" };
  const notNull =
    rows > 0 && nearlyAll(profile.values, rows) ? [candidate("not-null", [profile], rows, present)] : [];
  if (profile.values < LEAST_VALUES) return notNull;
  const dates = dateRules(profile);
  const sets = valueSetRules(profile);
  // A date that parses needs no rule on its looks, nor do numbers from a set need a range.
  const looks = dates.length > 0 ? [] : [...patternRules(profile), ...lengthRules(profile)];
  const ranges = sets.length > 0 ? [] : rangeRules(profile);
  return [...notNull, ...looks, ...dates, ...sets, ...ranges, ...jsonRules(profile)];
}

function proposalOf({ support, claim, ...rule }: Candidate, failed: number): Proposal {
  const things = counted(support, rule.kind === "not-null" || rule.kind === "order" ? "row" : "value");
  const share = percent(support - failed, support);
  const evidence =
    failed === 0
      ? `All ${things} ${claim}.`
      : `${share} of ${things} ${claim}; ${counted(failed, "does", "do")} not.`;
  return { ...rule, action: "warn", evidence, failed };
}

/** When 01/02/2024 and all the rest read both day first and month first, neither is proposed. */
function unambiguous(proposals: readonly Proposal[]): Proposal[] {
  return [...groupBy(proposals, ({ kind, columns }) => JSON.stringify([kind, columns])).values()].flatMap(
    (alternatives) => {
      const fewest = Math.min(...alternatives.map(({ failed }) => failed));
      const best = alternatives.filter(({ failed }) => failed === fewest);
      return best.length === 1 ? best : [];
    },
  );
}

/** `a b` and `a.b` both give names that end in `a_b`. */
function withDistinctNames(proposals: readonly Proposal[]): Proposal[] {
  const taken = new Set<string>();
  return proposals.map((proposal) => {
    const name = freeName(proposal.name, taken);
    taken.add(name);
    return { ...proposal, name };
  });
}
