import { gather, uniqueBy } from "../../../model/collections";
import { indentAt } from "../../../model/lines";
import { encloses, type Placement } from "../../../model/placement";
import { Refusal } from "../../../model/refusal";
import type { Rule, RuleDraft, WrittenRule } from "../../../model/rule";
import { type Location, slice, type Span } from "../../../model/text";
import { asLinesAbove } from "../../codeLines";
import { argumentOf } from "../callSyntax";
import type { Run } from "../evaluate/context";
import { localScopeOf } from "../mentions";
import { pythonString } from "../strings/literal";
import { contains, descendants, type Expression } from "../syntax/tree";
import type { Changes } from "./changes";
import { byHand, type Written, writtenAs } from "./definitions";
import { MARGIN } from "./layout";

/** A rule's code and comments, ready to be written elsewhere. */
export function asWritten(changes: Changes, rule: Rule, placement: Placement | undefined): WrittenRule {
  const { name, condition } = partsOf(writtenAs(changes, rule));
  if (!condition) throw byHand(rule);
  const { comments } = changes;
  const { above, inside, beside } = comments.ofRule(rule, placement);
  const isInCode = (comment: Span): boolean =>
    [name, condition].some((part) => part && contains(part.span, comment));
  const loose = inside.filter((comment) => !isInCode(comment));
  // One at the end of the entry's own line, in a decorator that goes with it, stays at the end of a line.
  const last = beside ?? loose.find((comment) => comment === comments.of(rule.span).beside);
  return {
    name: name ? movable(changes, name) : pythonString(rule.name.text, changes.style.quote),
    condition: movable(changes, condition),
    above: [...above, ...loose.filter((comment) => comment !== last)].flatMap((comment) =>
      asLinesAbove(comments.written(comment)),
    ),
    beside: last && comments.written(last),
    variables: variablesIn(changes, [name, condition]),
  };
}

/** Builtins and the names that a notebook is given are the same everywhere. */
function variablesIn(
  { module, imports, text }: Changes,
  parts: readonly (Expression | undefined)[],
): WrittenRule["variables"] {
  const { file } = module.document;
  const names = [...descendants(parts)].filter((node) => node.type === "name");
  return gather(
    uniqueBy(names, ({ id }) => id),
    ({ id: name, span }) => {
      const local = localScopeOf(module, name, span);
      const scope = { file, span: local ?? { start: 0, end: text.length } };
      return local || imports.isTaken(name) ? { name, scope, isLocal: local !== undefined } : undefined;
    },
  );
}

/** Sees to it that the names in a moved rule mean at `place` what they did before, by importing them if need be. */
export function bringVariables(
  changes: Changes,
  place: Location,
  { name: rule, written }: RuleDraft,
  findModule: Run["findModule"],
): void {
  for (const { name, scope, isLocal } of written?.variables ?? []) {
    const isHidden =
      localScopeOf(changes.module, name, place.span)?.start !== (isLocal ? scope.span.start : undefined);
    const leadsThere = (module: string): boolean =>
      findModule(module, place.file)?.document.file === scope.file;
    if (
      !isHidden &&
      (encloses(scope, place) || (!isLocal && changes.imports.fromModule(leadsThere, name, place.span.start)))
    )
      continue;
    throw new Refusal(
      `The code of ${rule} uses ${name}, which does not mean the same where the rule would go. Change its action in the code.`,
    );
  }
}

/** There is no name for a keyword of `dict(…)`. */
function partsOf(written: Written): { name?: Expression; condition?: Expression } {
  if (written.as === "item")
    return { name: "key" in written.item ? written.item.key : undefined, condition: written.item.value };
  if (written.as === "pair") {
    return {
      name: argumentOf(written.call, 0, "name", "description")?.value,
      condition: argumentOf(written.call, 1, "inv", "constraint")?.value,
    };
  }
  const [target] = written.statement.targets;
  return target?.type === "subscript" ? { name: target.index, condition: written.statement.value } : {};
}

/** Its later lines keep their distance from its first, but for those inside a string, which are part of the text. */
function movable({ text }: Changes, node: Expression): string {
  const margin = indentAt(text, node.span.start);
  const literals = [...descendants([node])].flatMap((part) => (part.type === "string" ? part.literals : []));
  return slice(text, node.span).replace(/\n([ \t]*)/g, (line, indent: string, offset: number) => {
    const at = node.span.start + offset;
    if (literals.some(({ span }) => span.start <= at && at < span.end)) return line;
    return `\n${MARGIN}${indent.slice(margin.length)}`;
  });
}
