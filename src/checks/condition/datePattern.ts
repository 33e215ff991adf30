import { quoteString } from "../../sql/syntax/quote";
import { atEach, type ConditionCheck } from "../conditionCheck";
import { changeTo } from "./support/fixes";

export const datePattern: ConditionCheck = {
  code: "date-pattern",
  severity: "warning",
  reason:
    "Case matters in Spark's date patterns: `mm` is the minute and `MM` the month, `DD` is the day of the " +
    "year, and `YYYY` is refused.",
  example: {
    bad: "try_to_timestamp(born, 'yyyy-mm-dd') IS NOT NULL",
    good: "try_to_timestamp(born, 'yyyy-MM-dd') IS NOT NULL",
  },
  ...atEach("call", ({ name, args: [, pattern] }) => {
    if (pattern?.kind !== "string" || !TAKES_PATTERN.test(name)) return undefined;
    const isInPattern = ({ wrong }: Slip): boolean => pattern.value.search(wrong) >= 0;
    if (!SLIPS.some(isInPattern)) return undefined;
    const slips = [...SLIPS, ...FURTHER_SLIPS].filter(isInPattern);
    const meant = quoteString(
      slips.reduce((text, { wrong, right }) => text.replace(wrong, right), pattern.value),
    );
    return {
      span: pattern,
      message: `In a date pattern, ${slips.map(({ why }) => why).join(", and ")}. Write ${meant}.`,
      fixes: [changeTo(pattern, meant)],
    };
  }),
};

const TAKES_PATTERN =
  /^((try_)?to_(date|timestamp(_ltz|_ntz)?)|(to_)?unix_timestamp|date_format|from_unixtime)$/;

interface Slip {
  readonly wrong: RegExp;
  readonly right: string;
  readonly why: string;
}

const SLIPS: readonly Slip[] = [
  { wrong: /YYYY/g, right: "yyyy", why: "YYYY is a week-based year, which Spark refuses" },
  {
    wrong: /(?<=^[^M]*(?:yy|YY|dd|DD)[-/.]?)mm(?=[-/.]?(?:dd|DD|yy|YY|$))|^mm(?=[-/.]?(?:dd|DD)[^M]*$)/g,
    right: "MM",
    why: "mm is the minute",
  },
  {
    wrong: /(?<=(?:MM|mm)[-/.]?)DD(?!D)|^DD(?=[-/.]?(?:MM|mm))/g,
    right: "dd",
    why: "DD is the day of the year",
  },
  { wrong: /(?<=(?:HH|hh):)MM/g, right: "mm", why: "MM is the month" },
];

/** Some can be meant, but not by someone who has made one of the slips above. */
const FURTHER_SLIPS: readonly Slip[] = [
  { wrong: /(?<!Y)YY(?!Y)/g, right: "yy", why: "YY is a week-based year" },
  { wrong: /HH24/g, right: "HH", why: "HH24 is not Spark's" },
  { wrong: /(?<=:)MI/gi, right: "mm", why: "MI is not Spark's" },
  { wrong: /(?<=^[^a]*)hh(?=[^a]*$)/g, right: "HH", why: "hh counts only to 12" },
  { wrong: /(?<=:(?:mm|MM|MI):)SS(?!S)/g, right: "ss", why: "SS is a fraction of a second" },
];
