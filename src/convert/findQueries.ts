import { LineIndex } from "../model/lines";
import { slice, type Span } from "../model/text";
import { withLineFeeds } from "../sources/document";
import { PLACEHOLDER } from "../sql/syntax/tokens";
import { type Conversion, convertQuery, refused } from "./convertQuery";
import { ruleObjectsIn } from "./ruleObjects";
import { statementsIn } from "./statements";

export type FoundQuery = Conversion & {
  /** The query, or in JSON its object. */
  readonly span: Span;
  /** From the comment or the line of prose above it, or the object's `description`. */
  readonly description?: string;
  /** The comments inside the query, which its condition leaves out. */
  readonly remarks?: readonly string[];
  /** It names {{DATAFRAME}}, so it is meant for conversion even in a file of other SQL. */
  readonly hasPlaceholder: boolean;
};

/** Code, and the line of prose before its fence. */
interface Block extends Span {
  readonly caption?: string;
}

const FENCE = /^([ \t]*(```+|~~~+)[ \t]*((?!select\b|with\b)[\w-]+|))([^]*?)(?:\2[`~]*[ \t]*\r?$|(?![^]))/gim;
const JSON_START = /^\s*(?:\/\/.*\r?\n\s*)*(?:\[\s*[{"\]]|\{\s*["}])/;

/** Every query in SQL, in Markdown or in a JSON list of BuckGPT rules, each converted or refused. */
export function findQueries(written: string): FoundQuery[] {
  // A byte order mark becomes a space, so that spans hold in what was given.
  const text = withLineFeeds(written).replace(/^\ufeff/, " ");
  const lines = new LineIndex(text);
  return blocksOf(text).flatMap((block) =>
    JSON_START.test(slice(text, block)) ? fromJson(text, block, lines) : fromSql(text, block),
  );
}

function blocksOf(text: string): Block[] {
  const whole = { start: 0, end: text.length };
  if (JSON_START.test(text)) return [whole];
  if (/^\s*`select\s[^`]*`\s*$/i.test(text))
    return [{ start: text.indexOf("`") + 1, end: text.lastIndexOf("`") }];

  const fences = [...text.matchAll(FENCE)];
  if (fences.length === 0) return [whole];
  return fences.flatMap(({ 1: opening = "", 3: language = "", 4: code = "", index }, position) => {
    const isWanted =
      /sql|^json|^databricks$/i.test(language) ||
      (/^(?:text|txt|)$/i.test(language) && /\bselect\b/i.test(code));
    if (!isWanted) return [];
    const previous = fences[position - 1];
    const prose = text.slice(previous ? previous.index + previous[0].length : 0, index);
    const start = index + opening.length;
    return { start, end: start + code.length, caption: captionOf(prose) };
  });
}

function captionOf(prose: string): string | undefined {
  const line = prose.trimEnd().split("\n").at(-1) ?? "";
  return line.replaceAll("**", "").replace(/^[\s#>*-]*(?:\d+\.\s+)?|:$/g, "") || undefined;
}

function fromSql(text: string, block: Block): FoundQuery[] {
  const statements = statementsIn(text, block);
  return statements.map(({ span, comment, remarks }) => {
    const sql = slice(text, span);
    const description = comment ?? (statements.length === 1 ? block.caption : undefined);
    return { ...convertQuery(sql), span, description, remarks, hasPlaceholder: PLACEHOLDER.test(sql) };
  });
}

function fromJson(text: string, block: Span, lines: LineIndex): FoundQuery[] {
  return ruleObjectsIn(text, block, lines).map(({ span, description, sql, refusal }) => {
    const conversion = refusal ? { refusal } : convertOnlyQuery(sql);
    return { ...conversion, span, description, hasPlaceholder: PLACEHOLDER.test(sql) };
  });
}

function convertOnlyQuery(sql: string): Conversion & Pick<FoundQuery, "remarks"> {
  const [first, second] = blocksOf(sql).flatMap((block) => statementsIn(sql, block));
  if (second)
    return refused("several statements", "This rule's sql holds several statements. Give each its own rule.");
  return { ...convertQuery(first ? slice(sql, first.span) : ""), remarks: first?.remarks };
}
