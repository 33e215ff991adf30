import { gather, groupBy } from "../model/collections";
import { isWithin, resolveFrom } from "../model/paths";
import { isInline, placementsOf } from "../model/placement";
import type { Finding, Problem } from "../model/problem";
import type { Ignore } from "../model/settings";
import type { Project } from "../project/project";
import { IgnoreComments } from "./ignoreComments";
import { severityOf } from "./registry";

/** Gives one file's findings their levels, and leaves out those that the user has silenced. */
export function withLevels(findings: readonly Finding[], file: string, project: Project): Problem[] {
  if (findings.length === 0) return [];
  const { settings = {}, folder = "" } = project.configuration.settingsFor(file) ?? {};
  const ignores =
    settings.ignore?.filter((ignore) => isWithin(resolveFrom(folder, ignore.file ?? "."), file)) ?? [];
  const isCommentedOut = commentFilter(file, project);
  return gather(findings, (finding) => {
    const severity = settings.checks?.[finding.code] ?? severityOf(finding);
    const silenced =
      severity === "off" || ignores.some((ignore) => matches(ignore, finding)) || isCommentedOut(finding);
    return silenced ? undefined : { ...finding, severity };
  });
}

function matches({ check, rule }: Ignore, finding: Finding): boolean {
  return (check ?? finding.code) === finding.code && (rule ?? finding.rule) === finding.rule;
}

/** A comment on the first line of a rule, or of the decorator or group that holds it, covers all of it. */
function commentFilter(file: string, project: Project): (finding: Finding) => boolean {
  const comments = new IgnoreComments(project.document(file)?.text ?? "");
  if (comments.isEmpty) return () => false;
  const placements = project.ownersReaching(file).flatMap(placementsOf);
  const byName = groupBy(placements, ({ rule }): string | undefined => rule.name.text);
  return ({ code, span, rule: name }) => {
    const holder = byName
      .get(name)
      ?.find(
        ({ rule }) => rule.file === file && rule.span.start <= span.start && span.start <= rule.span.end,
      );
    const starts = holder ? [holder.rule, ...(isInline(holder) ? [holder.group] : [])] : [];
    return comments.silences(code, [span.start, ...starts.map((start) => start.span.start)]);
  };
}
