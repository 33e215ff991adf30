import { failedOf, type RuleResult, type Watch } from "../model/engine";
import { numberedNamesAfter } from "../model/numberedNames";
import type { RuleDraft } from "../model/rule";
import { slice } from "../model/text";
import { counted } from "../model/wording";
import { type Named, Repeats } from "../refactor/repeats";
import { readRules } from "./answers";
import { type Audited, Auditor } from "./audit";
import { Conversation } from "./conversation";
import type { PolicyDocument } from "./documents/document";
import { correctionRequest, DRAFTING } from "./instructions";
import type { LanguageModel } from "./languageModel";
import { type Part, partsOf } from "./parts";
import { plainText, type Quotation, quotationFinder } from "./quotation";
import { type Subject, tableDisclosure, tableFacts } from "./subject";

export interface DraftRequest {
  readonly model: LanguageModel;
  readonly documents: readonly PolicyDocument[];
  readonly subject: Subject;
  /** The rules that the drafts will join. They are never sent. */
  readonly existing: readonly Named[];
}

/** A rule that passed the audit. It always warns. */
export interface Drafted extends RuleDraft {
  readonly description: string;
  readonly quotation: Quotation;
  readonly result?: RuleResult;
}

export interface Rejected {
  readonly description: string;
  readonly sql: string;
  readonly reason: string;
  /** Only if it is really in the document. */
  readonly quotation?: Quotation;
}

export interface Drafting {
  readonly drafted: readonly Drafted[];
  readonly rejected: readonly Rejected[];
}

/** In characters. A larger part would fit most models, but its rules might not fit one answer. */
const LARGEST_PART = 16_000;
const SMALLEST_PART = 3_000;

/** What `draftRules` will send, a line for each thing. */
export function draftingDisclosure(request: Omit<DraftRequest, "existing">): string[] {
  const texts = request.documents.map((document) => {
    const parts = partsOf(document, partSize(request.model)).length;
    const size = counted(document.text.length, "character") + (parts > 1 ? `, in ${parts} parts` : "");
    return `the whole text of ${document.name} (${size})`;
  });
  return [...texts, ...tableDisclosure(request.subject)];
}

/** Rejects as a whole if any request does, so that a result always covers every document. */
export async function draftRules(request: DraftRequest, watch: Watch = {}): Promise<Drafting> {
  const { model, documents, subject, existing } = request;
  const facts = await tableFacts(subject, watch);
  const auditor = new Auditor(subject, existing, watch);
  const parts = documents.flatMap((document) => partsOf(document, partSize(model)));
  const audited: Audited[][] = [];
  for (const [index, part] of parts.entries()) {
    const activity = `Drafting from ${part.document.name}`;
    watch.onProgress?.({ activity, fraction: parts.length > 1 ? index / parts.length : undefined });
    audited.push(await draftPart(part, facts, new Conversation(model, DRAFTING, watch.signal), auditor));
  }
  return collect(audited.flat(), existing);
}

/** The sign of a query that selects the valid rows. */
export function failsMostRows({ result }: Drafted): boolean {
  return result?.status === "ok" && failedOf(result) > result.passed;
}

/** A token is some three characters, and the instructions, schema and first answer need room too. */
function partSize({ maxInputTokens = Infinity }: LanguageModel): number {
  return Math.max(SMALLEST_PART, Math.min(LARGEST_PART, maxInputTokens));
}

async function draftPart(
  part: Part,
  facts: object,
  chat: Conversation,
  auditor: Auditor,
): Promise<Audited[]> {
  const find = quotationFinder(part);
  const message = JSON.stringify({ ...facts, document: slice(part.document.text, part.span) });
  const first = await auditor.audit(await chat.ask(message, readRules), find);
  const faults = first.flatMap((rule, index) =>
    rule.reason === undefined ? [] : { number: index + 1, problem: rule.forModel ?? rule.reason },
  );
  if (faults.length === 0) return first;

  const corrections = await chat.askOnce(correctionRequest(faults), readRules);
  const second = "value" in corrections ? await auditor.audit(corrections.value, find) : [];
  const open = new Set(second);
  const mended = first.flatMap((rule, index) => {
    if (rule.reason === undefined) return rule;
    const own = [...open].filter(({ corrects, description }) =>
      corrects === undefined ? description === rule.description : corrects === index + 1,
    );
    for (const correction of own) open.delete(correction);
    return own.length > 0 ? own : rule;
  });
  return [...mended, ...open];
}

function collect(audited: readonly Audited[], existing: readonly Named[]): Drafting {
  const nextName = numberedNamesAfter(existing.map(({ name }) => name));
  const repeats = new Repeats<Drafted>();
  const drafted: Drafted[] = [];
  const rejected: Rejected[] = [];
  for (const rule of audited) {
    const { description, quotation } = rule;
    const reject = (reason: string): void =>
      void rejected.push({ description, quotation, sql: plainText(rule.sql), reason: plainText(reason) });
    if (rule.reason !== undefined) {
      reject(rule.reason);
      continue;
    }
    const { condition, result } = rule;
    const twin = repeats.find(condition);
    // Parts overlap, so one sentence may well be drafted twice.
    if (twin && twin.quotation.text !== rule.quotation.text) reject(`It repeats the rule ${twin.name}.`);
    if (twin) continue;
    const comment = commentOn(description, rule.quotation);
    const draft: Drafted = {
      name: nextName(),
      condition,
      action: "warn",
      comment,
      description,
      quotation: rule.quotation,
      result,
    };
    repeats.add(draft);
    drafted.push(draft);
  }
  return { drafted, rejected };
}

/** Each line begins with our own word, so that no tool takes a document's text for a directive. */
function commentOn(description: string, { source, text }: Quotation): string {
  return `Rule: ${description}\nSource: ${source}: "${text}"`.replace(/lakeflow:+/g, "lakeflow");
}
