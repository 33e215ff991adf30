import { groupBy, uniqueBy } from "../../model/collections";
import { basename } from "../../model/paths";
import { placeKey, type Placement, placementsOf } from "../../model/placement";
import { slice, type Span, type TextEdit } from "../../model/text";
import type { Project } from "../../project/project";
import { allOf, Comments, commentWords } from "../../sources/comments";
import { sqlComments } from "../../sources/sql/statements";
import { type Caution, type Change, filesOf } from "../change";
import { type Fates, type Intent, isFixed } from "./intent";
import { refusal } from "./rules";

/** A comment, and the rule that it belongs to. */
interface Noted {
  readonly words: string;
  readonly placement?: Placement;
  readonly isInCondition?: boolean;
  /** An edit takes it from where it stands. */
  readonly isReplaced?: boolean;
}

/** Refuses an edit that loses a comment or leaves it on another rule, unless its own rule is deleted. */
export function verifyComments(change: Change, intent: Intent, fates: Fates): Caution[] {
  const files = filesOf(change);
  const before = change.edits.flatMap(({ file, edits }) => commentsIn(change.before, file, edits));
  if (before.length === 0) return [];
  const after = groupBy(
    files.flatMap((file) => commentsIn(change.after, file)),
    ({ words }) => words,
  );
  const lost: string[] = [];
  for (const [words, same] of groupBy(before, (noted) => noted.words)) {
    const left = after.get(words) ?? [];
    const take = (test: (rule: string | undefined) => boolean): boolean => {
      const at = left.findIndex(({ placement }) => test(placement?.rule.name.text));
      return at >= 0 && left.splice(at, 1).length > 0;
    };
    const wanted = same.map((noted) => whereDue(noted, intent, fates));
    const strayed = wanted.filter(({ rule, mayGo }) => !take((now) => now === rule) && !mayGo);
    // The layout around a rule that stays may change so that a comment reads as the group's, or the other way.
    for (const { rule, isMoved, isRewritten } of strayed) {
      if (take((now) => (rule === undefined ? !isRewritten : now === undefined && !isMoved))) continue;
      const heir = rule === undefined && left[0]?.placement?.rule.name.text;
      if (heir) throw refusal(`The edit would leave the comment "${words}" on the rule ${heir}.`);
      if (left.length > 0) throw refusal(`The edit would part the comment "${words}" from the rule ${rule}.`);
      lost.push(words);
    }
    const ofDeleted = wanted.find(({ mayGo, rule }) => mayGo && rule === DELETED);
    const heir = left.find(({ placement }) => placement)?.placement?.rule.name.text;
    if (ofDeleted && heir !== undefined)
      throw refusal(`The edit would leave the comment "${words}" on the rule ${heir}.`);
  }
  if (lost.length === 0) return [];
  if (intent.restoresCommit)
    return [
      { message: "These comments are not in the last commit, so the merge removes them.", details: lost },
    ];
  if (intent.losesCommentsTo === undefined) throw refusal(`The edit would lose the comment "${lost[0]}".`);
  return [commentsLostTo(intent.losesCommentsTo, lost)];
}

export function commentsLostTo(file: string, comments: readonly string[]): Caution {
  const message = `JSON has no comments, so ${basename(file)} will not have these. A YAML file would keep them.`;
  return { message, details: comments };
}

/** No rule has this name. */
const DELETED = "\0";

function whereDue(
  { placement, isInCondition, isReplaced }: Noted,
  intent: Intent,
  fates: Fates,
): { rule?: string; isMoved?: boolean; mayGo?: boolean; isRewritten?: boolean } {
  if (!placement) return { isRewritten: isReplaced && (intent.created ?? intent.restructured) !== undefined };
  const { group, rule } = placement;
  const fate = fates.ofRule(rule);
  if (fate?.isDeleted) return { rule: DELETED, mayGo: true };
  if (isFixed(intent, group, [rule, rule.name])) return {};
  return {
    rule: fate?.name ?? rule.name.text,
    isMoved: fate?.action !== undefined,
    mayGo: isInCondition && fate?.isTyped,
  };
}

/** Those of the file's own language, and those inside its rules' conditions. */
function commentsIn(project: Project, file: string, edits: readonly TextEdit[] = []): Noted[] {
  const document = project.document(file);
  if (!document) return [];
  const comments = Comments.in(document);
  const placements = project.ownersReaching(file).flatMap(placementsOf);
  const owners = new Map<Span, Placement>();
  const conditions: Noted[] = [];
  const inConditions = new Set<Span>();
  for (const placement of uniqueBy(placements, ({ rule }) => placeKey(rule))) {
    const { rule } = placement;
    if (rule.file !== file) continue;
    for (const comment of allOf(comments.ofRule(rule, placement))) owners.set(comment, placement);
    const { text, span, file: written } = rule.condition;
    for (const comment of written === file ? comments.of(span).inside : [])
      if (text.includes(comments.written(comment))) inConditions.add(comment);
    for (const comment of /--|\/\*/.test(text) ? sqlComments(text) : [])
      conditions.push({ words: commentWords(slice(text, comment)), placement, isInCondition: true });
  }
  const own = comments.all.filter((comment) => !inConditions.has(comment));
  const replaced = new Set(edits.flatMap(({ span }) => comments.within(span)));
  // In another language, a comment of several lines is several comments.
  return [
    ...own.map((comment) => ({
      words: comments.words(comment),
      placement: owners.get(comment),
      isReplaced: replaced.has(comment),
    })),
    ...conditions,
  ]
    .flatMap((noted) => noted.words.split("\n").map((line) => ({ ...noted, words: line.trim() })))
    .filter(({ words }) => words !== "");
}
