import type { ConditionCheck } from "../conditionCheck";
import { characterClass } from "./characterClass";
import { constantCondition } from "./constantCondition";
import { datePattern } from "./datePattern";
import { invalidRegex } from "./invalidRegex";
import { logicalSymbol } from "./logicalSymbol";
import { mayRaise } from "./mayRaise";
import { missingComma } from "./missingComma";
import { nonDeterministic } from "./nonDeterministic";
import { nullComparison } from "./nullComparison";
import { nullInList } from "./nullInList";
import { patternSyntax } from "./patternSyntax";
import { quotedColumn } from "./quotedColumn";
import { regexBackslash } from "./regexBackslash";
import { reversedRange } from "./reversedRange";
import { stringBackslash } from "./stringBackslash";
import { timestampToday } from "./timestampToday";
import { unquotedDate } from "./unquotedDate";
import { variantCast } from "./variantCast";

export const CONDITION_CHECKS: readonly ConditionCheck[] = [
  characterClass,
  constantCondition,
  datePattern,
  invalidRegex,
  logicalSymbol,
  mayRaise,
  missingComma,
  nonDeterministic,
  nullComparison,
  nullInList,
  patternSyntax,
  quotedColumn,
  regexBackslash,
  reversedRange,
  stringBackslash,
  timestampToday,
  unquotedDate,
  variantCast,
];
