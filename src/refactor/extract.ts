import { attachLoader } from "../generate/attachLoader";
import { groupBy } from "../model/collections";
import type { Dataset } from "../model/contents";
import { basename, dataFormatOf } from "../model/paths";
import { draftOf, ownerName, placeKey, type Placement, placementsOf } from "../model/placement";
import { Refusal } from "../model/refusal";
import type { Rule, RuleDraft } from "../model/rule";
import { counted, listed } from "../model/wording";
import type { Project } from "../project/project";
import { allOf, Comments, rulesHeldBy } from "../sources/comments";
import { printRulesFile } from "../sources/rulesFile/print";
import { type Change, changeOf, followedBy, withCautions, withNotes } from "./change";
import { type Extractable, extractable, isWrittenOut } from "./extractable";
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

function draftsOf(project: Project, dataset: Dataset, parts: readonly Extractable[]): RuleDraft[] {
  const comments = Comments.in(editable(project, dataset.file).document);
  if (parts.length === 0) throw new Refusal(whyNothingMoves(project, dataset));
  return parts.flatMap(({ placements: together, dict }) => {
    const own = together.map(({ rule }) => allOf(comments.of(rule.span)));
    const [first] = together;
    // Those of a decorator or dict that goes as a whole move to the rule below them, or else to its last.
    const ofHolder =
      rulesHeldBy(first) === together.length
        ? allOf(comments.ofHolder(first))
        : dict?.entries.length === together.length
          ? [...new Set([...comments.of(dict.span).inside, ...own.flat()])]
          : undefined;
    const taken = new Set(own.flat());
    const loose = groupBy(
      ofHolder?.filter((comment) => !taken.has(comment)) ?? [],
      ({ start }) => together.find(({ rule }) => rule.span.start > start) ?? together.at(-1),
    );
    return together.map((placement, index) => {
      const { text } = placement.rule.condition;
      const spans = [
        ...(own[index] ?? []).filter((comment) => ofHolder?.includes(comment) ?? true),
        ...(loose.get(placement) ?? []),
      ];
      const lines = spans
        .filter((comment) => !text.includes(comments.written(comment)))
        .sort((a, b) => a.start - b.start)
        .map((comment) => comments.words(comment));
      return { ...draftOf(placement), comment: lines.join("\n") || undefined };
    });
  });
}

function whyNothingMoves(project: Project, dataset: Dataset): string {
  const placements = placementsOf(dataset);
  const inCode = placementsInCode(project, dataset);
  const elsewhere = inCode.find(({ rule }) => rule.file !== dataset.file)?.rule.file;
  if (elsewhere)
    return `${dataset.name} takes its rules from ${basename(elsewhere)}. Only rules that are written in its own file are extracted.`;
  if (inCode.length > 0 || dataset.groups.some(({ runtime }) => runtime?.length))
    return `The code computes the rules of ${dataset.name}, which a file cannot do.`;
  return placements.length > 0
    ? `The rules of ${dataset.name} are in a file already.`
    : `${dataset.name} has no rules to extract.`;
}

function placementsInCode(project: Project, dataset: Dataset): Placement[] {
  return placementsOf(dataset).filter(({ rule }) => !project.contents(rule.file)?.rulesFile);
}

/** Names the rules that stay in the code, and the other datasets whose rules move too. */
function notesOn(project: Project, dataset: Dataset, parts: readonly Extractable[]): string[] {
  const moved = new Set(parts.flatMap(({ placements }) => placements.map(({ rule }) => placeKey(rule))));
  const left = groupBy(
    placementsInCode(project, dataset).filter(({ rule }) => !moved.has(placeKey(rule))),
    (each) =>
      isWrittenOut(each)
        ? "they are in a dict that is shared, or is built or defined elsewhere"
        : "a file cannot say what the code computes",
  );
  const sharers = parts
    .flatMap(({ dict, placements }) => (dict ? project.placementsOf(placements[0].rule) : []))
    .flatMap(({ owner }) => (owner === dataset ? [] : ownerName(owner)));
  return [
    ...[...left].map(
      ([reason, same]) =>
        `Left out, since ${reason}: ${listed(
          same.map(({ rule }) => rule.name.text),
          10,
        )}.`,
    ),
    ...(sharers.length > 0
      ? [`The dict is shared, so the file now holds these rules for ${listed([...new Set(sharers)], 5)} too.`]
      : []),
  ];
}

/** Moves the rules that a dataset's file spells out to a new file, and leaves a loader in their place. */
export function extractRules(project: Project, dataset: Dataset, { file, loader }: Extraction): Change {
  const format = dataFormatOf(file) ?? "json";
  const parts = extractable(project, dataset);
  const rules = draftsOf(project, dataset, parts);
  const created = [{ file, text: printRulesFile({ form: "grouped", format, rules }) }];
  const intent = { created: { file, rules }, losesCommentsTo: format === "json" ? file : undefined };
  const count = counted(rules.length, "rule");
  const notes = notesOn(project, dataset, parts);

  if (!loader) {
    const lost = format === "json" ? rules.flatMap(({ comment }) => comment?.split("\n") ?? []) : [];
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
  const rulesOf = ({ placements }: Extractable): Rule[] => placements.map(({ rule }) => rule);
  const edits = attachLoader(editable(project, dataset.file), dataset, {
    form: "grouped",
    format,
    rulesPath: loader.rulesPath,
    remove: parts.filter(({ dict }) => !dict).flatMap(rulesOf),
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
