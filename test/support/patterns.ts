import { addQuarantine } from "../../src/generate/quarantine";
import type { Proposal } from "../../src/generate/quarantine/plan";
import type { Dataset, FileContents } from "../../src/model/contents";
import type { Project } from "../../src/project/project";
import { applyProposal } from "../../src/refactor/applyProposal";
import { workspaceOf } from "./workspace";

export type Change = (contents: FileContents, dataset: Dataset, project: Project) => Proposal;

/** Makes a change to a dataset of a Python or SQL file. `beside` are the project's other files. */
export function changed(
  code: string,
  name: string,
  change: Change = addQuarantine,
  beside: Record<string, string> = {},
) {
  const path = /^\s*(CREATE|--)/i.test(code) ? "a.sql" : "a.py";
  const workspace = workspaceOf({ ...beside, [path]: code });
  const propose = (next = change) => {
    const dataset = workspace.dataset(name);
    return next(workspace.project.contents(dataset.file)!, dataset, workspace.project);
  };
  const apply = (next = change) => {
    const proposal = propose(next);
    workspace.apply(applyProposal(workspace.project, workspace.dataset(name), proposal));
    return proposal;
  };
  const proposal = apply();
  return { workspace, path, proposal, notes: proposal.notes, propose, apply, code: workspace.text(path) };
}
