import { homedir } from "node:os";
import * as vscode from "vscode";
import { modelPath, nativePath } from "../../disk/paths";
import { exportSnippet, isPartlyRead } from "../../dry-run/trial";
import type { RuleOwner } from "../../model/contents";
import { basename, dirname, join } from "../../model/paths";
import { ownerName, placementsOf } from "../../model/placement";
import { Refusal } from "../../model/refusal";
import { insideOf } from "../../model/rule";
import type { Location } from "../../model/text";
import { counted } from "../../model/wording";
import { inform } from "../prompts/ask";
import { askWhereToSave } from "../prompts/files";
import type { Live } from "../prompts/targets";
import type { Services } from "../services";
import { diskUri, shownPath } from "../workspace/folders";
import { reveal } from "../workspace/reveal";
import type { PanelRequest, ResultsState } from "./messages";
import { Panel, type PanelContent } from "./panel";
import type { RowSource } from "./rowSource";
import { Trial } from "./trial";

const panel = new Panel("results");

/** Tries an owner's rules on a source, and shows the result. `focus` names the rule whose rows come first. */
export async function showTrial(
  services: Services,
  owner: Live<RuleOwner>,
  source: RowSource,
  focus?: string,
): Promise<void> {
  const whole = wholeOwner(services, owner);
  const started = whole();
  let announced: Trial["result"];
  const trial: Trial = new Trial(whole, source, focus, () => {
    panel.update(content);
    if (trial.result !== announced) services.trials.announce(started.file);
    announced = trial.result;
  });
  const content: PanelContent = {
    state: () => stateOf(trial, started),
    handle: (request) => handle(services, trial, request),
    leave: () => trial.job.cancel(),
  };
  services.trials.set(started, trial);
  panel.show(content);
  await trial.run();
}

export function closeResults(): void {
  panel.close();
}

/** A rule that cannot be read would be missing from the counts without a trace. */
function wholeOwner({ workspace }: Services, owner: Live<RuleOwner>): Live<RuleOwner> {
  return () => {
    const { project } = workspace;
    const { file } = owner();
    const damaged = [file, ...project.usedBy(file)].find((each) => isPartlyRead(project.contents(each)));
    if (damaged) throw new Refusal(`Mend the errors in ${basename(damaged)} first.`);
    return owner();
  };
}

function stateOf({ source, job, result, rows }: Trial, owner: RuleOwner): ResultsState {
  const needsOutput = result?.rules.some((rule) => rule.status === "unsupported" && rule.needsOutput);
  return {
    view: "results",
    title: `Results: ${ownerName(owner)}`,
    source: source.label,
    caveat: source.caveat?.text,
    sourceActions: Object.keys(source.alternatives),
    busy: job.busy,
    error: job.error,
    result,
    rows,
    snippet: needsOutput && owner.type === "dataset" ? exportSnippet(owner) : undefined,
  };
}

async function handle(services: Services, trial: Trial, request: PanelRequest): Promise<void> {
  switch (request.type) {
    case "cancel":
      return trial.job.cancel();
    case "rerun":
      return trial.run();
    case "page":
      return trial.showRows(request, request.offset);
    case "export":
      return exportRows(services, trial);
    case "copySnippet":
      return vscode.env.clipboard.writeText(stateOf(trial, trial.owner()).snippet ?? "");
    case "reveal": {
      const name = trial.result?.rules[request.rule]?.name;
      const place = (): Location => {
        const found = placementsOf(trial.owner()).find(({ rule }) => rule.name.text === name);
        return found ? insideOf(found.rule.condition) : trial.owner();
      };
      return reveal(services.workspace, place, { viewColumn: panel.otherColumn });
    }
    case "sourceAction": {
      const source = await trial.source.alternatives[request.label]?.();
      return source && showTrial(services, trial.owner, source);
    }
    default:
  }
}

async function exportRows({ workspace }: Services, trial: Trial): Promise<void> {
  const owner = trial.owner();
  const name = `${ownerName(owner)
    .replace(/\.(json|ya?ml)$/, "")
    .replace(/[^\w.-]+/g, "_")}-failing-rows.csv`;
  const isOnDisk = workspace.open.uri(owner.file).scheme === "file";
  const defaultUri = diskUri(join(isOnDisk ? dirname(owner.file) : modelPath(homedir()), name));
  const file = await askWhereToSave({ title: "Export Failing Rows", defaultUri, filters: { CSV: ["csv"] } });
  const count = await trial.exportRows(nativePath(file));
  if (count !== undefined) inform(`Wrote ${counted(count, "row")} to ${shownPath(file)}.`);
}
