import type * as vscode from "vscode";
import { columnUses } from "../../help/columns";
import { type Span, touches } from "../../model/text";
import { type Change, changeOf } from "../../refactor/change";
import { ownersOf, renameRule } from "../../refactor/editRules";
import { renameColumnIn } from "../../refactor/renameColumn";
import { prepareChange } from "../workspace/applyChange";
import type { Workspace } from "../workspace/workspace";
import { ruleAtCursor } from "./ruleAtCursor";

interface Renamable {
  readonly range: vscode.Range | undefined;
  readonly placeholder: string;
  rename(to: string): Change;
}

/** Renames a rule, or a column in all rules of the datasets that apply the rule under the cursor. */
export function renameProvider(workspace: Workspace): vscode.RenameProvider {
  function renamableAt(document: vscode.TextDocument, position: vscode.Position): Renamable | undefined {
    const here = ruleAtCursor(workspace, document, position);
    if (!here) return undefined;
    const { project } = workspace;
    const { rule } = here.placement;
    const at = (span: Span, placeholder: string, rename: Renamable["rename"]): Renamable => ({
      range: here.part.rangeOf(span),
      placeholder,
      rename,
    });
    if (rule.name.file === here.part.file && touches(rule.name.span, here.offset)) {
      return at(rule.name.span, rule.name.text, (to) => renameRule(project, rule, to));
    }
    const column = columnUses(rule.condition.text, here.context.columns).find(({ span }) =>
      touches(span, here.inCondition ?? -1),
    );
    return (
      column &&
      at(rule.condition.toFile(column.span), column.name, (to) =>
        renameColumnIn(project, ownersOf(project, rule), workspace.checker.columns, column.name, to),
      )
    );
  }

  return {
    prepareRename(document, position) {
      const { range, placeholder = "" } = renamableAt(document, position) ?? {};
      return range && { range, placeholder };
    },
    async provideRenameEdits(document, position, name) {
      if (!renamableAt(document, position)) return undefined;
      const current = await prepareChange(
        workspace,
        (project) => renamableAt(document, position)?.rename(name.trim()) ?? changeOf(project, []),
      );
      return workspace.places.workspaceEdit(current().edits);
    },
  };
}
