import { homedir } from "node:os";
import { Checker } from "../checks/checker";
import { reasonOf } from "../disk/failures";
import { kindOf, readText } from "../disk/files";
import { displayPath, modelPath } from "../disk/paths";
import { searchFolder } from "../disk/search";
import { remember } from "../model/collections";
import type { FileContents, RulesFile } from "../model/contents";
import {
  canHoldRules,
  dataFormatOf,
  dirname,
  foldersAbove,
  isNotebook,
  isWithin,
  join,
} from "../model/paths";
import { Refusal } from "../model/refusal";
import { SETTINGS_FILE_NAME } from "../model/settings";
import { BUNDLE_FILE_NAMES } from "../project/bundle";
import { pipelinesFirst, Project } from "../project/project";
import { UsageError } from "./exit";
import { note, printable, readNamedFile } from "./io";
import { Positions } from "./positions";

const NO_NOTEBOOK = "it is not a valid notebook";
const PROJECT_MARKERS = [SETTINGS_FILE_NAME, ...BUNDLE_FILE_NAMES, ".git"];

export interface Workspace {
  readonly project: Project;
  /** The files that were named, or found in a named folder. */
  readonly files: readonly string[];
}

/**
 * Reads the named files and folders. Where they lie in a project, the rest of it is read too, so that a
 * file gives the same result alone as with its folder.
 */
export function openWorkspace(paths: readonly string[]): Workspace {
  const places = paths.map(modelPath).map(placeOf);
  const searches = new Map<string, string[]>();
  const search = (folder: string, root = folder): string[] =>
    remember(searches, folder, () => [...searchFolder(folder, root)]);

  const files = [
    ...new Set(places.flatMap(({ path, root, isFolder }) => (isFolder ? search(path, root) : path))),
  ];
  const around = (some: readonly Place[]): Set<string> =>
    new Set([...files, ...[...new Set(some.map(({ root }) => root))].flatMap((root) => search(root))]);
  const failures = new Map<string, unknown>();
  const project = new Project({
    read(file) {
      try {
        return readText(file);
      } catch (error) {
        failures.set(file, error);
        return undefined;
      }
    },
    isFile: (file) => kindOf(file) === "file",
    list: () => around(places),
  });
  for (const file of pipelinesFirst(around(places.filter((place) => place.inProject)))) project.include(file);
  for (const { path, isFolder } of places)
    if (!isFolder && !project.contents(path)) requireReadable(project, path);
  for (const file of files.sort()) noteIfSkipped(project, file, failures);
  return { project, files };
}

/** A folder must not seem to have passed whole when part of it was never read. */
function noteIfSkipped(project: Project, file: string, failures: ReadonlyMap<string, unknown>): void {
  const skip = (reason: string): void => note(printable(`Skipped ${displayPath(file)}: ${reason}.`));
  const failure = failures.get(file);
  // JSON that is over the size limit is data.
  if (failure instanceof Refusal && dataFormatOf(file)) return;
  if (failure) skip(reasonOf(failure));
  else if (isNotebook(file) && !project.document(file)) skip(NO_NOTEBOOK);
}

/** A file that the user says is a rules file. It is refused if it cannot be read as one. */
export function openRulesFile(path: string): {
  project: Project;
  contents: FileContents;
  rulesFile: RulesFile;
} {
  const file = modelPath(path);
  readNamedFile(file);
  if (!dataFormatOf(file)) throw new UsageError(`${path} is not a JSON or YAML file.`);
  const { project } = openWorkspace([path]);
  const contents = project.includeAsRules(file);
  if (contents?.rulesFile) return { project, contents, rulesFile: contents.rulesFile };
  refuseErrors(project, file);
  throw new Refusal(
    `${path} is not a rules file: it needs warn, drop and fail, or expectations, as maps of name to condition.`,
  );
}

export function refuseErrors(project: Project, file: string): void {
  const positions = new Positions(project);
  const errors = new Checker(project, undefined, { offersFixes: false })
    .problems(file)
    .filter((problem) => problem.severity === "error");
  if (errors.length === 0) return;
  const lines = errors.map((error) => `  ${positions.label(error)}: ${printable(error.message)}`);
  throw new Refusal([`Mend the errors in ${displayPath(file)} first:`, ...lines].join("\n"));
}

interface Place {
  readonly path: string;
  readonly isFolder: boolean;
  /** Where imports and loaded files are looked for. */
  readonly root: string;
  readonly inProject: boolean;
}

function placeOf(path: string): Place {
  const isFolder = kindOf(path) === "folder";
  if (!isFolder && kindOf(path) === undefined) readNamedFile(path);
  const own = isFolder ? path : dirname(path);
  const home = modelPath(homedir());
  const candidates = [own, ...foldersAbove(own)].filter((folder) => !isWithin(folder, home));
  const marked = candidates.find((folder) => PROJECT_MARKERS.some((marker) => kindOf(join(folder, marker))));
  const current = candidates.find((folder) => folder === modelPath("."));
  return { path, isFolder, root: marked ?? current ?? own, inProject: marked !== undefined };
}

function requireReadable(project: Project, file: string): void {
  readNamedFile(file);
  if (!canHoldRules(file)) {
    throw new UsageError(
      `Cannot read ${displayPath(file)}: rules are read from .py, .sql, .ipynb, .json and .yaml files.`,
    );
  }
  if (!project.document(file)) throw new UsageError(`Cannot read ${displayPath(file)}: ${NO_NOTEBOOK}.`);
}
