import type { FileContents, RulesFile } from "../model/contents";
import type { Finding } from "../model/problem";
import type { Rule } from "../model/rule";
import { placementsFor, tableNamed, tablesOf } from "../model/scopes";
import { commentedDraft } from "../sources/comments";
import type { Data } from "../sources/data/tree";
import { readRulesFile } from "../sources/rulesFile";
import { readLayout } from "../sources/rulesFile/other/read";
import { layoutOf } from "../sources/rulesFile/other/recognise";
import { refuseHiddenRules } from "../sources/rulesFile/whole";
import { NO_LINKS } from "../sources/source";
import { requireSql, slug } from "./sql";
import { Ambiguity, type Candidate, type ImportOptions, leaveOut, type Origin } from "./types";

/** The rules of a file that already holds SQL conditions. */
export function fromLayout(data: Data, options: ImportOptions): Origin | undefined {
  const layout = layoutOf(data.root);
  const contents = layout ? readLayout(data, layout) : readOurOwn(data);
  const { rulesFile, findings, disabled } = contents;
  if (!rulesFile || !data.root) return undefined;
  const isLacking = ({ code }: Finding): boolean => code === "non-string-condition";
  refuseHiddenRules({ document: data.document, findings: findings.filter((each) => !isLacking(each)) });

  const table = chosenTable(rulesFile, options.table);
  const applied = placementsFor(rulesFile, table).map((placement): Candidate => {
    const { rule, group } = placement;
    const { condition, action, comment: own } = commentedDraft(data.document, placement);
    const comment = [group.scope && `For ${group.scope}`, own].filter(Boolean).join("\n") || undefined;
    const notes = group.caveat === undefined ? [] : [group.caveat];
    return {
      name: nameOf(rule),
      span: rule.span,
      translate() {
        if (group.selectsBadRows) requireSql(rule.condition.text);
        return { condition: condition.trim(), action, comment, notes };
      },
    };
  });
  const candidates = [
    ...applied,
    ...disabled.map((rule) => ({
      name: nameOf(rule),
      span: rule.span,
      translate: () => leaveOut("It is turned off."),
    })),
    ...findings.filter(isLacking).map(({ rule = "", span }) => ({
      name: rule,
      span,
      translate: () => leaveOut("It has no SQL condition."),
    })),
  ];
  candidates.sort((a, b) => a.span.start - b.span.start);
  return { tool: rulesFile.layout ?? "the rules file", table: table ?? rulesFile.table, candidates };
}

function chosenTable(rulesFile: RulesFile, wanted: string | undefined): string | undefined {
  const tables = tablesOf(rulesFile);
  const table =
    wanted === undefined ? (tables.length === 1 ? tables[0] : undefined) : tableNamed(rulesFile, wanted);
  if (table !== undefined || tables.length === 0) return table;
  throw new Ambiguity(
    { about: "table", tables },
    `A rules file is for one table, and this one has rules for ${tables.join(", ")}.`,
  );
}

function readOurOwn({ document }: Data): Pick<FileContents, "rulesFile" | "findings"> & { disabled: Rule[] } {
  return { ...readRulesFile(document, { loaded: true }).link(NO_LINKS), disabled: [] };
}

function nameOf({ name }: Rule): string {
  return name.span.start === name.span.end ? slug(name.text) : name.text;
}
