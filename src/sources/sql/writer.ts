import { groupBy } from "../../model/collections";
import type { RuleOwner, RuleWriter } from "../../model/contents";
import type { SourceDocument } from "../../model/document";
import { indentAt, lineEndOf, startOfLine } from "../../model/lines";
import { Refusal } from "../../model/refusal";
import type { Action, Rule, RuleDraft } from "../../model/rule";
import { insertion, slice, type Span, type TextEdit } from "../../model/text";
import { quoteIdentifier } from "../../sql/syntax/quote";
import { beginsLine } from "../codeLines";
import { allOf, Comments } from "../comments";
import { deletions } from "../deletions";
import { constraintClause, VIOLATION_CLAUSES } from "./clause";
import type { Declaration } from "./declaration";
import type { Entry, EntryList } from "./entryList";
import type { Expectation } from "./expectation";

interface Place {
  readonly list: EntryList;
  readonly entry: Entry;
  readonly expectation: Expectation;
}

/** `clause` is the draft as it is already written. */
type Clause = RuleDraft & { readonly clause?: string };

export class SqlWriter implements RuleWriter {
  private readonly text: string;
  private readonly lineEnd: string;
  private read?: readonly Declaration[];
  private places?: ReadonlyMap<number, Place>;

  constructor(
    private readonly document: SourceDocument,
    private readonly readDeclarations: () => readonly Declaration[],
  ) {
    this.text = document.text;
    this.lineEnd = lineEndOf(this.text);
  }

  private get declarations(): readonly Declaration[] {
    return (this.read ??= this.readDeclarations());
  }

  add(owner: RuleOwner, drafts: readonly RuleDraft[]): TextEdit[] {
    const declaration = this.declarations.find(({ span }) => span.start === owner.span.start);
    if (!declaration) throw new Refusal("This dataset is no longer in the file.");
    if (drafts.length === 0) return [];
    const { list, nameSpan, span } = declaration;
    const outer = indentAt(this.text, span.start);
    const indent =
      outer + (/^[ \t]+(?=\S)/m.exec(this.text.slice(span.start))?.[0].slice(outer.length) || "  ");
    const block = (): string => this.lines(drafts, indent) + this.lineEnd + outer;
    if (!list) return [insertion(nameSpan.end, ` (${block()})`)];
    requireClosed(list);
    const { entries, open } = list;
    // Expectations stand after the columns and before the keys.
    const anchor = entries.findLast(({ kind }) => kind !== "key");
    if (anchor) return this.addAfter(list, anchor, drafts);
    return [insertion(open.end, entries.length === 0 ? block() : `${this.lines(drafts, indent)},`)];
  }

  duplicate(rule: Rule, name: string): TextEdit[] {
    const { list, entry, expectation } = this.placeOf(rule);
    requireClosed(list);
    const { nameSpan, condition } = expectation;
    // The copy is written as its rule is, but for the comments around the condition, which stay with the rule.
    const isBare = Comments.in(this.document)
      .of(entry)
      .inside.every(({ start }) => condition.start <= start && start < condition.end);
    const clause =
      isBare && nameSpan.start > entry.start && nameSpan.end < condition.start
        ? this.text.slice(entry.start, nameSpan.start) +
          quoteIdentifier(name) +
          this.text.slice(nameSpan.end, entry.end)
        : undefined;
    return this.addAfter(list, entry, [
      { name, condition: rule.condition.text, action: expectation.action, clause },
    ]);
  }

  remove(rules: readonly Rule[]): TextEdit[] {
    const places = rules.map((rule) => this.placeOf(rule));
    const spans = [...groupBy(places, ({ list }) => list)].flatMap(([list, inList]) =>
      partsToRemove(this.text, list, new Set(inList.map(({ entry }) => entry))),
    );
    const comments = places.flatMap(({ entry }) => allOf(Comments.in(this.document).of(entry)));
    return deletions(this.text, [...spans, ...comments]);
  }

  setAction(rule: Rule, action: Action): TextEdit[] {
    const { entry, expectation } = this.placeOf(rule);
    if (expectation.action === action) return [];
    const { start, end } = expectation.violation;
    // Keep a line break or comment that stands before ON VIOLATION.
    const keyword = start + Math.max(0, this.text.slice(start, end).search(/ON\s+VIOLATION[\w\s]*$/i));
    const keepsGap = keyword > start && (action !== "warn" || /\S/.test(this.text.slice(start, keyword)));
    const isLowerCase = this.text.startsWith("constraint", entry.start);
    const clause = isLowerCase ? VIOLATION_CLAUSES[action].toLowerCase() : VIOLATION_CLAUSES[action];
    return [
      keepsGap
        ? { span: { start: keyword, end }, text: clause.trim() }
        : { span: { start, end }, text: clause },
    ];
  }

  private placeOf(rule: Rule): Place {
    this.places ??= new Map(this.declarations.flatMap(placesIn).map((place) => [place.entry.start, place]));
    const place = this.places.get(rule.span.start);
    if (!place) throw new Refusal("This rule is no longer in the file.");
    return place;
  }

  /** Each draft on a new line, with commas between them. With `lead`, each begins with that comma instead. */
  private lines(drafts: readonly Clause[], indent: string, lead = ""): string {
    const newLine = this.lineEnd + indent;
    const clauses = drafts.map((draft) => {
      // A backslash at its end would carry a comment on to the next line.
      const comments =
        draft.comment
          ?.split(/\r\n?|\n/)
          .map((line) => `-- ${line}`.trimEnd().replace(/\\$|^-- COMMAND -+$/, "$& .")) ?? [];
      return newLine + [...comments, lead + (draft.clause ?? constraintClause(draft, newLine))].join(newLine);
    });
    return clauses.join(lead ? "" : ",");
  }

  private addAfter({ open, entries }: EntryList, anchor: Entry, drafts: readonly Clause[]): TextEdit[] {
    const { text } = this;
    const marginOf = ({ start }: Entry): string => text.slice(startOfLine(text, start), start);
    const before = marginOf(anchor);
    const leadsLine = /^[\s(,]*$/.test(before);
    const comments = Comments.in(this.document);
    const { beside } = comments.of(anchor);
    if (!leadsLine && !beside && drafts.length === 1 && drafts.every(({ comment }) => !comment)) {
      return drafts.map((draft) =>
        insertion(anchor.end, `, ${draft.clause ?? constraintClause(draft, this.lineEnd)}`),
      );
    }
    const [, margin = "", lead] =
      /^(\s*)(,\s*)$/.exec(marginOf(anchor === entries[0] ? (entries[1] ?? anchor) : anchor)) ?? [];
    if (lead && (!beside || text.slice(anchor.end, beside.start).trim() === ""))
      return [insertion((beside ?? anchor).end, this.lines(drafts, margin, lead))];

    const lines = this.lines(
      drafts,
      leadsLine ? before.replace(/\S/g, " ") : `${indentAt(text, open.start)}  `,
    );
    if (!beside) return [insertion(anchor.end, `,${lines}`)];
    // A comment at the end of the line stays with the entry that it is about.
    const gap = { start: anchor.end, end: beside.start };
    const punctuation = slice(text, gap).trimEnd();
    const space = slice(text, gap).slice(punctuation.length);
    return [{ span: gap, text: `,${space}` }, insertion(beside.end, lines + punctuation)];
  }
}

/** The entries and their commas, and the brackets of a list that is left empty. */
function partsToRemove(
  text: string,
  { open, close, entries, isStray }: EntryList,
  removed: ReadonlySet<Entry>,
): Span[] {
  const spans: Span[] = [...removed];
  let commas: Span[] = [];
  let hasKept = false;
  for (const entry of entries) {
    if (!removed.has(entry)) {
      // One comma stays between two entries: the one that begins this one's line, or else the first.
      const last = commas.at(-1);
      const kept = last && beginsLine(text, last.start) ? last : commas[0];
      spans.push(...commas.filter((comma) => !hasKept || comma !== kept));
      [commas, hasKept] = [[], true];
    }
    if (entry.comma) commas.push(entry.comma);
  }
  if (entries.slice(-1).some((entry) => removed.has(entry))) spans.push(...commas);
  return hasKept || !close || isStray ? spans : [open, ...spans, close];
}

function placesIn({ list }: Declaration): Place[] {
  if (!list) return [];
  return list.entries.flatMap((entry) =>
    entry.expectation ? { list, entry, expectation: entry.expectation } : [],
  );
}

function requireClosed({ close, isStray }: EntryList): void {
  if (isStray) throw new Refusal("Move this dataset's constraints into brackets after its name first.");
  if (!close)
    throw new Refusal("The list after this dataset's name is never closed. Add the missing ) first.");
}
