import { describe, expect, test } from "vitest";
import { applyEdits } from "../../../src/model/text";
import { conditionKey } from "../../../src/sql/conditionKey";
import { parseCondition } from "../../../src/sql/syntax/parse";
import { afterSafeFixes, fileWith, type OpenFile } from "../../support/fixing";
import { escapeRiddenFile, HOST_FORMS, randomEdits, withSomeLineEnd } from "../../support/hostForms";
import { plantMistakes } from "../../support/plantedMistakes";
import { seededRandom } from "../../support/random";

const RUNS = 30;
const HOST_SYNTAX = /^(?:json-syntax|yaml-syntax|cut-condition|constraint-syntax)$/;

const meaningOf = (text: string) => conditionKey(parseCondition(text).tree);
const hostProblemsOf = ({ codes }: OpenFile) => codes.filter((code) => HOST_SYNTAX.test(code)).length;

describe.each(HOST_FORMS.map((form, seed) => ({ ...form, seed })))("in $title", ({ name, write, seed }) => {
  const random = seededRandom(seed);
  const cases = Array.from({ length: RUNS }, () => plantMistakes(random)).flatMap(({ good, bad }) => {
    const text = write(bad);
    return text === undefined ? [] : { good, text: withSomeLineEnd(text, random) };
  });

  test("safe fixes give the condition that was meant, or leave a problem on show", () => {
    const results = cases.map(({ good, text }) => ({
      good,
      text,
      fixed: afterSafeFixes(fileWith(name, text)),
    }));
    const clean = results.filter(({ fixed }) => fixed.problems.length === 0);
    for (const { good, text, fixed } of clean)
      expect(meaningOf(fixed.condition!.text), `${text}\n${fixed.text}`).toBe(meaningOf(good));
    expect(clean.length).toBeGreaterThan(cases.length / 8);
  });

  test("each fix gives exactly the text that it intends", () => {
    let compared = 0;
    for (const { text } of cases) {
      const file = fileWith(name, text);
      if (!file.condition) continue;
      const condition = file.condition.text;
      for (const { code, message, span, fixes = [] } of file.problems) {
        const finding = file
          .judge(condition)
          .findings.find(
            (each) => each.message === message && file.condition!.toFile(each.span).start === span.start,
          );
        for (const { title, edits } of fixes) {
          const fixed = file.edited(edits);
          const inCondition = finding?.fixes?.find((fix) => fix.title === title)?.edits;
          const intended = inCondition && applyEdits(condition, inCondition);
          // In SQL, mending a quote or bracket also moves the end of the condition.
          if (intended && file.document.language === "sql") expect(fixed.document.text).toContain(intended);
          else if (intended) expect(fixed.condition?.text, `${text}\n${title}`).toBe(intended);
          else if (/^(?:json|yaml|cut)-/.test(code)) expect(fixed.condition?.text, text).toBe(condition);
          else
            expect(
              fixed.problems.map((problem) => problem.message),
              text,
            ).not.toContain(message);
          if (file.document.language !== "sql")
            expect(hostProblemsOf(fixed), `${text}\n${title}`).toBeLessThanOrEqual(hostProblemsOf(file));
          compared++;
        }
      }
    }
    expect(compared).toBeGreaterThan(cases.length / 2);
  });
});

test("an edit among any escapes gives exactly its text, in a file that loads", () => {
  const random = seededRandom(1);
  let made = 0;
  for (let run = 0; run < RUNS * 50; run++) {
    const { name, text } = escapeRiddenFile(random);
    const file = fileWith(name, text);
    if (!file.condition) continue;
    const edits = randomEdits(random, file.condition.text.length);
    const inFile = file.condition.edit(edits);
    const context = `${text}${JSON.stringify(edits)}`;
    if (!inFile) {
      expect(file.condition.computed, context).toBe(true);
      continue;
    }
    const edited = file.edited(inFile);
    expect(edited.condition?.text, context).toBe(applyEdits(file.condition.text, edits));
    expect(hostProblemsOf(edited), context).toBe(0);
    made++;
  }
  expect(made).toBeGreaterThan(RUNS * 40);
});
