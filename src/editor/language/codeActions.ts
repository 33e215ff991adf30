import * as vscode from "vscode";
import { ignoreComment } from "../../checks/ignoreComments";
import { uniqueBy } from "../../model/collections";
import { basename } from "../../model/paths";
import type { Problem } from "../../model/problem";
import type { TextEdit } from "../../model/text";
import { applyFixes, applySafeFixes } from "../../refactor/applyFixes";
import type { FileEdits } from "../../refactor/fileEdits";
import { commandOn } from "../commands/names";
import { patternFix } from "../patterns/fixes";
import { inform, reporting } from "../prompts/ask";
import { confirmCautions } from "../prompts/cautions";
import type { Workspace } from "../workspace/workspace";
import { REWRITE_COMMANDS, rewritesFor, type RuleAtCursor, ruleAtCursor } from "./ruleAtCursor";

export const CODE_ACTION_KINDS = {
  fix: vscode.CodeActionKind.QuickFix,
  rewrite: vscode.CodeActionKind.RefactorRewrite,
  fixAll: vscode.CodeActionKind.SourceFixAll.append("lakeflowExpectations"),
};

/** Its `edit` is made when it is chosen, since the file may change while the menu is open. */
interface Action extends vscode.CodeAction {
  readonly planned?: FileEdits & { readonly text: string | undefined };
}

export function codeActionProvider(workspace: Workspace): vscode.CodeActionProvider<Action> {
  const textOf = (file: string): string | undefined => workspace.project.document(file)?.text;
  return {
    provideCodeActions(document, range, { only, diagnostics, triggerKind }) {
      const part = workspace.places.partOf(document);
      if (!part) return undefined;
      const { file } = part;
      const editing = (title: string, kind: vscode.CodeActionKind, edits: readonly TextEdit[]): Action => ({
        title,
        kind,
        planned: { file, edits, text: textOf(file) },
      });
      const problems = workspace.checker.problems(file);
      if (only?.contains(CODE_ACTION_KINDS.fixAll)) {
        const edits = applySafeFixes(workspace.project, file, problems).change.edits[0]?.edits ?? [];
        return edits.length > 0
          ? [editing("Fix all sure problems in rules", CODE_ACTION_KINDS.fixAll, edits)]
          : [];
      }

      const [start, end] = [part.offsetAt(range.start), part.offsetAt(range.end)];
      const marked = problems.filter(({ span }) => span.start <= end && start <= span.end);
      const fixes = marked.flatMap((problem) =>
        (problem.fixes ?? []).map((fix, rank) => ({
          ...editing(fix.title, CODE_ACTION_KINDS.fix, fix.edits),
          isPreferred: rank === 0,
          diagnostics: diagnostics.filter(({ message }) => message === problem.message),
        })),
      );
      const patterns = marked.flatMap((problem) => patternFix(workspace, problem) ?? []);
      const ignores = marked.flatMap((problem) => {
        const edit = ignoreEdit(workspace, problem);
        return edit ? editing(`Ignore ${problem.code} for this rule`, CODE_ACTION_KINDS.fix, [edit]) : [];
      });
      // A light bulb on every rule would hide the ones that mean a fix.
      const isWanted = triggerKind === vscode.CodeActionTriggerKind.Invoke;
      const here = isWanted ? ruleAtCursor(workspace, document, range.start) : undefined;
      return [
        ...fixes,
        ...running(
          CODE_ACTION_KINDS.fix,
          uniqueBy(patterns, ({ title }) => title),
        ),
        ...ignores,
        ...running(CODE_ACTION_KINDS.rewrite, here ? rewrites(here) : []),
      ];
    },
    async resolveCodeAction(action) {
      const { planned } = action;
      if (!planned) return action;
      const { file, edits, text } = planned;
      await reporting(async () => {
        const change = textOf(file) === text ? applyFixes(workspace.project, file, edits) : undefined;
        await confirmCautions(workspace, change?.cautions ?? []);
        if (change && textOf(file) === text) action.edit = workspace.places.workspaceEdit(change.edits);
        else inform(`${basename(file)} has changed in the meantime, so nothing was done. Try again.`);
      });
      return action;
    },
  };
}

function running(kind: vscode.CodeActionKind, commands: readonly vscode.Command[]): Action[] {
  return commands.map((command) => ({ title: command.title, kind, command }));
}

/** The comment goes above the rule, since the problem's own line may be inside a string. */
function ignoreEdit({ project }: Workspace, problem: Problem): TextEdit | undefined {
  const document = project.document(problem.file);
  const rule = project.placementsAt(problem.file, problem.span.start)[0]?.rule;
  if (!document || !rule || problem.severity === "error") return undefined;
  const isInRule =
    rule.file === problem.file &&
    rule.span.start <= problem.span.start &&
    problem.span.start <= rule.span.end;
  return isInRule ? ignoreComment(document, rule.span.start, problem.code) : undefined;
}

function rewrites({ placement, context }: RuleAtCursor): vscode.Command[] {
  const commands = rewritesFor(placement, context).map(({ kind, title, column }) =>
    commandOn(REWRITE_COMMANDS[kind], title, { placement, column }),
  );
  commands.push(
    commandOn("changeAction", "Change the action…", { placement }),
    commandOn("tryOnData", "Try on data", { placement }),
  );
  if (!context.columns.complete) {
    commands.push(
      commandOn("bindSchema", "Bind a schema, to check columns and types…", { owner: placement.owner }),
    );
  }
  return commands;
}
