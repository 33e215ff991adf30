import { groupBy, remember } from "../../../model/collections";
import type { RuleOwner, RuleWriter } from "../../../model/contents";
import { basename } from "../../../model/paths";
import { type Placement, placementsOf } from "../../../model/placement";
import { Refusal } from "../../../model/refusal";
import type { Action, Rule, RuleDraft } from "../../../model/rule";
import { editsBetween, type TextEdit } from "../../../model/text";
import type { Slot } from "../../data/collectionEditor";
import { type ItemSlot, ListEditor, type NewItem } from "../../data/listEditor";
import { MapEditor } from "../../data/mapEditor";
import type { NewEntry } from "../../data/render";
import { type Data, type DataEntry, type DataNode, membersOf } from "../../data/tree";
import { movedAway, readBack } from "../readBack";
import { type Container, containersOf, entriesOf, fieldOf, type RuleEntry, wordOf } from "./entries";
import { GROUP_WORDS, type Layout, PLAIN_WORDS, spellingAmong } from "./layouts";
import { type Reading, readLayout } from "./read";

/** A rule to be written. `fields` are those other than its name and condition. */
interface NewRule extends Omit<RuleDraft, "written"> {
  readonly fields: readonly NewEntry[];
  readonly selectsBadRows?: boolean;
  readonly written?: NewEntry["written"];
}

/** The one writer of every layout. New rules are spelt like the file's last one. */
export class LayoutWriter implements RuleWriter {
  private readonly maps: MapEditor;
  private readonly lists: ListEditor;
  private readonly slots = new Map<DataNode, Map<DataNode, ItemSlot>>();

  constructor(
    private readonly data: Data,
    private readonly layout: Layout,
    private readonly reading: Reading,
  ) {
    this.maps = new MapEditor(data);
    this.lists = new ListEditor(data);
  }

  add(_owner: RuleOwner, drafts: readonly RuleDraft[]): TextEdit[] {
    const { grouped } = this.layout;
    const rules = drafts.map(({ name, condition, action, comment, scope }) => ({
      name,
      condition,
      action,
      comment,
      fields: grouped ? [] : [...this.actionField(action), ...this.scopeField(scope)],
    }));
    return this.verified(this.appending(rules), [], rules);
  }

  duplicate(rule: Rule, name: string): TextEdit[] {
    const { entry, group } = this.find(rule);
    const copy = {
      name,
      condition: rule.condition.text,
      action: group.action,
      selectsBadRows: group.selectsBadRows,
    };
    return this.verified(this.after(entry, [{ ...copy, fields: otherFields(entry) }], entry), [], [copy]);
  }

  remove(rules: readonly Rule[]): TextEdit[] {
    const starts = new Map([...this.reading.entries].map(([rule, entry]) => [rule.span.start, entry]));
    const entries = rules.map((rule) => starts.get(rule.span.start) ?? this.find(rule).entry);
    return this.verified(this.removal(entries), rules, []);
  }

  setAction(rule: Rule, action: Action): TextEdit[] {
    const { entry, group } = this.find(rule);
    if (group.selectsBadRows) {
      throw new Refusal(
        `"${rule.name.text}" selects the bad rows, so as a ${action} rule it would mean the opposite. Add a ${action} rule that describes the good rows.`,
      );
    }
    const draft = { name: rule.name.text, condition: rule.condition.text, action };
    if (!this.layout.grouped) return this.verified(this.respelling(entry, action), [rule], [draft]);
    if (group.action === action) return [];
    const isTaken = ({ group: other, rule: { name } }: Placement): boolean =>
      other.action === action && !other.selectsBadRows && name.text === rule.name.text;
    if (placementsOf(this.reading.rulesFile).some(isTaken))
      throw new Refusal(
        `There is already a ${action} rule named "${rule.name.text}". Rename or delete one of the two first.`,
      );
    const written = this.maps.lift(this.slotOf(entry));
    const moved = { ...draft, fields: otherFields(entry), written };
    return this.verified([...this.removal([entry]), ...this.appending([moved], entry)], [rule], [draft]);
  }

  private get containers(): Container[] {
    return containersOf(this.data.root, this.layout);
  }

  private get allEntries(): RuleEntry[] {
    return this.containers.flatMap((container) => entriesOf(container, this.layout));
  }

  private find(rule: Rule): Placement & { entry: RuleEntry } {
    const placement = placementsOf(this.reading.rulesFile).find(
      (own) => own.rule.span.start === rule.span.start && own.rule.name.text === rule.name.text,
    );
    const entry = placement && this.reading.entries.get(placement.rule);
    if (!entry) throw movedAway(rule);
    return { ...placement, entry };
  }

  /** The field that gives a rule this action, in words that the file's own tool is known to read. */
  private actionField(action: Action): NewEntry[] {
    const fields = this.allEntries.flatMap(({ node }) => fieldOf(node, "action") ?? []);
    const key = fields.at(-1)?.key.text;
    const used = fields.filter((field) => field.key.text === key).map(wordOf);
    const isLevel = key === undefined || /severity|level/.test(key);
    const word = spellingAmong(used, action) ?? (isLevel ? undefined : PLAIN_WORDS[action]);
    if (key !== undefined && word !== undefined) return [{ key, value: word }];
    if (key === undefined && action === "warn") return [];
    throw new Refusal(
      `Nothing in ${basename(this.data.document.file)} shows how its tool spells the action ${action}. Write one such rule by hand.`,
    );
  }

  private scopeField(scope: string | undefined): NewEntry[] {
    const key = this.allEntries.flatMap(({ node }) => fieldOf(node, "scope") ?? []).at(-1)?.key.text;
    return key === undefined || scope === undefined ? [] : [{ key, value: scope }];
  }

  private respelling({ node }: RuleEntry, action: Action): TextEdit[] {
    const wanted = this.actionField(action);
    const [word] = wanted.map(({ value }) => value);
    const field = fieldOf(node, "action");
    if (field?.node.kind === "scalar" && typeof word === "string") {
      return field.node.edit(editsBetween(field.node.text, word)) ?? [];
    }
    const last = node.kind === "map" ? node.entries.at(-1) : undefined;
    return last && wanted.length > 0 ? this.maps.addAfter(last, wanted) : [];
  }

  private appending(rules: readonly NewRule[], model = this.allEntries.at(-1)): TextEdit[] {
    const { containers, layout } = this;
    const keys = containers.map(({ entry }) => entry?.key.text ?? "");
    const keyOf = ({ action }: NewRule): string | undefined =>
      layout.grouped ? (spellingAmong(keys, action) ?? GROUP_WORDS[action]) : keys[0];
    const newGroups: NewEntry[] = [];
    const lastGroup = containers.at(-1)?.entry;
    const style = model && styleModelOf(model);

    const edits = [...groupBy(rules, keyOf)].flatMap(([key = "", own]) => {
      const container = containers[keys.indexOf(key)];
      const last = container && entriesOf(container, layout).at(-1);
      if (last) return this.after(last, own, model ?? last);
      const items = own.map((rule) => this.itemOf(rule, model));
      const isList = layout.shape === "list";
      if (container?.entry) {
        return isList
          ? this.lists.fill(container.entry, items, style)
          : this.maps.fill(
              container.entry,
              own.map((rule) => this.entryOf(rule, model)),
              style,
            );
      }
      newGroups.push(
        isList && lastGroup
          ? this.lists.entryOf(key, items, style ?? lastGroup, lastGroup.parent.flow)
          : { key, value: own.map((rule) => this.entryOf(rule, model)) },
      );
      return [];
    });
    if (!lastGroup || newGroups.length === 0) return edits;
    return [...edits, ...this.maps.addAfter(lastGroup, newGroups, style)];
  }

  private after(anchor: RuleEntry, rules: readonly NewRule[], model: RuleEntry): TextEdit[] {
    const style = styleModelOf(model);
    if (anchor.entry) {
      return this.maps.addAfter(
        anchor.entry,
        rules.map((rule) => this.entryOf(rule, model)),
        style,
      );
    }
    if (!style) throw this.byHand();
    return this.lists.addAfter(
      this.itemSlotOf(anchor),
      rules.map((rule) => this.itemOf(rule, model)),
      style,
    );
  }

  private itemOf(rule: NewRule, model: RuleEntry | undefined): NewItem {
    const { shape } = this.layout;
    const keyOf = (field: "name" | "condition"): string | undefined =>
      model && fieldOf(model.node, field)?.key.text;
    const name = { key: keyOf("name") ?? "name", value: rule.name };
    const condition = { key: keyOf("condition") ?? "constraint", value: rule.condition };
    const entries = [
      ...(shape === "by-name" ? [] : [name]),
      ...(shape === "by-condition" ? [] : [condition]),
      ...rule.fields,
    ];
    const order = membersOf(model?.node).map(({ key }) => key.text);
    const placeOf = ({ key }: NewEntry): number => (order.includes(key) ? order.indexOf(key) : order.length);
    entries.sort((a, b) => placeOf(a) - placeOf(b));
    return { entries, comment: rule.comment, written: rule.written };
  }

  private entryOf(rule: NewRule, model: RuleEntry | undefined): NewEntry {
    const { shape } = this.layout;
    const { name, condition, comment, written } = rule;
    const value = shape === "pairs" ? condition : this.itemOf(rule, model).entries;
    return { key: shape === "by-condition" ? condition : name, value, comment, written };
  }

  private removal(entries: readonly RuleEntry[]): TextEdit[] {
    const editor = this.layout.shape === "list" ? this.lists : this.maps;
    const slots = entries.map((entry) => this.slotOf(entry));
    return [...groupBy(slots, ({ parent }) => parent)].flatMap(([parent, own]) =>
      editor.remove(parent, new Set(own)),
    );
  }

  private slotOf(ruleEntry: RuleEntry): Slot {
    return ruleEntry.entry ?? this.itemSlotOf(ruleEntry);
  }

  private itemSlotOf({ container: { node: list }, node }: RuleEntry): ItemSlot {
    const slot = remember(this.slots, list, () => {
      const slots = list.kind === "list" ? this.lists.slotsOf(list) : undefined;
      return new Map(slots?.map((own) => [own.node, own]));
    }).get(node);
    if (!slot) throw this.byHand();
    return slot;
  }

  private byHand(): Refusal {
    return new Refusal(
      `This list of ${basename(this.data.document.file)} holds an alias, or an item that is no rule. Edit it by hand.`,
    );
  }

  private verified(edits: TextEdit[], removed: readonly Rule[], added: readonly Signed[]): TextEdit[] {
    const gone = new Set(removed.map(({ span }) => span.start));
    const kept = placementsOf(this.reading.rulesFile).filter(({ rule }) => !gone.has(rule.span.start));
    this.refuseClashes(kept.map(signedOf), removed.length === 0 ? added : []);
    return readBack(this.data, edits, {
      expected: [...kept.map(signedOf), ...added].map(signature),
      removed: removed.length,
      reread: (after) => placementsOf(readLayout(after, this.layout).rulesFile).map(signedOf).map(signature),
    });
  }

  private refuseClashes(kept: readonly Signed[], added: readonly Signed[]): void {
    const file = basename(this.data.document.file);
    const names = new Set(kept.map(({ name }) => name));
    const conditions = new Set(kept.map(({ condition }) => condition));
    for (const { name, condition } of added) {
      if (names.has(name))
        throw new Refusal(`${file} already has a rule named "${name}". Choose another name.`);
      if (this.layout.shape === "by-condition" && conditions.has(condition)) {
        throw new Refusal(`Conditions are the keys of ${file}, so it can hold ${condition} only once.`);
      }
    }
  }
}

type Signed = Pick<NewRule, "name" | "condition" | "action" | "selectsBadRows">;

function signedOf({ rule, group: { action, selectsBadRows } }: Placement): Signed {
  return { name: rule.name.text, condition: rule.condition.text, action, selectsBadRows };
}

function signature({ name, condition, action, selectsBadRows }: Signed): string {
  return JSON.stringify([name, condition.trimEnd(), action, selectsBadRows]);
}

/** The entry whose quoting a new rule copies. */
function styleModelOf({ node, entry }: RuleEntry): DataEntry | undefined {
  return fieldOf(node, "condition") ?? membersOf(node)[0] ?? entry;
}

/** A rule's action, tag and the like. */
function otherFields({ node }: RuleEntry): NewEntry[] {
  const own = [fieldOf(node, "name"), fieldOf(node, "condition")];
  const others = membersOf(node).filter((member) => !own.includes(member));
  return others.map(({ key, node: { value } }) => ({ key: key.text, value: { plain: value } }));
}
