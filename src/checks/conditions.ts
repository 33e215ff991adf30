import { remember } from "../model/collections";
import type { Columns } from "../model/schema";
import { type AnalysisOptions, analyze } from "../sql/analysis/analyze";
import { parseCondition } from "../sql/syntax/parse";
import { CONDITION_CHECKS } from "./condition";
import { findLogicalSymbols, logicalSymbol } from "./condition/logicalSymbol";
import { type CodedFinding, type Condition, conditionOf } from "./conditionCheck";
import { emptyCondition, findEmptyCondition } from "./general/emptyCondition";
import { findPastedQuery, queryAsCondition } from "./general/queryAsCondition";
import { syntax } from "./general/syntax";
import { type Traits, traitsOf } from "./ruleSet/traits";
import { notBoolean } from "./types/notBoolean";
import { typeMismatch } from "./types/typeMismatch";
import { type Checked, FixVerifier } from "./verifyFixes";

export type ConditionJudge = (text: string) => Verdict;

/** Each keystroke leaves a verdict behind. */
const MAX_VERDICTS = 250_000;

/** Judges that remember their verdicts. The same columns and mode always give the same judge. */
export class ConditionCache {
  private readonly ansiJudges = new WeakMap<Columns, ConditionJudge>();
  private readonly legacyJudges = new WeakMap<Columns, ConditionJudge>();

  /** Trying fixes takes time, which a caller that shows none can save. */
  constructor(private readonly offersFixes = true) {}

  judge(columns: Columns, ansi: boolean): ConditionJudge {
    return remember(ansi ? this.ansiJudges : this.legacyJudges, columns, () => {
      const verdicts = new Map<string, Verdict>();
      const options = { columns, ansi };
      return (text) => {
        const known = verdicts.get(text);
        if (known) return known;
        if (verdicts.size > MAX_VERDICTS) verdicts.clear();
        // A slice of a file would keep that whole version of the file in memory.
        const copy = ` ${text}`.slice(1);
        const verdict = new Verdict(copy, options, this.offersFixes);
        verdicts.set(copy, verdict);
        return verdict;
      };
    });
  }
}

/** What the checks make of a condition on its own. */
export class Verdict {
  readonly findings: readonly CodedFinding[];
  /** Undefined when Spark would reject the condition. */
  readonly traits: Traits | undefined;
  private typed: Condition | undefined;

  constructor(
    private readonly text: string,
    private readonly options: AnalysisOptions,
    private readonly offersFixes: boolean,
  ) {
    const { condition, findings } = check(text, options);
    this.traits = condition && traitsOf(condition);
    this.findings = findings;
    if (findings.length > 0) this.findings = this.withVerifiedFixes(findings);
  }

  /** Findings in this condition, from any check, each with those of its fixes that mend it. */
  withVerifiedFixes<Found extends CodedFinding>(findings: readonly Found[]): Found[] {
    if (!this.offersFixes) return findings.map((finding) => ({ ...finding, fixes: undefined }));
    const before = { findings: this.findings, isAccepted: this.traits !== undefined };
    return new FixVerifier(this.text, before, (fixed, code) => check(fixed, this.options, code)).verified(
      findings,
    );
  }

  /** Undefined when Spark would reject it. Few are asked for, so it is read again rather than kept. */
  get condition(): Condition | undefined {
    return this.traits && (this.typed ??= readCondition(this.text, this.options).condition);
  }
}

/** With a code, it leaves out the checks of valid conditions that have another. */
function check(
  text: string,
  options: AnalysisOptions,
  only?: string,
): Checked & { readonly condition?: Condition } {
  const { condition, findings } = readCondition(text, options);
  return {
    condition,
    findings: condition ? findings.concat(findingsIn(condition, only)) : findings,
    isAccepted: condition !== undefined,
  };
}

/** Stops at the first stage that fails, so that one mistake gives one problem. */
export function readCondition(
  text: string,
  options: AnalysisOptions,
): { condition?: Condition; findings: readonly CodedFinding[] } {
  const empty = findEmptyCondition(text);
  if (empty) return { findings: [{ ...empty, code: emptyCondition.code }] };
  const query = findPastedQuery(text);
  if (query) return { findings: [{ ...query, code: queryAsCondition.code }] };
  const { tree, problems } = parseCondition(text);
  if (problems[0]) return { findings: [{ ...(findLogicalSymbols(text) ?? problems[0]), code: syntax.code }] };

  const analysis = analyze(tree, options);
  const findings = analysis.problems;
  if (findings.some(({ code }) => code !== "unknown-function"))
    return { findings: withCause(text, findings) };
  const { columns, ansi } = options;
  return { condition: conditionOf({ text, tree, analysis, columns, ansi }), findings };
}

/** A symbol in place of AND or OR is what makes the types around it clash. */
function withCause(text: string, findings: readonly CodedFinding[]): readonly CodedFinding[] {
  const clashes = findings.filter(({ code }) => code === typeMismatch.code || code === notBoolean.code);
  const cause = clashes[0] && findLogicalSymbols(text);
  if (!clashes[0] || !cause) return findings;
  return [{ ...cause, code: clashes[0].code }, ...findings.filter((finding) => !clashes.includes(finding))];
}

function findingsIn(condition: Condition, only: string | undefined): CodedFinding[] {
  const kinds = condition.nodes.map(({ kind }) => kind);
  const findings: CodedFinding[] = [];
  for (const { needs, run, code } of CONDITION_CHECKS) {
    if ((needs && !kinds.includes(needs)) || (only ?? code) !== code) continue;
    for (const { span, message, fixes, severity } of run(condition))
      findings.push({ code, span, message, fixes, severity });
  }
  // With such a symbol the tree is not what the author meant, so what the other checks say of it misleads.
  const misread = findings.find(({ code }) => code === logicalSymbol.code);
  return misread ? [misread] : findings;
}
