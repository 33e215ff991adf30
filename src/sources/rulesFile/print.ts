import type { FileContents, Form } from "../../model/contents";
import { lineEndOf } from "../../model/lines";
import { basename } from "../../model/paths";
import { draftOf, placementsOf } from "../../model/placement";
import { Refusal } from "../../model/refusal";
import { type Action, ACTIONS, type RuleDraft } from "../../model/rule";
import { applyEdits, editsBetween } from "../../model/text";
import { MapEditor } from "../data/mapEditor";
import { type DataFormat, formatOf } from "../data/quoting";
import { type NewEntry, renderDocument } from "../data/render";
import { memberOf, membersOf } from "../data/tree";
import { requireDistinctNames } from "../distinctNames";
import { FLAT_KEY, GROUP_ACTIONS, TABLE_KEY } from "./layout";
import { otherKeys, readWhole } from "./whole";

export interface NewRulesFile {
  readonly form: Form;
  readonly format: DataFormat;
  readonly table?: string;
  readonly rules: readonly RuleDraft[];
}

export function printRulesFile({ form, format, table, rules }: NewRulesFile): string {
  const head = table === undefined ? [] : [{ key: TABLE_KEY, value: table }];
  return renderDocument([...head, ...newGroups(form, rules)], format);
}

/** A rules file in the grouped form, with `table` and every other key. In its own format it keeps its comments too. `action` is that of a flat file's rules. */
export function groupedCopy(contents: FileContents, format: DataFormat, action: Action = "warn"): string {
  const { data, rulesFile } = readWhole(contents, "a grouped copy");
  const { text, file } = data.document;
  const flat = rulesFile.form === "flat" ? memberOf(data.root, FLAT_KEY) : undefined;
  if (flat?.node.kind === "map" && format === formatOf(data.document)) {
    const renaming = flat.key.edit(editsBetween(FLAT_KEY, action));
    if (!renaming) throw new Refusal(`The "${FLAT_KEY}" key of ${basename(file)} cannot be renamed.`);
    const others = ACTIONS.filter((key) => key !== action).map((key) => ({ key, value: [] }));
    return applyEdits(text, [...renaming, ...new MapEditor(data).addAfter(flat, others)]);
  }

  const drafts = placementsOf(rulesFile).map((placement) => ({
    ...draftOf(placement),
    ...(flat && { action }),
  }));
  const entries = otherKeys(data, format);
  const place = membersOf(data.root).findIndex(({ key }) => GROUP_ACTIONS.has(key.text));
  entries.splice(place < 0 ? entries.length : place, 0, ...newGroups("grouped", drafts));
  return renderDocument(entries, format, lineEndOf(text));
}

/** Every group of the form, the empty ones too, since loaders index them all. */
export function newGroups(form: Form, drafts: readonly RuleDraft[]): { key: string; value: NewEntry[] }[] {
  const stricter = form === "flat" ? drafts.find((draft) => draft.action !== "warn") : undefined;
  if (stricter) {
    throw new Refusal(
      `The rules of a flat file only warn, so "${stricter.name}" cannot ${stricter.action}. Use a grouped file, with warn, drop and fail.`,
    );
  }
  return (form === "flat" ? [FLAT_KEY] : ACTIONS).map((key) => {
    const own = drafts.filter((draft) => draft.action === GROUP_ACTIONS.get(key));
    requireDistinctNames(own.map(({ name }) => name));
    return {
      key,
      value: own.map(({ name, condition, comment, asides }) => ({
        key: name,
        value: condition,
        comment,
        asides,
      })),
    };
  });
}
