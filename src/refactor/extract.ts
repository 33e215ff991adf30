import { attachLoader } from "../generate/attachLoader";
import { groupBy } from "../model/collections";
import type { Dataset } from "../model/contents";
import { basename, dataFormatOf } from "../model/paths";
import { draftOf, ownerName, placementsOf } from "../model/placement";
import { Refusal } from "../model/refusal";
import type { Rule, RuleDraft } from "../model/rule";
import type { Span } from "../model/text";
import { counted, listed, oneLine } from "../model/wording";
import type { Project } from "../project/project";
import { allOf, Comments, rulesHeldBy } from "../sources/comments";
import { contains } from "../sources/python/syntax/tree";
import { itemsOf } from "../sources/python/writer/lists";
import { printRulesFile } from "../sources/rulesFile/print";
import { type Change, changeOf, followedBy, withCautions, withNotes } from "./change";
import { type Extractable, extractable, type Part } from "./extractable";
import { editable } from "./fileEdits";
import { linkLoader, type Loader } from "./linkLoader";
import { verified } from "./verify";
import { commentsLostTo } from "./verify/comments";

export interface Extraction {
  readonly file: string;
  /** Undefined for a SQL dataset, which cannot load a file, so that its rules are only copied. */
  readonly loader?: Loader;
}

/** The rules that extracting takes, with their comments. */
export function extractedRules(project: Project, dataset: Dataset): RuleDraft[] {
  return draftsOf(project, dataset, extractable(project, dataset));
}

function draftsOf(project: Project, dataset: Dataset, { parts, left }: Extractable): RuleDraft[] {
  const comments = Comments.in(editable(project, dataset.file).document);
  if (parts.length === 0) throw new Refusal(whyNothingMoves(dataset, left));
  return parts.flatMap((part) => {
    const { placements } = part;
    const spans = placements.map(({ rule }) => rule.span);
    const shares = comments.sharedOut(
      commentsLeaving(comments, part),
      spans,
      rulesHeldBy(placements[0]) === 1,
    );
    return placements.map((placement, index) => {
      const isInCondition = (comment: Span): boolean =>
        placement.rule.condition.text.includes(comments.written(comment));
      return { ...draftOf(placement), ...(shares[index] && comments.wordsOf(shares[index], isInCondition)) };
    });
  });
}

/** A decorator or dict that goes as a whole gives up all its comments. From any other, a heading goes with the rule below it. */
function commentsLeaving(comments: Comments, { placements, dict }: Part): Span[] {
  const [first] = placements;
  if (rulesHeldBy(first) === placements.length) return allOf(comments.ofHolder(first));
  const { group } = first;
  const holder = (dict ?? group).span;
  const leaving = new Set(placements.map(({ rule }) => rule.span.start));
  const entries = (dict ? itemsOf(dict) : [...group.rules, ...(group.runtime ?? [])])
    .map(({ span }) => span)
    .filter((span) => contains(holder, span))
    .sort((a, b) => a.start - b.start);
  const inside = comments.within(holder);
  const loose = entries.every(({ start }) => leaving.has(start))
    ? inside
    : comments
        .sharedOut(inside, entries, false)
        .flatMap(({ above }, index) => (leaving.has(entries[index]?.start ?? -1) ? above : []));
  const own = placements.flatMap(({ rule }) => allOf(comments.of(rule.span)));
  return [...new Set([...loose, ...own])].sort((a, b) => a.start - b.start);
}

/** The text of a draft's comments, and of those next to it. */
export function commentsAround({ comment, asides }: RuleDraft): string[] {
  return [asides?.above, comment, asides?.below].flatMap((words) => words?.split("\n") ?? []);
}

function whyNothingMoves(dataset: Dataset, left: Extractable["left"]): string {
  if (left.length > 0) return [`No rule of ${dataset.name} can be extracted.`, ...leftOut(left)].join(" ");
  return placementsOf(dataset).length > 0
    ? `The rules of ${dataset.name} are in a file already.`
    : `${dataset.name} has no rules to extract.`;
}

function leftOut(left: Extractable["left"]): string[] {
  return [...groupBy(left, ({ reason }) => reason)].map(([reason, rules]) => {
    const names = rules.map(({ name }) => oneLine(name));
    return `Left out, since ${reason}: ${listed(names, 10)}.`;
  });
}

function sharersNote(project: Project, dataset: Dataset, parts: readonly Part[]): string[] {
  const sharers = parts
    .flatMap(({ dict, placements }) => (dict ? project.placementsOf(placements[0].rule) : []))
    .flatMap(({ owner }) => (owner === dataset ? [] : ownerName(owner)));
  return sharers.length > 0
    ? [`The dict is shared, so the file now holds these rules for ${listed([...new Set(sharers)], 5)} too.`]
    : [];
}

/** Moves the rules that a dataset's file spells out to a new file, and leaves a loader in their place. */
export function extractRules(project: Project, dataset: Dataset, { file, loader }: Extraction): Change {
  const format = dataFormatOf(file) ?? "json";
  const { parts, left } = extractable(project, dataset);
  const rules = draftsOf(project, dataset, { parts, left });
  const created = [{ file, text: printRulesFile({ form: "grouped", format, rules }) }];
  const intent = { created: { file, rules }, losesCommentsTo: format === "json" ? file : undefined };
  const count = counted(rules.length, "rule");
  const notes = [...leftOut(left), ...sharersNote(project, dataset, parts)];

  if (!loader) {
    const lost = format === "json" ? rules.flatMap(commentsAround) : [];
    const copy = withCautions(
      verified(changeOf(project, [], created), intent),
      lost.length > 0 ? [commentsLostTo(file, lost)] : [],
    );
    return withNotes(
      copy,
      `Copied ${count} to ${basename(file)}. SQL cannot load rules from a file, so ${dataset.name} keeps its constraints.`,
      ...notes,
    );
  }
  const rulesOf = ({ placements }: Part): Rule[] => placements.map(({ rule }) => rule);
  const edits = attachLoader(editable(project, dataset.file), dataset, {
    form: "grouped",
    format,
    rulesPath: loader.rulesPath,
    remove: parts.filter(({ dict }) => !dict).flatMap(rulesOf),
    comments: parts.flatMap((part) =>
      commentsLeaving(Comments.in(editable(project, dataset.file).document), part),
    ),
    fill: parts.flatMap((part) =>
      part.dict ? { dict: part.dict, action: part.placements[0].group.action, rules: rulesOf(part) } : [],
    ),
  });
  const moved = withNotes(
    changeOf(project, [{ file: dataset.file, edits }], created),
    `Moved ${count} to ${basename(file)}.`,
    ...notes,
  );
  return verified(
    followedBy(moved, (now) => linkLoader(now, dataset.file, file, loader)),
    intent,
  );
}
