import type { RuleGroup } from "../../../model/contents";
import { Refusal } from "../../../model/refusal";
import type { Changes } from "../../../sources/python/writer/changes";
import { type Code, dictCode, prefixed } from "../../../sources/python/writer/layout";
import { dictNamed, isUsedElsewhere, ownPickerCalls } from "../../../sources/python/writer/quarantineRules";
import type { Declared } from "./declaration";
import { misnamedDecorators, takeRules } from "./takeRules";

/** A copy, so that later changes to the dicts it is made from reach neither table. */
export function assignment(variable: string, entries: readonly Code[]): Code {
  return prefixed(`${variable} = `, dictCode(entries));
}

/** Moves the rules to a new variable above the dataset, so that both tables have the same ones. */
export function hoistRules(
  { blocks, contents, dataset }: Declared,
  groups: readonly RuleGroup[],
  applies = true,
): string {
  const variable = blocks.freeIdentifier(dataset.name, "_drop_rules");
  const entries = takeRules(blocks, contents, dataset, groups, applies ? variable : undefined);
  blocks.above(blocks.lines(assignment(variable, entries)));
  return variable;
}

/** Moves all drop rules of a dataset into the variable of its quarantine. Gives the variable that then has them. */
export function gatherRules(site: Declared, groups: readonly RuleGroup[], variable: string): string {
  const { blocks, contents, dataset } = site;
  const { changes } = blocks;
  const hasOthers = groups.length + misnamedDecorators(contents, dataset).length > 1;
  if (!hasOthers || !isUsedElsewhere(changes.module, variable)) {
    extendVariable(changes, variable, takeRules(blocks, contents, dataset, groups, variable));
    return variable;
  }
  const own = hoistRules(site, groups);
  for (const { rules } of ownPickerCalls(changes.module, dataset))
    changes.edit({ span: rules.span, text: own });
  return own;
}

/** Adds entries to the dict that a quarantine takes its rules from. */
export function extendVariable(changes: Changes, variable: string, entries: readonly Code[]): void {
  if (entries.length === 0) return;
  if (isUsedElsewhere(changes.module, variable))
    throw new Refusal(
      `Other code uses ${variable} too, and would get the new rules. Give it a dict of its own first.`,
    );
  const dict = dictNamed(changes.module, variable);
  if (!dict)
    throw new Refusal(`${variable} is no longer one plain dict. Move the other drop rules into it by hand.`);
  changes.addItems(dict, entries);
}
