import { dataFormatOf } from "../../model/paths";
import type { Deployment } from "../../project/configuration";
import type { Project } from "../../project/project";
import { type Change, filesOf } from "../change";

/** The project before and after a change, under one set of parameters. */
export interface View {
  readonly before: Project;
  readonly after: Project;
  /** The files whose datasets and rules the change may reach. */
  readonly files: readonly string[];
  /** Begins a sentence. Empty for the default target. */
  readonly circumstance: string;
}

/** The default target, and where parameters matter, each other one and one that traces them. */
export function* viewsOf(change: Change, named: readonly string[]): Generator<View> {
  const edited = [...new Set([...filesOf(change), ...named])];
  const reached = (before: Project, after: Project): string[] => [
    ...new Set(edited.flatMap((file) => [file, ...before.usersOf(file), ...after.usersOf(file)])),
  ];
  const { before, after } = change;
  const files = reached(before, after);
  yield { before, after, files, circumstance: "" };

  const loaders = edited.some((file) => dataFormatOf(file)) ? before.loadersWithParameters() : [];
  const varying = [
    ...loaders,
    ...files.filter((file) => before.asksForParameters(file) || after.asksForParameters(file)),
  ];
  const targets = new Set(varying.flatMap((file) => before.configuration.bundleOf(file).targets));
  const deployments: Deployment[] = [...[...targets].map((target) => ({ target })), "traced"];
  for (const deployment of varying.length > 0 ? deployments : []) {
    const [was, is] = [before.fork(new Map(), deployment), after.fork(new Map(), deployment)];
    for (const file of [...files, ...loaders]) was.contents(file);
    const circumstance =
      deployment === "traced"
        ? "With other values in the pipeline's configuration, "
        : `Under the target ${deployment.target}, `;
    yield { before: was, after: is, files: reached(was, is), circumstance };
  }
}
