import { type Action, ACTIONS } from "../../../src/model/rule";
import type { Random } from "../random";
import { BUNDLE, type KnownProject, type KnownRule } from "./model";

export const HOSTS = [
  "py",
  "py notebook",
  "py ipynb",
  "sql",
  "sql notebook",
  "sql ipynb",
  "json",
  "yaml",
  "list",
] as const;
export type Host = (typeof HOSTS)[number];

const PLAIN = [
  "COL > 0",
  "COL IS NOT NULL",
  "COL <> 'a # b'",
  'COL <> "x -- y"',
  String.raw`COL RLIKE '\\d'`,
  "COL <> 'é😀: {}'",
];
const SUFFIX = { warn: "", drop: "_or_drop", fail: "_or_fail" };
const VIOLATION = { warn: "", drop: " ON VIOLATION DROP ROW", fail: " ON VIOLATION FAIL UPDATE" };

/** A rule's code, and its comments without their marks. */
interface Entry {
  readonly code: string;
  readonly above?: string;
  readonly beside?: string;
}

/** Writes a project in one host, with comments, computed parts, shared dicts and odd layouts. `first` is its first rule's condition. */
export function generateProject(random: Random, host: Host, first?: string): KnownProject {
  const writer = new ProjectWriter(random, first);
  const files = host.startsWith("py")
    ? writer.python(host)
    : host.startsWith("sql")
      ? writer.sql(host)
      : writer.data(host);
  const isCrlf = random.below(3) === 0;
  const saved = Object.entries({ ...files, "databricks.yml": BUNDLE }).map(([path, text]) => [
    path,
    isCrlf ? text.replaceAll("\n", "\r\n") : text,
  ]);
  return { files: Object.fromEntries(saved), rules: writer.rules, comments: writer.comments };
}

class ProjectWriter {
  readonly rules: KnownRule[] = [];
  readonly comments: string[] = [];

  constructor(
    private readonly random: Random,
    private readonly first?: string,
  ) {}

  python(host: Host): Record<string, string> {
    const { pick, below } = this.random;
    const values = 'CAP = spark.conf.get("cap")\nLIMIT = 7\n';
    const isImported = below(3) === 0;
    const action = pick(ACTIONS);
    const own = (name: string) => Array.from({ length: below(4) }, () => this.decorator(name)).join("");
    const named = (name: string) => {
      const place = { action: pick(ACTIONS), owners: [name], isInline: true };
      const variable = `${name.toUpperCase()}_OWN`;
      return [
        `${variable} = ${this.dict(place, "")}\n\n`,
        `@dlt.expect_all${SUFFIX[place.action]}(${variable})\n`,
      ];
    };
    const table = (name: string) => {
      const [dict = "", applied = ""] = below(2) ? named(name) : [];
      return `${dict}# ${this.free()}\n@dlt.table\n${own(name)}${applied}@dlt.expect_all${SUFFIX[action]}(SHARED)\n${below(4) ? "" : `# ${this.free()}\n`}def ${name}():\n    return spark.table("source")\n`;
    };
    const tables = [table("one"), table("two")];

    const reader = pick([undefined, undefined, "key", "values"] as const);
    const shared = {
      action,
      owners: ["one", "two"],
      isImported,
      readBy: reader === "values" ? reader : undefined,
    };
    const keyed = this.rules.length;
    let dict = `SHARED = ${this.dict(shared, "")}\n`;
    if (below(2)) {
      const { key, value, ...comments } = this.pythonRule(shared, true);
      dict += this.lines([{ code: `SHARED[${key}] = ${value}`, ...comments }], "", "#", "");
    }
    if (reader === "key") this.rules[keyed] = { ...this.rules[keyed]!, readBy: reader };
    const reading = {
      key: `ONE = SHARED["${this.rules[keyed]!.name}"]\n`,
      values: 'ALL = " AND ".join(SHARED.values())\n',
    };

    const keyword = pick(ACTIONS);
    const streaming = `dlt.create_streaming_table(\n    "three",\n    expect_all${SUFFIX[keyword]}=${this.dict({ action: keyword, owners: ["three"], isInline: true }, "    ")},\n)\n`;
    const head = `import dlt\n${isImported ? "from shared import SHARED\n" : ""}\n${values}`;
    const cells = [
      head,
      ...(isImported ? [] : [dict]),
      ...(reader ? [reading[reader]] : []),
      ...tables,
      streaming,
    ];
    const module = isImported
      ? { "src/shared.py": `${values.replace("CAP", "MOST")}\n${dict.replaceAll("CAP", "MOST")}` }
      : {};
    return { ...module, ...this.saved(host, "py", "#", cells) };
  }

  sql(host: Host): Record<string, string> {
    const { pick, below } = this.random;
    const statement = (name: string) => {
      const layout = pick(["lines", "lines", "leading", "one line", "hanging"]);
      const entries = Array.from({ length: 1 + below(3) }, (): Entry => {
        const computed = ["COL <= ${cap}", "COL > 0\n    AND COL < 9"];
        const { rule, ...comments } = this.rule(
          { action: pick(ACTIONS), owners: [name], isInline: true },
          computed,
          layout !== "one line",
        );
        const code = `CONSTRAINT ${rule.name.includes(" ") ? `\`${rule.name}\`` : rule.name} EXPECT (${rule.condition})${VIOLATION[rule.action]}`;
        return { code, ...comments };
      });
      if (below(3) === 0) entries.unshift({ code: "id INT" });
      const leading = entries.map((entry, at) => ({
        ...entry,
        code: at > 0 ? `, ${entry.code}` : entry.code,
      }));
      const list =
        layout === "one line"
          ? `(${entries.map(({ code }) => code).join(", ")})`
          : layout === "leading"
            ? `(\n${this.lines(leading, "  ", "--", "")})`
            : layout === "lines"
              ? `(\n${this.lines(entries, "  ", "--", ",", "")})`
              : `(\n${this.lines(entries, "  ", "--", ",", ")").trimEnd()}`;
      return `-- ${this.free()}\nCREATE OR REFRESH MATERIALIZED VIEW ${name} ${list}\nAS SELECT * FROM source;\n`;
    };
    return this.saved(host, "sql", "--", [statement("one"), statement("two")]);
  }

  data(host: Host): Record<string, string> {
    const { pick, below } = this.random;
    const path = `rules/orders.expectations.${host === "json" ? "json" : "yaml"}`;
    const owners = host === "list" ? [path] : [path, "one"];
    const entries = (
      action: Action,
      code: (rule: KnownRule) => string,
      hasComments: boolean,
      least = 0,
    ): Entry[] =>
      Array.from({ length: least + below(3) }, () => {
        const { rule, ...comments } = this.rule({ action, owners }, [], hasComments);
        return { code: code(rule), ...comments };
      });
    const scalar = (text: string) =>
      pick([
        JSON.stringify(text),
        `'${text.replaceAll("'", "''")}'`,
        ...(/^\w[\w >]*$/.test(text) ? [text] : []),
      ]);
    if (host === "list") {
      const item = ({ name, condition, action }: KnownRule) =>
        `- name: ${name}\n  action: ${action}\n  constraint: ${scalar(condition)}`;
      const items = ACTIONS.flatMap((action) => entries(action, item, true, 1));
      return { [path]: `# ${this.free()}\n\n${this.lines(items, "", "#", "")}` };
    }
    const pair = ({ name, condition }: KnownRule) =>
      host === "json"
        ? `${JSON.stringify(name)}: ${JSON.stringify(condition)}`
        : `${name}: ${scalar(condition)}`;
    const groups = ACTIONS.map((action) => {
      const layout = pick(
        host === "json" ? ["braces", "braces", "one line"] : ["block", "block", "braces", "one line"],
      );
      const own = entries(action, pair, host === "yaml" && layout !== "one line", Number(action === "warn"));
      const key = host === "json" ? `  "${action}":` : `${action}:`;
      if (own.length === 0 || layout === "one line")
        return `${key} {${own.map(({ code }) => code).join(", ")}}`;
      return layout === "block"
        ? `${key}\n${this.lines(own, "  ", "#", "").trimEnd()}`
        : `${key} {\n${this.lines(own, "    ", "#", ",", "")}  }`;
    });
    const parser = host === "json" ? "json.load" : "yaml.safe_load";
    const decorators = ACTIONS.map((action) => `@dlt.expect_all${SUFFIX[action]}(rules["${action}"])\n`);
    return {
      [path]: host === "json" ? `{\n${groups.join(",\n")}\n}\n` : `# ${this.free()}\n${groups.join("\n")}\n`,
      "src/p.py": `import dlt, json, yaml\nrules = ${parser}(open("${path}", encoding="utf-8"))\n@dlt.table\n${decorators.join("")}def one():\n    pass\n`,
    };
  }

  private decorator(owner: string): string {
    const { pick, below } = this.random;
    const place = { action: pick(ACTIONS), owners: [owner], isInline: true };
    if (below(2)) return `@dlt.expect_all${SUFFIX[place.action]}(${this.dict(place, "", ")")}\n`;
    const { key, value, ...comments } = this.pythonRule(place, true);
    const args = pick([`${key}, ${value}`, `\n    ${key},\n    ${value},\n`, `name=${key}, inv=${value}`]);
    return this.lines([{ code: `@dlt.expect${SUFFIX[place.action]}(${args})`, ...comments }], "", "#", "");
  }

  /** `closing` follows the brace, before any comment on its line. */
  private dict(place: Place, margin: string, closing = ""): string {
    const { pick, below } = this.random;
    const layout = pick(margin ? ["lines", "one line"] : ["lines", "lines", "one line", "hanging"]);
    const entries = Array.from({ length: 1 + below(3) }, (): Entry => {
      const { key, value, ...comments } = this.pythonRule(place, layout !== "one line");
      return { code: `${key}: ${value}`, ...comments };
    });
    if (layout === "one line") return `{${entries.map(({ code }) => code).join(", ")}}${closing}`;
    const last = layout === "lines" ? pick([",", ""]) : `}${closing}`;
    const lines = this.lines(entries, `${margin}    `, "#", ",", last);
    return layout === "lines" ? `{\n${lines}${margin}}${closing}` : `{\n${lines.trimEnd()}`;
  }

  private pythonRule(place: Place, hasComments: boolean) {
    const { pick } = this.random;
    const { rule, ...comments } = this.rule(place, ["COL <= <cap>", "COL < <limit>"], hasComments);
    const { name, condition } = rule;
    const [head = "", computed] = condition.split(/<(cap|limit)>/);
    const variable = computed?.toUpperCase();
    const single = (text: string) => `'${text.replace(/[\\']/g, "\\$&")}'`;
    const forms = variable
      ? [
          `f"${head}{${variable}}"`,
          `"${head}" + str(${variable})`,
          `"${head}{}".format(${variable})`,
          `"${head}%s" % ${variable}`,
        ]
      : [
          JSON.stringify(condition),
          single(condition),
          `(\n        ${single(condition.slice(0, 7))}\n        ${JSON.stringify(condition.slice(7))}\n    )`,
          ...(/"|\\$|\n/.test(condition) ? [] : [`r"""${condition}"""`]),
        ];
    return { key: pick([JSON.stringify(name), single(name)]), value: pick(forms), ...comments };
  }

  private rule(place: Place, others: readonly string[], hasComments: boolean) {
    const { pick, below } = this.random;
    const number = this.rules.length + 1;
    const column = `col_${number}`;
    const condition = ((number === 1 && this.first) || pick([...PLAIN, ...others, ...others])).replaceAll(
      "COL",
      column,
    );
    const [above, beside] = ["above", "beside"].map((where) =>
      hasComments && below(2) ? `${where} ${column}` : undefined,
    );
    const name = pick([`r${number}`, `rule ${number}`, `not_null_${number}`]);
    const rule = {
      ...place,
      name,
      condition,
      comments: [above, beside].filter((each) => each !== undefined),
    };
    this.rules.push(rule);
    return { rule, above, beside };
  }

  private free(): string {
    this.comments.push(`free ${this.comments.length}`);
    return this.comments.at(-1)!;
  }

  private lines(
    entries: readonly Entry[],
    margin: string,
    mark: string,
    comma: string,
    last = comma,
  ): string {
    const line = ({ code, above, beside }: Entry, at: number) =>
      `${above ? `${margin}${mark} ${above}\n` : ""}${margin}${code}${at < entries.length - 1 ? comma : last}${beside ? `  ${mark} ${beside}${this.continuation(beside, mark)}` : ""}\n`;
    return entries.map(line).join("");
  }

  private continuation(beside: string, mark: string): string {
    const rule = this.rules.find(({ comments }) => comments.includes(beside))!;
    if (this.random.below(4) > 0) return "";
    (rule.comments as string[]).push(beside.replace("beside", "below"));
    return `\n${" ".repeat(30)}${mark} ${rule.comments.at(-1)}`;
  }

  private saved(host: Host, ending: string, mark: string, cells: readonly string[]): Record<string, string> {
    if (host.endsWith("notebook"))
      return {
        [`src/p.${ending}`]: `${mark} Databricks notebook source\n${cells.join(`\n${mark} COMMAND ----------\n\n`)}`,
      };
    if (!host.endsWith("ipynb")) return { [`src/p.${ending}`]: cells.join("\n") };
    const notebook = {
      cells: cells.map((cell) => ({ cell_type: "code", source: cell.trimEnd().split(/(?<=\n)/) })),
      metadata: { language_info: { name: ending === "py" ? "python" : "sql" } },
    };
    return { "src/p.ipynb": JSON.stringify(notebook, null, 1) };
  }
}

type Place = Omit<KnownRule, "name" | "condition" | "comments">;
