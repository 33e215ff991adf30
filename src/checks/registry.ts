import type { Finding, Severity } from "../model/problem";
import type { Check } from "./check";
import { CONDITION_CHECKS } from "./condition";
import { emptyCondition } from "./general/emptyCondition";
import { fileEncoding } from "./general/fileEncoding";
import { invalidSettings } from "./general/invalidSettings";
import { quarantineOutOfStep } from "./general/quarantineOutOfStep";
import { queryAsCondition } from "./general/queryAsCondition";
import { syntax } from "./general/syntax";
import { bothColumnLists } from "./ingestion/bothColumnLists";
import { columnNotIngested } from "./ingestion/columnNotIngested";
import { PYTHON_CHECKS } from "./python";
import { RULE_SET_CHECKS } from "./ruleSet";
import { RULES_FILE_CHECKS } from "./rulesFile";
import { SQL_CHECKS } from "./sql";
import { TYPE_CHECKS } from "./types";

/** Every check, under its heading on the reference page. */
export const CHECKS_BY_TOPIC: Readonly<Record<string, readonly Check[]>> = {
  "Conditions that Spark rejects": [syntax, emptyCondition, queryAsCondition, ...TYPE_CHECKS],
  "Conditions that are valid but wrong": CONDITION_CHECKS,
  "Rules in their context": RULE_SET_CHECKS,
  "Rules files": RULES_FILE_CHECKS,
  "Pipeline files": [...PYTHON_CHECKS, ...SQL_CHECKS, quarantineOutOfStep],
  "Lakeflow Connect": [columnNotIngested, bothColumnLists],
  "Files and settings": [fileEncoding, invalidSettings],
};

export const CHECKS: readonly Check[] = Object.values(CHECKS_BY_TOPIC).flat();

const BY_CODE = new Map(CHECKS.map((check) => [check.code, check]));

export function isKnownCode(code: string): boolean {
  return BY_CODE.has(code);
}

export function checkWithCode(code: string): Check {
  const check = BY_CODE.get(code);
  if (!check) throw new Error(`No check has the code ${code}.`);
  return check;
}

/** A finding's level before the project settings have their say. */
export function severityOf({ code, severity }: Pick<Finding, "code" | "severity">): Severity {
  return severity ?? checkWithCode(code).severity;
}
