import type { Dataset, FileContents, RuleGroup } from "../../model/contents";
import { Refusal } from "../../model/refusal";
import { applyEdits } from "../../model/text";
import type { Project } from "../../project/project";
import { PythonContents, readPython } from "../../sources/python";
import { NO_LINKS } from "../../sources/source";
import { readSql } from "../../sources/sql";
import { type Generated, generatePipeline, type PipelineOptions } from "../pipeline";
import { requireFlowsInFile } from "./flowsElsewhere";
import { alwaysEmpty, notesOn, PROMOTED } from "./notes";
import { type Plan, type Proposal, type QuarantineRequest, quarantining } from "./plan";
import { quarantineInPython } from "./python";
import { misnamedDecorators } from "./python/takeRules";
import { PipelineScope } from "./scope";
import { Sharing } from "./sharing";
import { quarantineInSql } from "./sql";
import { traceCode } from "./trace";
import { traceRules, unsteadyRuleNote } from "./unsteadyRules";

function holdsRules({ rules, runtime = [] }: RuleGroup): boolean {
  return rules.length + runtime.length > 0;
}

function planFor(scope: PipelineScope, promotesWarnings: boolean): Plan & QuarantineRequest {
  const { contents, dataset } = scope;
  const groups = quarantining(dataset, promotesWarnings);
  const hasRuntimeRules = groups.some(({ runtime = [] }) => runtime.length > 0);
  const sharing = new Sharing(scope, traceRules(scope, groups), hasRuntimeRules);
  const request = { scope, promotesWarnings, groups, sharing };
  const plan =
    contents instanceof PythonContents ? quarantineInPython(contents, request) : quarantineInSql(request);
  return { ...request, ...plan };
}

/**
 * Sends the rows that a dataset drops to a table beside it, or brings that table up to date with its rules.
 * With `project`, the views, flows and names in the pipeline's other files count too.
 */
export function addQuarantine(contents: FileContents, dataset: Dataset, project?: Project): Proposal {
  const scope = new PipelineScope(contents, dataset, project);
  requireFlowsInFile(scope);
  const isMisnamed = contents instanceof PythonContents && misnamedDecorators(contents, dataset).length > 0;
  const drops = isMisnamed || quarantining(dataset, false).some(holdsRules);
  const asItIs = planFor(scope, false);
  const promotes = !drops && !asItIs.existed && quarantining(dataset, true).some(holdsRules);
  const plan = promotes ? planFor(scope, true) : asItIs;
  if (plan.edits.length === 0) return { edits: [], notes: [] };

  const { edits, groups, upstream } = plan;
  const moved = upstream ? groups.flatMap(({ rules }) => rules) : [];
  const promoted = groups.flatMap(({ action, rules }) => (action === "warn" ? rules : []));
  return {
    edits,
    notes: notesOn(plan, { hasRules: drops || promotes, isMisnamed }),
    ...(moved.length > 0 && { moved }),
    ...(promoted.length > 0 && { promoted }),
  };
}

/** A complete source file with a clean table and its quarantine. `style` says how it applies the rules. */
export function generateQuarantine(options: PipelineOptions): Generated {
  const text = generatePipeline(options);
  const contents = (
    options.style === "sql"
      ? readSql({ file: "/pipeline.sql", language: "sql", text })
      : readPython({ file: "/pipeline.py", language: "python", text })
  ).link(NO_LINKS);
  const [dataset] = contents.datasets;
  if (!dataset) throw new Refusal(`A dataset cannot be named ${options.name}. Choose another name.`);

  const drops = options.rules.filter(({ action }) => action === "drop");
  const rules = drops.length > 0 ? drops : options.rules.filter(({ action }) => action === "warn");
  const promotes = drops.length < rules.length;
  const plan = planFor(new PipelineScope(contents, dataset), promotes);
  // A loader's code does not show its rules.
  const traced = rules.map(({ name, condition }) => ({ name, trace: traceCode(contents, condition) }));
  const notes = [
    promotes && PROMOTED,
    rules.length === 0 && alwaysEmpty(plan),
    unsteadyRuleNote(traced, plan, true),
  ];
  return { code: applyEdits(text, plan.edits), notes: notes.filter((note) => typeof note === "string") };
}

/** For a dataset that has a quarantine: why its rules could put a row in both tables or in neither. */
export function quarantineHazard(
  contents: FileContents,
  dataset: Dataset,
  project: Project,
): string | undefined {
  try {
    const plan = planFor(new PipelineScope(contents, dataset, project), false);
    return unsteadyRuleNote(plan.sharing.rules, plan);
  } catch (error) {
    if (error instanceof Refusal) return error.message;
    throw error;
  }
}
