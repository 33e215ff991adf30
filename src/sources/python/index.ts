import { uniqueBy } from "../../model/collections";
import type { FileContents, Load, RulesFile } from "../../model/contents";
import type { SourceDocument } from "../../model/document";
import type { Span } from "../../model/text";
import type { UseSearch, WantedRule } from "../../model/use";
import type { Links, Source } from "../source";
import { collectDatasets, type DatasetSite } from "./datasets";
import { type Module, Run } from "./evaluate/context";
import { readFunction } from "./evaluate/functions";
import { ResultCache } from "./evaluate/resultCache";
import { executeModule } from "./evaluate/statements";
import { findingsOf } from "./findings";
import { holdersOf, mentionsOf } from "./mentions";
import { type ParsedPython, parsePython } from "./syntax/parse";
import type { Statement } from "./syntax/tree";
import { UseFinder } from "./uses";
import { PythonWriter } from "./writer";

/** A Python file's contents, with the code behind them for those who edit it. */
export class PythonContents implements FileContents {
  readonly document: SourceDocument;
  readonly sites: readonly DatasetSite[];
  readonly datasets: FileContents["datasets"];
  readonly loads: FileContents["loads"];
  readonly findings: FileContents["findings"];
  readonly writer: PythonWriter;

  constructor(
    readonly module: Module,
    readonly run: Run,
  ) {
    this.document = module.document;
    this.sites = collectDatasets(run, this.document.file);
    this.datasets = this.sites.map((site) => site.dataset);
    this.loads = uniqueBy(
      [...run.loads.values()].flat(),
      ({ file, span, path }) => `${span.start} ${file} ${path}`,
    );
    this.findings = findingsOf({ run, module, file: this.document.file, sites: this.sites });
    this.writer = new PythonWriter(module, this.sites, run.findModule);
  }

  get groupsNotFound(): readonly Load[] {
    return this.run.groupsNotFound.filter(({ target }) => target === undefined);
  }
}

class PythonSource implements Source, Module {
  readonly statements: readonly Statement[];

  constructor(
    readonly document: SourceDocument,
    readonly parsed: ParsedPython,
    readonly results: ResultCache,
  ) {
    this.statements = parsed.statements;
  }

  link(links: Links): FileContents {
    // Asking for a rules file has it checked as one, so first see which loaded files reach an expectation.
    const trial = this.follow(links, new Map());
    const rulesFiles = new Map<string, RulesFile>();
    for (const target of new Set([...trial.loads.values()].flat().map((load) => load.target))) {
      const rulesFile = target === undefined ? undefined : links.rulesFile(target);
      if (rulesFile) rulesFiles.set(rulesFile.file, rulesFile);
    }
    return new PythonContents(this, rulesFiles.size === 0 ? trial : this.follow(links, rulesFiles));
  }

  syntaxErrors(): number {
    let count = 0;
    for (const { tree } of this.parsed.chunks)
      tree.iterate({ enter: ({ type }) => void (count += Number(type.isError)) });
    return count;
  }

  holdersOf(span: Span): string[] {
    return holdersOf(this, span);
  }

  mentionsOf(names: readonly string[]): Span[] {
    return mentionsOf(this, names);
  }

  usesOf(wanted: WantedRule, links: Links): UseSearch {
    const { rulesFile } = wanted;
    const finder = new UseFinder(wanted);
    this.follow(links, new Map(rulesFile && [[rulesFile.file, rulesFile]]), finder.observe);
    return finder.finish();
  }

  private follow(links: Links, rulesFiles: ReadonlyMap<string, RulesFile>, observe?: Run["observe"]): Run {
    const findModule = (name: string, from: string): Module | undefined => {
      const source = links.module(name, from);
      return source instanceof PythonSource ? source : undefined;
    };
    const run = new Run(links, findModule, rulesFiles, this.results, observe);
    executeModule(run, this, true);
    // Reading one function adds those that it defines.
    for (const value of run.functions.keys()) readFunction(value);
    return run;
  }
}

/** Reads a pipeline or a module. The code is followed as far as is certain, and never run. */
export function readPython(document: SourceDocument, previous?: Source): Source {
  const before = previous instanceof PythonSource ? previous : undefined;
  return new PythonSource(
    document,
    parsePython(document.text, before?.parsed),
    new ResultCache(before?.results),
  );
}
