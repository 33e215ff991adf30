import { groupBy } from "../../model/collections";
import type { Form, RuleOwner, RulesFile, RuleWriter } from "../../model/contents";
import { lineEndOf } from "../../model/lines";
import { ownFormOf, placementsOf } from "../../model/placement";
import { Refusal } from "../../model/refusal";
import type { Action, Rule, RuleDraft } from "../../model/rule";
import { insertion, type TextEdit } from "../../model/text";
import { MapEditor } from "../data/mapEditor";
import { formatOf } from "../data/quoting";
import { type NewEntry, renderDocument } from "../data/render";
import { type Data, type DataEntry, isAlias, memberOf, membersOf } from "../data/tree";
import { groupEntries, readGroups } from "./groups";
import { newGroups } from "./print";
import { movedAway, readBack } from "./readBack";

interface Addition {
  readonly key: string;
  readonly value: readonly NewEntry[];
}

export class RulesFileWriter implements RuleWriter {
  private readonly editor: MapEditor;
  private readonly form: Form;

  constructor(
    private readonly data: Data,
    private readonly rulesFile: RulesFile,
  ) {
    this.editor = new MapEditor(data);
    this.form = ownFormOf(rulesFile, "this edit");
  }

  add(_owner: RuleOwner, drafts: readonly RuleDraft[]): TextEdit[] {
    if (drafts.length === 0) return [];
    const additions = newGroups(this.form, drafts);
    return this.verified(this.addToGroups(additions), [], additions);
  }

  duplicate(rule: Rule, name: string): TextEdit[] {
    const value = [{ key: name, value: rule.condition.text }];
    const groups = this.rulesFile.groups.filter((group) =>
      group.rules.some((own) => own.span.start === rule.span.start),
    );
    const additions = groups.map(({ key = "" }) => ({ key, value }));
    const edits = this.entriesOf([rule]).flatMap((entry) => this.editor.addAfter(entry, value));
    return this.verified(edits, [], additions);
  }

  remove(rules: readonly Rule[]): TextEdit[] {
    return this.verified(this.removal(this.entriesOf(rules)), rules, []);
  }

  setAction(rule: Rule, action: Action): TextEdit[] {
    const placed = placementsOf(this.rulesFile).filter(
      (placement) => placement.rule.span.start === rule.span.start,
    );
    if (placed.length > 0 && placed.every(({ group }) => group.action === action)) return [];
    const entries = this.entriesOf([rule]);
    const [lifted] = entries.map((entry) => this.editor.lift(entry));
    // An alias may not be moved above its anchor, so its text goes in its place.
    const written = lifted && entries.some(isAlias) ? { ...lifted, lines: [] } : lifted;
    const draft = { name: rule.name.text, condition: rule.condition.text, action };
    const additions = newGroups(this.form, [draft]).map(({ key, value }) => ({
      key,
      value: value.map((entry) => ({ ...entry, written })),
    }));
    const edits = [...this.removal(entries), ...this.addToGroups(additions)];
    return this.verified(edits, [rule], additions);
  }

  private addToGroups(additions: readonly Addition[]): TextEdit[] {
    const { root, document } = this.data;
    const { text } = document;
    const groups = groupEntries(this.data);
    const last = groups.at(-1) ?? (root?.kind === "map" ? root.entries.at(-1) : undefined);
    if (!last) {
      const lineEnd = lineEndOf(text);
      const whole = renderDocument(additions, formatOf(document), lineEnd);
      if (root) return [{ span: root.span, text: whole.trimEnd() }];
      return [insertion(text.length, /[^\n]$/.test(text) ? lineEnd + whole : whole)];
    }

    const model = groups.map(lastRuleOf).find((entry) => entry !== undefined);
    const edits = additions.flatMap(({ key, value }) => {
      const group = memberOf(root, key);
      return group && value.length > 0 ? this.addToGroup(group, value, model) : [];
    });
    const missing = additions.filter(
      ({ key, value }) => groups.length === 0 || (value.length > 0 && !memberOf(root, key)),
    );
    return missing.length === 0 ? edits : [...edits, ...this.editor.addAfter(last, missing, model)];
  }

  private addToGroup(group: DataEntry, entries: readonly NewEntry[], model?: DataEntry): TextEdit[] {
    const { key, node } = group;
    if (isAlias(group))
      throw new Refusal(`"${key.text}" is an alias of another map. Add the rule there by hand.`);
    if (node.kind !== "map" && node.value !== null) {
      throw new Refusal(`"${key.text}" does not map names to conditions. Fix that first.`);
    }
    const last = lastRuleOf(group);
    return last ? this.editor.addAfter(last, entries) : this.editor.fill(group, entries, model);
  }

  private removal(entries: readonly DataEntry[]): TextEdit[] {
    const byMap = groupBy(entries, (entry) => entry.parent);
    return [...byMap].flatMap(([map, own]) => this.editor.remove(map, new Set(own)));
  }

  private entriesOf(rules: readonly Rule[]): DataEntry[] {
    const members = groupEntries(this.data).flatMap(({ node }) => membersOf(node));
    const byStart = new Map(members.map((member) => [member.span.start, member]));
    return rules.map((rule) => {
      const entry = byStart.get(rule.span.start);
      if (entry?.key.text === rule.name.text) return entry;
      throw movedAway(rule);
    });
  }

  private verified(edits: TextEdit[], removed: readonly Rule[], additions: readonly Addition[]): TextEdit[] {
    for (const { key, value } of additions) {
      const taken = memberOf(this.data.root, key)?.node;
      const clash = taken?.kind === "map" && value.find((entry) => entry.key in taken.value);
      if (clash) throw new Refusal(`"${key}" already has a rule named "${clash.key}". Choose another name.`);
    }
    const gone = new Set(removed.map((rule) => rule.span.start));
    const expected = [
      ...signatures(this.rulesFile, gone),
      ...additions.flatMap(({ key, value }) => value.map((entry) => signature(key, entry.key, entry.value))),
    ];
    const reread = (after: Data): string[] => signatures(readGroups(after).rulesFile);
    return readBack(this.data, edits, { expected, removed: removed.length, reread });
  }
}

function lastRuleOf({ node }: DataEntry): DataEntry | undefined {
  return node.kind === "map" ? node.entries.at(-1) : undefined;
}

function signatures(rulesFile: RulesFile, without?: ReadonlySet<number>): string[] {
  return placementsOf(rulesFile)
    .filter(({ rule }) => !without?.has(rule.span.start))
    .map(({ group, rule }) => signature(group.key, rule.name.text, rule.condition.text));
}

/** A block of text gains a final line break when it stops being the end of the file. */
function signature(group: string | undefined, name: string, condition: NewEntry["value"]): string {
  return JSON.stringify([group, name, typeof condition === "string" ? condition.trimEnd() : condition]);
}
