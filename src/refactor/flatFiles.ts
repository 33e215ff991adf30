import { repointLoader } from "../generate/repointLoader";
import type { RuleOwner, RulesFile } from "../model/contents";
import { basename, dataFormatOf, dirname } from "../model/paths";
import { draftOf, groupsLoading, placementsOf } from "../model/placement";
import { Refusal } from "../model/refusal";
import { type Action, ACTIONS, type RuleDraft } from "../model/rule";
import { listed } from "../model/wording";
import type { Project } from "../project/project";
import { Comments } from "../sources/comments";
import { groupedCopy } from "../sources/rulesFile/print";
import { type Change, changeOf, withCautions, withNotes } from "./change";
import { editable } from "./fileEdits";
import { cautionOn, usesOfRule } from "./uses";
import { verified } from "./verify";
import { commentsLostTo } from "./verify/comments";

/** A flat file has one group, and its rules get the action of the decorator that loads it. Alone, it warns. */
export function flatActions(project: Project, { file }: RulesFile): Action[] {
  const groups = project.datasetsLoading(file).flatMap((dataset) => groupsLoading(dataset, file));
  const actions = ACTIONS.filter((action) => groups.some((group) => group.action === action));
  return actions.length > 0 ? actions : ["warn"];
}

/** The mildest action that a flat file's rules get. Undefined for any other owner. */
export function flatAction(project: Project, owner: RuleOwner | undefined): Action | undefined {
  return owner?.type === "rules-file" && owner.form === "flat" ? flatActions(project, owner)[0] : undefined;
}

export function rulesAsApplied(project: Project, owner: RuleOwner): RuleDraft[] {
  const action = flatAction(project, owner);
  return placementsOf(owner).map((placement) => ({ ...draftOf(placement), ...(action && { action }) }));
}

export interface GroupedCopy {
  readonly file: string;
  /** Whether the datasets that load the flat file are to load the copy. */
  readonly repoints: boolean;
}

/** Copies a flat file into groups, each rule with the action that it has now. The flat file stays, as DataBuck may write it again. */
export function copyGrouped(project: Project, flat: RulesFile, { file, repoints }: GroupedCopy): Change {
  const from = flat.file;
  const [action = "warn", ...others] = flatActions(project, flat);
  if (repoints && others.length > 0) {
    throw new Refusal(
      `Datasets apply ${basename(from)} with different actions, which one grouped file cannot give them. Make a copy only, and point each loader by hand.`,
    );
  }
  if (repoints && dirname(file) !== dirname(from))
    throw new Refusal(
      `Put the copy beside ${basename(from)}, so that its loaders need only a new file name.`,
    );
  const contents = editable(project, from);
  const format = dataFormatOf(file) ?? "json";
  const users = repoints ? [...new Set(project.datasetsLoading(from).map((dataset) => dataset.file))] : [];
  const edits = users.map((user) => ({
    file: user,
    edits: repointLoader(editable(project, user), from, file),
  }));
  const change = verified(changeOf(project, edits, [{ file, text: groupedCopy(contents, format, action) }]), {
    created: { file, rules: rulesAsApplied(project, flat) },
    changesLoaders: true,
  });

  const comments = Comments.in(contents.document);
  const lost = format === "json" ? comments.all.map((comment) => comments.words(comment)) : [];
  const rule = placementsOf(flat)[0]?.rule;
  const uses = repoints && rule ? usesOfRule(project, rule).filter((use) => users.includes(use.file)) : [];
  const cautions = [
    ...(lost.length > 0 ? [commentsLostTo(file, lost)] : []),
    ...cautionOn(
      project,
      `Other code reads ${basename(from)} as a flat file, and will get the grouped one.`,
      uses,
    ),
  ];
  const note = `${listed(users.map((user) => basename(user)))} now ${users.length === 1 ? "loads" : "load"} ${basename(file)}. Put it beside ${basename(from)} wherever the pipeline reads that.`;
  return withNotes(withCautions(change, cautions), ...(users.length > 0 ? [note] : []));
}
