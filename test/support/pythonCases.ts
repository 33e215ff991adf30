import { generatePipeline } from "../../src/generate";
import { draftOf, placementsOf } from "../../src/model/placement";
import { ACTIONS, type RuleDraft } from "../../src/model/rule";
import { applyEdits } from "../../src/model/text";
import { linkPython, ruleNamed } from "./python";
import { type Random, seededRandom } from "./random";

export interface PythonCase {
  code: string;
  rules: RuleDraft[];
}

const BITS = [
  ...[
    "'",
    '"',
    '"""',
    "'''",
    "\\",
    "\\d",
    "\\N{x}",
    "{",
    "}",
    "{0}",
    "%",
    "%s",
    "#",
    "\n",
    "\r",
    "\t",
    "\0",
    "1",
  ],
  ...[
    " ",
    "é",
    "😀",
    "北",
    "\u2028",
    "\u00a0",
    "\ufeff",
    "`",
    ")",
    "id IS NOT NULL",
    " AND amount BETWEEN 0 AND 1000",
  ],
];

function awkward(random: Random): string {
  return Array.from({ length: random.below(7) }, () => random.pick(BITS)).join("");
}

function draft(random: Random, id: number): RuleDraft {
  const comment = random.below(5) === 0 ? awkward(random) : undefined;
  return {
    name: `${id}:${awkward(random)}`,
    condition: awkward(random),
    action: random.pick(ACTIONS),
    comment,
  };
}

/** Generated pipelines, whose every text is awkward. */
export function awkwardCases(count: number): (PythonCase & { name: string; table: string })[] {
  const random = seededRandom(1);
  return Array.from({ length: count }, () => {
    const rules = Array.from({ length: random.below(6) }, (_, id) => draft(random, id));
    const names = { name: `${awkward(random)}n`, table: `t${awkward(random)}` };
    const api = random.pick(["dp", "dlt"] as const);
    return { ...names, rules, code: generatePipeline({ ...names, rules, api, style: "inline" }) };
  });
}

const STARTS = [
  'import dlt\n\n\n@dlt.table\n@dlt.expect("a", "x > 0")\n@dlt.expect_all_or_drop({"b": "y > 0"})\ndef t():\n    pass\n',
  'import dlt\n\ndlt.create_streaming_table("t", expect_all={"a": "x > 0", "b": "y > 0"})\n',
  String.raw`from dlt import table, expect_all
R = {'a': r'x RLIKE "\d"',  # why
     'b': ('y \d\1 '
           "> 0") + '!'}
R['c'] = '''z
> 0'''
if True:
	@expect_all(R)
	@table
	def t(): pass`,
  'import dlt as d\r\nd.create_streaming_table(\r\n  "t",\r\n  expect_all_or_fail={\r\n    "a": rf"""x {{\r\n}}""",  # why\r\n    "b": "5%% y" % ()\r\n  }\r\n)',
];

/** Files in several styles after random edits, with the rules that the edits should leave. */
export function editedCases(count: number): PythonCase[] {
  const random = seededRandom(2);
  return Array.from({ length: count }, (_, index) => {
    let code = STARTS[index % STARTS.length]!;
    let rules = linkPython(code).datasets.flatMap(placementsOf).map(draftOf);
    for (let step = 0; step < 6; step++) [code, rules] = editOnce(random, code, rules, step);
    return { code, rules };
  });
}

function editOnce(random: Random, code: string, rules: RuleDraft[], step: number): [string, RuleDraft[]] {
  const contents = linkPython(code);
  const { writer, datasets } = contents;
  const added = draft(random, step);
  if (rules.length === 0 || random.below(4) === 0) {
    const drafts = [added, draft(random, step + 100)];
    return [applyEdits(code, writer.add(datasets[0]!, drafts)), [...rules, ...drafts]];
  }
  const old = random.pick(rules);
  const others = rules.filter((each) => each !== old);
  const rule = ruleNamed(contents, old.name);
  const { action, name, condition } = added;
  switch (random.below(4)) {
    case 0:
      return [applyEdits(code, writer.remove([rule])), others];
    case 1:
      return [applyEdits(code, writer.setAction(rule, action)), [...others, { ...old, action }]];
    case 2:
      return [applyEdits(code, writer.duplicate(rule, name)), [...rules, { ...old, name }]];
    default: {
      const characters = [...old.condition];
      const [start, end] = [0, 1]
        .map(() => characters.slice(0, random.below(characters.length + 1)).join("").length)
        .sort((a, b) => a - b) as [number, number];
      const edits = [{ span: { start, end }, text: condition }];
      return [
        applyEdits(code, rule.condition.edit(edits)!),
        [...others, { ...old, condition: applyEdits(old.condition, edits) }],
      ];
    }
  }
}
