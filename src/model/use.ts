import type { RulesFile } from "./contents";
import type { HostString, Rule } from "./rule";
import type { Location } from "./text";

/** A rule whose dict or rules file other code may read. */
export interface WantedRule {
  readonly rule: Rule;
  /** The decorators and keywords that are known to apply it. */
  readonly groups: readonly Location[];
  readonly rulesFile?: RulesFile;
  /** The names of its dict. Where one of them cannot be followed, it is taken to be that dict. */
  readonly holders: readonly string[];
}

/** Code that reads a rule other than to apply it. */
export interface Use extends Location {
  /** The rule by its name, all conditions beside it, its whole dict, or the whole file that holds it. */
  readonly reads: "key" | "values" | "dict" | "file";
  /** The name, where the code spells it out. */
  readonly key?: HostString;
  /** The function whose body it stands in, if that was read with its parameters unknown. */
  readonly within?: string;
}

export interface UseSearch {
  readonly uses: readonly Use[];
  /** The functions whose calls were followed. Those calls say more than the body does alone. */
  readonly called: ReadonlySet<string>;
}
