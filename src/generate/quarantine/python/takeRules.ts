import type { Dataset, RuleGroup } from "../../../model/contents";
import { endOfLine, indentAt, startOfNextLine } from "../../../model/lines";
import { Refusal } from "../../../model/refusal";
import { slice, type Span } from "../../../model/text";
import { beginsLine } from "../../../sources/codeLines";
import { requireDistinctNames } from "../../../sources/distinctNames";
import type { PythonContents } from "../../../sources/python";
import { argumentOf, calledName } from "../../../sources/python/callSyntax";
import {
  type Call,
  contains,
  type Decorator,
  type Definition,
  type Expression,
  sameSpan,
} from "../../../sources/python/syntax/tree";
import { siteOf } from "../../../sources/python/writer";
import { operandCode, spreadOf } from "../../../sources/python/writer/adding";
import type { Changes } from "../../../sources/python/writer/changes";
import { callCode, type Code } from "../../../sources/python/writer/layout";
import { wholeLines } from "../../../sources/python/writer/lists";
import type { PythonBlocks } from "../../pythonBlocks";

const DROP_ALL = "expect_all_or_drop";

/** An entry of a dict, or without `key` all that another dict holds. */
interface Entry {
  readonly key?: Expression;
  readonly value: Expression;
  /** How to spread it, where `**` alone will not do. */
  readonly code?: string;
}

/** The dataset's `expect_or_quarantine` decorators, which Lakeflow does not have. */
export function misnamedDecorators({ sites }: PythonContents, dataset: Dataset): Decorator[] {
  const { node } = siteOf(sites, dataset);
  const decorators = node?.type === "def" ? node.decorators : [];
  return decorators.filter(({ value }) => /^expect(_all)?_or_quarantine$/.test(calledName(value) ?? ""));
}

/**
 * Takes the groups off a dataset's declaration, and gives them as the entries of one dict. The declaration
 * applies `variable` in their place, or without one is left with no drop rule.
 */
export function takeRules(
  blocks: PythonBlocks,
  contents: PythonContents,
  dataset: Dataset,
  groups: readonly RuleGroup[],
  variable: string | undefined,
): Code[] {
  requireDistinctNames(groups.flatMap(({ rules }) => rules.map(({ name }) => name.text)));
  const { node } = siteOf(contents.sites, dataset);
  if (node?.type === "call") return takeKeywords(blocks.changes, node, groups, variable);
  const misnamed = misnamedDecorators(contents, dataset);
  return node ? takeDecorators(blocks, node, groups, misnamed, variable) : [];
}

function takeKeywords(changes: Changes, call: Call, groups: readonly RuleGroup[], variable?: string): Code[] {
  if (call.args.some(({ spread }) => spread))
    throw new Refusal("This table takes arguments from a dict, which may hold rules. Write them out first.");
  const taken = call.args.flatMap((argument) => {
    const group = groups.find(({ span }) => sameSpan(span, argument.span));
    return group || argument.keyword?.id === DROP_ALL ? { argument, group } : [];
  });
  const isSettled =
    taken.length === 1 && taken.every(({ argument }) => changes.code(argument.value) === variable);
  if (isSettled) return [];
  if (taken.length === 0 && variable) changes.addItems(call, [{ head: `${DROP_ALL}=${variable}` }]);
  const { text, style } = changes;
  return taken.flatMap(({ argument, group }, index) => {
    const { span, value } = argument;
    const spread = group ? [{ value, code: spreadOf(changes, value, group).head }] : [];
    const entries = value.type === "dict" ? value.entries : spread;
    const applying = index === 0 && variable ? `${DROP_ALL}=${variable}` : "";
    const previous = call.args[call.args.indexOf(argument) - 1];
    if (
      beginsLine(text, span.start) &&
      /^[ \t]*,?[ \t]*(?:#.*)?$/.test(text.slice(span.end, endOfLine(text, span.end)))
    ) {
      const lines = linesAfter(text, previous?.span.end ?? call.brackets.start, span);
      return takeOut(
        changes,
        lines,
        entries,
        applying && `${indentAt(text, span.start)}${applying},${style.lineEnd}`,
      );
    }
    if (applying) return takeOut(changes, span, entries, applying);
    const comma = /^[ \t]*,[ \t]*/.exec(text.slice(span.end))?.[0] ?? "";
    const isLast = comma === "" && taken.length === 1;
    const start =
      isLast && previous && text.slice(previous.span.end, span.start).trim() === ","
        ? previous.span.end
        : span.start;
    return takeOut(changes, { start, end: span.end + comma.length }, entries);
  });
}

/** The lines of an item, with the comment lines between it and the code that ends at `previousEnd`. */
function linesAfter(text: string, previousEnd: number, item: Span): Span {
  const own = wholeLines(text, item);
  const start = startOfNextLine(text, previousEnd);
  const isComments = text.slice(start, own.start).replace(/#.*/g, "").trim() === "";
  return isComments ? { start, end: own.end } : own;
}

/** Gives the entries with the comments of the code that held them. With no entry to go with, the comments stay. */
function takeOut(changes: Changes, span: Span, entries: readonly Entry[], replacement = ""): Code[] {
  const { text, style } = changes;
  const left = entries.length === 0 ? commentsIn(slice(text, span)) : [];
  const kept = left.map((comment) => `${indentAt(text, span.start)}#${comment}${style.lineEnd}`);
  changes.edit({ span, text: kept.join("") + replacement });
  return codesOf(changes, entries, span);
}

/** The comments in code that has no strings. */
function commentsIn(code: string): string[] {
  return code.match(/(?<=#).*/g) ?? [];
}

function takeDecorators(
  blocks: PythonBlocks,
  definition: Definition,
  groups: readonly RuleGroup[],
  misnamed: readonly Decorator[],
  variable?: string,
): Code[] {
  const { changes } = blocks;
  const { decorators } = definition;
  const holders = decorators.filter(
    (decorator) =>
      misnamed.includes(decorator) || groups.some(({ span }) => sameSpan(span, decorator.value.span)),
  );
  if (holders.length < groups.length + misnamed.length)
    throw new Refusal(
      `Some rules of ${definition.name.id} are not in its own decorators. Move them there first.`,
    );
  const settled = holders.find(
    ({ value }) =>
      value.type === "call" && value.args.some((argument) => changes.code(argument.value) === variable),
  );
  const taken = holders.filter((decorator) => decorator !== settled);
  if (variable && !settled) {
    // Not above the first decorator, where other code is inserted.
    const at = taken[0] && wholeLines(changes.text, taken[0].span).end;
    changes.insertLines(definition.header, [callCode(`@${blocks.callee(DROP_ALL)}`, variable)], at);
  }
  return taken.flatMap((decorator) => {
    const previous = decorators[decorators.indexOf(decorator) - 1];
    // The comments above the first decorator are about the dataset.
    const { text } = changes;
    const lines = previous
      ? linesAfter(text, previous.span.end, decorator.span)
      : wholeLines(text, decorator.span);
    return takeOut(changes, lines, entriesOf(decorator.value));
  });
}

function entriesOf(call: Expression): readonly Entry[] {
  const isWhole = call.type === "call" && !call.broken && call.args.every(({ spread }) => !spread);
  const first = isWhole && argumentOf(call, 0, "expectations", "name", "description")?.value;
  if (!first)
    throw new Refusal("A rule's arguments cannot be read here. Write its name and condition out first.");
  const condition = argumentOf(call, 1, "inv", "constraint")?.value;
  if (condition) return [{ key: first, value: condition }];
  return first.type === "dict" ? first.entries : [{ value: first }];
}

/** The entries as code, with the comments between them in `whole`. */
function codesOf(changes: Changes, entries: readonly Entry[], whole: Span): Code[] {
  const { comments } = changes;
  const spans = entries.map(({ key, value }) => ({ start: (key ?? value).span.start, end: value.span.end }));
  const shares = comments.sharedOut(comments.within(whole), spans, entries.length === 1);
  return entries.map(({ key, value, code }, index) => {
    const isInCode = (comment: Span): boolean =>
      [key, value].some((node) => node && contains(node.span, comment));
    return {
      head: key
        ? `${changes.code(key)}: ${changes.code(value)}`
        : (code ?? `**${operandCode(changes, value)}`),
      ...(shares[index] && comments.wordsOf(shares[index], isInCode)),
    };
  });
}
