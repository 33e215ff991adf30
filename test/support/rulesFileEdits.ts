import { ACTIONS, type RuleDraft } from "../../src/model/rule";
import { applyEdits, type TextEdit } from "../../src/model/text";
import { chooser, LAYOUTS, read } from "./rulesFiles";

export interface Written {
  readonly name: string;
  readonly text: string;
  readonly rules: readonly RuleDraft[];
}

/** Files after seeded runs of edits, each with the rules that it must then hold. */
export function* editedFiles(seed: number, runs: number): Generator<Written> {
  const { below, pick, awkward } = chooser(seed);
  for (let run = 0; run < runs; run++) {
    const [name, start] = pick(LAYOUTS);
    let text = start;
    for (let step = 0; step < 6; step++) {
      const { drafts, rules, writer, rulesFile } = read(name, text);
      const at = below(rules.length);
      const [rule, draft] = [rules[at]!, drafts[at]!];
      const fresh = { name: awkward(), condition: awkward(), action: pick(ACTIONS), comment: awkward() };
      if (drafts.some((each) => each.name === fresh.name)) continue;
      const { comment, ...added } = fresh;
      let edits: TextEdit[];
      switch (rules.length === 0 ? 0 : below(7)) {
        case 0:
          edits = writer.add(rulesFile!, [{ ...added, comment }]);
          drafts.push(added);
          break;
        case 1:
          edits = writer.duplicate(rule, added.name);
          drafts.push({ ...draft, name: added.name });
          break;
        case 2: {
          const count = 1 + below(3);
          edits = writer.remove(rules.slice(at, at + count));
          drafts.splice(at, count);
          break;
        }
        case 3:
          edits = writer.setAction(rule, added.action);
          drafts[at] = { ...draft, action: added.action };
          break;
        case 4:
          edits = rule.name.edit([{ span: { start: 0, end: draft.name.length }, text: added.name }])!;
          drafts[at] = { ...draft, name: added.name };
          break;
        default: {
          const characters = [...draft.condition];
          const from = below(characters.length + 1);
          const offset = (count: number) => characters.slice(0, count).join("").length;
          const change = [
            { span: { start: offset(from), end: offset(from + below(6)) }, text: pick([awkward(), "", "x"]) },
          ];
          edits = rule.condition.edit(change)!;
          drafts[at] = { ...draft, condition: applyEdits(draft.condition, change) };
        }
      }
      text = applyEdits(text, edits);
      yield { name, text, rules: drafts };
    }
  }
}

/** In a fixed order, and without the final line break that a YAML block gains when something follows it. */
export function comparable(rules: readonly RuleDraft[]): string[] {
  return rules
    .map(({ action, name, condition }) => JSON.stringify([action, name, condition.replace(/\n$/, "")]))
    .sort();
}
