import { gather, uniqueBy } from "../model/collections";
import type { RuleOwner } from "../model/contents";
import { identityOf, placeKey, type Placement, placementsOf, ruleNamesOf } from "../model/placement";
import { Refusal } from "../model/refusal";
import { isRuleTable, READ_ONLY_TABLE } from "../model/remote";
import type { HostString, Rule } from "../model/rule";
import { applyEdits, editsBetween, type TextEdit } from "../model/text";
import type { Project } from "../project/project";
import { allOf, Comments } from "../sources/comments";
import { type Change, changeOf, withCautions } from "./change";
import { editable, type FileEdits } from "./fileEdits";
import { cautionOn, usesOfRule } from "./uses";
import { verified } from "./verify";

/** The names that a new rule of these owners cannot have. A rules file shares those of its datasets. */
export function takenNames(project: Project, owners: readonly RuleOwner[]): Set<string> {
  const loading = owners.flatMap((owner) =>
    owner.type === "rules-file" ? project.datasetsLoading(owner.file) : [],
  );
  return new Set([...owners, ...loading].flatMap(ruleNamesOf));
}

export function ownersOf(project: Project, rule: Rule): RuleOwner[] {
  return project.placementsOf(rule).map(({ owner }) => owner);
}

/** Also renames the key where code spells it out, as in `RULES["name"]`. */
export function renameRule(project: Project, rule: Rule, name: string): Change {
  if (name === rule.name.text) return changeOf(project, []);
  if (takenNames(project, ownersOf(project, rule)).has(name))
    throw new Refusal(`There is already a rule named ${name}.`);
  const keys = gather(usesOfRule(project, rule), ({ key }) => (key?.computed ? undefined : key));
  const edits = [rule.name, ...keys].map((string) =>
    editsTo(string, editsBetween(string.text, name), "name"),
  );
  return verified(changeOf(project, edits), { edited: [{ rule, name }] });
}

/** For a condition that the user has typed. */
export function setCondition(project: Project, rule: Rule, condition: string): Change {
  return rewriteConditions(project, [
    { rule, edits: editsBetween(rule.condition.text, condition), isTyped: true },
  ]);
}

/** Edits to the text of a rule's condition. */
export interface Rewrite {
  readonly rule: Rule;
  readonly edits: readonly TextEdit[];
  readonly isTyped?: boolean;
}

/** A condition that several rules share, as a constant or a YAML alias, changes for all of them, which the user is told. */
export function rewriteConditions(project: Project, rewrites: readonly Rewrite[]): Change {
  const byCondition = new Map(rewrites.map((rewrite) => [placeKey(rewrite.rule.condition), rewrite]));
  const edits = [...byCondition.values()].map(({ rule, edits }) =>
    editsTo(rule.condition, edits, `condition of ${rule.name.text}`),
  );
  const asked = new Set(rewrites.map(({ rule }) => identityOf(rule)));
  const placements = [...new Set(edits.map(({ file }) => file))].flatMap((file) =>
    project.ownersReaching(file).flatMap(placementsOf),
  );
  const others = gather(
    uniqueBy(placements, ({ rule }) => identityOf(rule)),
    ({ rule }) => {
      const rewrite = asked.has(identityOf(rule)) ? undefined : byCondition.get(placeKey(rule.condition));
      return rewrite?.rule.condition.text === rule.condition.text ? { ...rewrite, rule } : undefined;
    },
  );
  const edited = [...rewrites, ...others].map(({ rule, edits, isTyped }) => ({
    rule,
    isTyped,
    condition: applyEdits(rule.condition.text, edits),
  }));
  const cautions = cautionOn(
    project,
    "Other rules share this condition, and will change with it.",
    others.map(({ rule }) => rule),
  );
  return withCautions(verified(changeOf(project, edits), { edited }), cautions);
}

export function duplicateRule(project: Project, rule: Rule, name: string): Change {
  const edits = editable(project, rule.file).writer.duplicate(rule, name);
  return verified(changeOf(project, [{ file: rule.file, edits }]), { copied: [{ rule, name }] });
}

export function deleteRule(project: Project, rule: Rule): Change {
  const edits = editable(project, rule.file).writer.remove([rule]);
  return verified(changeOf(project, [{ file: rule.file, edits }]), { deleted: [rule] });
}

/** The comments that deleting a rule takes along, as they are written. */
export function commentsOf(project: Project, placement: Placement): string[] {
  const { rule } = placement;
  const document = project.document(rule.file);
  const comments = document && Comments.in(document);
  return comments ? allOf(comments.ofRule(rule, placement)).map((comment) => comments.written(comment)) : [];
}

function editsTo(written: HostString, inText: readonly TextEdit[], what: string): FileEdits {
  if (isRuleTable(written.file)) throw new Refusal(READ_ONLY_TABLE);
  const edits = written.edit(inText);
  if (!edits) throw new Refusal(`This part of the ${what} is computed. Change it in the code.`);
  return { file: written.file, edits };
}
