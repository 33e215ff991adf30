import { describe, expect, test } from "vitest";
import { CHECKS } from "../../../src/checks/registry";
import { applyFixes } from "../../../src/refactor/applyFixes";
import { documentOf } from "../../../src/sources/document";
import {
  columnsUnder,
  deployed,
  DEV,
  expectedOutline,
  type KnownRule,
  PROD,
  type Values,
} from "../../support/editCases/model";
import { edited, OPERATIONS } from "../../support/editCases/operations";
import { generateProject, HOSTS } from "../../support/editCases/projects";
import { seededRandom } from "../../support/random";
import { ROOT, workspaceOf } from "../../support/workspace";

const ROUNDS = Number(process.env.LAKEFLOW_ROUNDS ?? 6);

function outlineUnder(files: Record<string, string>, values: Values): string[] {
  return workspaceOf(deployed(files, values))
    .outline()
    .map((line) => line.replaceAll("\r", ""))
    .sort();
}

function expectComments(
  files: Record<string, string>,
  rules: readonly KnownRule[],
  free: readonly string[],
  label: string,
) {
  const texts = Object.entries(files).map(([path, text]) => documentOf(path, text)!.text);
  const kept = new Set(rules.flatMap(({ comments }) => comments));
  const found = new Set(texts.join("\n").match(/(?:above|beside|below) col_\d+/g));
  const message = `${label}\nbecame\n${texts.join("\n----\n")}`;
  expect(found, message).toEqual(kept);
  for (const comment of kept)
    expect(new Set(columnsUnder(comment, texts)), `${comment}, ${message}`).toEqual(
      new Set([comment.split(" ")[1]]),
    );
  for (const comment of free) expect(columnsUnder(comment, texts), `${comment}, ${message}`).toHaveLength(1);
}

describe.each(HOSTS)("in %s", (host) => {
  test("each operation does what was asked under every target, keeps comments on their rules, and shows other readers", () => {
    const done = new Set<string>();
    for (const [index, operation] of Object.keys(OPERATIONS).entries()) {
      for (let round = 0; round < ROUNDS; round++) {
        for (const { name, label, change, attempt, rules, comments, files } of edited(
          round * 100 + index,
          host,
          operation,
          3,
        )) {
          done.add(name);
          expect(change.cautions.length > 0, `${JSON.stringify(change.cautions)} ${label}`).toBe(
            attempt.needsCaution ?? false,
          );
          for (const values of [DEV, PROD])
            expect(outlineUnder(files, values), label).toEqual(expectedOutline(rules, values));
          expectComments(files, rules, comments, label);
          const lineEnds = Object.values(files).filter(
            (text) => text.includes("\r\n") && /[^\r]\n/.test(text),
          );
          expect(lineEnds, label).toEqual([]);
        }
      }
    }
    expect(done.size).toBeGreaterThanOrEqual(8);
  });

  test("each quick fix changes its own rule and nothing else", () => {
    const mistakes = CHECKS.flatMap(({ example }) =>
      example.file || example.bad.includes("\n") ? [] : example.bad,
    );
    let count = 0;
    for (const [seed, mistake] of [...mistakes, "a > 0 && b > 0", "a == “x”", "a => 1"].entries()) {
      const { files, rules, comments } = generateProject(seededRandom(seed), host, `${mistake} OR COL > 0`);
      const [broken, ...others] = rules;
      const problems = workspaceOf(files)
        .problems()
        .filter(({ rule }) => rule === broken!.name);
      for (const { file, fix } of problems.flatMap(({ file, fixes = [] }) =>
        fixes.map((fix) => ({ file, fix })),
      )) {
        const workspace = workspaceOf(files);
        const label = `${fix.title}\n${workspace.text(file.slice(ROOT.length + 1))}`;
        workspace.apply(applyFixes(workspace.project, file, fix.edits));
        const rest = outlineUnder(workspace.files(), PROD).filter(
          (line) => !line.includes(`> ${broken!.name}: `),
        );
        expect(rest, label).toEqual(expectedOutline(others, PROD));
        expectComments(workspace.files(), rules, comments, label);
        count++;
      }
    }
    expect(count).toBeGreaterThan(10);
  });
});
