import type { RulesPath } from "../generate/loader";
import { basename, dataFormatOf, isWithin, join, relative, writtenFrom } from "../model/paths";
import { Refusal } from "../model/refusal";
import { listed } from "../model/wording";
import { BUNDLE_FILES, runsFile } from "../project/bundle";
import type { Project } from "../project/project";
import { type DataNode, memberOf, parseData } from "../sources/data";
import { MapEditor } from "../sources/data/mapEditor";
import { membersOf, valueAt } from "../sources/data/tree";
import { type Change, changeOf, followedBy, withNotes } from "./change";
import { changeSetting } from "./editSettings";

/** How new code finds a rules file. */
export interface Loader {
  readonly rulesPath: RulesPath;
  /** Where project settings are made, if they are needed and there are none. */
  readonly settingsFolder: string;
}

/**
 * Makes a new loader lead to its rules file, here and once deployed. A configuration key is set in the bundle's
 * pipelines that run the code. What the bundle cannot say goes into the project settings.
 */
export function linkLoader(
  project: Project,
  pipeline: string,
  file: string,
  { rulesPath, settingsFolder }: Loader,
): Change {
  const key = typeof rulesPath === "string" ? undefined : rulesPath.configurationKey;
  const pathIn = (now: Project): string | undefined =>
    typeof rulesPath === "string"
      ? rulesPath
      : now.configuration.parameter(rulesPath.configurationKey, pipeline);
  const inBundle =
    key !== undefined && pathIn(project) === undefined
      ? setInBundle(project, pipeline, file, key)
      : changeOf(project, []);
  const linked = followedBy(inBundle, (now) => {
    const path = pathIn(now);
    const loads = now.include(pipeline)?.loads ?? [];
    if (loads.some(({ target }) => target === file)) return changeOf(now, []);
    const conflict = conflictOf(now, [pipeline], file, path, key);
    if (conflict) throw new Refusal(conflict);
    const keys =
      key !== undefined && !path?.startsWith("/")
        ? ["parameters", key]
        : ["volumes", (path ?? "").replace(/^dbfs:/, "")];
    return changeSetting(now, pipeline, settingsFolder, (folder) => ({
      keys,
      value: writtenFrom(folder, file),
    }));
  });
  const isSet = key !== undefined && (inBundle.edits.length > 0 || pathIn(project) !== undefined);
  return withNotes(linked, ...loaderAdvice(project, file, { rulesPath, settingsFolder }, pipeline, isSet));
}

/** Says so if a path, or the key that gives it, leads one of these source files to another rules file. */
export function conflictOf(
  project: Project,
  sources: readonly string[],
  file: string,
  path: string | undefined,
  key?: string,
): string | undefined {
  const loads = sources.flatMap((source) => project.contents(source)?.loads ?? []);
  // A path in the bundle names its file, even where that is missing or has namesakes, so that no load finds it.
  const folder = project.configuration.bundleFolder(file);
  const isOtherInBundle =
    path?.startsWith(BUNDLE_FILES) && folder !== undefined && join(path) !== deployedPath(folder, file);
  const other = isOtherInBundle
    ? path
    : loads.find((load) => load.path === path && (load.target ?? file) !== file)?.target;
  return (
    other && `${key ?? path} already leads to ${basename(other)}. Choose another ${key ? "key" : "path"}.`
  );
}

/** What is left to do on Databricks before a new loader works. */
export function loaderAdvice(
  project: Project,
  file: string,
  { rulesPath, settingsFolder }: Loader,
  pipeline = file,
  isKeySet = false,
): string[] {
  const bundle = project.configuration.bundleFolder(pipeline);
  const value =
    bundle === undefined || isWithin(bundle, file)
      ? `; in a bundle, to ${deployedPath(bundle ?? settingsFolder, file)}.`
      : `. ${basename(file)} is outside the pipeline's bundle, so move it in, or keep a copy on a Volume.`;
  const placing =
    typeof rulesPath === "string"
      ? `The pipeline reads the rules from ${rulesPath}, so keep a copy there.`
      : `Set ${rulesPath.configurationKey} in the pipeline's configuration${value}`;
  return [
    ...(isKeySet ? [] : [placing]),
    ...(dataFormatOf(file) === "yaml" ? ["Add PyYAML to the pipeline's dependencies."] : []),
  ];
}

function deployedPath(bundleFolder: string, file: string): string {
  return BUNDLE_FILES + relative(bundleFolder, file);
}

function setInBundle(project: Project, code: string, file: string, key: string): Change {
  const folder = project.configuration.bundleFolder(code);
  if (folder === undefined || !isWithin(folder, file)) return changeOf(project, []);
  const pipelines = project.configuration.bundleOf(code).pipelines.filter((each) => runsFile(each, code));
  const entries = [{ key, value: deployedPath(folder, file) }];
  const edits = pipelines.map((pipeline) => {
    const document = project.document(pipeline.file);
    const data = document && parseData(document);
    const definition = ["resources", "pipelines", pipeline.key].reduce<DataNode | undefined>(
      valueAt,
      data?.root,
    );
    const configuration = memberOf(definition, "configuration");
    const last = membersOf(configuration?.node ?? definition).at(-1);
    // A pipeline that is defined under a target, or whose configuration is a variable, is the user's to edit.
    if (
      !data ||
      !last ||
      last.parent !== (configuration?.node ?? definition) ||
      pipeline.configuration.has(key)
    )
      return undefined;
    const added = configuration ? entries : [{ key: "configuration", value: entries }];
    return { file: pipeline.file, edits: new MapEditor(data).addAfter(last, added) };
  });
  if (edits.length === 0 || !edits.every((each) => each !== undefined)) return changeOf(project, []);
  const files = [...new Set(edits.map((each) => basename(each.file)))];
  return withNotes(changeOf(project, edits), `${key} is now set in ${listed(files)}.`);
}
