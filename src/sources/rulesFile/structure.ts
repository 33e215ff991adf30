import validate from "validator:rules";
import type { Finding } from "../../model/problem";
import { editsBetween } from "../../model/text";
import { MapEditor } from "../data/mapEditor";
import { describeViolation, placeOf, schemaViolations, type Violation } from "../data/schemaFindings";
import {
  describeNode,
  memberOf,
  membersOf,
  syntaxErrorCount,
  type Data,
  type DataEntry,
  type DataMap,
  type DataNode,
} from "../data/tree";
import { groupEntries } from "./groups";
import { FLAT_KEY, GROUP_ACTIONS, groupMeantBy, TABLE_KEY } from "./layout";
import { looksLikeCondition, SAMPLE_SIZE } from "./looks";

const KNOWN_KEYS = new Set([TABLE_KEY, "declined", "dataset_checks"]);
const NO_GROUPS =
  'The file has no "warn", "drop", "fail" or "expectations" group, so no rules are read from it.';

/** What is wrong with the file as a whole: its encoding, its groups, and its other keys. */
export function structureFindings(data: Data): Finding[] {
  const { root, document } = data;
  const { file, text } = document;
  const start = { start: 0, end: Math.min(1, text.length) };
  const findings: Finding[] = [];
  if (document.hasBom && document.language === "json") {
    const message =
      'The file begins with a byte order mark, which Python\'s json.load rejects. Save it as "UTF-8", not "UTF-8 with BOM".';
    findings.push({ code: "byte-order-mark", file, span: start, message });
  }
  if (!root) {
    const message = "The file is empty, so a pipeline cannot load rules from it. Add a rule.";
    return data.findings.length > 0
      ? findings
      : [...findings, { code: "missing-group", file, span: start, message }];
  }

  const violations = schemaViolations({ ...data, value: withoutRules(data) }, validate);
  const absent = violations.flatMap(
    ({ error }) => (error.params.missingProperty as string | undefined) ?? [],
  );
  const stray = violations.length > 0 ? strayRulesIn(root) : undefined;
  for (const violation of violations) {
    if (violation.error.keyword !== "required") findings.push(wrongType(file, violation, stray));
  }
  if (root.kind !== "map") return findings;

  const misspelt = root.members.flatMap((entry) => misspeltGroup(root, entry) ?? []);
  const meant = misspelt.map(({ group }) => group);
  const missing = meant.includes(FLAT_KEY) ? [] : absent.filter((group) => !meant.includes(group));
  // After a syntax error, a group may only seem to be missing.
  if (missing.length > 0 && syntaxErrorCount(data) === 0)
    findings.push(missingGroups(data, root, missing, stray));
  return [...findings, ...misspelt.map(({ finding }) => finding)];
}

/** Conditions are judged as their rules are read, so the schema need not go through them again. */
function withoutRules(data: Data): unknown {
  const groups = groupEntries(data).filter(({ node }) => node.kind === "map");
  if (groups.length === 0) return data.value;
  return { ...(data.value as object), ...Object.fromEntries(groups.map(({ key }) => [key.text, {}])) };
}

/** A key beside the groups that holds a condition, or several. Filling in the groups would leave it unnoticed. */
function strayRulesIn(root: DataNode): DataEntry | undefined {
  const isCondition = ({ node }: DataEntry): boolean =>
    typeof node.value === "string" && looksLikeCondition(node.value);
  return membersOf(root).find(
    (entry) =>
      !KNOWN_KEYS.has(entry.key.text) &&
      groupMeantBy(entry.key.text) === undefined &&
      [entry, ...membersOf(entry.node).slice(0, SAMPLE_SIZE)].some(isCondition),
  );
}

function noteOn(stray: DataEntry | undefined): string {
  return stray
    ? ` "${stray.key.text}" is in no group, so it is not applied. If it belongs in one, move it there.`
    : "";
}

function wrongType(file: string, violation: Violation, stray: DataEntry | undefined): Finding {
  const { entry, node } = violation;
  const span = placeOf(violation);
  if (!entry || !GROUP_ACTIONS.has(entry.key.text)) {
    return { code: "rules-file-structure", file, ...describeViolation(violation) };
  }
  if (node.value !== null) {
    const message = `"${entry.key.text}" must map each rule's name to its condition, but it is ${describeNode(node)}.`;
    return { code: "rules-file-structure", file, span, message };
  }
  const text = node.span.start === node.span.end ? " {}" : "{}";
  return {
    code: "empty-group",
    file,
    span,
    message: `"${entry.key.text}" loads as None, which is not a set of rules. Write {} for a group with no rules.${noteOn(stray)}`,
    fixes: [{ title: "Write {}", edits: [{ span: node.span, text }], safe: !stray }],
  };
}

function misspeltGroup(
  root: DataMap,
  { key, node }: DataEntry,
): { group: string; finding: Finding } | undefined {
  const group = groupMeantBy(key.text);
  if (group === undefined || group === key.text || (node.kind !== "map" && node.value !== null))
    return undefined;
  const exists = memberOf(root, group) !== undefined;
  if (exists && (node.kind !== "map" || node.members.length === 0)) return undefined;
  const edits = exists ? undefined : key.edit(editsBetween(key.text, group));
  const advice = exists ? `Move them to "${group}".` : `Did you mean "${group}"?`;
  const finding = {
    code: "misspelt-group",
    file: key.file,
    span: key.span,
    message: `"${key.text}" is not a group, so its rules are not applied. ${advice}`,
    fixes: edits && [{ title: `Change to "${group}"`, edits }],
  };
  return { group, finding };
}

function missingGroups(
  data: Data,
  root: DataMap,
  missing: readonly string[],
  stray: DataEntry | undefined,
): Finding {
  const names = missing
    .map((group) => `"${group}"`)
    .join(", ")
    .replace(/, ([^,]*)$/, " or $1");
  const last = groupEntries(data).at(-1);
  const empty = missing.map((key) => ({ key, value: [] }));
  const title = missing.length === 1 ? "Add the empty group" : "Add the empty groups";
  return {
    code: "missing-group",
    file: data.document.file,
    span: last?.key.span ?? root.entries[0]?.key.span ?? root.span,
    message:
      (last
        ? `The file has no ${names} group. A loader that reads warn, drop and fail stops with a KeyError.`
        : NO_GROUPS) + noteOn(stray),
    fixes: last && [{ title, edits: new MapEditor(data).addAfter(last, empty), safe: !stray }],
  };
}
