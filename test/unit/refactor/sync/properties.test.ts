import { load } from "js-yaml";
import { describe, expect, test } from "vitest";
import { merge } from "../../../../src/refactor/sync/merge";
import type { Side } from "../../../../src/refactor/sync/tracks";
import { quote } from "../../../../src/sources/data/quoting";
import { type Random, seededRandom } from "../../../support/random";

const ACTIONS = ["warn", "drop", "fail"] as const;
const SEEDS = 300;

interface Rule {
  /** Stays through every edit, so that the expected result needs no matching. */
  readonly serial: number;
  readonly name: string;
  readonly condition: string;
  readonly action: (typeof ACTIONS)[number];
  readonly above: readonly string[];
  readonly beside?: string;
  readonly style: "plain" | "single" | "double" | "block";
}

type Meaning = Pick<Rule, "name" | "condition" | "action">;

interface Layout {
  readonly format: "json" | "yaml";
  readonly hasComments: boolean;
  write(rules: readonly Rule[], unit: string): string;
  read(value: never): Meaning[];
}

const tail = ({ beside }: Rule) => (beside ? `  # ${beside}` : "");
const comments = ({ above }: Rule) => above.map((comment) => `# ${comment}`);
const scalar = (rule: Rule, unit: string) =>
  rule.style === "block"
    ? [`|-${tail(rule)}`, unit + rule.condition]
    : [quote(rule.condition, rule.style) + tail(rule)];
const field = (key: string, [first, ...rest]: string[]) => [`${key}: ${first}`, ...rest];
const groupsOf = (rules: readonly Rule[]) =>
  ACTIONS.map((action) => [action, rules.filter((rule) => rule.action === action)] as const);
const asObject = (rules: readonly Rule[]) =>
  Object.fromEntries(
    groupsOf(rules).map(([action, own]) => [
      action,
      Object.fromEntries(own.map((each) => [each.name, each.condition])),
    ]),
  );
const readGroups = (value: Record<string, Record<string, string>>, keys: readonly string[] = ACTIONS) =>
  ACTIONS.flatMap((action, index) =>
    Object.entries(value[keys[index]!] ?? {}).map(([name, condition]) => ({ name, condition, action })),
  );
const blockGroups =
  (keys: readonly string[], keepsEmpty: boolean) => (rules: readonly Rule[], unit: string) =>
    [
      "# Orders",
      "table: shop.orders",
      ...groupsOf(rules).flatMap(([, own], index) => {
        const lines = own.flatMap((rule) => [...comments(rule), ...field(rule.name, scalar(rule, unit))]);
        if (own.length === 0) return keepsEmpty ? [`${keys[index]}: {}`] : [];
        return ["", `${keys[index]}:`, ...lines.map((line) => unit + line)];
      }),
      "",
    ].join("\n");
const META = ["expect", "expect_or_drop", "expect_or_fail"];

const LAYOUTS: Record<string, Layout> = {
  "grouped YAML": { format: "yaml", hasComments: true, write: blockGroups(ACTIONS, true), read: readGroups },
  "YAML in braces": {
    format: "yaml",
    hasComments: true,
    write: (rules, unit) =>
      groupsOf(rules)
        .flatMap(([action, own]) => {
          const lines = own.flatMap((rule) => [
            ...comments(rule),
            `${rule.name}: ${quote(rule.condition)},${tail(rule)}`,
          ]);
          return own.length === 0
            ? `${action}: {}`
            : [`${action}: {`, ...lines.map((line) => unit + line), " }"];
        })
        .join("\n"),
    read: readGroups,
  },
  JSON: {
    format: "json",
    hasComments: false,
    write: (rules, unit) => JSON.stringify(asObject(rules), null, unit),
    read: readGroups,
  },
  "JSON on one line": {
    format: "json",
    hasComments: false,
    write: (rules) => JSON.stringify(asObject(rules)),
    read: readGroups,
  },
  "dlt-meta": {
    format: "yaml",
    hasComments: true,
    write: (rules, unit) =>
      `${blockGroups(META, false)(rules, unit)}expect_or_quarantine:\n  bad: id IS NULL\n`,
    read: (value) => readGroups(value, META),
  },
  "a YAML list": {
    format: "yaml",
    hasComments: true,
    write: (rules, unit) =>
      rules.length === 0
        ? "rules: []\n"
        : `rules:\n${rules
            .flatMap((rule) => [
              ...comments(rule),
              `- name: ${rule.name}`,
              ...field("constraint", scalar(rule, unit)).map((line) => `  ${line}`),
              `  action: ${rule.action}`,
            ])
            .map((line) => `${unit.slice(2)}${line}\n`)
            .join("")}`,
    read: ({ rules }: { rules: Record<string, never>[] }) =>
      rules.map(({ name, constraint, action }) => ({ name: name!, condition: constraint!, action: action! })),
  },
  "a JSON list": {
    format: "json",
    hasComments: false,
    write: (rules, unit) =>
      JSON.stringify(
        rules.map(({ name, condition, action }) => ({ name, condition, action })),
        null,
        unit,
      ),
    read: (value) => value,
  },
};

/** Makes rules and edits whose names, conditions and comments are all different. */
function author(random: Random, hasComments: boolean) {
  let count = 0;
  const condition = () =>
    random
      .pick(["qty > N", "c IN ('a, b', 'N')", "`x y` <> 'it''s #N'", 'z RLIKE "^\\d{N}: "'])
      .replace("N", `${++count}`);
  const comment = () => (hasComments && random.below(3) === 0 ? `note ${++count}.` : undefined);
  const rule = (): Rule => ({
    serial: ++count,
    name: `rule_${count}`,
    condition: condition(),
    action: random.pick(ACTIONS),
    above: [comment(), comment()].filter((each) => each !== undefined),
    beside: comment(),
    style: random.pick(["plain", "plain", "single", "double", "block"]),
  });
  const edits: ((old: Rule) => Rule[])[] = [
    () => [],
    (old) => [rule(), old],
    (old) => [old, rule()],
    (old) => [{ ...old, condition: condition() }],
    (old) => [{ ...old, name: `renamed_${++count}` }],
    (old) => [{ ...old, action: random.pick(ACTIONS) }],
    (old) => [{ ...old, style: "double" }],
    (old) => [{ ...old, beside: comment() }],
    (old) => [{ ...old, above: [...old.above.slice(1), comment() ?? []].flat() }],
  ];
  const edit = (rules: readonly Rule[]) => [
    ...rules.flatMap((old) => (random.below(2) === 0 ? random.pick(edits)(old) : old)),
    ...(random.below(3) === 0 ? [rule()] : []),
  ];
  return { rule, edit };
}

const commentsOf = (rule?: Rule) => (rule ? [...rule.above, rule.beside ?? []].flat() : []);

/** The result that the rules of a three-way merge give, worked out from the serial numbers. */
function expectedOf(base: Rule[], sides: Record<Side, Rule[]>, winner: Side) {
  const serials = new Set([...sides.local, ...sides.remote].map(({ serial }) => serial));
  const [rules, kept, conflicts] = [[] as Meaning[], [] as string[], [] as number[]];
  for (const serial of serials) {
    const [was, local, remote] = [base, sides.local, sides.remote].map((all) =>
      all.find((each) => each.serial === serial),
    );
    const changed = (aspect: (rule?: Rule) => unknown) =>
      aspect(local) === aspect(was)
        ? [remote]
        : aspect(remote) === aspect(was) || aspect(remote) === aspect(local)
          ? [local]
          : [];
    const bodies = changed((rule) => rule && rule.action + rule.condition);
    const names = changed((rule) => rule?.name);
    const fresh = [local, remote].flatMap(commentsOf).filter((each) => !commentsOf(was).includes(each));
    const isConflict =
      bodies.length === 0 || names.length === 0 || (was && !(local && remote) && fresh.length > 0);
    if (isConflict) conflicts.push(serial);
    const [body, named] = isConflict
      ? [{ local, remote }[winner], { local, remote }[winner]]
      : [bodies[0], names[0]];
    if (!body || !named) continue;
    rules.push({ name: named.name, condition: body.condition, action: body.action });
    kept.push(...fresh, ...commentsOf(local).filter((each) => commentsOf(remote).includes(each)));
  }
  return { rules, kept, conflicts };
}

const sorted = (rules: Meaning[]) =>
  rules.map(({ name, condition, action }) => `${name} ${action} ${condition}`).sort();

describe.each(Object.entries(LAYOUTS))("%s", (_, layout) => {
  test("a merge has each side's changes and comments, and asks only about true conflicts", () => {
    let conflictCount = 0;
    for (let seed = 0; seed < SEEDS; seed++) {
      const random = seededRandom(seed);
      const { rule, edit } = author(random, layout.hasComments);
      const base = Array.from({ length: random.below(7) }, rule);
      const sides = { local: edit(base), remote: edit(base) };
      const [winner, destination] = [
        random.pick<Side>(["local", "remote"]),
        random.pick<Side>(["local", "remote"]),
      ];
      const written = (rules: Rule[]) =>
        layout
          .write(rules, random.pick(["  ", "  ", "    "]))
          .replaceAll("\n", random.pick(["\n", "\n", "\r\n"]));
      const texts = { base: written(base), local: written(sides.local), remote: written(sides.remote) };
      const versions = { ...texts, format: layout.format, doubts: new Set<string>() };
      const story = `seed ${seed}\n${Object.entries(texts).flat().join("\n")}`;

      const expected = expectedOf(base, sides, winner);
      const reasons = (merge(versions, destination).conflicts ?? []).map(({ reason }) => reason);
      expect(reasons, story).toEqual(expected.conflicts.map(() => "both-changed"));
      conflictCount += reasons.length;

      const text = merge(versions, destination, ({ reason }) =>
        reason === "whole-file" ? undefined : winner,
      ).text;
      expect(text, story).toBeDefined();
      const value = layout.format === "json" ? JSON.parse(text!) : load(text!);
      expect(sorted(layout.read(value as never)), `${story}\nresult\n${text}`).toEqual(
        sorted(expected.rules),
      );
      expect(
        expected.kept.filter((comment) => text!.split(comment).length !== 2),
        `${story}\nresult\n${text}`,
      ).toEqual([]);
      expect(new Set(text!.match(/\r?\n/g)).size, story).toBeLessThan(2);
    }
    expect(conflictCount).toBeGreaterThan(SEEDS / 20);
  });
});
