import * as extraction from "../../refactor/extract";
import { askLoader } from "../prompts/loader";
import { askNewRulesFile, stemFor } from "../prompts/newFile";
import { DATASET, targetOwner } from "../prompts/targets";
import type { Services } from "../services";
import { applyAndTell, revealCreated } from "../workspace/applyChange";
import { requireDecoded } from "../workspace/onDisk";
import type { Target } from "./names";

const TITLE = "Extract Rules to a File";

export async function extractRules(services: Services, target: Target): Promise<void> {
  const { workspace } = services;
  const dataset = await targetOwner(workspace, target, TITLE, DATASET);
  const { name, file: pipeline } = dataset();
  await requireDecoded(workspace, pipeline);
  const rules = extraction.extractedRules(workspace.project, dataset());
  const ending = rules.flatMap(extraction.commentsAround).length > 0 ? "yaml" : "json";
  const file = await askNewRulesFile(
    workspace,
    TITLE,
    `rules/${stemFor(name)}.expectations.${ending}`,
    pipeline,
  );
  const isSql = workspace.project.document(pipeline)?.language === "sql";
  const loader = isSql ? undefined : await askLoader(workspace, TITLE, file);
  const change = await applyAndTell(services, (project) =>
    extraction.extractRules(project, dataset(), { file, loader }),
  );
  if (isSql) await revealCreated(workspace, change, file);
}
