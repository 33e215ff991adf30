import { expect, test } from "vitest";
import { ancestryOf, type Direction, type TransferRecord } from "../../../../src/refactor/sync/ancestry";
import { merge } from "../../../../src/refactor/sync/merge";
import type { Side } from "../../../../src/refactor/sync/tracks";
import { seededRandom } from "../../../support/random";

/** "a1 b2" stands for a file with the rules `a: a > 1` and `b: b > 2`. */
const textOf = (rules: string) =>
  JSON.stringify({
    expectations: Object.fromEntries(
      [...rules.matchAll(/([a-z]+)(\d+)/g)].map(([, name, limit]) => [name, `${name} > ${limit}`]),
    ),
  });
const rulesOf = (text: string) =>
  [...text.matchAll(/(\w+) > (\d+)/g)]
    .map(([, name, limit]) => name! + limit!)
    .sort()
    .join(" ");

/** A local file and a remote one, which start out alike after a pull. */
class Pair {
  local: string;
  private readonly records: TransferRecord[];

  constructor(public remote: string) {
    this.local = remote;
    this.records = [{ file: "/r.json", direction: "pull", source: textOf(remote), after: textOf(remote) }];
  }

  /** Gives the names of the conflicts, and changes nothing if there are any. */
  transfer(direction: Direction, winner?: Side): string[] {
    const texts = { local: textOf(this.local), remote: textOf(this.remote) };
    const ancestry = ancestryOf({ file: "/r.json", text: texts.local, format: "json" }, this.records);
    const [from, to] = direction === "push" ? (["local", "remote"] as const) : (["remote", "local"] as const);
    const { text, conflicts } = merge({ ...ancestry, ...texts, format: "json" }, to, () => winner);
    if (text === undefined) return conflicts.map(({ name }) => name).sort();
    this[to] = rulesOf(text);
    this.records.push({
      file: "/r.json",
      direction,
      source: texts[from],
      before: texts[to],
      after: textOf(this[to]),
    });
    return [];
  }

  /** A colleague's change, and a pull of it. */
  receive(remote: string): this {
    this.remote = remote;
    expect(this.transfer("pull")).toEqual([]);
    return this;
  }

  push(local: string, winner?: Side): string | string[] {
    this.local = local;
    const conflicts = this.transfer("push", winner);
    return conflicts.length > 0 ? conflicts : this.remote;
  }
}

test.each([
  ["a rule that it added", "a1 b1 c1", ["c"]],
  ["a rule that it changed", "a2 b1", ["a"]],
  ["a rule that it removed", "a1", ["b"]],
])("undoing a pull puts in doubt %s", (_, pulled, doubted) => {
  expect(new Pair("a1 b1").receive(pulled).push("a1 b1")).toEqual(doubted);
});

test("an edit of the older text goes through, unless its rule came with the pull", () => {
  const pair = (): Pair => new Pair("a1 b1").receive("a2 b1 c1");
  expect(pair().push("a1 b5", "remote")).toBe("a2 b5 c1");
  expect(pair().push("a5 b1")).toEqual(["a", "c"]);
});

test("a text that has something of the last pull descends from it", () => {
  expect(new Pair("a1").receive("a1 b1 c1").push("a1 c1")).toBe("a1 c1");
  expect(new Pair("a1").receive("a1 b1").receive("a2 b1").push("a2")).toBe("a2");
});

test("a new value for a rule that was just pulled is the user's own", () => {
  expect(new Pair("a1 b1").receive("a2 b1").push("a3 b1")).toBe("a3 b1");
});

test("a doubt that was settled in a pull is not raised again by the push", () => {
  const pair = new Pair("a1").receive("a1 b1");
  pair.local = "a1";
  pair.transfer("pull", "local");
  expect(pair.push("a2")).toBe("a2");
});

test("a copy is known by its text, and any other file has no base", () => {
  const records = [
    { file: "/r.json", direction: "pull", source: textOf("a1"), after: textOf("a1") },
  ] as const;
  const baseOf = (rules: string) =>
    ancestryOf({ file: "/copy.json", text: textOf(rules), format: "json" }, records).base;
  expect([baseOf("a1"), baseOf("a2")]).toEqual([textOf("a1"), undefined]);
});

test("whichever earlier text is put back, no push undoes a colleague's change unasked", () => {
  let [pushes, refusals] = [0, 0];
  for (let seed = 0; seed < 300; seed++) {
    const random = seededRandom(seed);
    let count = 0;
    // Each has rules of their own, so any change to the colleague's comes from an older text.
    const edited = (rules: string, names: string[]): string => {
      const name = random.pick(names);
      const others = rules.split(" ").filter((rule) => rule && !rule.startsWith(name));
      return [...others, ...(random.below(4) > 0 ? [`${name}${++count}`] : [])].sort().join(" ");
    };
    const theirs = (rules: string): string[] => rules.split(" ").filter((rule) => /^[xyz]/.test(rule));
    const pair = new Pair("a0 x0");
    const earlier = [pair.local];
    const story: string[] = [];
    for (let step = 0; step < 14; step++) {
      const action = random.pick(["edit", "colleague", "pull", "push", "restore"] as const);
      const before = theirs(pair.remote);
      if (action === "edit") pair.local = edited(pair.local, ["a", "b"]);
      else if (action === "colleague") pair.remote = edited(pair.remote, ["x", "y", "z"]);
      else if (action === "restore") pair.local = random.pick(earlier);
      else if (pair.transfer(action).length > 0) {
        refusals++;
        pair.transfer(action, "remote");
      }
      earlier.push(pair.local);
      story.push(`${action}: ${pair.local} | ${pair.remote}`);
      if (action !== "push") continue;
      pushes++;
      expect(theirs(pair.remote), `seed ${seed}\n${story.join("\n")}`).toEqual(before);
    }
  }
  expect(Math.min(pushes, refusals)).toBeGreaterThan(50);
});
