import { remember } from "../model/collections";
import { basename, dataFormatOf, dirname, isWithin, join, languageOf } from "../model/paths";
import { DEFAULT_SPARK_SETTINGS, SETTINGS_FILE_NAME, type SparkSettings } from "../model/settings";
import { type Bundle, BUNDLE_FILE_NAMES, mayBeBundleFile, readBundle, runsFile } from "./bundle";
import type { FileSystem } from "./fileSystem";
import { Ingestion } from "./ingestion";
import { readSettings, type SettingsFile } from "./settingsFile";

/** Other values for the parameters than those of the default target. */
export type Deployment =
  | { readonly target: string }
  /** Each parameter has a value that occurs nowhere else, which shows where it ends up. */
  | "traced";

/** What the nearest settings file and the enclosing bundle say about each file. */
export class Configuration {
  readonly ingestion = new Ingestion((file) => this.bundleOf(file));
  private readonly nearest = new Map<string, string | undefined>();
  private readonly settingsPaths = new Map<string, string | undefined>();
  private readonly sparkByFile = new Map<string, SparkSettings>();
  private readonly bundleFolders = new Map<string, string | undefined>();
  private readonly settingsFiles = new Map<string, SettingsFile>();
  private readonly bundles = new Map<string, Bundle>();
  /** Of each YAML file that was looked at. Undefined for one that belongs to no bundle. */
  private readonly bundleTexts = new Map<string, string | undefined>();

  constructor(
    private readonly files: FileSystem,
    private readonly deployment?: Deployment,
  ) {}

  /** Takes over what another has read of the bundles, but for these files. */
  inherit(other: Configuration, changed: ReadonlyMap<string, unknown>): void {
    for (const [file, text] of other.bundleTexts) if (!changed.has(file)) this.bundleTexts.set(file, text);
  }

  /** Forgets what was concluded if the changed file is part of the configuration, and says whether it is. */
  noteChange(file: string): boolean {
    const wasBundleFile = this.bundleTexts.get(file) !== undefined;
    this.bundleTexts.delete(file);
    const matters =
      basename(file) === SETTINGS_FILE_NAME || wasBundleFile || this.bundleText(file) !== undefined;
    if (matters) this.forgetConclusions();
    return matters;
  }

  reset(): void {
    this.bundleTexts.clear();
    this.forgetConclusions();
  }

  private forgetConclusions(): void {
    for (const cache of [
      this.nearest,
      this.settingsPaths,
      this.sparkByFile,
      this.bundleFolders,
      this.settingsFiles,
      this.bundles,
    ])
      cache.clear();
    this.ingestion.reset();
  }

  settingsFor(file: string): SettingsFile | undefined {
    const found = remember(this.settingsPaths, file, () => this.findAbove(file, SETTINGS_FILE_NAME));
    if (found === undefined) return undefined;
    return remember(this.settingsFiles, found, () => readSettings(found, this.text(found) ?? ""));
  }

  parameter(key: string, file: string): string | undefined {
    const parameters = this.settingsFor(file)?.settings.parameters;
    const set = parameters && Object.hasOwn(parameters, key) ? parameters[key] : undefined;
    const { deployment } = this;
    const value =
      typeof deployment === "object"
        ? (this.pipelineValue(key, file) ?? set)
        : (set ?? this.pipelineValue(key, file));
    // The path of a rules file must still lead there.
    return deployment === "traced" && !dataFormatOf(value ?? "") ? `«${key}»` : value;
  }

  sparkSettings(file: string): SparkSettings {
    return remember(this.sparkByFile, file, () => this.readSparkSettings(file));
  }

  private readSparkSettings(file: string): SparkSettings {
    const settings = this.settingsFor(file)?.settings;
    const folder = this.bundleFolder(file);
    const fromBundle = (key: string): string | undefined => {
      const value = folder === undefined ? undefined : this.pipelineValue(key, file);
      return value?.includes("${") ? undefined : value;
    };
    return {
      ansi: settings?.ansi ?? fromBundle("spark.sql.ansi.enabled")?.toLowerCase() !== "false",
      timeZone:
        settings?.timeZone ?? fromBundle("spark.sql.session.timeZone") ?? DEFAULT_SPARK_SETTINGS.timeZone,
    };
  }

  bundleFolder(file: string): string | undefined {
    return remember(this.bundleFolders, file, () => {
      const bundle = BUNDLE_FILE_NAMES.map((name) => this.findAbove(file, name)).find(Boolean);
      return bundle && dirname(bundle);
    });
  }

  /** The value on which the pipelines that run the file agree; if none does, all that set it. */
  private pipelineValue(key: string, file: string): string | undefined {
    const all = this.bundleOf(file).pipelines;
    const running = all.filter((pipeline) => runsFile(pipeline, file));
    const deciding = running.length > 0 ? running : all.filter((pipeline) => pipeline.configuration.has(key));
    const values = new Set(deciding.map((pipeline) => pipeline.configuration.get(key)));
    return values.size === 1 ? [...values][0] : undefined;
  }

  bundleOf(file: string): Bundle {
    const folder = this.bundleFolder(file) ?? "";
    return remember(this.bundles, folder, () => this.readBundle(folder));
  }

  /** With no folder, the workspace's bundle files that no `databricks.yml` stands above. */
  private readBundle(folder: string): Bundle {
    const texts = new Map<string, string>();
    for (const file of this.files.list()) {
      if (languageOf(file) !== "yaml" || (folder && !isWithin(folder, file))) continue;
      const text = (this.bundleFolder(file) ?? "") === folder ? this.bundleText(file) : undefined;
      if (text !== undefined) texts.set(file, text);
    }
    return readBundle(texts, typeof this.deployment === "object" ? this.deployment.target : undefined);
  }

  private bundleText(file: string): string | undefined {
    if (languageOf(file) !== "yaml") return undefined;
    return remember(this.bundleTexts, file, () => {
      const text = this.text(file);
      return text !== undefined && mayBeBundleFile(file, text) ? text : undefined;
    });
  }

  private findAbove(file: string, name: string): string | undefined {
    const folder = dirname(file);
    if (folder === file) return undefined;
    return remember(this.nearest, join(folder, name), (path) =>
      this.files.isFile(path) ? path : this.findAbove(folder, name),
    );
  }

  private text(file: string): string | undefined {
    const content = this.files.read(file);
    return typeof content === "string" ? content : undefined;
  }
}
