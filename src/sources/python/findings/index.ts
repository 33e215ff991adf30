import { uniqueBy } from "../../../model/collections";
import type { Finding } from "../../../model/problem";
import { appendFlowExpectations } from "./appendFlowExpectations";
import { decoratorArguments } from "./decoratorArguments";
import { duplicateKey } from "./duplicateKey";
import { jvmInPipeline } from "./jvmInPipeline";
import { malformedEscape } from "./malformedEscape";
import { missingGroup } from "./missingGroup";
import { nonStringCondition } from "./nonStringCondition";
import { quarantineLosesNulls } from "./quarantineLosesNulls";
import type { Detector, Reading } from "./reading";
import { unbracketedJoin } from "./unbracketedJoin";
import { unknownDecorator } from "./unknownDecorator";
import { usedBeforeDefined } from "./usedBeforeDefined";

const DETECTORS: readonly Detector[] = [
  unknownDecorator,
  decoratorArguments,
  missingGroup,
  duplicateKey,
  nonStringCondition,
  usedBeforeDefined,
  appendFlowExpectations,
  quarantineLosesNulls,
  unbracketedJoin,
  jvmInPipeline,
  malformedEscape,
];

export function findingsOf(reading: Reading): Finding[] {
  // Without a dataset, this is no pipeline, and `dp` or `dlt` may be something else.
  if (reading.sites.length === 0) return [];
  const findings = [...reading.run.findings, ...DETECTORS.flatMap((detect) => detect(reading))];
  return uniqueBy(findings, ({ code, file, span }) => `${code} ${span.start} ${file}`);
}
