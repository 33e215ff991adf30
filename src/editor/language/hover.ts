import * as vscode from "vscode";
import { explain } from "../../help/explain";
import { symbolAt } from "../../help/hover";
import { draftOf } from "../../model/placement";
import { touches } from "../../model/text";
import { shownAction } from "../actions";
import { Markdown } from "../markdown";
import type { Workspace } from "../workspace/workspace";
import { REWRITE_COMMANDS, rewritesFor, type RuleAtCursor, ruleAtCursor } from "./ruleAtCursor";

export function hoverProvider(workspace: Workspace): vscode.HoverProvider {
  return {
    provideHover(document, position) {
      const here = ruleAtCursor(workspace, document, position);
      if (!here) return undefined;
      const { name, condition } = here.placement.rule;
      const isOnName = name.file === here.part.file && touches(name.span, here.offset);
      if (here.inCondition === undefined && !isOnName) return undefined;

      const symbol =
        here.inCondition === undefined ? undefined : symbolAt(condition.text, here.inCondition, here.context);
      const aboutSymbol = symbol && new Markdown().code(symbol.code).paragraph(symbol.description ?? "");
      // The hover has little room, and a problem's own message matters more.
      const isMarked = workspace.checker
        .problems(here.part.file)
        .some(({ span, severity }) => severity !== "info" && touches(span, here.offset));
      const sections = [aboutSymbol, isMarked ? undefined : aboutRule(workspace, here)].flatMap(
        (section) => section?.value ?? [],
      );
      const span = symbol ? condition.toFile(symbol.span) : (isOnName ? name : condition).span;
      return sections.length > 0 ? new vscode.Hover(sections, here.part.rangeOf(span)) : undefined;
    },
  };
}

function aboutRule(
  { project }: Workspace,
  { placement, context, part, offset }: RuleAtCursor,
): Markdown | undefined {
  const { owner, rule, group } = placement;
  const explanation = explain(draftOf(placement).condition, shownAction(project, owner, group), context);
  if (!explanation) return undefined;
  const links = rewritesFor(placement, context).map(({ kind, title, column }) => ({
    title,
    command: REWRITE_COMMANDS[kind],
    argument: { cursor: { file: part.file, offset }, column },
  }));
  return new Markdown()
    .heading(rule.name.text)
    .paragraph(group.caveat ?? "")
    .paragraph(explanation.demand)
    .paragraph(explanation.action ?? "")
    .list(explanation.nulls.map(({ sentence }) => sentence))
    .links(links);
}
