import { describe, expect, test } from "vitest";
import { FORMS, quarantineForm } from "../../support/quarantineForms";

const commentsOf = (code: string) =>
  Array.from(code.matchAll(/(?:#|--) (.+)|\/\* (.*?) \*\//g), ([, line, block]) => (line ?? block)!.trim());

/** Rules that are built at run time are told by their number, as their code changes with its place. */
const rulesIn = (outline: string[]) =>
  outline.map((line) => line.replace(/at run time: [^]*/, "at run time")).sort();

describe.each(["\n", "\r\n"])("with the line end %j", (lineEnd) => {
  test.each(FORMS)("%s", (_, form) => {
    const { workspace, dataset, before, proposal, again, code } = quarantineForm(
      form.code.replaceAll("\n", lineEnd),
    );
    const view = workspace
      .outline()
      .find((line) => line.includes("_changes"))
      ?.split(" > ")[0];
    const expected = before.map((line) =>
      form.movedTo ? line.replace(`${dataset.name} > drop`, `${view} > drop`) : line,
    );
    expect(rulesIn(workspace.outline()), code).toEqual(rulesIn(expected));
    expect(proposal.moved?.length).toBe(form.movedTo && 1);
    expect(commentsOf(code)).toEqual(expect.arrayContaining(commentsOf(form.code)));
    expect(code, "a value of the configuration is written out").not.toMatch(/["' ]dev_\w+["' ]|100/);
    expect(proposal.notes.join().includes("stored once"), code).toBe(form.stored !== undefined);
    expect(again().edits, code).toEqual([]);
    if (form.code.includes("\n")) expect(code.replaceAll(lineEnd, "")).not.toMatch(/[\r\n]/);
    expect(workspace.marks().filter((mark) => /syntax|out-of-step|before-defined/.test(mark))).toEqual([]);
  });
});
