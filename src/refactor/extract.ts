import { attachLoader } from "../generate/attachLoader";
import { groupBy } from "../model/collections";
import type { Dataset } from "../model/contents";
import { basename, dataFormatOf } from "../model/paths";
import { draftOf, isInline, placementsOf } from "../model/placement";
import { Refusal } from "../model/refusal";
import type { RuleDraft } from "../model/rule";
import { counted, listed } from "../model/wording";
import type { Project } from "../project/project";
import { allOf, Comments, rulesHeldBy } from "../sources/comments";
import { printRulesFile } from "../sources/rulesFile/print";
import { type Change, changeOf, followedBy, withCautions, withNotes } from "./change";
import { isExtractable } from "./extractable";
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
  const comments = Comments.in(editable(project, dataset.file).document);
  const placements = placementsOf(dataset).filter(isExtractable);
  if (placements.length === 0) throw new Refusal(whyNothingMoves(project, dataset));
  return [...groupBy(placements, ({ group }) => group).values()].flatMap((together) => {
    const own = together.map(({ rule }) => allOf(comments.of(rule.span)));
    const [first] = together;
    // Those of a decorator that goes as a whole move to the rule below them, or else to its last.
    const ofHolder =
      first && rulesHeldBy(first) === together.length ? allOf(comments.ofHolder(first)) : undefined;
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
  const inCode = placements.filter(({ rule }) => !project.contents(rule.file)?.rulesFile);
  if (inCode.some((each) => !isInline(each)))
    return `${dataset.name} takes its rules from a variable, which other code may use. Only rules that are written in its decorators are extracted.`;
  if (inCode.length > 0 || dataset.groups.some(({ runtime }) => runtime?.length))
    return `The code computes the rules of ${dataset.name}, which a file cannot do.`;
  return placements.length > 0
    ? `The rules of ${dataset.name} are in a file already.`
    : `${dataset.name} has no rules to extract.`;
}

/** Moves a dataset's inline rules to a new file, and leaves a loader in their place. */
export function extractRules(project: Project, dataset: Dataset, { file, loader }: Extraction): Change {
  const format = dataFormatOf(file) ?? "json";
  const rules = extractedRules(project, dataset);
  const created = [{ file, text: printRulesFile({ form: "grouped", format, rules }) }];
  const intent = { created: { file, rules }, losesCommentsTo: format === "json" ? file : undefined };
  const count = counted(rules.length, "rule");
  const left = placementsOf(dataset)
    .filter((each) => isInline(each) && !isExtractable(each))
    .map(({ rule }) => rule.name.text);
  const leftOut =
    left.length > 0 ? [`Left out, since a file cannot say what the code computes: ${listed(left, 10)}.`] : [];

  if (!loader) {
    const lost = format === "json" ? rules.flatMap(({ comment }) => comment?.split("\n") ?? []) : [];
    const copy = withCautions(
      verified(changeOf(project, [], created), intent),
      lost.length > 0 ? [commentsLostTo(file, lost)] : [],
    );
    return withNotes(
      copy,
      `Copied ${count} to ${basename(file)}. SQL cannot load rules from a file, so ${dataset.name} keeps its constraints.`,
      ...leftOut,
    );
  }
  const remove = placementsOf(dataset)
    .filter(isExtractable)
    .map(({ rule }) => rule);
  const edits = attachLoader(editable(project, dataset.file), dataset, {
    form: "grouped",
    format,
    rulesPath: loader.rulesPath,
    remove,
  });
  const moved = withNotes(
    changeOf(project, [{ file: dataset.file, edits }], created),
    `Moved ${count} to ${basename(file)}.`,
    ...leftOut,
  );
  return verified(
    followedBy(moved, (now) => linkLoader(now, dataset.file, file, loader)),
    intent,
  );
}
