import { insertion, slice } from "../../../model/text";
import { joinedRules } from "./joins";
import type { Detector } from "./reading";

export const unbracketedJoin: Detector = ({ run, file, module }) =>
  run.joins.flatMap((join) => {
    const { call, separator, dict, bracketed } = join;
    if (bracketed || separator.includes("(") || dict.entries.size + dict.unknown.length < 2) return [];
    const rule = joinedRules(join).find(({ tree }) => tree.kind === "or");
    const conditions = call.args[0]?.value;
    if (!rule || !conditions) return [];
    // The separator's own quotes are the ones that are safe here, even inside an f-string.
    const quote = /['"]/.exec(slice(module.document.text, call.span))?.[0];
    const { start, end } = conditions.span;
    const edits = [insertion(start, `f${quote}({rule})${quote} for rule in `)];
    // Python allows a generator without brackets of its own only where nothing else is in the call's.
    const isAlone = !/[,(]/.test(
      module.document.text.slice(call.brackets.start + 1, start) +
        module.document.text.slice(end, call.brackets.end),
    );
    if (!isAlone) edits.unshift(insertion(start, "["), insertion(end, "]"));
    return {
      code: "unbracketed-join",
      file,
      span: call.span,
      message: `"${rule.name}" holds an OR, which changes its meaning when the rules are joined with AND. Put each rule in brackets.`,
      fixes:
        quote && conditions.type !== "other" && conditions.type !== "conditional"
          ? [{ title: "Put each rule in brackets", edits, safe: true }]
          : [],
    };
  });
