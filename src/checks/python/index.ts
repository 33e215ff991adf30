import type { Check } from "../check";
import { appendFlowExpectations } from "./appendFlowExpectations";
import { decoratorArguments } from "./decoratorArguments";
import { jvmInPipeline } from "./jvmInPipeline";
import { malformedEscape } from "./malformedEscape";
import { quarantineLosesNulls } from "./quarantineLosesNulls";
import { unbracketedJoin } from "./unbracketedJoin";
import { unknownDecorator } from "./unknownDecorator";
import { usedBeforeDefined } from "./usedBeforeDefined";

/** The reader of Python finds these as it follows the code. */
export const PYTHON_CHECKS: readonly Check[] = [
  unknownDecorator,
  decoratorArguments,
  usedBeforeDefined,
  appendFlowExpectations,
  quarantineLosesNulls,
  unbracketedJoin,
  jvmInPipeline,
  malformedEscape,
];
