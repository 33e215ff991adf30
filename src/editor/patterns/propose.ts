import type { Proposal } from "../../generate/quarantine/plan";
import type { Dataset, FileContents } from "../../model/contents";
import type { Rule } from "../../model/rule";
import type { Project } from "../../project/project";
import { applyProposal } from "../../refactor/applyProposal";
import { editable } from "../../refactor/fileEdits";
import type { Live } from "../prompts/targets";
import type { Services } from "../services";
import { previewChange } from "../workspace/previewChange";
import { reveal } from "../workspace/reveal";

interface Proposed extends Proposal {
  /** A rule, in any file, whose place the new code takes. */
  readonly replaced?: Rule;
}

/** Previews a change to a dataset's file, and makes it if the user presses `button`. False if it is empty. */
export async function propose(
  services: Services,
  dataset: Live<Dataset>,
  button: string,
  compute: (contents: FileContents, dataset: Dataset, project: Project) => Proposed,
): Promise<boolean> {
  const { workspace } = services;
  const { file } = dataset();
  const isChanged = await previewChange(services, file, button, (project) => {
    const proposal = compute(editable(project, file), dataset(), project);
    return {
      change: applyProposal(project, dataset(), proposal, proposal.replaced),
      message: proposal.notes.join(" "),
    };
  });
  if (isChanged) await reveal(workspace, () => ({ file, span: dataset().nameSpan }));
  return isChanged;
}
