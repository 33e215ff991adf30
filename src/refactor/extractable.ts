import { encloses, isInline, type Placement } from "../model/placement";
import type { HostString } from "../model/rule";

/** A rule that is computed or applied in a branch stays in the code, since a file would freeze it as it is today. */
export function isExtractable(placement: Placement): boolean {
  const { rule, group } = placement;
  const isWrittenOut = (string: HostString): boolean =>
    encloses(rule, string) &&
    !string.computed &&
    !string.expressions?.length &&
    // Lakeflow fills in the parameters of SQL, and a rules file would keep them as text.
    !string.text.includes("${");
  return isInline(placement) && !group.conditional && isWrittenOut(rule.name) && isWrittenOut(rule.condition);
}
