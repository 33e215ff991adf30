import type { Action } from "../../../src/model/rule";

/** The values that a generated project's code computes with. */
export interface Values {
  readonly target: "dev" | "prod";
  readonly cap: string;
  readonly limit: string;
}

export const DEV: Values = { target: "dev", cap: "100", limit: "7" };
/** The constant differs too, as if someone had edited it after the change. */
export const PROD: Values = { target: "prod", cap: "5000", limit: "8" };

/** What a generated project is known to say, apart from any reader. */
export interface KnownRule {
  readonly name: string;
  /** `<cap>` and `<limit>` stand for computed parts. It names a column of its own, `col_N`. */
  readonly condition: string;
  readonly action: Action;
  /** The datasets and rules files that it is listed under. */
  readonly owners: readonly string[];
  /** Each names the rule's column. */
  readonly comments: readonly string[];
  /** It is written in the declaration of its one dataset, or in a dict that only that one applies. */
  readonly isInline?: boolean;
  /** It is defined in a module that its datasets import. */
  readonly isImported?: boolean;
  /** Other code reads it by its key, or reads all conditions of its dict. */
  readonly readBy?: "key" | "values";
}

export interface KnownProject {
  readonly files: Record<string, string>;
  readonly rules: readonly KnownRule[];
  /** Comments that belong to no rule. */
  readonly comments: readonly string[];
}

export const BUNDLE = `variables:
  cap: { default: "0" }
resources:
  pipelines:
    shop:
      libraries:
        - glob: { include: src/** }
      configuration:
        cap: \${var.cap}
targets:
  dev: { default: true, variables: { cap: "100" } }
  prod: { default: false, variables: { cap: "5000" } }
`;

/** The files as they would be if that target were the default, and the constant had that value. */
export function deployed(files: Record<string, string>, { target, limit }: Values): Record<string, string> {
  const deploy = (text: string) =>
    text
      .replace(/(dev|prod): \{ default: \w+/g, (_, name) => `${name}: { default: ${name === target}`)
      .replace("LIMIT = 7", `LIMIT = ${limit}`);
  return Object.fromEntries(Object.entries(files).map(([path, text]) => [path, deploy(text)]));
}

export function expectedOutline(rules: readonly KnownRule[], { cap, limit }: Values): string[] {
  const lines = rules.flatMap(({ owners, action, name, condition }) =>
    owners.map(
      (owner) =>
        `${owner} > ${action} > ${name}: ${condition.replace("<cap>", cap).replace("<limit>", limit)}`,
    ),
  );
  return lines.sort();
}

/** The column of the rule that each copy of a comment stands on: the next one, or at the end of a line, the last. */
export function columnsUnder(comment: string, texts: readonly string[]): (string | undefined)[] {
  return texts.flatMap((text) => {
    const code = text.replace(/(?:#|--) .*/g, (any) => " ".repeat(any.length));
    return [...text.matchAll(new RegExp(`${comment}(?!\\d)`, "g"))].map(({ index }) => {
      const start = code.lastIndexOf("\n", index) + 1;
      // One that is indented far goes on from the line above.
      const isAlone = code.slice(start, index).trim() === "" && index - start < 30;
      return isAlone
        ? /col_\d+/.exec(code.slice(index))?.[0]
        : code
            .slice(0, index)
            .match(/col_\d+/g)
            ?.at(-1);
    });
  });
}
