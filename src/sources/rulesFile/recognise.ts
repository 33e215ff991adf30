import { basename, dataFormatOf } from "../../model/paths";
import { ACTIONS } from "../../model/rule";
import { CERTAIN_NAME, USUAL_NAME } from "./glance";
import { DECLINED_KEY, FLAT_KEY, GROUP_ACTIONS, groupMeantBy, TABLE_KEY } from "./layout";
import { isPlainlySql, isProse, looksLikeCondition, SAMPLE_SIZE, withoutText } from "./looks";

const LIKELY_NAME = /(?:^|[._-])(?:expectations?|rules|dq|quality)[._-]/i;
const OTHER_FRAMEWORKS_GROUP = /^expect(?:$|_all|_or_)/;

/** Whether a file with this root value is in one of our layouts. The less its name says, the more its content must. */
export function isRulesFile(file: string, root: unknown, loaded: boolean): boolean {
  if (CERTAIN_NAME.test(file)) return true;
  if (!isMap(root)) return root === undefined && loaded;
  const keys = Object.keys(root);
  if (keys.length === 0) return loaded;

  const groups = keys.filter((key) => groupMeantBy(key) !== undefined).map((key) => root[key]);
  const samples = groups.map(sampleOf);
  if (groups.length === 0 || isOtherLayout(root, samples.flat())) return false;

  const values = samples.filter((_, index) => isMap(groups[index])).flat();
  const written = values.filter((value) => value !== null && value !== "");
  const isHinted = loaded || LIKELY_NAME.test(basename(file));
  const hasAllGroups = ACTIONS.every((action) => keys.includes(action));
  const isBare = keys.every(isOwnKey);
  if (written.length === 0) {
    const areEmpty = groups.every((group) => group === null || isMap(group));
    return (
      areEmpty &&
      (hasAllGroups || (isBare && (isHinted || keys.includes(TABLE_KEY) || keys.includes(DECLINED_KEY))))
    );
  }
  // With keys like these the file is ours even if every condition is broken.
  if (groups.every(isMap) && !repeatsKeys(groups)) {
    if (hasAllGroups) return true;
    const isTelling = USUAL_NAME.test(file) || (isBare && keys.length > 1);
    if (isTelling && written.some((value) => typeof value === "string" && !isProse(withoutText(value))))
      return true;
  }
  const conditions = written.filter((value) => typeof value === "string" && looksLikeCondition(value));
  if (isHinted || hasAllGroups) {
    // A condition with a mistake can read like prose: `Unit Price IS NOT NULL`.
    const isBrokenSql = (value: unknown): boolean =>
      typeof value === "string" && isPlainlySql(value) && /\b(?:NULL|BETWEEN|[IR]?LIKE)\b/.test(value);
    return conditions.length > 0 || written.some(isBrokenSql) || (loaded && isPlausible(root, written));
  }
  return conditions.length * 2 >= written.length;
}

/** Whether a file with a syntax error is one that its name and its remains show to be ours. */
export function isDamagedRulesFile(file: string, remains: unknown): boolean {
  if (!USUAL_NAME.test(file)) return false;
  const keys = isCollection(remains) ? Object.keys(remains) : [];
  return keys.length === 0 ? dataFormatOf(file) === "json" : keys.every(isOwnKey);
}

/** A map with lists or maps in it, but no group. Treating it as a file without rules would invite edits to it. */
export function holdsOtherData(root: unknown): boolean {
  if (!isMap(root)) return false;
  return (
    Object.keys(root).every((key) => groupMeantBy(key) === undefined) &&
    Object.values(root).some(isCollection)
  );
}

function isOwnKey(key: string): boolean {
  return GROUP_ACTIONS.has(key) || key === TABLE_KEY || key === DECLINED_KEY;
}

/** Themes and translations give each level the same keys, which rules cannot share. */
function repeatsKeys(groups: readonly object[]): boolean {
  return groups.length > 1 && new Set(groups.map((group) => Object.keys(group).join())).size === 1;
}

/** A condition can be a bare column or a call. In a loaded file, the keys then have to make the case. */
function isPlausible(root: Record<string, unknown>, values: readonly unknown[]): boolean {
  if (!values.every((value) => typeof value === "string")) return false;
  if (FLAT_KEY in root) return values.length === 1 || !values.some((value) => isProse(withoutText(value)));
  return ACTIONS.every((action) => action in root) && values.length === 1;
}

/** Other frameworks use the same words for lists of rule objects, maps of them, and groups of groups. */
function isOtherLayout(root: Record<string, unknown>, values: readonly unknown[]): boolean {
  if (Object.keys(root).some((key) => OTHER_FRAMEWORKS_GROUP.test(key) || key === "expectation_suite_name")) {
    return true;
  }
  if (Array.isArray(root[FLAT_KEY])) return true;

  return (
    values.some(isCollection) &&
    !values.some((value) => typeof value === "string" && looksLikeCondition(value))
  );
}

function sampleOf(group: unknown): unknown[] {
  const keys = isCollection(group) ? Object.keys(group).slice(0, SAMPLE_SIZE) : [];
  return keys.map((key) => (group as Record<string, unknown>)[key]);
}

function isCollection(value: unknown): value is object {
  return typeof value === "object" && value !== null;
}

function isMap(value: unknown): value is Record<string, unknown> {
  return isCollection(value) && !Array.isArray(value);
}
