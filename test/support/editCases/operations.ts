import { importRules } from "../../../src/import";
import { placementsOf } from "../../../src/model/placement";
import { Refusal } from "../../../src/model/refusal";
import { ACTIONS } from "../../../src/model/rule";
import { addRules } from "../../../src/refactor/addRules";
import { admit } from "../../../src/refactor/admit";
import type { Change } from "../../../src/refactor/change";
import { changeAction, changeActions } from "../../../src/refactor/changeActions";
import { canDecline, declineRule } from "../../../src/refactor/decline";
import { deleteRule, duplicateRule, renameRule, setCondition } from "../../../src/refactor/editRules";
import { extractRules } from "../../../src/refactor/extract";
import { mergeRegenerated, rulesIn } from "../../../src/refactor/merge";
import { type Random, seededRandom } from "../random";
import { documentOf } from "../rulesFiles";
import { ROOT, workspaceOf } from "../workspace";
import type { KnownRule } from "./model";
import { generateProject, type Host } from "./projects";

type Workspace = ReturnType<typeof workspaceOf>;

/** One operation on a generated project, with what it must come to. */
export interface Attempt {
  readonly run: () => Change;
  readonly rules: readonly KnownRule[];
  /** The few cases in which the operation has no safe way. */
  readonly mayRefuse?: boolean;
  /** Other code or a comment is affected, which the user must be told. */
  readonly needsCaution?: boolean;
}

interface Situation {
  readonly random: Random;
  readonly workspace: Workspace;
  readonly rules: readonly KnownRule[];
  /** One of `rules`. */
  readonly known: KnownRule;
  /** A number that no rule has yet. */
  readonly fresh: number;
}

const isComputed = ({ condition }: KnownRule) => /<(?:cap|limit)>/.test(condition);
const replacing = ({ rules, known }: Situation, ...others: KnownRule[]) =>
  rules.flatMap((rule) => (rule === known ? others : rule));
const ownerOf = ({ workspace, known }: Situation) => {
  const [name = ""] = known.owners;
  return name.includes("/") ? workspace.rulesFile(name) : workspace.dataset(name);
};

function newRule(situation: Situation, action = situation.random.pick(ACTIONS)): KnownRule {
  const { fresh, known } = situation;
  const isInline = ownerOf(situation).type === "dataset";
  const owners = isInline ? known.owners.slice(0, 1) : known.owners;
  return {
    name: `new ${fresh}`,
    condition: `col_${fresh} <> 'it''s #1'`,
    action,
    owners,
    comments: [],
    isInline,
  };
}

function deleting(situation: Situation, remove: typeof deleteRule): Attempt {
  const { workspace, known } = situation;
  return {
    run: () => remove(workspace.project, workspace.rule(known.name)),
    rules: replacing(situation),
    needsCaution: Boolean(known.readBy),
  };
}

/** Each gives undefined where it does not apply. */
export const OPERATIONS: Record<string, (situation: Situation) => Attempt | undefined> = {
  add(situation) {
    const rule = newRule(situation);
    return {
      run: () => addRules(situation.workspace.project, ownerOf(situation), [rule]),
      rules: [...situation.rules, rule],
    };
  },
  edit(situation) {
    const { workspace, known } = situation;
    const rule = workspace.rule(known.name);
    const [ahead, behind] = isComputed(known) ? ["0 < ", ""] : ["", " OR 'x' = \"y\""];
    return {
      run: () => setCondition(workspace.project, rule, ahead + rule.condition.text + behind),
      rules: replacing(situation, { ...known, condition: ahead + known.condition + behind }),
    };
  },
  rename(situation) {
    const { workspace, known, fresh } = situation;
    const name = `it's "${fresh}"`;
    return {
      run: () => renameRule(workspace.project, workspace.rule(known.name), name),
      rules: replacing(situation, { ...known, name }),
    };
  },
  duplicate(situation) {
    const { workspace, known, fresh } = situation;
    const copy = {
      ...known,
      name: `copy_${fresh}`,
      comments: [],
      readBy: known.readBy === "values" ? known.readBy : undefined,
    };
    return {
      run: () => duplicateRule(workspace.project, workspace.rule(known.name), copy.name),
      rules: replacing(situation, known, copy),
    };
  },
  "change action"(situation) {
    const { workspace, known, random } = situation;
    const action = random.pick(ACTIONS.filter((each) => each !== known.action));
    const isInline = !known.owners[0]!.includes("/");
    const moved = (isInline ? known.owners.map((owner) => [owner]) : [known.owners]).map((owners) => ({
      ...known,
      action,
      owners,
      isInline,
      isImported: false,
      readBy: undefined,
    }));
    return {
      run: () => changeAction(workspace.project, workspace.rule(known.name), action),
      rules: replacing(situation, ...moved),
      // The pipeline has a LIMIT of its own.
      mayRefuse: known.isImported && known.condition.includes("<limit>"),
      needsCaution: Boolean(known.readBy),
    };
  },
  "change several actions"(situation) {
    const { workspace, rules, known, random } = situation;
    const owner = ownerOf(situation);
    const isOwn = (rule: KnownRule) =>
      rule.owners[0] === known.owners[0] && (rule.isInline || owner.type === "rules-file");
    const changed = rules.map((rule) => (isOwn(rule) ? { ...rule, action: random.pick(ACTIONS) } : rule));
    const shown = new Map(placementsOf(owner).map(({ rule }) => [rule.name.text, rule.condition.text]));
    const drafts = changed
      .filter(isOwn)
      .map(({ name, action }) => ({ name, action, condition: shown.get(name)! }));
    return { run: () => changeActions(workspace.project, owner, drafts), rules: changed };
  },
  delete: (situation) => deleting(situation, deleteRule),
  decline: (situation) =>
    canDecline(situation.workspace.project, situation.workspace.rule(situation.known.name))
      ? deleting(situation, declineRule)
      : undefined,
  extract(situation) {
    const { workspace, rules, known, random, fresh } = situation;
    const dataset = ownerOf(situation);
    if (dataset.type !== "dataset") return undefined;
    const isSql = workspace.project.document(dataset.file)!.language === "sql";
    const path = `rules/extracted_${fresh}.expectations.${random.pick(["json", "yaml"])}`;
    const taken = rules.filter(
      (rule) =>
        rule.isInline && rule.owners[0] === known.owners[0] && !/<cap>|<limit>|\$\{/.test(rule.condition),
    );
    if (taken.length === 0) return undefined;
    const loses = path.endsWith("json");
    const inFile = (rule: KnownRule) => ({
      ...rule,
      isInline: false,
      owners: isSql ? [path] : [path, dataset.name],
      comments: loses ? [] : rule.comments,
    });
    const rulesPath = random.pick([path, { configurationKey: `path_${fresh}` }]);
    return {
      run: () =>
        extractRules(workspace.project, dataset, {
          file: `${ROOT}/${path}`,
          loader: isSql ? undefined : { rulesPath, settingsFolder: ROOT },
        }),
      rules: [...rules.filter((rule) => isSql || !taken.includes(rule)), ...taken.map(inFile)],
      needsCaution: loses && taken.some(({ comments }) => comments.length > 0),
    };
  },
  merge(situation) {
    const { workspace, known, rules } = situation;
    const owner = ownerOf(situation);
    if (owner.type !== "rules-file" || owner.form === "other") return undefined;
    const rule = newRule(situation, "drop");
    const regenerated = JSON.stringify({
      warn: { BuckGPT_Rule_001: known.condition },
      drop: { [rule.name]: rule.condition },
      fail: {},
    });
    return {
      run: () => mergeRegenerated(workspace.project, owner.file, rulesIn("/new.json", regenerated)).change,
      rules: [...rules, rule],
    };
  },
  import(situation) {
    const { project } = situation.workspace;
    const owner = ownerOf(situation);
    const rule = newRule(situation, "fail");
    const source = documentOf(
      "other.json",
      JSON.stringify({ expect_or_fail: { [rule.name]: rule.condition } }),
    );
    return {
      run: () => addRules(project, owner, admit(importRules(source).rules, { project, owner }).added),
      rules: [...situation.rules, rule],
    };
  },
};

/** Takes a generated project through some operations, the named one first, and gives each step that applied. */
export function* edited(seed: number, host: Host, first: string, steps: number) {
  const random = seededRandom(seed);
  const project = generateProject(random, host);
  const workspace = workspaceOf(project.files);
  let { rules } = project;
  for (let step = 0; step < steps; step++) {
    const name = step === 0 ? first : random.pick(Object.keys(OPERATIONS));
    // A rule that has moved out of a shared dict is there twice under one name.
    const unique = rules.filter((rule) => rules.every((other) => other === rule || other.name !== rule.name));
    if (unique.length === 0) return;
    const attempt = OPERATIONS[name]!({
      random,
      workspace,
      rules,
      known: random.pick(unique),
      fresh: 100 + step,
    });
    if (!attempt) continue;
    const before = workspace.files();
    const label = `seed ${seed}, ${name} in ${host}:\n${Object.values(before).join("\n----\n")}`;
    let change: Change;
    try {
      change = attempt.run();
    } catch (error) {
      if (error instanceof Refusal && attempt.mayRefuse) continue;
      throw new Error(`${String(error)}\n${label}`, { cause: error });
    }
    workspace.apply(change);
    ({ rules } = attempt);
    yield { name, label, change, attempt, rules, comments: project.comments, files: workspace.files() };
    // The user has let other code break, so the project says nothing certain any more.
    if (attempt.needsCaution) return;
  }
}
