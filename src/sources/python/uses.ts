import { encloses } from "../../model/placement";
import type { Use, UseSearch, WantedRule } from "../../model/use";
import { calledName, lookUpOf } from "./callSyntax";
import { type Context, locationOf } from "./evaluate/context";
import { knownText, type Value } from "./evaluate/values";
import { isMention } from "./mentions";
import { PythonString } from "./strings/hostString";
import { childrenOf, type Expression, pathTo } from "./syntax/tree";
import { isPicker } from "./writer/quarantineRules";

/** How a value holds the rule: as an entry, in a dict or list inside it, or as the file that has it. */
type Holding = "entry" | "nested" | "file";

/** Stands for the dict where the code only seems to name it. */
const PRESUMED: Value = { kind: "unknown" };

const ONLY_SHOWS = /^(?:print|pprint|display|len|isinstance|debug|info|warning)$/;

/** Watches where the values that hold a rule go. A use is where one goes into code that does not hand it on. */
export class UseFinder {
  private readonly values = new Map<Expression, Value>();
  /** Expressions that hold the rule, and that no larger expression has taken yet. */
  private readonly loose = new Map<Expression, Context>();
  private readonly uses: Use[] = [];
  private readonly called = new Set<string>();
  private isReturnedToCaller = false;

  constructor(private readonly wanted: WantedRule) {}

  readonly observe = (context: Context, node: Expression, known: Value): void => {
    const isLost = known.kind === "unknown" || known.kind === "symbol";
    const value = isLost && this.mayBeTheDict(context, node) ? PRESUMED : known;
    this.values.set(node, value);
    if (context.depth > 0) this.called.add(functionOf(context));
    const isHandedOn = this.holding(value) !== undefined;
    if (isHandedOn) this.loose.set(node, context);
    if (isHandedOn && node.type === "call") this.isReturnedToCaller = true;
    for (const part of partsOf(node)) {
      const holding = this.loose.delete(part) && this.holding(this.values.get(part));
      if (holding && !isHandedOn) this.noteFlow(context, part, node, holding);
    }
  };

  finish(): UseSearch {
    for (const [node, context] of this.loose) {
      const holding = this.holding(this.values.get(node));
      if (holding && !this.isKeptTrackOf(context, node)) this.note(context, node, wholeOf(holding));
    }
    return { uses: this.uses, called: this.called };
  }

  /** An import with a fallback, `%run`, `self` and `getattr` all hide which dict a name stands for. */
  private mayBeTheDict(context: Context, node: Expression): boolean {
    const { holders, rule } = this.wanted;
    const { key } = lookUpOf(node);
    if (key)
      return holders.includes(knownText(this.values.get(key)) ?? "") && partsOf(node)[0]?.type === "call";
    if (node.type !== "call" || calledName(node) !== "getattr")
      return isMention(context.module, node, holders);
    const [owner, name] = node.args.map(({ value }) => this.values.get(value));
    const isItsModule = owner?.kind === "namespace" && owner.scope === context.run.modules.get(rule.file);
    return isItsModule && holders.includes(knownText(name) ?? holders[0] ?? "");
  }

  private holding(value: Value | undefined, seen = new Set<Value>()): Holding | undefined {
    const { rule } = this.wanted;
    if (value === PRESUMED) return "entry";
    if (value?.kind === "loaded") return value.load.target === rule.file ? "file" : undefined;
    if ((value?.kind !== "dict" && value?.kind !== "list") || seen.has(value)) return undefined;
    seen.add(value);
    const entry = value.kind === "dict" ? value.entries.get(rule.name.text) : undefined;
    if (entry?.file === rule.file && entry.span.start === rule.span.start) return "entry";
    for (const item of value.kind === "dict" ? value.entries.values() : (value.items ?? []))
      if ("value" in item && this.holding(item.value, seen)) return "nested";
    return undefined;
  }

  private noteFlow(context: Context, part: Expression, node: Expression, holding: Holding): void {
    const { owner, key } = lookUpOf(node);
    if (owner === part && key && knownText(this.values.get(key)) !== undefined) {
      // A key is renamed only where it is sure to be this rule's.
      const certain = this.values.get(part) === PRESUMED ? undefined : key;
      if (holding === "entry" && this.namesRule(key)) this.note(context, node, "key", certain);
      return;
    }
    const name = node.type === "call" ? (calledName(node) ?? "") : "";
    const isMethod = node.type === "call" && node.callee.type === "attribute" && node.callee.object === part;
    if (isMethod ? name === "update" : this.isHarmless(context, part, node, name)) return;
    this.note(
      context,
      node,
      isMethod && name === "values" && holding === "entry" ? "values" : wholeOf(holding),
    );
  }

  /** It applies the rule where that is known, shows it, or copies it into a dict that is watched too. */
  private isHarmless(context: Context, part: Expression, node: Expression, name: string): boolean {
    if (node.type !== "call") return false;
    const value = this.values.get(node);
    const place = value?.kind === "expectation" ? value.group : locationOf(context, part);
    const [owner] = partsOf(node);
    return (
      this.wanted.groups.some((group) => encloses(group, place)) ||
      ONLY_SHOWS.test(name) ||
      isPicker(name) ||
      (name === "update" && this.holding(owner && this.values.get(owner)) !== undefined)
    );
  }

  /** For an expression that stands directly in a statement. */
  private isKeptTrackOf(context: Context, node: Expression): boolean {
    const path = pathTo(context.module.statements, node.span);
    const parent = path[path.lastIndexOf(node) - 1];
    // Its new name is not followed either.
    if (parent?.type === "assign" && this.values.get(node) === PRESUMED) return false;
    if (parent?.type === "return" || parent?.type === "lambda") return this.isReturnedToCaller;
    if (parent?.type !== "assign") return parent?.type !== "compound";
    // After a branch, a name that may stand for either of two dicts stands for neither.
    const isAlias = node.type === "name" || node.type === "attribute";
    return !(context.conditional && isAlias) && parent.targets.every(({ type }) => type !== "attribute");
  }

  private namesRule(key: Expression): boolean {
    return knownText(this.values.get(key)) === this.wanted.rule.name.text;
  }

  private note(context: Context, node: Expression, reads: Use["reads"], key?: Expression): void {
    const { text } = context.module.document;
    const path = pathTo(context.module.statements, node.span);
    // The generated code that picks a quarantine's rows is meant to follow its dict.
    if (path.some((outer) => outer.type === "def" && isPicker(outer.name.id))) return;
    const name = key?.type === "string" ? this.values.get(key) : undefined;
    this.uses.push({
      ...locationOf(context, node),
      reads,
      key: name?.kind === "text" ? new PythonString(name, text, false) : undefined,
      within: context.depth === 0 && context.within !== undefined ? functionOf(context) : undefined,
    });
  }
}

function wholeOf(holding: Holding): Use["reads"] {
  return holding === "file" ? "file" : "dict";
}

function functionOf({ module, within }: Context): string {
  return `${module.document.file}:${within}`;
}

/** The expressions whose values go into this one. For a method's call, the first is its object. */
function partsOf(node: Expression): Expression[] {
  const [first, ...rest] = childrenOf(node).filter((child): child is Expression => child !== undefined);
  return first ? [node.type === "call" && first.type === "attribute" ? first.object : first, ...rest] : [];
}
