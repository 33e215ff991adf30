import type { Dataset, FileContents } from "../../model/contents";
import { Refusal } from "../../model/refusal";
import { oneLine } from "../../model/wording";
import type { Project } from "../../project/project";
import { wholeJson } from "../../recipes/ingestion";
import { PythonContents } from "../../sources/python";
import type { Call, Definition } from "../../sources/python/syntax/tree";
import { callCode, type Code, onOneLine } from "../../sources/python/writer/layout";
import { entryCode, ruleCode } from "../../sources/python/writer/ruleCode";
import { quoteIdentifier } from "../../sql/syntax/quote";
import { identifierFor } from "../names";
import { type Proposal, SUFFIXES } from "./plan";
import { type Declared, declared, tableMember } from "./python/declaration";
import { assignment } from "./python/dropRules";
import { quarantineOptions } from "./python/feeds";
import { Options } from "./python/options";
import { checkpointBlocks, pickerFor } from "./python/pieces";
import { readerOf, storeRows } from "./python/storedRows";
import { localIn, makesColumn, readsFileMetadata, sourceReads, udfInputs } from "./python/udfInputs";
import { PipelineScope } from "./scope";
import { NO_FULL_REFRESH, Sharing } from "./sharing";
import { traceCode } from "./trace";

export interface Guard {
  readonly column: string;
  /** Which of the dataset's sources has the column, as an index into `guardChoices().sources`. */
  readonly source: number;
  readonly nullPasses: boolean;
}

function functionOf(contents: FileContents, dataset: Dataset): Declared & { readonly node: Definition } {
  const site = contents instanceof PythonContents ? declared(contents, dataset) : undefined;
  if (!site || site.node.type === "call")
    throw new Refusal(
      `${dataset.name} is not a Python function. Add a rule and a quarantine to its source instead.`,
    );
  return { ...site, node: site.node };
}

/** The columns that a dataset is seen to hand to UDFs, and the code of each source that it reads. */
export function guardChoices(
  contents: FileContents,
  dataset: Dataset,
): { columns: string[]; sources: string[] } {
  const {
    blocks: { changes },
    node,
  } = functionOf(contents, dataset);
  return {
    columns: udfInputs(changes, node).map(({ column }) => column),
    sources: sourceReads(changes, node).map((read) => oneLine(changes.code(read))),
  };
}

function wholeJsonCondition(column: string, nullPasses: boolean): string {
  const name = quoteIdentifier(column);
  return nullPasses ? `${name} IS NULL OR ${wholeJson(name)}` : `${name} IS NOT NULL AND ${wholeJson(name)}`;
}

/** The call with which a dataset reads the column, once it is sure that a table can take that call's place. */
function readToGuard(site: Declared & { readonly node: Definition }, { column, source }: Guard): Call {
  const { blocks, node, dataset } = site;
  const { changes } = blocks;
  const guarded = dataset.name + SUFFIXES.guarded;
  const read = sourceReads(changes, node)[source];
  if (!read)
    throw new Refusal(
      `${dataset.name} does not read a table or files in its own function. Guard its source instead.`,
    );
  if (changes.code(read).includes(site.nameCode(SUFFIXES.guarded)))
    throw new Refusal(`${dataset.name} already reads ${guarded}. Add any further rule there.`);
  const use = udfInputs(changes, node).find((input) => input.column === column)?.call.span.start;
  if (makesColumn(changes, node, column, use ?? node.span.end))
    throw new Refusal(
      `${dataset.name} makes ${column} itself, so its source lacks it. Move that step to a dataset of its own first.`,
    );
  const local = localIn(read, node);
  if (local)
    throw new Refusal(
      `The source depends on ${local}, which only the function knows. Define it outside first.`,
    );
  const changing = site.name && (localIn(site.name, node) ?? blocks.reboundIn(changes.code(site.name))[0]);
  if (changing !== undefined || blocks.isInLoop)
    throw new Refusal(
      `${dataset.name} is declared in a loop, or its name is in a variable that changes. Move it into a function that takes the name first.`,
    );
  if (readsFileMetadata(changes, node))
    throw new Refusal(
      `${dataset.name} reads the metadata of its source's files, which a table in between would replace. Read the files in a dataset of its own first.`,
    );
  return read;
}

/** Puts a table of the rows with valid JSON, and its quarantine, between a dataset and its source. */
export function guardJson(
  contents: FileContents,
  dataset: Dataset,
  guard: Guard,
  project?: Project,
): Proposal {
  const { column, nullPasses } = guard;
  const site = functionOf(contents, dataset);
  const { blocks, node } = site;
  const { changes } = blocks;
  const guarded = dataset.name + SUFFIXES.guarded;
  const read = readToGuard(site, guard);
  const scope = new PipelineScope(contents, dataset, project);
  for (const name of [guarded, guarded + SUFFIXES.quarantine]) scope.requireFreeName(name);

  const draft = {
    name: `valid_json_${identifierFor(column)}`,
    condition: wholeJsonCondition(column, nullPasses),
    action: "drop",
  } as const;
  const sharing = new Sharing(scope, [{ name: draft.name, trace: traceCode(contents, draft.condition) }]);
  const { trace, storage } = sharing.storageFor({ code: read });
  const streams = trace.mode === "stream";
  const options = new Options(site, site.call);
  if (streams && options.forbidsFullRefresh)
    throw new Refusal(`${dataset.name} cannot be given a new source, because ${NO_FULL_REFRESH}.`);
  const member = streams ? "table" : tableMember(site, true);
  const decorator = (suffix: string): Code =>
    callCode(
      `@${blocks.callee(member)}`,
      ...quarantineOptions(site, site.nameCode(SUFFIXES.guarded + suffix)),
    );
  const picker = pickerFor(changes, site.contents, node.span.start);
  const variable = blocks.freeIdentifier(guarded, "_drop_rules");
  const code = changes.code(read);
  const reading = { head: code.includes("\n") ? `(${code})` : code };
  const table = {
    base: { text: dataset.name, code: site.name },
    suffix: SUFFIXES.guarded + SUFFIXES.unchecked,
    settings: options,
  };
  const stored = storage && storeRows(site, blocks, { scope, sharing }, storage, table);
  const rows = stored ? undefined : blocks.freeIdentifier(guarded, SUFFIXES.unchecked);
  // A table and not a view, since within one query Spark may call the UDF before it filters.
  blocks.above(
    blocks.lines(assignment(variable, [entryCode(ruleCode(draft, changes.style.quote))])),
    ...(rows ? [blocks.function([], rows, reading)] : []),
    ...checkpointBlocks(blocks, {
      base: dataset.name,
      suffix: SUFFIXES.guarded,
      passing: decorator(""),
      quarantine: decorator(SUFFIXES.quarantine),
      rows: rows ? callCode(rows) : reading,
      stored,
      variable,
      picker,
    }),
  );
  changes.edit({
    span: read.span,
    text: onOneLine(readerOf(blocks, site.nameCode(SUFFIXES.guarded), streams)) ?? "",
  });

  const notes = [
    `${dataset.name} now reads ${guarded}. Rows whose ${column} is not JSON go to ${guarded}${SUFFIXES.quarantine}.`,
    ...sharing.notes,
  ];
  if (streams)
    notes.push(
      `Its stream has a new source, so if it has run before it needs a full refresh, which keeps only what the source still holds.`,
    );
  if (options.isProtected) notes.push(`Row filters and column masks are not copied to the new tables.`);
  return { edits: changes.finish(), notes };
}
