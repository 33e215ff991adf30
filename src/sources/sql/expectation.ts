import type { Action } from "../../model/rule";
import { insertion, slice, type Span } from "../../model/text";
import type { Cursor } from "../../sql/syntax/cursor";
import { addition, removal, replacement } from "../../sql/syntax/fixes";
import { parseCondition } from "../../sql/syntax/parse";
import { skipUntil } from "../../sql/syntax/queryClauses";
import { quoteIdentifier } from "../../sql/syntax/quote";
import { nearestWord } from "../../sql/syntax/spelling";
import { stringValue } from "../../sql/syntax/strings";
import { INFIX_WORDS } from "../../sql/syntax/subqueries";
import { isName, nameOf } from "../../sql/syntax/tokens";
import { VIOLATION_CLAUSES } from "./clause";

/** `CONSTRAINT name EXPECT (condition) ON VIOLATION …` */
export interface Expectation {
  readonly name: string;
  readonly nameSpan: Span;
  /** Without its brackets and the space inside them. */
  readonly condition: Span;
  readonly action: Action;
  /** All that follows the condition's closing bracket. */
  readonly violation: Span;
}

/** What follows a dataset's name and list in Databricks, as opposed to other databases. */
export const DATASET_CLAUSES: ReadonlySet<string> = new Set(
  "AS COMMENT TBLPROPERTIES PARTITIONED CLUSTER LOCATION SCHEDULE TRIGGER".split(" "),
);

const FORM = "CONSTRAINT name EXPECT (condition)";

export function atExpectation(cursor: Cursor, distance: number): boolean {
  return cursor.peek(distance).key === "CONSTRAINT" && cursor.peek(distance + 2).key === "EXPECT";
}

/** `EXPECT (…)` or `name EXPECT (…)`, which no column's definition can begin with. */
export function atBareExpect(cursor: Cursor): boolean {
  return [0, 1].some((at) => cursor.peek(at).key === "EXPECT" && cursor.peek(at + 1).key === "(");
}

export function atMisspeltConstraint(cursor: Cursor): boolean {
  return cursor.peek(2).key === "EXPECT" && nearestWord(cursor.token.key, ["CONSTRAINT"]) !== undefined;
}

/** The query has begun, so the list's closing bracket is missing. */
export function atQueryAfterList(cursor: Cursor): boolean {
  return cursor.at("AS") && (cursor.peek().key === "SELECT" || cursor.peek().key === "WITH");
}

export function atEntryEnd(cursor: Cursor): boolean {
  return (
    cursor.atEnd() || cursor.at(",") || cursor.at(")") || atExpectation(cursor, 0) || atQueryAfterList(cursor)
  );
}

function atViolation(cursor: Cursor, distance = 0): boolean {
  return cursor.peek(distance).key === "ON" && cursor.peek(distance + 1).key === "VIOLATION";
}

/** An action, with or without its ON VIOLATION. */
function atAction(cursor: Cursor): boolean {
  return (
    atViolation(cursor) || ["DROP ROW", "FAIL UPDATE"].includes(`${cursor.token.key} ${cursor.peek().key}`)
  );
}

/** A clause of the statement also ends an action, as a constraint may have been put among them. */
function atActionEnd(cursor: Cursor): boolean {
  return atEntryEnd(cursor) || cursor.at("CONSTRAINT") || DATASET_CLAUSES.has(cursor.token.key);
}

/** Reads one clause and reports what is wrong with it. Undefined when it has no name or no condition. */
export function readExpectation(cursor: Cursor): Expectation | undefined {
  const { start } = cursor.token;
  const named = acceptConstraint(cursor) ? readName(cursor) : undefined;
  const hasKeyword = acceptExpect(cursor);
  if (!named || (!cursor.at("(") && (!hasKeyword || atEntryEnd(cursor)))) {
    const head = { start, end: cursor.end };
    cursor.report(
      head,
      `${named ? "This constraint is not finished" : "An expectation needs a name"}. Write ${FORM}.`,
    );
    skipUntil(cursor, atEntryEnd);
    return undefined;
  }
  if (!hasKeyword)
    cursor.report(named.nameSpan, "EXPECT is missing after the name.", addition(cursor.end, " EXPECT"));
  const condition = readCondition(cursor);
  const violationStart = cursor.end;
  reportPartedAction(cursor);
  const action = readAction(cursor);
  return {
    name: named.name,
    nameSpan: named.nameSpan,
    condition,
    action,
    violation: { start: violationStart, end: cursor.end },
  };
}

/** Whether a name is to follow. Without the keyword, the rule would pass for a column and be lost. */
function acceptConstraint(cursor: Cursor): boolean {
  if (cursor.accept("CONSTRAINT")) return true;
  if (cursor.at("EXPECT")) return false;
  const { token, text } = cursor;
  if (atMisspeltConstraint(cursor)) {
    const message = `Write CONSTRAINT instead of ${slice(text, token)}.`;
    cursor.report(cursor.take(), message, replacement(token, "CONSTRAINT"));
  } else {
    const fix = { title: "Add CONSTRAINT", edits: [insertion(token.start, "CONSTRAINT ")] };
    cursor.report(token, "CONSTRAINT is missing before the name.", fix);
  }
  return true;
}

function atExpect(cursor: Cursor): boolean {
  return cursor.at("EXPECT") || (cursor.peek().key === "(" && /^EXPECT|^EXCEPT$/.test(cursor.token.key));
}

function acceptExpect(cursor: Cursor): boolean {
  if (cursor.accept("EXPECT")) return true;
  const { token } = cursor;
  if (!atExpect(cursor) && !nearestWord(token.key, ["EXPECT"])) return false;
  const isDecorator = token.key.startsWith("EXPECT_");
  const advice = isDecorator
    ? " An action follows the condition, as ON VIOLATION DROP ROW or FAIL UPDATE."
    : "";
  const fix = isDecorator ? undefined : replacement(token, "EXPECT");
  cursor.report(cursor.take(), `Write EXPECT instead of ${slice(cursor.text, token)}.${advice}`, fix);
  return true;
}

function readName(cursor: Cursor): Pick<Expectation, "name" | "nameSpan"> | undefined {
  const { text, token: first } = cursor;
  if (atEntryEnd(cursor) || cursor.at("(") || (cursor.at("EXPECT") && cursor.peek().key !== "EXPECT"))
    return undefined;
  cursor.take();
  const isNameOver = (): boolean =>
    atExpect(cursor) || cursor.at("(") || cursor.peek().key === "(" || cursor.at("CONSTRAINT");
  skipUntil(cursor, () => atEntryEnd(cursor) || isNameOver());
  const nameSpan = { start: first.start, end: cursor.end };
  const isOneToken = first.end === cursor.end;
  if (isOneToken && isName(first)) return { name: nameOf(text, first), nameSpan };
  const written = slice(text, nameSpan);
  const name =
    isOneToken && first.kind === "string"
      ? stringValue(text, first)
      : written.replace(/^[‘“](.*)[’”]$/, "$1");
  if (!cursor.at("EXPECT") || name.includes("${")) return { name, nameSpan };
  if (!isOneToken && /\bON\s+VIOLATION\b|\bDROP\s+ROW$|\bFAIL\s+UPDATE$/i.test(written)) {
    cursor.report(nameSpan, `The action comes last. Write ${FORM} ON VIOLATION ….`);
  } else {
    const quoted = quoteIdentifier(name);
    // With other signs in it, the name may be part of the condition.
    const safe = isOneToken || /^[\p{L}\p{N}_ .-]+$/u.test(name);
    cursor.report(
      nameSpan,
      `A constraint's name is one word, or in backticks: ${quoted}.`,
      replacement(nameSpan, quoted, safe),
    );
  }
  return { name, nameSpan };
}

function readCondition(cursor: Cursor): Span {
  const { start } = cursor.token;
  const inner = cursor.at("(") ? readBrackets(cursor) : undefined;
  const goesOn = INFIX_WORDS.has(cursor.token.key) || (cursor.token.kind === "symbol" && !atEntryEnd(cursor));
  if (inner && !goesOn) return trimmed(cursor.text, inner);
  skipUntil(cursor, () => atEntryEnd(cursor) || atAction(cursor));
  const span = { start, end: Math.max(start, cursor.end) };
  // The list's own bracket is followed by none of these, so this one is the condition's.
  const isClosed = cursor.at(")") && (atViolation(cursor, 1) || [",", ")"].includes(cursor.peek().key));
  if (isClosed) cursor.take();
  const fix = {
    title: "Put the condition in brackets",
    edits: [insertion(start, "("), ...(isClosed ? [] : [insertion(span.end, ")")])],
    // Otherwise it may not end where its author meant it to.
    safe: parseCondition(slice(cursor.text, span)).problems.length === 0,
  };
  cursor.report(span, "The whole condition goes in one pair of brackets after EXPECT.", fix);
  return span;
}

/** What is inside the brackets. With one missing, that ends where the next part of the statement begins. */
function readBrackets(cursor: Cursor): Span {
  const open = cursor.take();
  let depth = 1;
  while (!cursor.atEnd() && !atViolation(cursor) && !atQueryAfterList(cursor)) {
    if (atExpectation(cursor, cursor.at(",") ? 1 : 0)) break;
    const { key, start } = cursor.take();
    if (key === "(") depth++;
    else if (key === ")" && --depth === 0) return { start: open.end, end: start };
  }
  // The bracket left open is then one of the condition's own, and is reported there.
  if (cursor.peek(-1).key === ")") return { start: open.end, end: cursor.end - 1 };
  cursor.report(open, "This ( is never closed. Add ) after the condition.", addition(cursor.end, ")"));
  return { start: open.end, end: cursor.end };
}

function trimmed(text: string, span: Span): Span {
  const written = slice(text, span);
  if (written.trim() === "") return { start: span.start, end: span.start };
  return { start: span.end - written.trimStart().length, end: span.start + written.trimEnd().length };
}

/** After a comma the action would pass for a column, and after the list for a clause of the statement. */
function reportPartedAction(cursor: Cursor): void {
  if (!atViolation(cursor, 1)) return;
  if (cursor.at(",")) {
    const comma = cursor.take();
    cursor.report(
      comma,
      "No comma goes between a condition and its action.",
      removal(comma, "the comma", true),
    );
  } else if (cursor.at(")")) {
    cursor.report(cursor.token, "This ) closes the list before the constraint's action. Check the brackets.");
  }
}

function readAction(cursor: Cursor): Action {
  if (atActionEnd(cursor) || cursor.token.kind === "parameter") return skipParameters(cursor);
  const { index, end: before, token } = cursor;
  skipUntil(cursor, atActionEnd);
  const tokens = cursor.tokens.slice(index, cursor.index);
  const written = tokens.map(({ key }) => ` ${key}`).join("");
  const says = (word: string): boolean => tokens.some(({ key }) => key === word || nearestWord(key, [word]));
  const action = says("DROP") === says("FAIL") ? "warn" : says("DROP") ? "drop" : "fail";
  const meant = VIOLATION_CLAUSES[action];
  if (written === meant || tokens.some(({ kind }) => kind === "parameter")) return action;

  const span = { start: token.start, end: cursor.end };
  if (action !== "warn") {
    const isPartOfIt = tokens.every(({ key }) => key !== "" && meant.includes(` ${key}`));
    const fix = tokens.length <= 4 ? replacement(span, meant.trim(), isPartOfIt) : undefined;
    cursor.report(span, `Write${meant}, then a comma or the closing bracket.`, fix);
  } else {
    const message =
      "After the condition comes ON VIOLATION DROP ROW, ON VIOLATION FAIL UPDATE, or nothing to only warn.";
    const fix = {
      title: "Remove it, to only warn",
      edits: [{ span: { start: before, end: span.end }, text: "" }],
    };
    cursor.report(span, message, says("WARN") ? fix : undefined);
  }
  return action;
}

/** A `${key}` may hold the whole action, which is then not known here. */
function skipParameters(cursor: Cursor): Action {
  while (cursor.token.kind === "parameter") cursor.take();
  return "warn";
}
