import type { Dataset, FileContents } from "../../model/contents";
import { basename } from "../../model/paths";
import { Refusal } from "../../model/refusal";
import { slice } from "../../model/text";
import { isSurelyRead } from "../../project/columns/upstream";
import { tableKey } from "../../project/datasetIndex";
import type { Project } from "../../project/project";

/** A dataset, and what can be seen of the pipeline around it. Without a project, that is only its own file. */
export class PipelineScope {
  constructor(
    readonly contents: FileContents,
    readonly dataset: Dataset,
    readonly project?: Project,
  ) {}

  /** The datasets of this name in the dataset's file, or else in the other files of its pipeline. */
  named(name: string): Dataset[] {
    const { datasets, document } = this.contents;
    const local = datasets.filter((each) =>
      // SQL may ask for a name as it is written, with its parameters.
      [each.name, ...(name.includes("${") ? [slice(document.text, each.nameSpan)] : [])].some(
        (known) => tableKey(known) === tableKey(name),
      ),
    );
    if (local.length > 0) return local;
    return this.project?.datasets.named(name).filter(({ file }) => this.isOtherFile(file)) ?? [];
  }

  contentsOf({ file }: Dataset): FileContents {
    return (file === this.dataset.file ? undefined : this.project?.contents(file)) ?? this.contents;
  }

  otherFiles(): FileContents[] {
    const files = this.project?.files().filter((file) => this.isOtherFile(file)) ?? [];
    return files.flatMap((file) => this.project?.contents(file) ?? []);
  }

  requireFreeName(name: string): void {
    const [taken] = this.named(name);
    if (!taken) return;
    const where = taken.file === this.dataset.file ? "This file" : basename(taken.file);
    throw new Refusal(`${where} already has a dataset named ${name}. Rename or remove it first.`);
  }

  /** A file that declares this dataset again belongs to another pipeline, such as its copy in another language. */
  private isOtherFile(file: string): boolean {
    const { dataset, project } = this;
    if (!project || file === dataset.file) return false;
    const isCopy = project.datasets.named(dataset.name).some((each) => each.file === file);
    return !isCopy && isSurelyRead({ ...dataset, file, name: "" }, dataset, project);
  }
}

/** Whether two names differ at most in that one also gives the catalog or schema. */
export function mayBeSameTable(a: string, b: string): boolean {
  const [first, second] = [`.${tableKey(a)}`, `.${tableKey(b)}`];
  return first.endsWith(second) || second.endsWith(first);
}
