import { Checker } from "../../src/checks/checker";
import { placementsOf } from "../../src/model/placement";
import { applyEdits, slice } from "../../src/model/text";
import { ColumnResolver } from "../../src/project/columns/resolver";
import { pipelinesFirst, Project } from "../../src/project/project";
import type { Change } from "../../src/refactor/change";
import type { FileEdits } from "../../src/refactor/fileEdits";
import { editedOnDisk } from "../../src/sources/diskPositions";
import { parseSchema } from "../../src/sql/syntax/dataType";

export const ROOT = "/project";

/** A project held in memory. Paths given to it are relative to `ROOT`. `schema` acts like `--schema`. */
export function workspaceOf(initial: Record<string, string>, options: { schema?: string } = {}) {
  const absolute = (path: string) => `${ROOT}/${path}`;
  const texts = new Map(Object.entries(initial).map(([path, text]) => [absolute(path), text]));
  const project = new Project({
    read: (file) => texts.get(file),
    isFile: (file) => texts.has(file),
    list: () => texts.keys(),
  });
  for (const file of pipelinesFirst(texts.keys())) project.include(file);
  const given = options.schema
    ? { fields: parseSchema(options.schema).fields ?? [], complete: true }
    : undefined;
  const checker = new Checker(project, new ColumnResolver(project, given));
  const owners = () =>
    project
      .files()
      .sort()
      .flatMap((file) => project.ownersIn(file));
  const problems = (path?: string) =>
    (path ? [absolute(path)] : [...texts.keys()]).flatMap((file) => checker.problems(file));

  /** Writes a file, or without text deletes it. Gives the files to look at again. */
  function write(path: string, text?: string) {
    const file = absolute(path);
    const listChanged = text === undefined || !texts.has(file);
    if (text === undefined) texts.delete(file);
    else texts.set(file, text);
    const affected = checker.columns.update(project.update([file], listChanged));
    return [...affected].map((each) => each.slice(ROOT.length + 1)).sort();
  }

  return {
    project,
    checker,
    problems,
    write,
    files: () => Object.fromEntries([...texts].map(([file, text]) => [file.slice(ROOT.length + 1), text])),
    text: (path: string) => texts.get(absolute(path))!,
    dataset: (name: string) => project.datasets.named(name)[0]!,
    rulesFile: (path: string) => project.contents(absolute(path))!.rulesFile!,
    rule: (name: string) =>
      owners()
        .flatMap(placementsOf)
        .find(({ rule }) => rule.name.text === name)!.rule,

    /** Each problem as `code: the text it marks`. */
    marks: (path?: string) =>
      problems(path).map(({ code, file, span }) => `${code}: ${slice(project.document(file)!.text, span)}`),

    /** Each applied rule as `owner > action > name: condition`. */
    outline: () =>
      owners().flatMap((owner) => {
        const name = owner.type === "dataset" ? owner.name : owner.file.slice(ROOT.length + 1);
        return owner.groups.flatMap((group) => [
          ...group.rules.map(
            (rule) => `${name} > ${group.action} > ${rule.name.text}: ${rule.condition.text}`,
          ),
          ...(group.runtime ?? []).map(({ code }) => `${name} > ${group.action} > at run time: ${code}`),
        ]);
      }),

    /** The file's text after the first fix of its first problem. */
    fixed: (path: string) => applyEdits(texts.get(absolute(path))!, problems(path)[0]!.fixes![0]!.edits),

    apply(change: Change | readonly FileEdits[]) {
      const { edits: changes, created = [] } = "edits" in change ? change : { edits: change };
      const edited = changes.map(({ file, edits }) => ({
        file,
        text: editedOnDisk(project.document(file)!, texts.get(file)!, edits),
      }));
      for (const { file, text } of [...created, ...edited]) write(file.slice(ROOT.length + 1), text);
    },
  };
}
