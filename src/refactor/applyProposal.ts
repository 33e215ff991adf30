import type { Proposal } from "../generate/quarantine/plan";
import type { Dataset } from "../model/contents";
import type { Rule } from "../model/rule";
import type { Project } from "../project/project";
import { type Change, changeOf } from "./change";
import { editable } from "./fileEdits";
import { verified } from "./verify";

/** Verifies generated code around a dataset. With `replaced`, the new code takes that rule's place. */
export function applyProposal(
  project: Project,
  dataset: Dataset,
  proposal: Proposal,
  replaced?: Rule,
): Change {
  const { edits, moved = [], promoted = [] } = proposal;
  const removal = replaced
    ? [{ file: replaced.file, edits: editable(project, replaced.file).writer.remove([replaced]) }]
    : [];
  return verified(changeOf(project, [{ file: dataset.file, edits }, ...removal]), {
    deleted: replaced && [replaced],
    restructured: { dataset, moved, promoted },
  });
}
