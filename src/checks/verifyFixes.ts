import { gather } from "../model/collections";
import type { Fix } from "../model/problem";
import { applyEdits, moved, overlap, type Span, type TextEdit } from "../model/text";
import { logicalSymbols } from "../sql/syntax/logicalSymbols";
import { tokenize } from "../sql/syntax/tokens";
import type { CodedFinding } from "./conditionCheck";
import { syntax } from "./general/syntax";

/** What the checks find in a condition, with fixes that have not been tried yet. */
export interface Checked {
  readonly findings: readonly CodedFinding[];
  /** Whether Spark would accept the condition. */
  readonly isAccepted: boolean;
}

/** Trying a fix reads the whole condition again. Other problems get their fixes once these are mended. */
const MOST_TRIES = 200;
const MOST_CHARACTERS_TRIED = 1_000_000;

/** Applies each fix of one condition and checks the result, so that only fixes that work are offered. */
export class FixVerifier {
  private readonly mostTries: number;
  private tokenEdges: ReadonlySet<number> | undefined;
  private doubtful: readonly Span[] | undefined;

  constructor(
    private readonly text: string,
    private readonly before: Checked,
    private readonly check: (text: string, code: string) => Checked,
  ) {
    this.mostTries = Math.min(MOST_TRIES, Math.ceil(MOST_CHARACTERS_TRIED / text.length));
  }

  /** The findings, each with those of its fixes that mend it. */
  verified<Found extends CodedFinding>(findings: readonly Found[]): Found[] {
    let tries = 0;
    return findings.map((finding) => {
      if (!finding.fixes?.length) return finding;
      const fixes = ++tries > this.mostTries ? [] : gather(finding.fixes, (fix) => this.verify(finding, fix));
      return { ...finding, fixes: fixes.length > 0 ? fixes : undefined };
    });
  }

  private verify(finding: CodedFinding, proposed: Fix): Fix | undefined {
    if (overlap(proposed.edits)) return undefined;
    const fix = { ...proposed, edits: proposed.edits.map((edit) => this.keptApart(edit)) };
    if (finding.code === syntax.code) return this.verifySyntaxFix(finding, fix);

    const after = this.check(applyEdits(this.text, fix.edits), finding.code);
    const repeats = ({ findings }: Checked): number =>
      findings.filter(({ code, message }) => code === finding.code && message === finding.message).length;
    const isBroken = syntaxErrorIn(after) !== undefined || (this.before.isAccepted && !after.isAccepted);
    if (isBroken || repeats(after) >= Math.max(1, repeats(this.before))) return undefined;
    this.doubtful ??= doubtfulSymbolsIn(this.text);
    const coversDoubt = this.doubtful.some(({ start, end }) =>
      fix.edits.some(({ span }) => span.start <= start && end <= span.end),
    );
    return coversDoubt ? { ...fix, safe: false } : fix;
  }

  /**
   * Only the first syntax error is reported, so a right fix may uncover the next. The fix takes in repeats of
   * its own mistake. It is safe only if safe fixes of the other errors lead to a condition that parses.
   */
  private verifySyntaxFix({ message }: CodedFinding, fix: Fix): Fix | undefined {
    const edits = [...fix.edits];
    let text = applyEdits(this.text, edits);
    let error = this.syntaxErrorOf(text);
    let tries = 1;
    for (; error?.message === message && tries < this.mostTries; tries++) {
      const repeat = error.fixes?.find(({ safe = false }) => safe === (fix.safe ?? false))?.edits;
      const growth = text.length - this.text.length;
      if (!repeat?.every(({ span }) => span.start - growth >= endOf(edits))) break;
      edits.push(...repeat.map((edit) => this.keptApart({ ...edit, span: moved(edit.span, -growth) })));
      text = applyEdits(this.text, edits);
      error = this.syntaxErrorOf(text);
    }

    // An error in the edit, or in the token after it, is the fix's own.
    const editEnd = endOf(edits) + text.length - this.text.length;
    const errorStart = error?.span.start ?? 0;
    const isElsewhere = tokenize(text).some(({ start }) => editEnd <= start && start < errorStart);
    let safe = fix.safe === true;
    for (let others = 0; error?.fixes?.[0] && others < this.mostTries; others++) {
      safe &&= error.fixes[0].safe === true;
      text = applyEdits(text, error.fixes[0].edits);
      error = this.syntaxErrorOf(text);
    }
    if (error && !isElsewhere) return undefined;
    return { ...fix, edits, safe: safe && !error && doubtfulSymbolsIn(text).length === 0 };
  }

  private syntaxErrorOf(text: string): CodedFinding | undefined {
    return syntaxErrorIn(this.check(text, syntax.code));
  }

  /** With the spaces that keep it from joining a neighbour: `"a"IS NULL` must not become `aIS NULL`. */
  private keptApart({ span, text }: TextEdit): TextEdit {
    if (span.start === span.end) return { span, text };
    const gap = (edge: number, pair: string): string => {
      if (!/^(?:\w\w|--)$/.test(pair)) return "";
      this.tokenEdges ??= new Set(tokenize(this.text).flatMap(({ start, end }) => [start, end]));
      return this.tokenEdges.has(edge) ? " " : "";
    };
    const before = gap(span.start, this.text.charAt(span.start - 1) + text.charAt(0));
    return { span, text: before + text + gap(span.end, text.slice(-1) + this.text.charAt(span.end)) };
  }
}

function syntaxErrorIn({ findings }: Checked): CodedFinding | undefined {
  return findings.find(({ code }) => code === syntax.code);
}

function endOf(edits: readonly TextEdit[]): number {
  return edits.reduce((last, { span }) => Math.max(last, span.end), 0);
}

/** Each `||` that may be meant as OR. No check reports those, so a fix must not remove the last sign of trouble. */
function doubtfulSymbolsIn(text: string): Span[] {
  return logicalSymbols(text).flatMap(({ token, certainty }) => (certainty === "sure" ? [] : token));
}
