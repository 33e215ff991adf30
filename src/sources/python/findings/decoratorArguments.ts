import { gather } from "../../../model/collections";
import type { Finding } from "../../../model/problem";
import { looksLikeCondition } from "../../rulesFile/looks";
import { decoratorName, EXPECTATIONS, STREAMING_TABLE_FUNCTIONS, type Expectation } from "../api";
import { type Arguments, knownText, type Value } from "../evaluate/values";
import { renamingFix, type Detector } from "./reading";

type Mistake = Pick<Finding, "span" | "message" | "fixes">;

export const decoratorArguments: Detector = ({ run, file }) =>
  gather(run.apiCalls, ({ member, args }) => {
    const expectation = EXPECTATIONS.get(member);
    if (args.call.broken) return [];
    const mistakes = expectation
      ? inDecorator(member, expectation, args)
      : STREAMING_TABLE_FUNCTIONS.has(member)
        ? inKeywords(member, args)
        : [];
    return mistakes.map((mistake) => ({ code: "decorator-arguments", file, ...mistake }));
  });

function inDecorator(member: string, { arity, action }: Expectation, args: Arguments): Mistake[] {
  const { call, positional, keywords, complete } = args;
  if (!complete || keywords.size > 0) return [];
  const kind = positional[0]?.value.kind;
  const isOne = arity === "one";
  const isRight = isOne
    ? positional.length === 2
    : positional.length === 1 && kind !== "text" && kind !== "list";
  if (isRight) return [];

  const other = decoratorName(isOne ? "all" : "one", action);
  const fitsOther = isOne
    ? positional.length === 1 && kind === "dict"
    : positional.length === 2 && kind === "text" && !isCollection(positional[1]?.value);
  const [wanted, given] = isOne
    ? ["a name and a condition", "a dict"]
    : ["one dict of names to conditions", "a name and a condition"];
  const message = `${member} takes ${wanted}.${fitsOther ? ` For ${given}, use ${other}.` : ""}`;
  // Of two conditions, the first would become the name of the second.
  const safe = !looksLikeCondition(knownText(positional[0]?.value) ?? "");
  return [{ span: call.brackets, message, fixes: fitsOther ? renamingFix(call, other, safe) : [] }];
}

function isCollection(value: Value | undefined): boolean {
  return value?.kind === "dict" || value?.kind === "list";
}

function inKeywords(member: string, { call, keywords }: Arguments): Mistake[] {
  return call.args.flatMap(({ keyword }) => {
    const expectation = keyword && EXPECTATIONS.get(keyword.id);
    if (!keyword || expectation?.arity !== "one") return [];
    const meant = decoratorName("all", expectation.action);
    const fix = { title: `Change to ${meant}`, edits: [{ span: keyword.span, text: meant }], safe: true };
    const isSure = !keywords.has(meant) && keywords.get(keyword.id)?.value.kind === "dict";
    const message = `${member} has no keyword ${keyword.id}. Give it a dict as ${meant}.`;
    return { span: keyword.span, message, fixes: isSure ? [fix] : [] };
  });
}
