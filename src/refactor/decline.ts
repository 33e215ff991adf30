import { freeName } from "../model/freeName";
import { isGeneratedName } from "../model/numberedNames";
import { basename } from "../model/paths";
import { draftOf, placementsOf } from "../model/placement";
import type { Rule } from "../model/rule";
import type { Project } from "../project/project";
import { parseData } from "../sources/data";
import { declinedIn, declining } from "../sources/rulesFile/declined";
import { DECLINED_KEY } from "../sources/rulesFile/layout";
import { type Change, changeOf, followedBy, withCautions, withNotes } from "./change";
import { deleteRule } from "./editRules";
import { editable, rulesFileIn } from "./fileEdits";
import { Repeats } from "./repeats";
import { cautionOn, usesOfRule } from "./uses";
import { verified } from "./verify";

/** Only a grouped or flat file has a place for the rules that its user does not want. */
export function canDecline(project: Project, { file }: Rule): boolean {
  return (project.contents(file)?.rulesFile?.form ?? "other") !== "other";
}

/** Whether a merge, a conversion or a discovery could offer the rule again. A converted rule may have been renamed. */
export function isGenerated({ name, condition }: Rule): boolean {
  return isGeneratedName(name.text) || /^NOT COALESCE\(\([^]*\), FALSE\)$/.test(condition.text.trim());
}

/** Deletes a rule from a rules file, and lists it under `declined` so that nothing adds it again. */
export function declineRule(project: Project, rule: Rule): Change {
  return withDeclined(deleteRule(project, rule), rule);
}

/** After an edit of a generated rule's condition, the next merge would take the old one for a new rule. */
export function decliningOldCondition(edit: Change, rule: Rule): Change {
  if (!canDecline(edit.before, rule) || !isGenerated(rule)) return edit;
  // After a first edit, the condition is the user's own.
  const declined = declinedIn(parseData(editable(edit.before, rule.file).document));
  if (declined.some(({ name }) => name === rule.name.text)) return edit;
  const rules = placementsOf(rulesFileIn(edit.after, rule.file)).map(draftOf);
  if (new Repeats(rules).find(rule.condition.text)) return edit;
  return withNotes(
    withDeclined(edit, rule),
    `The old condition is listed under "${DECLINED_KEY}", so that no merge brings it back.`,
  );
}

function withDeclined(first: Change, rule: Rule): Change {
  const { file } = rule;
  const project = first.before;
  const change = followedBy(first, (now) => {
    const data = parseData(editable(now, file).document);
    const declined = declinedIn(data);
    const condition = rule.condition.text.trim();
    if (new Repeats(declined).find(condition)) return changeOf(now, []);
    const name = freeName(rule.name.text, new Set(declined.map((each) => each.name)));
    return verified(changeOf(now, [{ file, edits: declining(data, name, condition) }]), {});
  });
  const isFirst = declinedIn(parseData(editable(project, file).document)).length === 0;
  const uses = isFirst ? usesOfRule(project, rule).filter(({ reads }) => reads === "file") : [];
  const message = `Other code reads the whole of ${basename(file)}, and will find the key "${DECLINED_KEY}" in it.`;
  return withCautions(change, cautionOn(project, message, uses));
}
