import { describe, expect, test } from "vitest";
import { endOfLine, startOfLine } from "../../../src/model/lines";
import { draftOf, placementsOf } from "../../../src/model/placement";
import { ACTIONS } from "../../../src/model/rule";
import type { Span } from "../../../src/model/text";
import { addRules } from "../../../src/refactor/addRules";
import { changeAction } from "../../../src/refactor/changeActions";
import * as edit from "../../../src/refactor/editRules";
import { quoteString } from "../../../src/sql/syntax/quote";
import { chooser } from "../../support/rulesFiles";
import { ROOT, workspaceOf } from "../../support/workspace";

const PYTHON = `import dlt  # é😀

@dlt.table(comment = 'kept')
@dlt.expect("a", "a > 0")
@dlt.expect_all_or_drop({
    "b": "b > 0",
    'c': r'c > 0',  # why
})
def t( ):  return x
`;
const SQL = `-- é😀
CREATE  streaming TABLE t (
  id INT ,
  CONSTRAINT a EXPECT (a > 0),
  CONSTRAINT b EXPECT ( b > 0 ) ON VIOLATION DROP ROW, -- why
  PRIMARY KEY (id)
) AS SELECT  1;
`;
const notebook = (name: string, ...cells: string[]) =>
  JSON.stringify({
    cells: cells.map((code) => ({ cell_type: "code", source: code.split(/(?<=\n)/) })),
    metadata: { language_info: { name } },
  });
const listed = (name: string, action: string) =>
  `- name: ${name}\n  constraint: ${name} > 0\n  action: ${action}\n`;

const HOSTS = {
  "a.py": PYTHON,
  "crlf.py": PYTHON.replaceAll("\n", "\r\n"),
  "a.sql": SQL,
  "python.ipynb": notebook("python", "x = 1", PYTHON, "y = 2"),
  "sql.ipynb": notebook("sql", "SET a = 1", SQL, "SET b = 2"),
  "a.json": '{\n "é😀" : 1.0,\n "warn": {\n  "a": "a > 0"\n },\n "drop": {},\n "fail": {},\n "z": [ ]\n}',
  "a.yaml": "# é😀\ntable:   t\nwarn:\n  a: a > 0\n\ndrop:\n  b: 'b > 0'\nfail: {}\nz: [1,2] # why\n",
  "meta.yaml": "# é😀\n\nexpect:\n  a: a > 0\nexpect_or_drop:\n  b: b > 0\nz:   1\n",
  "list.yaml": `# é😀\n\n${listed("a", "warn")}${listed("b", "drop")}\n# The end\n`,
};

const linesOf = (text: string) => text.split(/\r?\n/).map((line) => line.replace(/,(?= #| --|$)/, ""));

/** The lines that none of the spans touch. A comma may come or go at the end of any. */
function linesOutside(text: string, spans: readonly Span[]): string[] {
  let masked = text;
  for (const span of spans) {
    const [start, end] = [startOfLine(text, span.start), endOfLine(text, span.end)];
    masked = masked.slice(0, start) + "\0".repeat(end - start) + masked.slice(end);
  }
  return linesOf(masked).filter((line) => !line.includes("\0"));
}

function missingFrom(text: string, lines: readonly string[]): string[] {
  const present = linesOf(text);
  let next = 0;
  return lines.filter((line) => {
    const at = present.indexOf(line, next);
    if (at >= 0) next = at + 1;
    return at < 0;
  });
}

describe.each(Object.entries(HOSTS))("in %s", (path, start) => {
  const file = `${ROOT}/${path}`;
  const opened = () => {
    const workspace = workspaceOf({ [path]: start });
    const { project } = workspace;
    const owner = project.ownersIn(file)[0]!;
    return { ...workspace, owner, placements: placementsOf(owner), code: () => project.document(file)!.text };
  };

  test("any rule that is written reads back the same", () => {
    const { pick, awkward } = chooser(path.length);
    for (let round = 0; round < 100; round++) {
      const { project, owner, placements, apply, text } = opened();
      const condition = `x <> ${quoteString(awkward())}`;
      const draft = { name: `n${awkward()}`, condition, action: pick(ACTIONS) };
      apply(addRules(project, owner, [{ ...draft, comment: awkward() }]));
      const read = project.ownersIn(file).flatMap(placementsOf).map(draftOf);
      expect(new Set(read), text(path)).toEqual(new Set([...placements.map(draftOf), draft]));
    }
  });

  test("a new name or condition changes nothing outside its string", () => {
    const { pick, awkward } = chooser(path.length);
    for (let round = 0; round < 50; round++) {
      const { project, placements, apply, code } = opened();
      const { rule } = pick(placements);
      const [before, string] = [code(), pick([rule.name, rule.condition])];
      const text = `x <> ${quoteString(awkward())}`;
      apply(
        string === rule.name ? edit.renameRule(project, rule, text) : edit.setCondition(project, rule, text),
      );
      const [head, tail] = [before.slice(0, string.span.start), before.slice(string.span.end)];
      expect([code().slice(0, head.length), code().slice(-tail.length)]).toEqual([head, tail]);
    }
  });

  test("duplicating, deleting or moving a rule changes no line but its own and its groups' keys", () => {
    for (const at of opened().placements.keys()) {
      for (const change of ["duplicate", "delete", ...ACTIONS] as const) {
        const { project, owner, placements, apply, code } = opened();
        const { rule } = placements[at]!;
        // A group that is emptied or filled gains or loses its `{}`.
        const keys = owner.type === "rules-file" ? owner.groups.map(({ span }) => span.start) : [];
        const closing = path.endsWith(".json") ? owner.groups.map(({ span }) => span.end) : [];
        const edges = [...keys, ...closing].map((offset) => ({ start: offset, end: offset }));
        const others = linesOutside(code(), [rule.span, ...edges]);
        if (change === "duplicate") apply(edit.duplicateRule(project, rule, "copy"));
        else if (change === "delete") apply(edit.deleteRule(project, rule));
        else apply(changeAction(project, rule, change));
        expect(missingFrom(code(), others), `${change} ${rule.name.text}`).toEqual([]);
      }
    }
  });
});
