import type { Span } from "../../model/text";
import type { Slip } from "./escapes";

const UNPRINTABLE = /[^\t\n\r\x20-\x7e\xa0-\u2027\u202a-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;
const COMMENT_OR_TABS = /(?<![^\s])#.*|\t+/g;

/** Characters that js-yaml lets through and PyYAML does not. `strings` are the quoted and block scalars, in order. */
export function characterSlips(text: string, strings: readonly Span[]): Slip[] {
  return [...unprintable(text), ...tabs(text, strings)];
}

const STRAY_MARKS: readonly (readonly [RegExp, string])[] = [
  [/^\t+(?=\S)/m, "YAML cannot be indented with tabs. Use spaces."],
  [
    /\xa0(?<=^ *(?:- +)?(?:[\w-]+:|-)?\xa0)/m,
    "This is a no-break space, which YAML takes for part of a name. Use an ordinary space.",
  ],
  [/^```.*/m, "A Markdown fence is not YAML. Remove it, and the one that closes it."],
];

/** Something that comes with pasted text and derails the parser, whose own message would point elsewhere. */
export function strayMark(text: string): Slip | undefined {
  for (const [pattern, message] of STRAY_MARKS) {
    const mark = pattern.exec(text);
    if (mark) return { span: { start: mark.index, end: mark.index + mark[0].length }, message };
  }
  return undefined;
}

function unprintable(text: string): Slip[] {
  return Array.from(text.matchAll(UNPRINTABLE), ({ 0: character, index }) => {
    const hex = character.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0");
    const effect = /[\x85\u2028\u2029]/.test(character) ? "takes for a line break" : "rejects";
    return {
      span: { start: index, end: index + 1 },
      message: `Here is an invisible character that PyYAML ${effect}. Remove it, or write \\u${hex} between double quotes.`,
    };
  });
}

function tabs(text: string, strings: readonly Span[]): Slip[] {
  if (!text.includes("\t")) return [];
  const found: Span[] = [];
  let from = 0;
  for (const string of [...strings, { start: text.length, end: text.length }]) {
    for (const { 0: match, index } of text.slice(from, string.start).matchAll(COMMENT_OR_TABS)) {
      if (match.startsWith("\t")) found.push({ start: from + index, end: from + index + match.length });
    }
    from = string.end;
  }
  const [first] = found;
  if (!first) return [];
  const indents = (span: Span): boolean => text[span.start - 1] === "\n";
  // Among lines indented with spaces, the width of a tab is a guess. Without any, a block of text has tabs too.
  const usesSpaces = /^ +\S/m.test(text);
  const allIndents = Array.from(text.matchAll(/(?<=\n)\t+/g), ({ 0: run, index }) => ({
    start: index,
    end: index + run.length,
  }));
  const replaced = usesSpaces ? found : [...allIndents, ...found.filter((span) => !indents(span))];
  const edits = replaced.map((span) => ({
    span,
    text: indents(span) ? "  ".repeat(span.end - span.start) : " ",
  }));
  const safe = found.every(indents) && !usesSpaces;
  return [
    {
      span: first,
      message: "PyYAML allows a tab only inside quotes, a block of text or a comment. Use spaces.",
      fixes: [{ title: "Replace the file's tabs with spaces", edits, safe }],
    },
  ];
}
