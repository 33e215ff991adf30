import { freeName } from "../../model/freeName";
import { NO_COLUMNS } from "../../model/schema";
import { suggestedName } from "../../refactor/suggestedName";
import { inform } from "../prompts/ask";
import { askDestination } from "../prompts/destination";
import { acceptCondition, askAction, askRuleName } from "../prompts/ruleFields";
import { askRecipe } from "../recipes/askRecipe";
import { pickStart } from "../recipes/pickRecipe";
import type { Services } from "../services";
import type { Target } from "./names";

export async function addRule(services: Services, target: Target): Promise<void> {
  const title = "Add Rule";
  const { workspace } = services;
  const destination = await askDestination(services, target, title);
  const start = await pickStart(title);
  const owner = destination.owner?.();
  if ("view" in start)
    return (await import("../patterns/handlers")).helperView(services, { owner }, start.view);
  const columns = owner ? workspace.checker.columns.of(owner) : NO_COLUMNS;
  const { condition, name: recipeName } =
    "recipe" in start
      ? await askRecipe(start.recipe, columns, `${title}: ${start.recipe.label}`)
      : { condition: await acceptCondition(workspace, owner, title, start.typed), name: undefined };
  const taken = destination.takenNames();
  const name = await askRuleName(title, freeName(recipeName ?? suggestedName(condition), taken), taken);
  const { notes } = await destination.add([{ name, condition, action: await askAction(title) }]);
  if (notes.length > 0) inform(notes.join(" "));
}
