import { describe, expect, test } from "vitest";
import { isKnownCode } from "../../../src/checks/registry";
import { complete } from "../../../src/help/completion";
import { explain } from "../../../src/help/explain";
import { symbolAt } from "../../../src/help/hover";
import { rewritesOf } from "../../../src/help/rewrites";
import { signatureAt } from "../../../src/help/signature";
import { placementsOf } from "../../../src/model/placement";
import { Refusal } from "../../../src/model/refusal";
import type { Span } from "../../../src/model/text";
import { definitionsAt, usesAt } from "../../../src/project/navigation";
import { addRules } from "../../../src/refactor/addRules";
import { changeAction } from "../../../src/refactor/changeActions";
import { deleteRule, duplicateRule, renameRule, setCondition } from "../../../src/refactor/editRules";
import { MESSY_PROJECT } from "../../support/messyProject";
import { type Random, seededRandom } from "../../support/random";
import { ROOT, workspaceOf } from "../../support/workspace";

type Workspace = ReturnType<typeof workspaceOf>;

/** For a longer search, set DAMAGE_ROUNDS. */
const ROUNDS = Number(process.env.DAMAGE_ROUNDS ?? 20);
const DEBRIS = [
  ...`"'\`\\()[]{}:;,#@*&!|-=. \t\n\r\0é😀\ufeff`,
  ...['"""', "/*", "--", "${", "\r\n", "<<: ", "null", "\\u", "\n# COMMAND ----------\n"],
];

function damaged(text: string, random: Random): string {
  const at = random.below(text.length);
  const [before, after] = [text.slice(0, at), text.slice(at)];
  return random.pick([
    before,
    before + after.slice(1 + random.below(12)),
    before + random.pick(DEBRIS) + after,
    before + random.pick(DEBRIS) + after.slice(1),
    before + text.substr(random.below(text.length), 40) + after,
  ]);
}

/** Runs the property on seeded damage to one file, and names the text that breaks it. */
function forDamageTo(path: string, property: (text: string, random: Random) => void): void {
  const random = seededRandom(path.length);
  for (let round = 0; round < ROUNDS; round++) {
    let text = damaged(MESSY_PROJECT[path]!, random);
    if (round % 3 === 0) text = damaged(text, random);
    try {
      property(text, random);
    } catch (cause) {
      throw new Error(`${path} as ${JSON.stringify(text)}`, { cause });
    }
  }
}

function expectWithin(text: string, { start, end }: Span): void {
  expect([0, start, end, text.length]).toEqual([0, start, end, text.length].sort((a, b) => a - b));
}

const placementsIn = ({ project }: Workspace, path: string) =>
  project
    .ownersReaching(`${ROOT}/${path}`)
    .flatMap(placementsOf)
    .filter(({ rule }) => rule.file === `${ROOT}/${path}`);

describe.each(Object.keys(MESSY_PROJECT))("%s", (path) => {
  const file = `${ROOT}/${path}`;
  const opened = (text: string) => workspaceOf({ ...MESSY_PROJECT, [path]: text });

  test("gives the same rules and problems with the other line end", () => {
    const text = MESSY_PROJECT[path]!;
    const seen = (workspace: Workspace) => [workspace.outline(), workspace.marks()];
    const other = text.includes("\r") ? text.replaceAll("\r", "") : text.replaceAll("\n", "\r\n");
    expect(seen(opened(other))).toEqual(seen(opened(text)));
  });

  test("damaged while it is open gives what a fresh start gives", () => {
    const open = workspaceOf(MESSY_PROJECT);
    forDamageTo(path, (text) => {
      open.write(path, text);
      const fresh = opened(text);
      expect(open.outline()).toEqual(fresh.outline());
      expect(open.problems()).toEqual(fresh.problems());
    });
  });

  test("damaged, has known problems inside its text, and fixes that can be applied", () => {
    forDamageTo(path, (text) => {
      const workspace = opened(text);
      for (const { code, span, fixes = [] } of workspace.problems(path)) {
        const read = workspace.project.document(file)!.text;
        expect(isKnownCode(code), code).toBe(true);
        expectWithin(read, span);
        for (const { edits } of fixes) {
          for (const edit of edits) expectWithin(read, edit.span);
          workspace.apply([{ file, edits }]);
          expect(workspace.text(path), code).not.toBe(text);
          workspace.problems(path);
          workspace.write(path, text);
        }
      }
    });
  });

  test("damaged, gets help inside the condition wherever the cursor is", () => {
    const seen = new Set<string>();
    forDamageTo(path, (text, random) => {
      const workspace = opened(text);
      definitionsAt(workspace.project, file, random.below(text.length));
      usesAt(workspace.project, file, random.below(text.length));
      for (const { owner, group, rule } of placementsIn(workspace, path)) {
        const condition = rule.condition.text;
        if (seen.has(condition)) continue;
        seen.add(condition);
        const context = { columns: workspace.checker.columns.of(owner), ansi: true };
        explain(condition, group.action, context);
        rewritesOf(condition, context);
        for (let at = rule.condition.span.start; at <= rule.condition.span.end; at++) {
          const offset = rule.condition.fromFile(at);
          if (offset === undefined) continue;
          signatureAt(condition, offset);
          const { span } = complete(condition, offset, context.columns);
          expectWithin(condition, span);
          expectWithin(condition, symbolAt(condition, offset, context)?.span ?? span);
          expectWithin(workspace.project.document(file)!.text, rule.condition.toFile(span));
        }
      }
    });
  });

  test("damaged, takes an edit to one rule and keeps the others, or refuses it", () => {
    forDamageTo(path, (text, random) => {
      const workspace = opened(text);
      const { project } = workspace;
      const placements = placementsIn(workspace, path);
      if (placements.length === 0) return;
      const { owner, group, rule } = random.pick(placements);
      const condition = `"é" <> '\\\\d #{😀}: '`;
      const edit = random.pick([
        () => setCondition(project, rule, condition),
        () => renameRule(project, rule, "it's: new"),
        () => duplicateRule(project, rule, "copy"),
        () => deleteRule(project, rule),
        () => changeAction(project, rule, group.action === "fail" ? "warn" : "fail"),
        () => addRules(project, owner, [{ name: "added", condition, action: "warn" }]),
      ]);
      const others = () =>
        placementsIn(workspace, path)
          .map((each) => `${each.group.action} ${each.rule.name.text}: ${each.rule.condition.text}`)
          .filter((line) => !line.includes(` ${rule.name.text}: `));
      const before = others();
      try {
        workspace.apply(edit());
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
      }
      expect(others(), `${String(edit)} ${rule.name.text}`).toEqual(expect.arrayContaining(before));
    });
  });
});
