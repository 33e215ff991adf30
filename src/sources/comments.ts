import { firstFrom, firstIndex, remember } from "../model/collections";
import type { SourceDocument } from "../model/document";
import { endOfLine, indentAt, startOfLine, startOfNextLine } from "../model/lines";
import { draftOf, isInline, type Placement } from "../model/placement";
import type { Rule, RuleDraft } from "../model/rule";
import { slice, type Span } from "../model/text";
import { beginsLine, isNotebookMark } from "./codeLines";
import { parseData } from "./data";
import { jsonComments, yamlComments } from "./data/comments";
import { pythonComments } from "./python/syntax/chunks";
import { looksLikeCondition } from "./rulesFile/looks";
import { sqlComments } from "./sql/statements";

/** The comments that belong to a piece of code. */
export interface Attached {
  /** On the lines directly above it. */
  readonly above: readonly Span[];
  readonly inside: readonly Span[];
  /** At the end of its last line, with the lines that continue it. */
  readonly beside?: Span;
}

/** An entry's own comments, and those next to it that belong to no entry. */
interface Share {
  readonly own: readonly Span[];
  readonly above: readonly Span[];
  readonly below: readonly Span[];
}

/** What may stand before an entry on its line: a decorator's mark, a list's dash, a leading comma. */
const ENTRY_START = /^[ \t,@-]*$/;
const SPEAKS_OF_FILE = /lakeflow:\s*ignore-file|fmt:\s*o(?:n|ff)/;
/** A line of dashes or the like sets off a section. */
const BANNER = /([-=*#~_─━═])\1\1/;
const CODE = /^,?\s*(?:@\w+\.|["'][^"']*["']\s*[:,]|CONSTRAINT\s|ON VIOLATION\s|[)}\]]|\w+ [A-Z]{3,}\b.*,$)/;
const SPEAKS_OF_LINE = /lakeflow:\s*ignore/;

const byDocument = new WeakMap<SourceDocument, Comments>();

/** Says which comments belong to which rule. The writers move them by it, and edits are verified against it. */
export class Comments {
  private constructor(
    private readonly text: string,
    readonly all: readonly Span[],
  ) {}

  static in(document: SourceDocument): Comments {
    return remember(
      byDocument,
      document,
      () => new Comments(document.text, withContinuations(document.text, spansIn(document))),
    );
  }

  /** With `isHeaded`, the lines above speak of something larger that the code begins. */
  of(span: Span, isHeaded = false): Attached {
    const { all, text } = this;
    const first = this.indexFrom(span.start);
    const next = this.indexFrom(span.end);
    const before = all.length > 0 ? text.slice(startOfLine(text, span.start), span.start) : "";
    const leads = ENTRY_START.test(before);
    const following = all[next];
    const gap =
      following && following.start < endOfLine(text, span.end) ? text.slice(span.end, following.start) : "\n";
    // A comment after a line of several entries, or after the bracket that closes them, is about them all.
    const isBeside = leads ? /^[ \t,)\]}]*$/.test(gap) : /^[ \t,]*$/.test(gap) && !before.includes(",");
    return {
      above: leads ? this.above(first, span, isHeaded) : [],
      inside: all.slice(first, next),
      beside: isBeside ? following : undefined,
    };
  }

  within({ start, end }: Span): Span[] {
    return this.all.slice(this.indexFrom(start), this.indexFrom(end));
  }

  /** A rule that is alone in its decorator has the decorator's comments too. */
  ofRule(rule: Rule, placement?: Placement): Attached {
    const holder = placement && rulesHeldBy(placement) === 1 ? placement : undefined;
    return holder ? this.ofHolder(holder) : this.of(rule.span);
  }

  /** Of the decorator, keyword or clause that holds a rule. Those above a first decorator describe the dataset. */
  ofHolder({ owner, group }: Placement): Attached {
    return this.of(
      group.span,
      startOfLine(this.text, owner.span.start) === startOfLine(this.text, group.span.start),
    );
  }

  /**
   * Shares out the comments of code that is taken apart among its entries. Where the code applies a single rule, all
   * are that rule's.
   */
  sharedOut(comments: readonly Span[], entries: readonly Span[], isOneRule: boolean): Share[] {
    const given = new Set(comments);
    const owned = entries.map((entry) =>
      isOneRule ? comments : allOf(this.of(entry)).filter((each) => given.has(each)),
    );
    const taken = new Set(owned.flat());
    const shares = owned.map((own) => ({ own, above: [] as Span[], below: [] as Span[] }));
    for (const comment of comments.filter((each) => !taken.has(each))) {
      const next = firstIndex(entries.length, (index) => (entries[index]?.start ?? 0) > comment.start);
      const leads = next === 0 || (next < entries.length && beginsLine(this.text, comment.start));
      (leads ? shares[next]?.above : shares[next - 1]?.below)?.push(comment);
    }
    return shares;
  }

  /** Of a share, leaving out those that its entry's code still has. */
  wordsOf(
    { own, above, below }: Share,
    isKept: (comment: Span) => boolean,
  ): Pick<RuleDraft, "comment" | "asides"> {
    const join = (spans: readonly Span[]): string | undefined =>
      spans
        .filter((each) => !isKept(each))
        .map((each) => this.words(each))
        .join("\n") || undefined;
    const lineBefore = ({ start }: Span): string =>
      this.text.slice(startOfLine(this.text, startOfLine(this.text, start) - 1), start);
    const beginsSection = above[0] !== undefined && lineBefore(above[0]).trim() === "";
    return { comment: join(own), asides: { above: join(above), below: join(below), beginsSection } };
  }

  /** The end of the line at an offset, or of the last line that continues its comment. */
  endOfLine(offset: number): number {
    const end = endOfLine(this.text, offset);
    const comment = firstFrom(this.all, (each) => each.end >= end);
    return comment && comment.start < end ? endOfLine(this.text, comment.end) : end;
  }

  /** As written, with its mark. */
  written(comment: Span): string {
    return slice(this.text, comment).trimEnd();
  }

  /** What it says, in any language. */
  words(comment: Span): string {
    return commentWords(this.written(comment));
  }

  private indexFrom(offset: number): number {
    return firstIndex(this.all.length, (index) => (this.all[index]?.start ?? 0) >= offset);
  }

  private above(next: number, span: Span, isHeaded: boolean): Span[] {
    const { all, text } = this;
    let first = next;
    let line = startOfLine(text, span.start);
    for (let comment = all[first - 1]; comment; comment = all[--first - 1]) {
      const written = slice(text, comment);
      const isAdjacent =
        /^[ \t]*\r?\n$/.test(text.slice(comment.end, line)) && beginsLine(text, comment.start);
      if (!isAdjacent || isNotebookMark(written) || standsAlone(commentWords(written))) break;
      line = startOfLine(text, comment.start);
    }
    const run = all.slice(first, next);
    if (run.length === 0 || !(isHeaded || line === 0 || this.headsSection(line, span))) return run;
    return run.slice(run.findLastIndex((each) => !SPEAKS_OF_LINE.test(slice(text, each))) + 1);
  }

  /** Where blank lines part a list into sections, a comment above several entries that have none is their heading. */
  private headsSection(firstLine: number, { start, end }: Span): boolean {
    const { text } = this;
    const margin = indentAt(text, start);
    if (text[startOfLine(text, start) + margin.length] === "@") return false;
    const lineAt = (offset: number): string => text.slice(offset, endOfLine(text, offset));
    const isComment = (line: string): boolean =>
      line.startsWith(`${margin}#`) || line.startsWith(`${margin}--`);
    let hasOthers = false;
    let line = startOfNextLine(text, end);
    for (
      ;
      lineAt(line).trim() !== "" && lineAt(line).startsWith(margin);
      line = startOfNextLine(text, line)
    ) {
      const isEntry = !isComment(lineAt(line)) && /^[^\s)\]}]/.test(lineAt(line).slice(margin.length));
      const previous = lineAt(startOfLine(text, line - 1));
      if (isEntry && isComment(previous) && !standsAlone(commentWords(previous))) return false;
      hasOthers ||= isEntry;
    }
    const isFollowed = lineAt(line).trim() === "" && isComment(lineAt(startOfNextLine(text, line)));
    const gap = startOfLine(text, firstLine - 1);
    const earlier = lineAt(startOfLine(text, Math.max(0, gap - 1)));
    const isPreceded =
      lineAt(gap).trim() === "" && earlier.trim() !== "" && earlier.startsWith(margin) && !isComment(earlier);
    return hasOthers && (isFollowed || isPreceded);
  }
}

export function allOf({ above, inside, beside }: Attached): Span[] {
  return [...above, ...inside, ...(beside ? [beside] : [])];
}

export function commentWords(written: string): string {
  if (written.startsWith("/*")) return written.slice(2).replace(/\*\/$/, "").trim();
  return written
    .replace(/^[ \t]*(?:#|--|\/\/)[ \t]*/gm, "")
    .replaceAll("\r", "")
    .trim();
}

/** It speaks of the file or of a section, or is a rule or column that has been turned off. */
function standsAlone(words: string): boolean {
  const pair = /^[\w .-]+: (.*)/.exec(words)?.[1];
  return (
    SPEAKS_OF_FILE.test(words) ||
    BANNER.test(words) ||
    CODE.test(words) ||
    (pair !== undefined && looksLikeCondition(pair))
  );
}

/** A comment at the end of a line goes on in those below it that are indented deeper than the code around them. */
function withContinuations(text: string, comments: readonly Span[]): Span[] {
  const joined: Span[] = [];
  for (let index = 0; index < comments.length; index++) {
    const first = comments[index] as Span;
    const depth = (offset: number): number => indentAt(text, offset).length;
    const continues = (last: Span, next: Span | undefined): next is Span =>
      next !== undefined &&
      /^[ \t]*\r?\n[ \t]+$/.test(text.slice(last.end, next.start)) &&
      depth(next.start) > depth(first.start);
    let last = first;
    let count = 0;
    if (!beginsLine(text, first.start) && !text.startsWith("/*", first.start))
      for (let next = comments[index + 1]; continues(last, next); next = comments[index + ++count + 1])
        last = next;
    const isContinued = count > 0 && depth(last.start) > depth(startOfNextLine(text, last.end));
    joined.push(isContinued ? { start: first.start, end: last.end } : first);
    if (isContinued) index += count;
  }
  return joined;
}

/** How many rules are written in the decorator, keyword or clause that applies this one. */
export function rulesHeldBy(placement: Placement): number {
  const { owner, group } = placement;
  const isHeld = owner.type === "dataset" && isInline(placement);
  return isHeld ? group.rules.length + (group.runtime?.length ?? 0) + (group.references?.length ?? 0) : 0;
}

function spansIn(document: SourceDocument): Span[] {
  const { language, text } = document;
  if (language === "python") return pythonComments(text);
  if (language === "sql") return sqlComments(text);
  if (language === "json") return jsonComments(text);
  return language === "yaml" && text.includes("#") ? yamlComments(parseData(document)) : [];
}

/** A rule with its pass condition and its comments, to be written elsewhere. */
export function commentedDraft(document: SourceDocument, placement: Placement): RuleDraft {
  const comments = Comments.in(document);
  const { rule } = placement;
  const own = allOf(comments.ofRule(rule, placement)).filter(
    (each) => !rule.condition.text.includes(comments.written(each)),
  );
  return { ...draftOf(placement), comment: own.map((each) => comments.words(each)).join("\n") || undefined };
}
