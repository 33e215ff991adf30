import type { Finding } from "../../../model/problem";
import { replacedRuleFindings } from "../../replacedRule";
import { PythonString } from "../strings/hostString";
import { contains } from "../syntax/tree";
import { entriesInUse, type Detector } from "./reading";

export const duplicateKey: Detector = (reading) => {
  const findings: Finding[] = [];
  for (const last of entriesInUse(reading)) {
    for (let entry = last; entry.replaces; entry = entry.replaces) {
      const { file, span, value } = entry.replaces;
      findings.push({
        code: "duplicate-key",
        file,
        span: contains(entry.span, entry.key.span) ? entry.key.span : entry.span,
        rule: entry.key.text,
        message: `This dict has "${entry.key.text}" twice, and Python keeps only the last. Rename or remove one.`,
        related: [{ file, span, message: "This rule is lost." }],
      });
      if (value.kind !== "text" || value.certainty !== "known") continue;
      const source = reading.run.documents.get(value.file)?.text;
      if (source !== undefined)
        findings.push(...replacedRuleFindings(entry.key.text, new PythonString(value, source, false)));
    }
  }
  return findings;
};
