import { freeName } from "../model/freeName";
import { isNumberedName, numberedNamesAfter } from "../model/numberedNames";

interface Wanted {
  readonly name: string;
  readonly isUnnamed?: boolean;
}

/** Hands out free names. Those that differ only in case would read as one in the pipeline's metrics. */
export class FreeNames {
  private readonly given: Set<string>;
  /** With those that later rules come with. */
  private readonly reserved: Set<string>;
  private readonly uses = new Map<string, number>();
  private readonly nextNumbered: () => string;

  /** `taken` is in lower case. The numbers of `retired` names are not given again. */
  constructor(taken: ReadonlySet<string>, wanted: readonly Wanted[], retired: readonly string[]) {
    this.given = new Set(taken);
    this.reserved = new Set([
      ...taken,
      ...wanted.flatMap(({ name, isUnnamed }) => (isUnnamed ? [] : name.toLowerCase())),
    ]);
    this.nextNumbered = numberedNamesAfter([...this.reserved, ...retired]);
  }

  give({ name: wanted, isUnnamed }: Wanted): string {
    const isFree = !isUnnamed && !this.given.has(wanted.toLowerCase());
    const name = isFree
      ? wanted
      : isUnnamed || isNumberedName(wanted)
        ? this.nextNumbered()
        : this.suffixed(wanted);
    for (const names of [this.given, this.reserved]) names.add(name.toLowerCase());
    return name;
  }

  /** Counting on, so that thousands of rules of one name do not each start from 2. */
  private suffixed(name: string): string {
    const use = (this.uses.get(name) ?? 1) + 1;
    this.uses.set(name, use);
    return freeName(name, { has: (other) => this.reserved.has(other.toLowerCase()) }, use);
  }
}
