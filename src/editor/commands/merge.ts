import { basename } from "../../model/paths";
import type { Project } from "../../project/project";
import { describeMerge, type Merge, mergeRegenerated, rulesIn } from "../../refactor/merge";
import { mergeOverwritten } from "../../refactor/mergeOverwritten";
import { type Choice, choose, inform } from "../prompts/ask";
import { askFile, RULES_FILTERS } from "../prompts/files";
import { ownerChoice, RULES_FILE, targetOwner } from "../prompts/targets";
import type { Services } from "../services";
import { committedText } from "../workspace/committedText";
import { requireDecoded } from "../workspace/onDisk";
import { previewChange } from "../workspace/previewChange";
import type { Workspace } from "../workspace/workspace";
import type { Target } from "./names";

const TITLE = "Merge Regenerated File";

export async function merge(services: Services, target: Target): Promise<void> {
  const { workspace } = services;
  const { file } = (await targetOwner(workspace, target, TITLE, RULES_FILE))();
  const merging = await askMerge(workspace, file);
  let message = "";
  const isChanged = await previewChange(
    services,
    file,
    "Merge",
    (project) => {
      const merged = merging(project);
      message = describeMerge(merged);
      return { change: merged.change, message };
    },
    { isForGenerated: true },
  );
  if (!isChanged) inform(`${basename(file)} needs no change. ${message}`);
}

async function askMerge(workspace: Workspace, file: string): Promise<(project: Project) => Merge> {
  const committed = await committedText(workspace.open.uri(file));
  const others = workspace.owners().filter((owner) => owner.type === "rules-file" && owner.file !== file);
  const overwritten = {
    value: "overwritten",
    label: "$(git-commit) DataBuck has overwritten this file",
    description: "Take my names, actions and rules from the last commit",
  };
  const choices: Choice<string>[] = [
    ...(committed !== undefined && committed !== workspace.project.document(file)?.text ? [overwritten] : []),
    ...others.map((owner) => ({ ...ownerChoice(workspace, owner), value: owner.file })),
    { value: "browse", label: "$(folder-opened) Another file…" },
  ];
  const chosen = await choose(
    TITLE,
    `Which file holds the regenerated rules for ${basename(file)}?`,
    choices,
  );
  if (chosen === overwritten.value) return (project) => mergeOverwritten(project, file, committed ?? "");

  const other = chosen === "browse" ? await askFile({ title: TITLE, filters: RULES_FILTERS }) : chosen;
  await requireDecoded(workspace, other);
  const regenerated = rulesIn(other, workspace.project.document(other)?.text ?? "");
  return (project) => mergeRegenerated(project, file, regenerated);
}
