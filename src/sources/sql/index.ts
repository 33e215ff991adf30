import { gather } from "../../model/collections";
import type { Dataset, FileContents, RuleGroup } from "../../model/contents";
import type { SourceDocument } from "../../model/document";
import type { Finding, Fix } from "../../model/problem";
import { moved, slice } from "../../model/text";
import { removal } from "../../sql/syntax/fixes";
import type { SyntaxProblem } from "../../sql/syntax/tree";
import type { Links, Source } from "../source";
import type { Declaration } from "./declaration";
import { columnsOf, type Entry } from "./entryList";
import { ConditionString, NameString } from "./hostStrings";
import { type ParsedSql, parseSql } from "./parse";
import { SqlWriter } from "./writer";

export const CONSTRAINT_SYNTAX = "constraint-syntax";

interface Declared {
  readonly declaration: Declaration;
  /** To be added to its spans. */
  readonly shift: number;
}

class SqlSource implements Source {
  constructor(
    readonly document: SourceDocument,
    readonly parsed: ParsedSql,
  ) {}

  link(links: Links): FileContents {
    const { document, parsed } = this;
    const { file, text } = document;
    const declared = declaredIn(parsed);
    const flowTargets = new Set(gather(parsed.statements, ({ reading }) => reading.flowTarget));
    return {
      document,
      datasets: declared.map((each) => datasetOf(document, each, links, flowTargets)),
      loads: [],
      findings: gather(declared, (each) => findingsOf(file, each)),
      writer: new SqlWriter(document, () => unshifted(text, declared)),
    };
  }
}

/** Reads the datasets of a pipeline's SQL file or notebook. Other SQL has none. */
export function readSql(document: SourceDocument, previous?: Source): Source {
  const before = previous instanceof SqlSource ? previous.parsed : undefined;
  return new SqlSource(document, parseSql(document.text, before));
}

/** Views that any database could have count only in a file that looks like a pipeline's. */
function declaredIn({ statements }: ParsedSql): Declared[] {
  const declared = gather(
    statements,
    ({ reading: { declaration }, shift }) => declaration && { declaration, shift },
  );
  const hasForeignStatement = statements.some(({ reading }) => reading.isForeign);
  const isPipeline = declared.some(
    ({ declaration: { form } }) => form === "pipeline" || (form === "shared" && !hasForeignStatement),
  );
  return isPipeline ? declared : [];
}

/** With the spans that they have in this text, which takes reading it afresh if any has moved. */
function unshifted(text: string, declared: readonly Declared[]): Declaration[] {
  const current = declared.some(({ shift }) => shift !== 0) ? declaredIn(parseSql(text)) : declared;
  return current.map(({ declaration }) => declaration);
}

function findingsOf(file: string, { declaration: { problems, list }, shift }: Declared): Finding[] {
  const movedFix = (fix: Fix): Fix => ({
    ...fix,
    edits: fix.edits.map(({ span, text }) => ({ span: moved(span, shift), text })),
  });
  const findingOf = ({ span, message, fixes }: SyntaxProblem): Finding => ({
    file,
    code: CONSTRAINT_SYNTAX,
    span: moved(span, shift),
    message,
    fixes: fixes?.map(movedFix),
  });
  const findings = problems.map(findingOf);
  const comma = list?.close && list.entries.at(-1)?.comma;
  if (!comma) return findings;
  // Only a warning: the documented grammar has no such comma, but published pipelines do.
  const message = "Nothing follows this comma. Remove it.";
  const fixes = [removal(comma, "the comma", true)];
  return [...findings, { ...findingOf({ span: comma, message, fixes }), severity: "warning" }];
}

function datasetOf(
  document: SourceDocument,
  { declaration, shift }: Declared,
  links: Links,
  flowTargets: ReadonlySet<string>,
): Dataset {
  const { span, name, nameSpan, kind, list, query } = declaration;
  const declaredColumns = list && columnsOf(list);
  return {
    type: "dataset",
    file: document.file,
    span: moved(span, shift),
    name: withParameters(name, links),
    nameSpan: moved(nameSpan, shift),
    kind,
    groups: gather(list?.entries ?? [], (entry) => groupOf(document, entry, shift, links)),
    declaredColumns,
    listedNames: declaredColumns ? undefined : list && gather(list.entries, (entry) => entry.name),
    query: query && { kind: "sql", text: withParameters(slice(document.text, moved(query, shift)), links) },
    hasOtherFlows: flowTargets.has(name.toLowerCase()) || undefined,
  };
}

function groupOf(document: SourceDocument, entry: Entry, shift: number, links: Links): RuleGroup | undefined {
  const { expectation } = entry;
  if (!expectation) return undefined;
  const { file } = document;
  const span = moved(entry, shift);
  const name = new NameString(
    document,
    moved(expectation.nameSpan, shift),
    withParameters(expectation.name, links),
  );
  const condition = new ConditionString(document, moved(expectation.condition, shift));
  return { file, span, action: expectation.action, rules: [{ file, span, name, condition }] };
}

function withParameters(text: string, links: Links): string {
  if (!text.includes("${")) return text;
  return text.replace(/\$\{([^{}]*)\}/g, (written, key: string) => links.parameter(key) ?? written);
}
