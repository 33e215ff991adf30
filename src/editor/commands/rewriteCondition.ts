import { Refusal } from "../../model/refusal";
import { decliningOldCondition } from "../../refactor/decline";
import { rewriteConditions } from "../../refactor/editRules";
import { helpContext, type REWRITE_COMMANDS, rewritesFor } from "../language/ruleAtCursor";
import { choose, plainLabel } from "../prompts/ask";
import { targetRule } from "../prompts/targets";
import type { Services } from "../services";
import { applyAndTell } from "../workspace/applyChange";
import type { Target } from "./names";

type Kind = keyof typeof REWRITE_COMMANDS;

const NOTHING_TO_DO: Readonly<Record<Kind, string>> = {
  readable: "There is no simpler form of this condition that surely means the same.",
  "let-null-pass": "No column of this condition makes a row fail by being NULL.",
  "require-value": "No column of this condition lets a row pass by being NULL.",
};

export function rewriteCondition(
  kind: Kind,
  title: string,
): (services: Services, target: Target) => Promise<void> {
  return async (services, target) => {
    const { workspace } = services;
    const placement = await targetRule(workspace, target, title);
    const available = (): ReturnType<typeof rewritesFor> =>
      rewritesFor(placement(), helpContext(workspace, placement().owner)).filter(
        (rewrite) => rewrite.kind === kind,
      );
    const choices = available().map((rewrite) => ({
      value: rewrite.column,
      label: plainLabel(rewrite.title),
    }));
    const column =
      target.column ??
      (choices.length > 1 ? await choose(title, "Pick the column", choices) : choices[0]?.value);

    await applyAndTell(services, (project) => {
      const rewrite = available().find((candidate) => candidate.column === column);
      if (!rewrite) throw new Refusal(NOTHING_TO_DO[kind]);
      const { rule } = placement();
      return decliningOldCondition(rewriteConditions(project, [{ rule, edits: rewrite.edits }]), rule);
    });
  };
}
