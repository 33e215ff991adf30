import { gather, uniqueBy } from "../model/collections";
import { endOfLine, LineIndex, startOfLine } from "../model/lines";
import { basename, dataFormatOf, dirname, isNotebook, languageOf, stemOf } from "../model/paths";
import { encloses, isInline } from "../model/placement";
import type { Rule } from "../model/rule";
import type { Location } from "../model/text";
import type { Use } from "../model/use";
import { oneLine } from "../model/wording";
import type { Project } from "../project/project";
import type { Caution } from "./change";

/** The code anywhere in the workspace that reads a rule of a dict or a rules file, other than to apply it. */
export function usesOfRule(project: Project, rule: Rule): Use[] {
  const placements = project.placementsOf(rule);
  const rulesFile = project.contents(rule.file)?.rulesFile;
  if (rulesFile ? rulesFile.form === "other" : placements.every(isInline)) return [];
  const holders = project.source(rule.file)?.holdersOf?.(rule.span) ?? [];
  const wanted = { rule, rulesFile, holders, groups: placements.map(({ group }) => group) };
  const fork = project.fork(new Map());
  const searches = gather(readersOf(project, rule.file), (file) => fork.usesIn(file, wanted));
  const called = new Set(searches.flatMap((search) => [...search.called]));
  const uses = searches
    .flatMap((search) => search.uses)
    .filter(({ within }) => within === undefined || !called.has(within));
  return uniqueBy(uses, ({ file, span }) => `${span.start} ${span.end} ${file}`);
}

/** The code that names the constant or helper in which a string is written, apart from these rules. */
export function usesOfString(
  project: Project,
  { file, span }: Location,
  rules: readonly Location[],
): Location[] {
  const holders = project.source(file)?.holdersOf?.(span) ?? [];
  const mentions = (holders.length > 0 ? readersOf(project, file) : []).flatMap((reader) =>
    (project.source(reader)?.mentionsOf?.(holders) ?? []).map((at) => ({ file: reader, span: at })),
  );
  return mentions.filter((mention) => !rules.some((rule) => encloses(rule, mention)));
}

/** Tests and jobs are no pipelines, so the project has not read them. Any that takes from a file names it or its package. */
function readersOf(project: Project, file: string): string[] {
  const names = [stemOf(file), ...(dataFormatOf(file) ? [] : [basename(dirname(file))])];
  const mentions = (other: string): boolean => {
    const text =
      languageOf(other) === "python" || isNotebook(other) ? project.document(other)?.text : undefined;
    return names.some((name) => text?.includes(name));
  };
  return [...new Set([file, ...project.usersOf(file), ...project.allFiles().filter(mentions)])];
}

export function cautionOn(project: Project, message: string, places: readonly Location[]): Caution[] {
  const details = places.map(({ file, span }) => {
    const { text = "", cells } = project.document(file) ?? {};
    const line = cells ? "" : `:${new LineIndex(text).positionAt(span.start).line + 1}`;
    return `${basename(file)}${line}: ${oneLine(text.slice(startOfLine(text, span.start), endOfLine(text, span.start)))}`;
  });
  return places.length === 0 ? [] : [{ message, details: [...new Set(details)], places }];
}
