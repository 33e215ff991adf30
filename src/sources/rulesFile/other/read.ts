import { groupBy } from "../../../model/collections";
import type { RuleGroup, RulesFile } from "../../../model/contents";
import type { Finding } from "../../../model/problem";
import { ACTIONS, type HostString, type Rule } from "../../../model/rule";
import { applyEdits, editsBetween } from "../../../model/text";
import { MapEditor } from "../../data/mapEditor";
import { type Data, type DataMap, describeNode, textAt } from "../../data/tree";
import { halfTypedTest, readPair, readRule } from "../groups";
import { groupMeantBy, TABLE_KEY } from "../layout";
import { type Container, containersOf, entriesOf, fieldOf, type RuleEntry, wordOf } from "./entries";
import { actionMeantBy, FIELDS, type Layout, QUARANTINE_KEY } from "./layouts";

export interface Reading {
  readonly rulesFile: RulesFile;
  readonly findings: readonly Finding[];
  /** Where each applied rule is written, in the file's order. */
  readonly entries: ReadonlyMap<Rule, RuleEntry>;
  /** Rules that the file turns off. */
  readonly disabled: readonly Rule[];
}

type Meaning = Pick<RuleGroup, "action" | "selectsBadRows" | "caveat" | "scope" | "isForTable">;

/** The one reader of every layout. */
export function readLayout(data: Data, layout: Layout): Reading {
  const { file, text } = data.document;
  const findings: Finding[] = [];
  const entries = new Map<Rule, RuleEntry>();
  const disabled: Rule[] = [];
  const isHalfTyped = halfTypedTest(data);

  const groups = containersOf(data.root, layout).flatMap((container) => {
    findings.push(...wrongShape(file, container, layout));
    const applied = entriesOf(container, layout).flatMap((entry) => {
      if (isHalfTyped(entry.span)) return [];
      const isOff = /^(?:false|no|off|0)$/i.test(wordOf(fieldOf(entry.node, "enabled")));
      const rule = ruleOf(data, entry, layout, isOff ? [] : findings);
      if (rule && isOff) disabled.push(rule);
      if (!rule || isOff) return [];
      entries.set(rule, entry);
      findings.push(...unknownAction(rule, entry, layout));
      return { rule, meaning: meaningOf(entry, layout) };
    });
    const span = container.entry?.span ?? container.node.span;
    return [...groupBy(applied, ({ meaning }) => JSON.stringify(meaning)).values()].map((same): RuleGroup => {
      const rules = same.map(({ rule }) => rule);
      return { file, span, action: "warn", ...same[0]?.meaning, rules };
    });
  });
  const rulesFile: RulesFile = {
    type: "rules-file",
    file,
    span: data.root?.span ?? { start: 0, end: text.length },
    form: "other",
    layout: layout.name,
    table: textAt(data.root, TABLE_KEY),
    groups,
  };
  return { rulesFile, findings: findings.concat(groups.flatMap(repeatedNames)), entries, disabled };
}

function meaningOf({ container, node }: RuleEntry, layout: Layout): Meaning {
  const word = layout.grouped ? (container.entry?.key.text ?? "") : wordOf(fieldOf(node, "action"));
  if (word === QUARANTINE_KEY) {
    const caveat = `${word} selects the bad rows and does not take them out of the main table, so the condition is inverted and read as warn.`;
    return { action: "warn", selectsBadRows: true, caveat };
  }
  const field = layout.grouped ? undefined : fieldOf(node, "scope");
  const scope = wordOf(field) || undefined;
  const isForTable = scope === undefined || field?.key.text === "tag" ? undefined : true;
  const action = actionMeantBy(word);
  if (action) return { action, scope, isForTable };
  const cause = word === "" ? "No action is given" : `"${word}" is not warn, drop or fail`;
  return { action: "warn", scope, isForTable, caveat: `${cause}, so it is read as warn.` };
}

function ruleOf(data: Data, ruleEntry: RuleEntry, { shape }: Layout, findings: Finding[]): Rule | undefined {
  const { file } = data.document;
  const { node, entry, span } = ruleEntry;
  if (shape === "pairs") return entry && readPair(data, entry, findings);
  if (shape === "by-condition") {
    if (!entry || node.kind !== "map") return undefined;
    return { file, span, name: nameOf(data, node, entry.key.text), condition: entry.key };
  }
  if (node.kind !== "map") return undefined;
  const condition = fieldOf(node, "condition");
  const name = entry?.key ?? nameOf(data, node, wordOf(condition));
  if (condition) return readRule(data, name, condition, span, findings);
  findings.push({
    code: "non-string-condition",
    // The tool may know kinds of rule that need no SQL.
    severity: "info",
    file,
    span: name.span,
    rule: name.text,
    message: "This entry has no SQL condition, so it is not listed, checked or run here.",
  });
  return undefined;
}

/** A rule without a name goes by its condition, and renaming it writes one. */
function nameOf(data: Data, fields: DataMap, condition: string): HostString {
  const written = fieldOf(fields, "name")?.node;
  if (written?.kind === "scalar" && written.value !== null) return written;
  const span = { start: fields.span.start, end: fields.span.start };
  const text = condition.trim();
  const last = fields.entries.at(-1);
  return {
    file: data.document.file,
    span,
    text,
    toFile: () => span,
    fromFile: () => undefined,
    edit: (edits) =>
      last && !written
        ? new MapEditor(data).addAfter(last, [{ key: FIELDS.name[0], value: applyEdits(text, edits) }])
        : undefined,
  };
}

/** A home-made list may well have actions of its own, so there only a near miss counts. */
function unknownAction(rule: Rule, { node }: RuleEntry, { mark }: Layout): Finding[] {
  const written = fieldOf(node, "action");
  const word = wordOf(written);
  if (written?.node.kind !== "scalar" || word === "" || actionMeantBy(word)) return [];
  const meant = ACTIONS.find((action) => action === groupMeantBy(word));
  const isChecked = written.key.text === mark || (meant && /action|^on_/i.test(written.key.text));
  if (!isChecked) return [];
  const edits = meant && written.node.edit(editsBetween(word, meant));
  return [
    {
      code: "unknown-action",
      file: rule.file,
      span: written.node.span,
      rule: rule.name.text,
      message: `"${word}" is not an action, so the rule is read as warn. Write warn, drop or fail.`,
      fixes: edits && [{ title: `Change to "${meant}"`, edits }],
    },
  ];
}

function wrongShape(file: string, { node, entry }: Container, { shape }: Layout): Finding[] {
  const kind = shape === "list" ? "list" : "map";
  if (!entry || node.kind === kind || node.value === null || Object.keys(node.value).length === 0) return [];
  const message = `"${entry.key.text}" must be a ${kind} of rules like the other groups, but it is ${describeNode(node)}.`;
  return [{ code: "rules-file-structure", file, span: entry.key.span, message }];
}

/** In a list, nothing stops two rules from sharing a name. Those of different groups are another check's. */
function repeatedNames({ rules }: RuleGroup): Finding[] {
  const named = rules.filter(({ name }) => name.span.start < name.span.end);
  return [...groupBy(named, ({ name }) => name.text).values()].flatMap(([first, ...later]) =>
    later.map(({ name: { file, span, text } }) => ({
      code: "duplicate-name",
      file,
      span,
      rule: text,
      message: `There is already a rule named ${text}. Give each rule its own name.`,
      related: first && [{ file, span: first.name.span, message: "The first rule of this name" }],
    })),
  );
}
