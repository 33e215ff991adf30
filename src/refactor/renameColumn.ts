import { renameColumn } from "../help/columns";
import { uniqueBy } from "../model/collections";
import type { RuleOwner } from "../model/contents";
import { groupsLoading, identityOf, ownerName, placementsOf } from "../model/placement";
import type { ColumnResolver } from "../project/columns/resolver";
import type { Project } from "../project/project";
import { type Change, withCautions } from "./change";
import { ownersOf, rewriteConditions } from "./editRules";

/** Renames a column in every rule of these owners, wherever each is written. */
export function renameColumnIn(
  project: Project,
  owners: readonly RuleOwner[],
  columns: ColumnResolver,
  from: string,
  to: string,
): Change {
  const rewrites = uniqueBy(owners.flatMap(placementsOf), ({ rule }) => identityOf(rule))
    .map(({ owner, rule }) => ({
      rule,
      edits: renameColumn(rule.condition.text, from, to, columns.of(owner)),
    }))
    .filter(({ edits }) => edits.length > 0);
  const isAsked = (other: RuleOwner): boolean =>
    other.type === "rules-file" ||
    owners.some(
      (owner) =>
        owner === other || (groupsLoading(other, owner.file).length > 0 && owner.type === "rules-file"),
    );
  const others = [...new Set(rewrites.flatMap(({ rule }) => ownersOf(project, rule)))].filter(
    (other) => !isAsked(other),
  );
  const message = `Other datasets share these rules, and will need a column named ${to} too.`;
  const change = rewriteConditions(project, rewrites);
  return withCautions(change, others.length > 0 ? [{ message, details: others.map(ownerName) }] : []);
}
