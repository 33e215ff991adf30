import { addQuarantine } from "../../generate/quarantine";
import type { Dataset } from "../../model/contents";
import { ownerName } from "../../model/placement";
import { generateQuarantineCode } from "../commands/generate";
import type { Target } from "../commands/names";
import { choose, inform } from "../prompts/ask";
import { confirmDespiteErrors } from "../prompts/newCode";
import { ANY_OWNER, liveOwner, ownerChoice, targetOwner } from "../prompts/targets";
import type { Services } from "../services";
import { requireDecoded } from "../workspace/onDisk";
import { propose } from "./propose";

const TITLE = "Add Quarantine Table";

export async function quarantine(services: Services, target: Target): Promise<void> {
  const { workspace } = services;
  const owner = (await targetOwner(workspace, target, TITLE, ANY_OWNER))();
  if (owner.type === "dataset") return quarantineDataset(services, owner);

  const users = workspace.project.datasetsLoading(owner.file).map((each) => ownerChoice(workspace, each));
  const choices = [...users, { value: owner, label: "$(new-file) A new dataset" }];
  const chosen =
    users.length > 0
      ? await choose<Dataset | typeof owner>(TITLE, `Which user of ${ownerName(owner)}?`, choices)
      : owner;
  if (chosen.type === "dataset") return quarantineDataset(services, chosen);
  await requireDecoded(workspace, owner.file);
  await confirmDespiteErrors(workspace, owner);
  await generateQuarantineCode(services, liveOwner(workspace, owner));
}

async function quarantineDataset(services: Services, dataset: Dataset): Promise<void> {
  const changed = await propose(
    services,
    liveOwner(services.workspace, dataset),
    "Quarantine",
    addQuarantine,
  );
  if (!changed) inform(`${dataset.name} already has a quarantine table, with the same rules.`);
}
