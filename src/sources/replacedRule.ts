import type { Finding } from "../model/problem";
import type { HostString } from "../model/rule";
import { parseCondition } from "../sql/syntax/parse";

/**
 * The syntax error of a rule that a later one with the same key replaces. It is not listed, so no other check
 * sees it. Its fixes come once it has a name of its own.
 */
export function replacedRuleFindings(name: string, condition: HostString): Finding[] {
  return parseCondition(condition.text)
    .problems.slice(0, 1)
    .map(({ span, message }) => ({
      code: "syntax",
      file: condition.file,
      span: condition.toFile(span),
      rule: name,
      message,
    }));
}
