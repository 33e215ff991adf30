import { gather, uniqueBy } from "../model/collections";
import type { Dataset, RuleOwner, RulesFile } from "../model/contents";
import { basename } from "../model/paths";
import { comparableSets, isInline, type Placement, placementsOf } from "../model/placement";
import type { Finding, Problem } from "../model/problem";
import { NO_COLUMNS } from "../model/schema";
import { DEFAULT_SPARK_SETTINGS, SETTINGS_FILE_NAME } from "../model/settings";
import { ColumnResolver } from "../project/columns/resolver";
import type { Project } from "../project/project";
import { constantCondition } from "./condition/constantCondition";
import { timestampToday } from "./condition/timestampToday";
import { ConditionCache, type ConditionJudge } from "./conditions";
import { encodingFinding } from "./general/fileEncoding";
import { settingsFindings } from "./general/invalidSettings";
import { quarantineFindings } from "./general/quarantineOutOfStep";
import { bothListsFindings } from "./ingestion/bothColumnLists";
import { withKeptOutColumns } from "./ingestion/columnNotIngested";
import { withLevels } from "./levels";
import { isKnownCode } from "./registry";
import { RULE_SET_CHECKS } from "./ruleSet";
import { type CheckedRule, reportOn } from "./ruleSetCheck";

/** Their messages say which rows fail, which is the other way round for a condition that selects bad rows. */
const ASSUMES_PASSING = new Set([constantCondition.code, timestampToday.code]);

/** Runs every check. What has not changed since the last call is not worked out again. */
export class Checker {
  private readonly conditions: ConditionCache;
  private readonly byDataset = new WeakMap<Dataset, { judge: ConditionJudge; findings: Finding[] }>();

  constructor(
    private readonly project: Project,
    readonly columns = new ColumnResolver(project),
    { offersFixes = true } = {},
  ) {
    this.conditions = new ConditionCache(offersFixes);
  }

  /** The problems located in a file, in order. A rule is checked against each dataset that applies it. */
  problems(file: string): Problem[] {
    const findings = basename(file) === SETTINGS_FILE_NAME ? this.inSettings(file) : this.inRules(file);
    const here = findings.filter((finding) => finding.file === file);
    const distinct = uniqueBy(here, ({ code, span }) => `${code} ${span.start} ${span.end}`);
    return withLevels(distinct, file, this.project).sort((a, b) => a.span.start - b.span.start);
  }

  /** Judges conditions, written or not, as this owner's rules. */
  judgeFor(owner: RuleOwner | undefined): ConditionJudge {
    if (!owner) return this.conditions.judge(NO_COLUMNS, DEFAULT_SPARK_SETTINGS.ansi);
    const { ansi } = this.project.configuration.sparkSettings(owner.file);
    return this.conditions.judge(this.columns.of(owner), ansi);
  }

  private inSettings(file: string): Finding[] {
    const settings = this.project.configuration.settingsFor(file);
    return settings ? settingsFindings(settings, isKnownCode) : [];
  }

  private inRules(file: string): Finding[] {
    const { project } = this;
    const readers = [file, ...project.usersOf(file)].flatMap((reader) => project.contents(reader) ?? []);
    const own = project.contents(file);
    const encoding = own && encodingFinding(own);
    if (encoding?.severity === "error") return [encoding];
    return [
      ...(encoding ? [encoding] : []),
      ...readers.flatMap((contents) => contents.findings),
      ...(own ? quarantineFindings(own) : []),
      ...bothListsFindings(project.configuration.ingestion.specIn(file)),
      ...gather(project.ownersReaching(file), (owner) =>
        owner.type === "dataset" ? this.inDataset(owner) : this.inRulesFile(owner),
      ),
    ];
  }

  private inDataset(dataset: Dataset): Finding[] {
    if (dataset.groups.length === 0) return [];
    const judge = this.judgeFor(dataset);
    const known = this.byDataset.get(dataset);
    if (known?.judge === judge) return known.findings;
    const findings = this.inPlacements(placementsOf(dataset), dataset);
    this.byDataset.set(dataset, { judge, findings });
    return findings;
  }

  /** Rules that a dataset applies are checked there, where their columns and actions are known. */
  private inRulesFile(rulesFile: RulesFile): Finding[] {
    const datasets = this.columns.isBound(rulesFile) ? [] : this.project.datasetsLoading(rulesFile.file);
    const applied = new Set(datasets.flatMap(placementsOf).map(({ rule }) => rule));
    const unapplied = placementsOf(rulesFile).filter(({ rule }) => !applied.has(rule));
    return this.inPlacements(unapplied, rulesFile);
  }

  private inPlacements(placements: readonly Placement[], owner: RuleOwner): Finding[] {
    const judge = this.judgeFor(owner);
    const columns = this.columns.of(owner);
    const findings: Finding[] = [];
    const checked = placements.map((placement): CheckedRule => {
      const { group, rule } = placement;
      const verdict = judge(rule.condition.text);
      for (const finding of withKeptOutColumns(rule.condition.text, verdict, columns)) {
        const { code, related } = finding;
        if (group.selectsBadRows && ASSUMES_PASSING.has(code)) continue;
        const applied = appliedAt(placement);
        findings.push(
          Object.assign(reportOn(rule, finding), {
            code,
            related: related?.concat(applied ?? []) ?? applied,
          }),
        );
      }
      return { owner, group, rule, verdict };
    });
    for (const set of comparableSets(checked)) {
      for (const check of RULE_SET_CHECKS) {
        for (const report of check.run(set, owner)) findings.push({ ...report, code: check.code });
      }
    }
    return findings;
  }
}

function appliedAt(placement: Placement): Finding["related"] {
  const { owner, group } = placement;
  if (owner.type !== "dataset" || isInline(placement)) return undefined;
  return [{ file: group.file, span: group.span, message: `Applied to ${owner.name} here` }];
}
