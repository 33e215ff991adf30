import { basename } from "../../model/paths";
import { Refusal } from "../../model/refusal";
import type { TextEdit } from "../../model/text";
import { ListEditor } from "../data/listEditor";
import { MapEditor } from "../data/mapEditor";
import { type Data, itemsOf, memberOf, membersOf, valueAt } from "../data/tree";
import { groupEntries } from "./groups";
import { DECLINED_KEY } from "./layout";

/** The rules under `declined`, which is a map of name to condition, or a list of conditions. */
export function declinedIn({ root }: Data): { name: string; condition: string }[] {
  const declined = valueAt(root, DECLINED_KEY);
  const entries = [
    ...itemsOf(declined).map((node) => ({ name: "", node })),
    ...membersOf(declined).map(({ key, node }) => ({ name: key.text, node })),
  ];
  return entries.flatMap(({ name, node: { value } }) =>
    typeof value === "string" ? { name, condition: value } : [],
  );
}

/** Edits that list a rule under `declined`. Its name must be free there. */
export function declining(data: Data, name: string, condition: string): TextEdit[] {
  const { root, document } = data;
  const entries = [{ key: name, value: condition }];
  const model = groupEntries(data).flatMap(({ node }) => membersOf(node))[0];
  const maps = new MapEditor(data);
  const declined = memberOf(root, DECLINED_KEY);
  const last = (declined ? membersOf(declined.node) : membersOf(root)).at(-1);
  if (!declined) return last ? maps.addAfter(last, [{ key: DECLINED_KEY, value: entries }], model) : [];
  if (last) return maps.addAfter(last, entries);
  const { node } = declined;
  const lists = new ListEditor(data);
  const item = node.kind === "list" ? lists.slotsOf(node)?.at(-1) : undefined;
  if (item) return lists.addTextAfter(item, condition, declined);
  if (node.kind !== "scalar" || node.value === null) return maps.fill(declined, entries, model);
  throw new Refusal(
    `"${DECLINED_KEY}" in ${basename(document.file)} does not map names to conditions. Mend that first.`,
  );
}
