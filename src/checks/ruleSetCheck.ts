import { gather } from "../model/collections";
import type { RuleOwner } from "../model/contents";
import type { Placement } from "../model/placement";
import type { Finding, Fix } from "../model/problem";
import { Refusal } from "../model/refusal";
import type { Rule } from "../model/rule";
import type { Check } from "./check";
import type { CodedFinding, ConditionFinding } from "./conditionCheck";
import type { Verdict } from "./conditions";

export interface CheckedRule extends Placement {
  readonly verdict: Verdict;
}

/** A finding before it is given its check's code. */
export type Report = Omit<Finding, "code">;

/** Looks at all rules of a dataset or rules file, with their names and actions. It runs on each keystroke. */
export interface RuleSetCheck extends Check {
  run(rules: readonly CheckedRule[], owner: RuleOwner): readonly Report[];
}

/** `reportOn` for a finding that is not the verdict's own, and whose fixes have yet to be tried. */
export function verifiedReport({ rule, verdict }: CheckedRule, finding: CodedFinding): Report[] {
  return verdict.withVerifiedFixes([finding]).map((verified) => reportOn(rule, verified));
}

/** Moves a finding in a rule's condition to where that is written. A fix that the host cannot hold is left out. */
export function reportOn(rule: Rule, { span, message, severity, fixes }: ConditionFinding): Report {
  const { condition } = rule;
  const inFile = ({ title, edits: inCondition, safe }: Fix): Fix | undefined => {
    try {
      const edits = condition.edit(inCondition);
      return edits && { title, edits, safe };
    } catch (error) {
      if (error instanceof Refusal) return undefined;
      throw error;
    }
  };
  const { file } = condition;
  return {
    file,
    span: condition.toFile(span),
    rule: rule.name.text,
    message,
    severity,
    fixes: fixes && gather(fixes, inFile),
  };
}
