import { remember } from "../../model/collections";
import type { RulesFile } from "../../model/contents";
import type { Finding } from "../../model/problem";
import type { Rule } from "../../model/rule";
import type { Data, DataNode } from "../data/tree";
import { replacedRuleFindings } from "../replacedRule";

/** Checks the rules that repeated keys hide, by having `read` go through the file again with every key kept. */
export function replacedRulesFindings(
  data: Data,
  loaded: RulesFile,
  read: (data: Data) => { rulesFile: RulesFile },
): Finding[] {
  if (!data.root || !data.findings.some(({ code }) => code === "duplicate-key")) return [];
  const listed = new Set(rulesOf(loaded).map(({ condition }) => condition.span.start));
  return rulesOf(read({ ...data, root: withEveryKey(data.root, new Map()) }).rulesFile)
    .filter(({ condition }) => !listed.has(condition.span.start))
    .flatMap(({ name, condition }) => replacedRuleFindings(name.text, condition));
}

function rulesOf({ groups }: RulesFile): Rule[] {
  return groups.flatMap(({ rules }) => rules);
}

/** `copies` keeps the value that many aliases name from being copied for each. */
function withEveryKey(original: DataNode, copies: Map<DataNode, DataNode>): DataNode {
  return remember(copies, original, (node) => {
    if (node.kind === "scalar") return node;
    if (node.kind === "list") return { ...node, items: node.items.map((item) => withEveryKey(item, copies)) };
    const written = node.entries.filter(({ key }) => key.text !== "<<");
    const all = [...new Set([...written, ...node.members])];
    return { ...node, members: all.map((entry) => ({ ...entry, node: withEveryKey(entry.node, copies) })) };
  });
}
