import { firstFrom, groupBy, remember } from "../../model/collections";
import type { Dataset, RuleGroup, RuleOwner } from "../../model/contents";
import { encloses, placeKey, placementsOf } from "../../model/placement";
import type { Action, Rule, RuleDraft } from "../../model/rule";
import type { Location, TextEdit } from "../../model/text";
import type { Project } from "../../project/project";
import type { FileEdits } from "../fileEdits";

/** What an operation means to do to rules. Whatever it does not name must stay as it is. */
export interface Intent {
  readonly deleted?: readonly Rule[];
  readonly edited?: readonly RuleEdit[];
  /** Each copy applies wherever its rule does. */
  readonly copied?: readonly { readonly rule: Rule; readonly name: string }[];
  /** What is added to a rules file also reaches the datasets that load that group of it. */
  readonly added?: { readonly owner: RuleOwner; readonly rules: readonly RuleDraft[] };
  readonly restructured?: Restructuring;
  /** The rules that a new file holds or applies. */
  readonly created?: { readonly file: string; readonly rules: readonly RuleDraft[] };
  /** Quick fixes. The rules that they touch may change in any way, and rules that could not be read may appear. */
  readonly fixes?: FileEdits;
  /** Other groups of a file are loaded, which is all that is known under a target whose file is not here. */
  readonly changesLoaders?: boolean;
  /** The rules go to this JSON file, so the user may choose to lose their comments. */
  readonly losesCommentsTo?: string;
  /** The file takes the comments of its last commit, so the user may choose to lose newer ones. */
  readonly restoresCommit?: boolean;
}

/** Code is generated around a dataset, which may rewrite how it builds rules at run time. */
export interface Restructuring {
  readonly dataset: Dataset;
  /** They leave it, to drop rows in another dataset of its file. */
  readonly moved: readonly Rule[];
  /** They become its drop rules, and stay as they are for other datasets. */
  readonly promoted: readonly Rule[];
}

export interface RuleEdit {
  readonly rule: Rule;
  readonly name?: string;
  readonly condition?: string;
  readonly action?: Action;
  /** The user typed the condition, so the comments inside it are theirs to drop. */
  readonly isTyped?: boolean;
}

/** What the intent says of one rule. */
export interface Fate extends Omit<RuleEdit, "rule"> {
  readonly rule: Rule;
  readonly isDeleted?: boolean;
  readonly copy?: string;
}

type Defined = Location & { readonly name?: string };

/** Finds a rule's fate by where it is defined, which is the same under every target, as its name may not be. */
export class Fates {
  private readonly byPlace: ReadonlyMap<string, Fate[]>;
  private readonly sharedPlaces = new Set<string>();

  constructor(intent: Intent, project: Project) {
    const fates: Fate[] = [
      ...(intent.deleted ?? []).map((rule) => ({ rule, isDeleted: true })),
      ...(intent.edited ?? []),
      ...(intent.copied ?? []).map(({ rule, name }) => ({ rule, copy: name })),
    ];
    this.byPlace = groupBy(fates, ({ rule }) => placeKey(rule));
    const files = new Set(fates.map(({ rule }) => rule.file));
    const placements = [...files].flatMap((file) => project.ownersReaching(file).flatMap(placementsOf));
    // Code in a helper defines another rule at each call.
    for (const [place, same] of groupBy(placements, ({ rule }) => placeKey(rule)))
      if (new Set(same.map(({ rule }) => rule.name.text)).size > 1) this.sharedPlaces.add(place);
  }

  of(defined: Defined): Fate | undefined {
    const place = placeKey(defined);
    const fates = this.byPlace.get(place);
    return this.sharedPlaces.has(place)
      ? fates?.find(({ rule }) => rule.name.text === defined.name)
      : fates?.[0];
  }

  ofRule(rule: Rule): Fate | undefined {
    return this.of({ file: rule.file, span: rule.span, name: rule.name.text });
  }
}

/** Whether a fix edits the rule, or the decorator or key that gives it its action. */
export function isFixed(intent: Intent, group: RuleGroup, parts: readonly Location[]): boolean {
  if (!intent.fixes) return false;
  const first = group.rules[0];
  const end = first && encloses(group, first) ? first.span.start - 1 : group.span.end;
  const head = { file: group.file, span: { start: group.span.start, end } };
  return parts.some((part) => isEditedByFix(intent, part)) || isEditedByFix(intent, head);
}

export function isEditedByFix({ fixes }: Intent, { file, span }: Location): boolean {
  if (file !== fixes?.file) return false;
  const edits = remember(sortedEdits, fixes, () =>
    fixes.edits.toSorted((a, b) => a.span.start - b.span.start),
  );
  return (firstFrom(edits, (edit) => edit.span.end >= span.start)?.span.start ?? Infinity) <= span.end;
}

const sortedEdits = new WeakMap<FileEdits, TextEdit[]>();
