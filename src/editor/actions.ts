import { gather } from "../model/collections";
import type { RuleGroup, RuleOwner } from "../model/contents";
import { type Action, ACTIONS } from "../model/rule";
import type { Project } from "../project/project";
import { flatAction } from "../refactor/flatFiles";

/** How each action is shown. The icons differ in shape, so colour is never the only sign. */
export const ACTION_STYLES: Readonly<Record<Action, { icon: string; color: string; effect: string }>> = {
  warn: { icon: "eye", color: "charts.yellow", effect: "Keep the row and count it" },
  drop: { icon: "filter-filled", color: "charts.blue", effect: "Leave the row out" },
  fail: { icon: "stop-circle", color: "charts.purple", effect: "Stop the update" },
};

/** The action that a group is applied with. A flat file's is that of the decorator that loads it. */
export function shownAction(project: Project, owner: RuleOwner, group: RuleGroup): Action {
  return flatAction(project, owner) ?? group.action;
}

/** "2 warn · 1 drop · more at run time". */
export function countsByAction(project: Project, owners: readonly RuleOwner[]): string {
  const groups = gather(owners, (owner) =>
    owner.groups.map((group) => ({ ...group, action: shownAction(project, owner, group) })),
  );
  const parts = gather(ACTIONS, (action) => {
    const count = groups.reduce((sum, group) => sum + (group.action === action ? group.rules.length : 0), 0);
    return count > 0 ? `${count} ${action}` : undefined;
  });
  if (groups.some((group) => group.runtime?.length))
    parts.push(parts.length > 0 ? "more at run time" : "built at run time");
  return parts.join(" · ") || "no rules";
}
