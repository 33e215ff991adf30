import { gather, groupBy, remember } from "../model/collections";
import type { Dataset, FileContents, Load, RuleOwner } from "../model/contents";
import type { SourceDocument } from "../model/document";
import { basename, dataFormatOf, resolveFrom } from "../model/paths";
import { groupsLoading, isSameRule, type Placement, placementsOf } from "../model/placement";
import { Refusal } from "../model/refusal";
import { isRuleTable, ruleTablePath } from "../model/remote";
import type { Rule } from "../model/rule";
import { type RuleTableBinding, SETTINGS_FILE_NAME } from "../model/settings";
import { type Location, touches } from "../model/text";
import type { UseSearch, WantedRule } from "../model/use";
import { documentOf, type FileContent, withoutBom } from "../sources/document";
import { readSource } from "../sources/read";
import { mayDefineRules } from "../sources/relevance";
import { RuleTable } from "../sources/ruleTable";
import type { Links, Source } from "../sources/source";
import { Answers } from "./answers";
import { Catalog } from "./catalog";
import { Configuration, type Deployment } from "./configuration";
import { DatasetIndex } from "./datasetIndex";
import type { FileSystem } from "./fileSystem";
import { Graph } from "./graph";
import { FilesByName, Locator } from "./locator";
import type { SettingsFile } from "./settingsFile";

/** The order in which to include files, so that a loaded rules file is parsed only once. */
export function pipelinesFirst(files: Iterable<string>): string[] {
  const kinds = groupBy(files, (file) => dataFormatOf(file) !== undefined);
  return [...(kinds.get(false) ?? []), ...(kinds.get(true) ?? [])];
}

/** What a fork is made from. */
interface Origin {
  readonly root: Project;
  readonly contents: ReadonlyMap<string, FileContent>;
  readonly deployment?: Deployment;
}

/** The datasets and rules of a workspace, and the links between its files. It reads each file when asked. */
export class Project {
  readonly configuration: Configuration;
  readonly catalog: Catalog;
  readonly datasets = new DatasetIndex();
  private byName: FilesByName;
  private readonly sources = new Map<string, Source>();
  private readonly linked = new Map<string, FileContents>();
  /** From each file to the modules and rules files that it takes something from. */
  private readonly uses = new Graph<string, string>();
  /** From each file to the names of the files that it has looked for. */
  private readonly seeks = new Graph<string, string>();
  private readonly answers = new Answers();
  /** Files read as rules files because a pipeline loads them. */
  private readonly loaded = new Set<string>();

  constructor(
    private readonly fileSystem: FileSystem,
    private readonly origin?: Origin,
  ) {
    this.configuration = new Configuration(fileSystem, origin?.deployment);
    this.catalog = new Catalog(this.configuration);
    this.byName = new FilesByName(fileSystem);
  }

  /**
   * The project as it would be with these contents, and under that deployment. It links files as they are asked
   * for, so its index of datasets is not whole, and it serves only until this project changes.
   */
  fork(changed: ReadonlyMap<string, FileContent>, deployment?: Deployment): Project {
    const root = this.origin?.root ?? this;
    const contents = new Map([...(this.origin?.contents ?? []), ...changed]);
    const { fileSystem } = root;
    const created = [...contents.keys()].filter((file) => !fileSystem.isFile(file));
    const fork = new Project(
      {
        ...fileSystem,
        read: (file) => contents.get(file) ?? fileSystem.read(file),
        isFile: (file) => contents.has(file) || fileSystem.isFile(file),
        list: () => [...fileSystem.list(), ...created],
      },
      { root, contents, deployment },
    );
    fork.configuration.inherit(this.configuration, changed);
    if (created.length === 0) fork.byName = root.byName;
    for (const file of this.loaded) fork.loaded.add(file);
    for (const [file, source] of this.sources) if (!changed.has(file)) fork.sources.set(file, source);
    for (const file of pipelinesFirst(contents.keys())) {
      if (
        this.contents(file)?.rulesFile ??
        (created.includes(file) && dataFormatOf(file) && basename(file) !== SETTINGS_FILE_NAME)
      )
        fork.includeAsRules(file);
      else if (!fork.linked.has(file)) fork.link(file, this.sources.get(file));
    }
    return fork;
  }

  /** Every file of the workspace that could hold rules, read or not. */
  allFiles(): string[] {
    return [...this.fileSystem.list()];
  }

  /** The pipelines that open a rules file, perhaps another one under each bundle target. */
  loadersWithParameters(): string[] {
    const root = this.origin?.root ?? this;
    return root.files().filter((file) => root.contents(file)?.loads[0] && root.asksForParameters(file));
  }

  loadsNotFollowed(): Load[] {
    return gather([...(this.origin?.root ?? this).linked.values()], ({ groupsNotFound }) => groupsNotFound);
  }

  /** Whether a value of the pipeline's configuration went into reading a file. */
  asksForParameters(file: string): boolean {
    return (
      this.contents(file) !== undefined &&
      this.answers.wasAsked(file, (topic) => topic.startsWith("parameter "))
    );
  }

  /** The files read so far that may hold rules. */
  files(): string[] {
    return [...this.linked.keys()];
  }

  /** What is known of a file, without reading it. */
  contents(file: string): FileContents | undefined {
    return this.origin?.root.contents(file) ? this.include(file) : this.linked.get(file);
  }

  /** Reads a file, unless that is done. Undefined when a glance shows that it holds no rules. */
  include(file: string): FileContents | undefined {
    return this.linked.get(file) ?? this.link(file);
  }

  /** Reads a JSON or YAML file that the user says holds rules, whatever it looks like. */
  includeAsRules(file: string): FileContents | undefined {
    if (!this.loaded.has(file)) {
      this.loaded.add(file);
      this.sources.delete(file);
      this.unlink(file);
    }
    return this.include(file);
  }

  document(file: string): SourceDocument | undefined {
    return this.sources.get(file)?.document ?? this.readDocument(file);
  }

  source(file: string): Source | undefined {
    return this.sources.get(file) ?? this.parse(this.readDocument(file));
  }

  /** The contents of a file that is not part of the index, such as a module of constants. */
  linkAside(file: string): FileContents | undefined {
    return this.source(file)?.link(this.linksFor(file));
  }

  /** The code of a file that reads a rule other than to apply it. It adds links, so it is for a fork. */
  usesIn(file: string, wanted: WantedRule): UseSearch | undefined {
    return this.source(file)?.usesOf?.(wanted, this.linksFor(file));
  }

  /**
   * Takes in changed files, and gives every file whose rules or problems may now differ.
   * `listChanged` says that some were created or deleted.
   */
  update(changed: readonly string[], listChanged = false): Set<string> {
    if (listChanged) this.byName = new FilesByName(this.fileSystem);
    const reconfigured = changed.filter((file) => this.configuration.noteChange(file)).length > 0;
    return this.relink(changed, this.dependentsOf(changed, listChanged), reconfigured);
  }

  /** Takes in the files that a search has found or lost, without reading them. */
  updateList(cameOrWent: readonly string[]): Set<string> {
    this.byName = new FilesByName(this.fileSystem);
    this.configuration.reset();
    return this.relink([], this.dependentsOf(cameOrWent, true), true);
  }

  /** The files that take something from this one. */
  usersOf(file: string): string[] {
    for (const user of this.origin?.root.usersOf(file) ?? []) this.contents(user);
    return [...this.uses.sourcesOf(file)];
  }

  /** The modules and rules files that a file takes something from. */
  usedBy(file: string): string[] {
    this.contents(file);
    return [...this.uses.targetsOf(file)];
  }

  ownersIn(file: string): RuleOwner[] {
    const contents = this.contents(file);
    return contents?.rulesFile ? [contents.rulesFile] : [...(contents?.datasets ?? [])];
  }

  /** The owners that may apply rules written in this file: datasets first, then the rules file itself. */
  ownersReaching(file: string): RuleOwner[] {
    return gather([...this.usersOf(file), file], (user) => this.ownersIn(user));
  }

  /** The datasets that load a rules file. */
  datasetsLoading(file: string): Dataset[] {
    const loadsIt = (dataset: Dataset): boolean => groupsLoading(dataset, file).length > 0;
    return this.usersOf(file).flatMap((user) => this.linked.get(user)?.datasets.filter(loadsIt) ?? []);
  }

  /** Everywhere that a rule is applied. */
  placementsOf(rule: Rule): Placement[] {
    const placements = this.ownersReaching(rule.file).flatMap(placementsOf);
    return placements.filter((placement) => isSameRule(placement.rule, rule));
  }

  /** The applications of the rule whose definition or condition is under the cursor. */
  placementsAt(file: string, offset: number): Placement[] {
    const isHere = (place: Location): boolean => place.file === file && touches(place.span, offset);
    const placements = this.ownersReaching(file).flatMap(placementsOf);
    return placements.filter(({ rule }) => isHere(rule) || isHere(rule.condition));
  }

  private dependentsOf(files: readonly string[], cameOrWent: boolean): string[] {
    return gather(files, (file) => [
      ...this.usersOf(file),
      ...(cameOrWent ? this.seeks.sourcesOf(basename(file)) : []),
    ]);
  }

  private relink(
    changed: readonly string[],
    dependents: readonly string[],
    reconfigured: boolean,
  ): Set<string> {
    const stale = new Set([...changed, ...dependents, ...(reconfigured ? this.answers.outdated() : [])]);
    const affected = new Set(stale);
    const noteUsed = (): void => {
      for (const file of stale) for (const used of this.usedBy(file)) affected.add(used);
    };

    noteUsed();
    for (const file of stale) this.unlink(file);
    const previous = new Map(changed.map((file) => [file, this.sources.get(file)]));
    for (const file of changed) this.sources.delete(file);
    for (const file of stale) if (!this.linked.has(file)) this.link(file, previous.get(file));
    noteUsed();

    for (const file of affected) {
      if (this.usersOf(file).length > 0 || !this.loaded.delete(file)) continue;
      this.sources.delete(file);
      this.unlink(file);
      this.link(file);
    }
    // Columns and levels come from the configuration too.
    return reconfigured ? new Set([...affected, ...this.files()]) : affected;
  }

  private link(file: string, previous?: Source): FileContents | undefined {
    if (isRuleTable(file)) return undefined;
    const known = this.sources.get(file);
    const document = known?.document ?? this.readDocument(file);
    this.configuration.ingestion.note(file, document);
    if (!document || !(this.loaded.has(file) || mayDefineRules(document))) return undefined;
    const contents = (known ?? this.parse(document, previous))?.link(this.linksFor(file));
    if (!contents) return undefined;
    this.linked.set(file, contents);
    this.datasets.add(contents.datasets);
    return contents;
  }

  private unlink(file: string): void {
    this.datasets.remove(this.linked.get(file)?.datasets ?? []);
    this.linked.delete(file);
    this.uses.removeFrom(file);
    this.seeks.removeFrom(file);
    this.answers.forget(file);
  }

  private linksFor(user: string): Links {
    const locator = new Locator(
      this.fileSystem,
      this.byName,
      (name) => this.seeks.add(user, name),
      (file) => this.answers.give(user, `bundle ${file}`, () => this.configuration.bundleFolder(file)),
    );
    const use = (file: string | undefined): string | undefined => {
      if (file !== undefined && file !== user) this.uses.add(user, file);
      return file;
    };
    const setting = <Answer>(topic: string, pick: (settings?: SettingsFile) => Answer): Answer =>
      this.answers.give(user, topic, () => pick(this.configuration.settingsFor(user)));
    const openTable = ({ csv, table = "" }: RuleTableBinding): RuleTable | undefined => {
      const folder = setting("folder", (settings) => settings?.folder ?? "/");
      const file = use(csv === undefined ? locator.remote(ruleTablePath(table)) : resolveFrom(folder, csv));
      const source = file === undefined ? undefined : this.source(file);
      if (source instanceof RuleTable) return source;
      if (csv === undefined) return undefined;
      throw new Refusal(
        `${basename(csv)} is missing or is no .csv file. Mend its path in the project settings.`,
      );
    };
    return {
      parameter: (key) =>
        this.answers.give(user, `parameter ${key}`, () => this.configuration.parameter(key, user)),
      module: (name, from) => {
        const file = use(locator.module(name, from));
        return file === undefined ? undefined : this.source(file);
      },
      locate: (path, from) => {
        const volumes = setting("volumes", (settings) => settings?.volumes ?? []);
        return use(locator.path(path, from, volumes));
      },
      ruleTable: (loader) => {
        const bindings = setting("ruleTables", (settings) => settings?.settings.ruleTables ?? {});
        const binding = Object.hasOwn(bindings, loader) ? bindings[loader] : undefined;
        return binding && { binding, open: () => openTable(binding) };
      },
      rulesFile: (file) => {
        use(file);
        const read = this.includeAsRules(file)?.rulesFile;
        return read?.form === "other" ? undefined : read;
      },
    };
  }

  private readDocument(file: string): SourceDocument | undefined {
    const content = this.fileSystem.read(file);
    if (typeof content === "string" && isRuleTable(file))
      return { file, language: "csv", text: withoutBom(content) };
    return content === undefined ? undefined : documentOf(file, content);
  }

  private parse(document: SourceDocument | undefined, previous?: Source): Source | undefined {
    if (!document) return undefined;
    const loaded = this.loaded.has(document.file);
    return remember(this.sources, document.file, () =>
      document.language === "csv" ? new RuleTable(document) : readSource(document, { previous, loaded }),
    );
  }
}
