import { load } from "js-yaml";
import { basename, dirname, isWithin, join, languageOf } from "../model/paths";

/** Begins the path of a file that a bundle deploys. */
export const BUNDLE_FILES = "${workspace.file_path}/";

export const BUNDLE_FILE_NAMES = ["databricks.yml", "databricks.yaml"];

/** A pipeline as a Databricks Asset Bundle defines it. */
export interface Pipeline {
  readonly name?: string;
  /** Its key under `resources.pipelines`, and the file that first has it. */
  readonly key: string;
  readonly file: string;
  /** The files, folders and extensionless notebooks that hold its code. */
  readonly sources: readonly string[];
  readonly configuration: ReadonlyMap<string, string>;
  /** Where a table is looked for when its name does not say. */
  readonly catalog?: string;
  readonly schema?: string;
}

export interface Bundle {
  readonly targets: readonly string[];
  readonly pipelines: readonly Pipeline[];
  /** Fills in the variables of a text. One that has no value here stays as it is written. */
  readonly fillIn: (text: string) => string;
}

export function mayBeBundleFile(file: string, text: string): boolean {
  if (languageOf(file) !== "yaml") return false;
  return BUNDLE_FILE_NAMES.includes(basename(file)) || /^\ufeff?(resources|variables|targets):/m.test(text);
}

/** One bundle, from the text of each of its files, as that target or else its default one deploys them. */
export function readBundle(files: ReadonlyMap<string, string>, target?: string): Bundle {
  const parts = [...files].map(([file, text]) => ({ file, data: parse(text) }));
  const targets = parts.flatMap(({ file, data }) =>
    entriesAt(data, "targets").map(([name, data]) => ({ file, name, data })),
  );
  const names = new Set(targets.map(({ name }) => name));
  const byDefault = names.size === 1 ? targets[0] : targets.find(({ data }) => at(data, "default") === true);
  const chosen = targets.find(({ name }) => name === target) ?? byDefault;
  const layers = [...parts, ...targets.filter(({ name }) => name === chosen?.name)];

  const variables = new Map<string, string>();
  for (const [name, variable] of layers.flatMap(({ data }) => entriesAt(data, "variables"))) {
    const value = scalar(at(variable, "default") ?? variable);
    if (value !== undefined) variables.set(`var.${name}`, value);
  }
  if (chosen) variables.set("bundle.target", chosen.name);

  const fillIn = (text: string): string => substitute(text, variables);
  const valueOf = (written: unknown): string | undefined => {
    const value = scalar(written);
    return value && fillIn(value);
  };

  const pipelines = new Map<string, Pipeline>();
  for (const { file, data } of layers) {
    for (const [key, definition] of entriesAt(at(data, "resources"), "pipelines")) {
      const base = pipelines.get(key);
      const configuration = new Map(base?.configuration);
      for (const [name, written] of entriesAt(definition, "configuration")) {
        const value = valueOf(written);
        if (value !== undefined) configuration.set(name, value);
      }
      pipelines.set(key, {
        key,
        file: base?.file ?? file,
        name: valueOf(at(definition, "name")) ?? base?.name,
        sources: [...(base?.sources ?? []), ...sourcesOf(definition, dirname(file))],
        configuration,
        catalog: valueOf(at(definition, "catalog")) ?? base?.catalog,
        schema: valueOf(at(definition, "schema")) ?? base?.schema,
      });
    }
  }
  return { targets: [...names], pipelines: [...pipelines.values()], fillIn };
}

export function runsFile(pipeline: Pipeline, file: string): boolean {
  return pipeline.sources.some((source) => isWithin(source, file) || file.startsWith(`${source}.`));
}

function sourcesOf(pipeline: unknown, folder: string): string[] {
  return entriesAt(pipeline, "libraries").flatMap(([, library]) => {
    const path =
      at(at(library, "notebook") ?? at(library, "file"), "path") ?? at(at(library, "glob"), "include");
    return typeof path === "string" ? join(folder, path.replace(/[^/]*\*.*/, "")) : [];
  });
}

/** Variables may refer to one another, and so to themselves. */
function substitute(text: string, variables: ReadonlyMap<string, string>, depth = 0): string {
  return text.replace(/\$\{([^}]+)\}/g, (written, name: string) => {
    const value = variables.get(name);
    return value === undefined || depth > 3 ? written : substitute(value, variables, depth + 1);
  });
}

/** A broken bundle file is the Databricks tools' to report. */
function parse(text: string): unknown {
  try {
    return load(text);
  } catch {
    return undefined;
  }
}

function at(data: unknown, key: string): unknown {
  return typeof data === "object" && data !== null ? (data as Record<string, unknown>)[key] : undefined;
}

function entriesAt(data: unknown, key: string): [string, unknown][] {
  const value = at(data, key);
  return typeof value === "object" && value !== null ? Object.entries(value) : [];
}

function scalar(value: unknown): string | undefined {
  if (typeof value === "string") return value;
  return typeof value === "number" || typeof value === "boolean" ? String(value) : undefined;
}
