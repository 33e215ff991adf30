import { isDeepStrictEqual } from "node:util";
import { groupBy } from "../model/collections";
import type { FileContents } from "../model/contents";
import { isGeneratedName } from "../model/numberedNames";
import { basename } from "../model/paths";
import { draftOf, placementsOf } from "../model/placement";
import { Refusal } from "../model/refusal";
import type { RuleDraft } from "../model/rule";
import type { TextEdit } from "../model/text";
import { counted } from "../model/wording";
import type { Project } from "../project/project";
import { commentedDraft } from "../sources/comments";
import { type Data, memberOf, parseData } from "../sources/data";
import { MapEditor } from "../sources/data/mapEditor";
import { formatOf } from "../sources/data/quoting";
import { documentOf } from "../sources/document";
import { readSource } from "../sources/read";
import { otherKeys, readWhole } from "../sources/rulesFile/whole";
import { NO_LINKS } from "../sources/source";
import { addRules } from "./addRules";
import { admit, remarksOf, type Skipped, withoutAction } from "./admit";
import { type Change, changeOf, followedBy } from "./change";
import { editable } from "./fileEdits";
import { Repeats } from "./repeats";
import { verified } from "./verify";

export interface Merge {
  readonly change: Change;
  /** New rules, with the names and actions that they get. */
  readonly added: readonly RuleDraft[];
  /** New rules that stay out, though the user has none like them. */
  readonly skipped: readonly Skipped[];
  /** The user's rules that were discovered again, and those that DataBuck did not name. */
  readonly kept: readonly RuleDraft[];
  /** Rules with one of DataBuck's names whose condition it no longer gives. They stay in the file. */
  readonly undiscovered: readonly RuleDraft[];
  /** Sentences on what the user has to decide. */
  readonly notes: readonly string[];
}

/** Adds what is new in a file that DataBuck wrote again to the user's copy, matching rules by condition. */
export function mergeRegenerated(project: Project, file: string, regenerated: FileContents): Merge {
  const owner = readWhole(editable(project, file), "a merge").rulesFile;
  const fresh = readWhole(regenerated, "a merge");
  const freshRules = placementsOf(fresh.rulesFile).map((each) => commentedDraft(regenerated.document, each));
  const offers = fresh.rulesFile.form === "flat" ? freshRules.map(withoutAction) : freshRules;
  const { added, skipped, ...admission } = admit(offers, { project, owner }, { ownRulesWin: true });
  const notes = [...admission.notes];
  const change = followedBy(addRules(project, owner, added, { alone: true }), (now) => {
    const edits = addOtherKeys(parseData(editable(now, file).document), fresh.data, notes);
    return verified(changeOf(now, [{ file, edits }]), {});
  });

  const discovered = new Repeats(freshRules);
  const byState = groupBy(
    placementsOf(owner).map(draftOf),
    ({ name, condition }) => isGeneratedName(name) && !discovered.find(condition),
  );
  const [kept = [], undiscovered = []] = [byState.get(false), byState.get(true)];
  return {
    change,
    added,
    skipped: skipped.filter(({ cause }) => cause !== "repeat"),
    kept,
    undiscovered,
    notes,
  };
}

/** "2 rules added, 5 kept, 1 no longer discovered (also kept)", then what was skipped, and the notes. */
export function describeMerge({ added, skipped, kept, undiscovered, notes }: Merge): string {
  const counts = [
    `${counted(added.length, "rule")} added`,
    `${kept.length} kept`,
    undiscovered.length > 0 && `${undiscovered.length} no longer discovered (also kept)`,
  ];
  // The user's file may have another rule under the same number.
  const regenerated = skipped.map((each) => ({
    ...each,
    offer: { ...each.offer, name: `the regenerated ${each.offer.name}` },
  }));
  return [`${counts.filter(Boolean).join(", ")}.`, ...remarksOf({ added, skipped: regenerated, notes })].join(
    " ",
  );
}

/** A text as a rules file, whatever it looks like. */
export function rulesIn(file: string, text: string): FileContents {
  const document = documentOf(file, text);
  if (!document) throw new Refusal(`${basename(file)} is not a JSON or YAML file.`);
  return readSource(document, { loaded: true }).link(NO_LINKS);
}

/** Brings over `table`, `dataset_checks` and the like where the user's file has none. */
function addOtherKeys(mine: Data, regenerated: Data, notes: string[]): TextEdit[] {
  const missing = otherKeys(regenerated, formatOf(mine.document)).filter(({ key }) => {
    const own = memberOf(mine.root, key);
    if (own && !isDeepStrictEqual(own.node.value, memberOf(regenerated.root, key)?.node.value)) {
      notes.push(`"${key}" differs in the regenerated file. Yours stays as it is.`);
    }
    if (!own) notes.push(`"${key}" is copied from the regenerated file.`);
    return !own;
  });
  const last = mine.root?.kind === "map" ? mine.root.entries.at(-1) : undefined;
  return last && missing.length > 0 ? new MapEditor(mine).addAfter(last, missing) : [];
}
