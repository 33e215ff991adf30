import { appendFileSync } from "node:fs";
import { Checker } from "../../src/checks/checker";
import { readTextIfAble } from "../../src/disk/files";
import { modelPath } from "../../src/disk/paths";
import { searchFolder } from "../../src/disk/search";
import { addQuarantine } from "../../src/generate/quarantine";
import type { Proposal } from "../../src/generate/quarantine/plan";
import { importRules } from "../../src/import";
import { uniqueBy } from "../../src/model/collections";
import type { RuleOwner } from "../../src/model/contents";
import { basename, dirname, join } from "../../src/model/paths";
import { identityOf, isSameRule, ownerName, type Placement, placementsOf } from "../../src/model/placement";
import { Refusal } from "../../src/model/refusal";
import { type Action, ACTIONS, type Rule, type RuleDraft } from "../../src/model/rule";
import { scopesOf } from "../../src/model/scopes";
import type { Location } from "../../src/model/text";
import { counted } from "../../src/model/wording";
import { pipelinesFirst, Project } from "../../src/project/project";
import { addRules } from "../../src/refactor/addRules";
import { admit, type Offer } from "../../src/refactor/admit";
import { applyFixes } from "../../src/refactor/applyFixes";
import { applyProposal } from "../../src/refactor/applyProposal";
import { type Change, filesOf } from "../../src/refactor/change";
import { changeAction } from "../../src/refactor/changeActions";
import { canDecline, declineRule } from "../../src/refactor/decline";
import { deleteRule, duplicateRule, renameRule, setCondition } from "../../src/refactor/editRules";
import { extractRules } from "../../src/refactor/extract";
import { canExtract } from "../../src/refactor/extractable";
import { editable } from "../../src/refactor/fileEdits";
import { mergeRegenerated, rulesIn } from "../../src/refactor/merge";
import { editedOnDisk } from "../../src/sources/diskPositions";

/** An operation, and what it should make of its rule, or of each rule of its owner. */
interface Attempt {
  readonly operation: string;
  readonly run: () => Change;
  readonly becomes?: (rule: RuleDraft, placement: Placement) => RuleDraft[];
  /** What the owner should gain, and for a rules file, its datasets. */
  readonly gained?: RuleDraft;
}

const [output = "", ...folders] = process.argv.slice(2);
const NEW_RULE = { name: "tried_new", condition: "tried_column <> 'it''s #1'" };

function projectOf(
  list: readonly string[],
  texts: ReadonlyMap<string, string>,
  read: readonly string[],
): Project {
  const project = new Project({
    read: (file) => texts.get(file),
    isFile: (file) => texts.has(file),
    list: () => list,
  });
  for (const file of pipelinesFirst(read)) project.include(file);
  return project;
}

function onRule(project: Project, { rule, group }: Placement): Attempt[] {
  const { name, condition } = { name: rule.name.text, condition: rule.condition.text };
  const edited = `tried_column > 0 AND ${condition}`;
  const others = ACTIONS.filter((action) => action !== group.action);
  return [
    {
      operation: "edit",
      run: () => setCondition(project, rule, edited),
      becomes: (was) => [{ ...was, condition: `tried_column > 0 AND ${was.condition}` }],
    },
    {
      operation: "rename",
      run: () => renameRule(project, rule, `${name}_x`),
      becomes: (was) => [{ ...was, name: `${name}_x` }],
    },
    {
      operation: "duplicate",
      run: () => duplicateRule(project, rule, "tried_copy"),
      becomes: (was) => [was, { ...was, name: "tried_copy" }],
    },
    ...others.map((action): Attempt => ({
      operation: "change action",
      run: () => changeAction(project, rule, action),
      becomes: (was) => [{ ...was, action }],
    })),
    {
      operation: "delete",
      run: () => (canDecline(project, rule) ? declineRule : deleteRule)(project, rule),
      becomes: () => [],
    },
  ];
}

function onOwner(project: Project, owner: RuleOwner, root: string): Attempt[] {
  const [scope] = scopesOf(owner);
  const adding = (operation: string, action: Action, run: (rule: RuleDraft) => Change): Attempt => {
    const gained = { ...NEW_RULE, action, scope };
    return { operation, gained, run: () => run(gained) };
  };
  const imported = (rule: RuleDraft): Offer[] => {
    const { rules } = importRules(
      rulesIn("/other.json", JSON.stringify({ expect: { [rule.name]: rule.condition } })).document,
    );
    return rules.map((each) => ({ ...each, scope }));
  };
  const attempts = [
    ...ACTIONS.map((action) => adding("add", action, (rule) => addRules(project, owner, [rule]))),
    adding("import", "warn", (rule) =>
      addRules(project, owner, admit(imported(rule), { project, owner }).added),
    ),
  ];
  if (owner.type === "rules-file") {
    const merge = ({ name, condition }: RuleDraft): Change =>
      mergeRegenerated(
        project,
        owner.file,
        rulesIn("/new.json", JSON.stringify({ expectations: { [name]: condition } })),
      ).change;
    return owner.form === "other" ? attempts : [...attempts, adding("merge", "warn", merge)];
  }
  const isSql = project.document(owner.file)?.language === "sql";
  const loader = isSql ? undefined : { rulesPath: { configurationKey: "tried_path" }, settingsFolder: root };
  const file = join(dirname(owner.file), "tried.expectations.yaml");
  const extract = { operation: "extract", run: () => extractRules(project, owner, { file, loader }) };
  let proposal: Proposal | undefined;
  const quarantine: Attempt = {
    operation: "quarantine",
    run: () =>
      applyProposal(
        project,
        owner,
        (proposal = addQuarantine(editable(project, owner.file), owner, project)),
      ),
    becomes: (was, { rule }) =>
      proposal?.moved?.includes(rule)
        ? []
        : [proposal?.promoted?.includes(rule) ? { ...was, action: "drop" } : was],
  };
  return [...attempts, quarantine, ...(canExtract(project, owner) ? [extract] : [])];
}

function outline(
  project: Project,
  files: readonly string[],
  map: (placement: Placement, rule: RuleDraft) => RuleDraft[],
): string[] {
  return files
    .flatMap((file) => project.ownersIn(file))
    .flatMap((owner) =>
      placementsOf(owner).flatMap((placement) => {
        const { rule, group } = placement;
        return map(placement, {
          name: rule.name.text,
          condition: rule.condition.text,
          action: group.action,
        }).map((each) => lineOf(owner, each));
      }),
    );
}

function lineOf(owner: RuleOwner, { action, name, condition }: RuleDraft): string {
  return `${ownerName(owner)} > ${action} > ${name}: ${condition.replace(/\s+/g, " ").trim()}`;
}

for (const root of folders.map(modelPath)) {
  const list = [...searchFolder(root)];
  const texts = new Map(list.map((file) => [file, readTextIfAble(file) ?? ""]));
  const project = projectOf(list, texts, list);

  /** The result is read by a project of its own, from the files as they would be saved. */
  const record = (
    { operation, run, becomes, gained }: Attempt,
    at: Location & { rule?: Rule; owner?: RuleOwner },
  ): void => {
    const started = performance.now();
    const line = (result: object): void =>
      appendFileSync(
        output,
        `${JSON.stringify({ operation, place: `${at.file}@${at.span.start}`, ...result })}\n`,
      );
    let change: Change;
    try {
      change = run();
    } catch (error) {
      return line(error instanceof Refusal ? { refused: error.message } : { crashed: String(error) });
    }
    const milliseconds = performance.now() - started;
    const saved = new Map(texts);
    for (const { file, text } of change.created) saved.set(file, text);
    for (const { file, edits } of change.edits)
      saved.set(file, editedOnDisk(editable(project, file).document, texts.get(file) ?? "", edits));
    const changed = filesOf(change);
    const reached = [
      ...new Set([at.file, ...changed].flatMap((file) => [file, ...project.usersOf(file)])),
    ].filter((file) => project.contents(file));
    const after = projectOf([...saved.keys()], saved, reached);
    for (const file of reached) if (project.contents(file)?.rulesFile) after.includeAsRules(file);

    const isMeant = ({ rule, owner }: Placement): boolean =>
      at.rule ? isSameRule(rule, at.rule) : owner === at.owner;
    const receivers =
      gained && at.owner
        ? [at.owner, ...(at.owner.type === "rules-file" ? project.datasetsLoading(at.file) : [])]
        : [];
    line({
      milliseconds,
      cautions: change.cautions.map(({ message, details }) => [message, ...details].join(" | ")),
      notes: change.notes,
      expected: [
        ...outline(project, reached, (placement, rule) =>
          isMeant(placement) && becomes ? becomes(rule, placement) : [rule],
        ),
        ...receivers.flatMap((owner) => (gained ? lineOf(owner, gained) : [])),
      ],
      actual: outline(after, reached, (_, rule) => [rule]),
      name: at.rule?.name.text,
      files: changed.map((file) => ({
        language: after.document(file)?.language,
        before: project.document(file)?.text ?? "",
        after: after.document(file)?.text ?? "",
      })),
    });
  };

  const owners = project.files().flatMap((file) => project.ownersIn(file));
  const placements = uniqueBy(owners.flatMap(placementsOf), ({ rule }) => identityOf(rule));
  console.error(`${basename(root)}: ${counted(placements.length, "rule")}`);
  for (const placement of placements)
    for (const attempt of onRule(project, placement))
      record(attempt, { ...placement.rule, rule: placement.rule });
  for (const owner of owners.filter(({ groups }) => groups.length > 0))
    for (const attempt of onOwner(project, owner, root)) record(attempt, { ...owner, owner });
  const checker = new Checker(project);
  for (const problem of project.files().flatMap((file) => checker.problems(file))) {
    const rule = project.placementsAt(problem.file, problem.span.start)[0]?.rule;
    for (const { edits } of problem.fixes ?? [])
      record(
        { operation: "quick fix", run: () => applyFixes(project, problem.file, edits), becomes: () => [] },
        { ...problem, rule },
      );
  }
}
