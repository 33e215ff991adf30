import type { RuleOwner, RuleWriter } from "../../../model/contents";
import { indentAt } from "../../../model/lines";
import { isSameRule, placementsOf } from "../../../model/placement";
import { Refusal } from "../../../model/refusal";
import type { Action, Rule, RuleDraft, WrittenRule } from "../../../model/rule";
import { insertion, type TextEdit } from "../../../model/text";
import { beginsLine } from "../../codeLines";
import { decoratorName } from "../api";
import type { DatasetSite } from "../datasets";
import type { Module, Run } from "../evaluate/context";
import { pythonString } from "../strings/literal";
import { type Call, sameSpan, type SyntaxNode } from "../syntax/tree";
import { addRules, calleeLike, inlineDict } from "./adding";
import { asWritten, bringVariables } from "./asWritten";
import { Changes } from "./changes";
import {
  byHand,
  holderOf,
  placementsByRule,
  removeRules,
  requireUnshared,
  type Written,
  writtenAs,
} from "./definitions";
import { callCode, type Code, MARGIN } from "./layout";
import { itemsOf } from "./lists";
import { sharedDict } from "./quarantineRules";
import { entryCode, ruleCode } from "./ruleCode";

export function siteOf(sites: readonly DatasetSite[], owner: RuleOwner): DatasetSite {
  const site = sites.find(({ dataset }) => dataset.file === owner.file && sameSpan(dataset.span, owner.span));
  if (!site) throw new Refusal("The dataset is no longer where it was. Try again.");
  return site;
}

export class PythonWriter implements RuleWriter {
  constructor(
    private readonly module: Module,
    private readonly sites: readonly DatasetSite[],
    private readonly findModule: Run["findModule"],
  ) {}

  add(owner: RuleOwner, drafts: readonly RuleDraft[]): TextEdit[] {
    const changes = new Changes(this.module);
    for (const draft of drafts) bringVariables(changes, owner, draft, this.findModule);
    addRules(
      changes,
      siteOf(this.sites, owner),
      drafts.map((draft) => ruleCode(draft, changes.style.quote)),
    );
    return changes.finish();
  }

  duplicate(rule: Rule, name: string): TextEdit[] {
    const changes = new Changes(this.module);
    const written = writtenAs(changes, rule);
    const { condition } = this.written(rule);
    const added = { name: pythonString(name, changes.style.quote), condition, action: "warn" } as const;
    const below = ({ span }: SyntaxNode, code: Code): void => {
      if (!beginsLine(changes.text, span.start)) throw byHand(rule);
      changes.insertLines(span.start, [code], changes.lineBelow({ span }));
    };
    if (written.as === "item") {
      const entry = entryCode(added);
      changes.addItems(
        written.list,
        [written.list.type === "dict" ? entry : { head: "**{", items: [entry], tail: "}" }],
        written.item,
      );
    } else if (written.as === "assignment") {
      const [target] = written.statement.targets;
      if (target?.type !== "subscript") throw byHand(rule);
      below(written.statement, {
        head: `${changes.code(target.object)}[${added.name}] = ${condition.includes(MARGIN) ? `(${condition})` : condition}`,
      });
    } else {
      const callee = changes.code(written.call.callee);
      const parent = written.path.at(-2);
      if (parent?.type === "decorator") below(parent, callCode(`@${callee}`, added.name, added.condition));
      else if (parent?.type === "call" && parent.callee === written.call) {
        const { start, end } = parent.brackets;
        changes.edit(
          insertion(
            start,
            `(${callee}(${added.name}, ${condition.replaceAll(MARGIN, indentAt(changes.text, start))})`,
          ),
          insertion(end, ")"),
        );
      } else throw byHand(rule);
    }
    return changes.finish();
  }

  remove(rules: readonly Rule[]): TextEdit[] {
    const changes = new Changes(this.module);
    removeRules(changes, this.sites, rules);
    return changes.finish();
  }

  setAction(rule: Rule, action: Action): TextEdit[] {
    const changes = new Changes(this.module);
    const written = writtenAs(changes, rule);
    const uses = this.sites.flatMap((site) =>
      placementsOf(site.dataset).flatMap((placement) =>
        isSameRule(placement.rule, rule) ? { site, placement } : [],
      ),
    );
    if (uses.length === 0)
      throw new Refusal(`No dataset in this file applies "${rule.name.text}", so it has no action here.`);
    if (uses.every(({ placement }) => placement.group.action === action)) return [];

    requireUnshared(this.sites, [rule]);
    const sites = [...new Set(uses.map(({ site }) => site))];
    const joinsQuarantine =
      action === "drop" && sites.some(({ dataset }) => sharedDict(this.module, dataset));
    if (written.as === "pair" && !joinsQuarantine)
      rename(changes, written.call, decoratorName("one", action));
    else if (joinsQuarantine || !this.renameHolder(changes, written, sites, action)) {
      const code = this.written(rule);
      removeRules(changes, this.sites, [rule]);
      const moved = { ...code, action, written: code };
      for (const site of sites) {
        bringVariables(changes, site.dataset, { ...moved, name: rule.name.text }, this.findModule);
        addRules(changes, site, [moved]);
      }
    }
    return changes.finish();
  }

  written(rule: Rule): WrittenRule {
    return asWritten(new Changes(this.module), rule, placementsByRule(this.sites).get(rule.span.start));
  }

  /** Where the rule is alone in its decorator or keyword, and there is no dict to join, that changes its name. */
  private renameHolder(
    changes: Changes,
    written: Written,
    sites: readonly DatasetSite[],
    action: Action,
  ): boolean {
    const holder =
      written.as === "item" && itemsOf(written.list).length === 1 && holderOf(written.path, sites);
    if (!holder || sites.some((site) => inlineDict(changes, site, action))) return false;
    const { call, keyword } = holder;
    const name = decoratorName("all", action);
    if (!keyword?.keyword) rename(changes, call, name);
    else if (call.args.some((argument) => argument.keyword?.id === name || argument.spread)) return false;
    else changes.edit({ span: keyword.keyword.span, text: name });
    return true;
  }
}

function rename(changes: Changes, call: Call, member: string): void {
  changes.setCallee(call, calleeLike(changes, [call], member, call.span.start));
}
