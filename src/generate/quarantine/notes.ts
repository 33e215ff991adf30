import { listed } from "../../model/wording";
import { brokenRulesColumn } from "./brokenRulesColumn";
import { BROKEN_RULES, type Plan, type QuarantineRequest, quarantining } from "./plan";
import { mayBeSameTable } from "./scope";
import { traceDataset } from "./trace";
import { unsteadyRuleNote } from "./unsteadyRules";

export const PROMOTED =
  "There was no drop rule, so the warn rules now drop: a row that breaks one goes to quarantine.";

export function alwaysEmpty({ quarantine }: Plan): string {
  return `There is no drop rule, so ${quarantine} stays empty until it is given one.`;
}

/** What the user should know before a dataset gets its quarantine. */
export function notesOn(
  plan: Plan & QuarantineRequest,
  { hasRules, isMisnamed }: { readonly hasRules: boolean; readonly isMisnamed: boolean },
): string[] {
  const { scope, sharing, quarantine, column, upstream, existed } = plan;
  const { name, kind } = scope.dataset;
  const notes = [
    `${quarantine} gets the rows that ${name} drops, with the rules' names in ${column}.`,
    !existed && takenColumnNote(plan),
    !existed &&
      kind === "view" &&
      `${name} is not published, so ${quarantine} is private to the pipeline too.`,
    plan.promotesWarnings && PROMOTED,
    plan.promotesWarnings && readersNote(plan),
    !hasRules && !existed && alwaysEmpty(plan),
    isMisnamed && "expect_or_quarantine becomes a drop rule, whose condition must describe the good rows.",
    upstream && `The drop rules move to ${upstream.view}, before the CDC flow, and see its source's columns.`,
    upstream?.hasDeletes && "A delete that breaks a rule is quarantined, not applied, so let deletes pass.",
    !existed && earlierDropNote(plan),
    ...sharing.notes,
    plan.streams && refreshNote(plan),
    !existed && plan.isProtected && `Row filters and column masks are not copied to ${quarantine}.`,
    unsteadyRuleNote(sharing.rules, plan),
  ];
  return notes.filter((note) => typeof note === "string");
}

/** One of them may be there for the very rows that will now be dropped, as a hand-written quarantine is. */
function readersNote({ scope, quarantine }: Plan & QuarantineRequest): string | undefined {
  const { dataset } = scope;
  const readers = [scope.contents, ...scope.otherFiles()].flatMap((contents) =>
    contents.datasets.filter(
      (other) =>
        other.name !== dataset.name &&
        other.name !== quarantine &&
        [...traceDataset(contents, other).tables].some((table) => mayBeSameTable(table, dataset.name)),
    ),
  );
  const names = listed([...new Set(readers.map(({ name }) => name))], 5);
  return readers.length > 0 ? `Those rows no longer reach ${names}.` : undefined;
}

function takenColumnNote(plan: Plan & QuarantineRequest): string | undefined {
  const taken = `The rows may already have a column ${BROKEN_RULES}`;
  if (plan.column !== BROKEN_RULES) return `${taken}, which stays.`;
  return brokenRulesColumn(plan) === BROKEN_RULES ? undefined : `${taken}, which the quarantine replaces.`;
}

/** A row that the source drops never gets here, so the same rule can quarantine nothing. */
function earlierDropNote({ scope, groups, sharing }: QuarantineRequest): string | undefined {
  const conditions = new Set(groups.flatMap(({ rules }) => rules.map(({ condition }) => condition.text)));
  const source = [...sharing.tables]
    .flatMap((table) => scope.named(table))
    .find(
      (other) =>
        other.name !== scope.dataset.name &&
        quarantining(other, false).some(({ rules }) =>
          rules.some(({ condition }) => conditions.has(condition.text)),
        ),
    );
  return (
    source &&
    `${source.name} has a drop rule that this repeats. To keep the rows that it drops, quarantine it too.`
  );
}

function refreshNote({
  scope,
  sharing,
  quarantine,
  existed,
  promotesWarnings,
}: Plan & QuarantineRequest): string {
  const { name, kind } = scope.dataset;
  const refreshed = kind === "view" ? `each streaming table that reads ${name}` : name;
  if (sharing.stores)
    return `The rows come from a new source, so if the pipeline has run before, ${refreshed}${existed ? ` and ${quarantine} need` : " needs"} a full refresh. That keeps only what the source still holds.`;
  if (existed)
    return "The change applies to new rows. Older rows are only sorted again by a full refresh of both tables.";
  return promotesWarnings
    ? `${kind === "view" ? `Each streaming table that reads ${name}` : name} needs a full refresh, or the bad rows that it already holds will be in both tables.`
    : `${name} reads the same rows, so it needs no full refresh. ${quarantine} starts from what the source still holds.`;
}
