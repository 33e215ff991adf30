import * as vscode from "vscode";
import { severityOf } from "../../checks/registry";
import type { RuleOwner } from "../../model/contents";
import { type Action, ACTIONS } from "../../model/rule";
import { sqlComments } from "../../sources/sql/statements";
import { ACTION_STYLES } from "../actions";
import type { Workspace } from "../workspace/workspace";
import { askText, choose } from "./ask";

/** Checks the condition as it is typed. Only one that cannot be parsed is turned away. */
export function askCondition(
  workspace: Workspace,
  owner: RuleOwner | undefined,
  title: string,
  value = "",
): Promise<string> {
  const judge = workspace.checker.judgeFor(owner);
  return askText({
    title,
    value,
    prompt: "The Spark SQL condition that good rows meet",
    placeHolder: "order_id IS NOT NULL",
    validateInput(text) {
      if (hasLineComment(text))
        return "Here, -- would hide all that follows it. Take the comment out, or write it as /* … */.";
      const [finding] = judge(text).findings;
      if (!finding) return undefined;
      const { Error, Warning, Info } = vscode.InputBoxValidationSeverity;
      const isUnparsed = ["syntax", "empty-condition", "query-as-condition"].includes(finding.code);
      const isMild = severityOf(finding) === "info";
      return { message: finding.message, severity: isUnparsed ? Error : isMild ? Info : Warning };
    },
  });
}

/** Takes a condition that was typed elsewhere as it is, unless there is something to say about it. */
export async function acceptCondition(
  workspace: Workspace,
  owner: RuleOwner | undefined,
  title: string,
  typed: string,
): Promise<string> {
  // A lone word may be a search that found nothing, and a comment may have lost its line break.
  const isSure = /\S\s+\S|[<>=(]/.test(typed) && !hasLineComment(typed);
  if (isSure && workspace.checker.judgeFor(owner)(typed).findings.length === 0) return typed.trim();
  return askCondition(workspace, owner, title, typed);
}

export function askRuleName(title: string, value: string, taken: ReadonlySet<string>): Promise<string> {
  return askText({
    title,
    value,
    prompt: "The rule's name, as the pipeline's metrics will show it",
    validateInput(text) {
      if (text.trim() === "") return "Enter a name.";
      return taken.has(text.trim()) ? "Another rule here has this name." : undefined;
    },
  });
}

export function askAction(title: string, current?: Action): Promise<Action> {
  const choices = ACTIONS.map((action) => ({
    value: action,
    label: `$(${ACTION_STYLES[action].icon}) ${action}`,
    description: ACTION_STYLES[action].effect + (action === current ? " (current)" : ""),
  }));
  return choose(title, "What happens to a row that breaks the rule?", choices);
}

/** An input box joins pasted lines, after which such a comment would swallow the lines below it. */
export function hasLineComment(sql: string): boolean {
  return sqlComments(sql).some(({ start }) => sql.startsWith("--", start));
}
