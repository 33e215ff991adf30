import type { Random } from "./random";

/** A way to write one rule's condition in a file. `write` gives undefined for a text that it cannot hold. */
export interface HostForm {
  readonly title: string;
  readonly name: string;
  readonly write: (condition: string) => string | undefined;
}

const escaped = (text: string) => JSON.stringify(text).slice(1, -1);
/** As someone writes it who does not know that the host reads backslashes. */
const pasted = (text: string) => text.replaceAll('"', '\\"').replaceAll("\n", "\\n");
const braces = (text: string) => text.replace(/[{}]/g, "$&$&");
const unless = (pattern: RegExp, write: (text: string) => string) => (text: string) =>
  pattern.test(text) ? undefined : write(text);

export const pythonFile = (literal: string) =>
  `import dlt\n\nONE = 1\n\n@dlt.table\n@dlt.expect("a", ${literal})\ndef t():\n    pass\n`;
export const jsonFile = (literal: string) => `{"expectations": {"a": ${literal}}}\n`;
export const yamlFile = (literal: string) => `expectations:\n  a: ${literal}\n`;
export const sqlFile = (entries: string) =>
  `CREATE MATERIALIZED VIEW v (\n  ${entries}\n) AS SELECT * FROM t;\n`;

const constraint = (text: string) => sqlFile(`CONSTRAINT a EXPECT (${text})`);
const indented = (text: string) => `\n${text}`.replaceAll("\n", "\n    ");
const notebook = (source: string) =>
  JSON.stringify({ cells: [{ cell_type: "code", source: source.split(/(?<=\n)/) }], nbformat: 4 }, null, 1);

type Writers = Record<string, HostForm["write"]>;

function formsOf(name: string, file: (literal: string) => string, writers: Writers): HostForm[] {
  return Object.entries(writers).map(([title, literalOf]) => ({
    title: `${name} ${title}`,
    name,
    write(condition) {
      const literal = literalOf(condition);
      return literal === undefined ? undefined : file(literal);
    },
  }));
}

const PYTHON: Writers = {
  plain: (text) => `"${escaped(text)}"`,
  single: (text) => `'${escaped(text).replaceAll("'", "\\'")}'`,
  raw: unless(/["\n]/, (text) => `r"${text}"`),
  triple: (text) => `"""${text.replace(/["\\]/g, "\\$&")}"""`,
  formatted: (text) => `f"${braces(escaped(text)).replace(/ 1\b/, " {ONE}")}"`,
  "raw and formatted": unless(/["\n]/, (text) => `rf"${braces(text)}"`),
  template: (text) => `"${escaped(text).replaceAll("%", "%%")}%s" % ""`,
  joined: (text) =>
    `(${text
      .split(/(?<= )/)
      .map((part) => `"${escaped(part)}"`)
      .join("\n    ")})`,
  pasted: (text) => `"${pasted(text)}"`,
};

export const HOST_FORMS: readonly HostForm[] = [
  ...formsOf("a.py", pythonFile, PYTHON),
  ...formsOf("a.ipynb", (literal) => notebook(pythonFile(literal)), {
    plain: PYTHON.plain!,
    pasted: PYTHON.pasted!,
  }),
  ...formsOf("b.ipynb", (text) => notebook(`%sql\n${constraint(text)}`), { sql: (text) => text }),
  ...formsOf("a.sql", constraint, { plain: (text) => text }),
  ...formsOf(
    "b.sql",
    (text) => `-- Databricks notebook source\nSET a = 1;\n\n-- COMMAND ----------\n\n${constraint(text)}`,
    {
      notebook: (text) => text,
    },
  ),
  ...formsOf("c.sql", sqlFile, { "without brackets": (text) => `CONSTRAINT a EXPECT ${text}` }),
  ...formsOf("a.expectations.json", jsonFile, {
    plain: (text) => `"${escaped(text)}"`,
    ASCII: (text) =>
      `"${escaped(text).replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`)}"`,
    pasted: (text) => `"${pasted(text)}"`,
    "single quotes and a last comma": (text) => `'${escaped(text).replaceAll("'", "\\'")}',`,
  }),
  ...formsOf("a.expectations.yaml", yamlFile, {
    plain: unless(/\n|^[("'[]/, (text) => text),
    single: unless(/\n/, (text) => `'${text.replaceAll("'", "''")}'`),
    double: (text) => `"${escaped(text)}"`,
    wrapped: (text) => `"${escaped(text).replace(/(?<=\w) (?=\w)/, "\n    ")}"`,
    pasted: (text) => `"${pasted(text)}"`,
    literal: (text) => `|${indented(text)}`,
    folded: unless(/\n/, (text) => `>-${indented(text.replace(" ", "\n"))}`),
  }),
];

/** The file with either line end. */
export function withSomeLineEnd(text: string, random: Random): string {
  return random.below(4) === 0 ? text.replaceAll("\n", "\r\n") : text;
}

/** What a host's string can hold between double quotes, as written. Not every host knows every escape. */
const WRITTEN = String.raw`a 1 7 n d u00 e9 {{ }} ' \" \\ \d \. \t \n \b \1 \0 \x41 \u00e9 \/ \_ \P é`
  .split(" ")
  .concat(" ");
const INSERTED = ["", "\\", "\\\\", "\\d", "n", "1", "u0041", '"', "'", "{", "%", " ", "\n", "#", ": "];
const STRING_FORMS: readonly (readonly [string, (inside: string) => string])[] = [
  ["a.py", (inside) => pythonFile(`"${inside}"`)],
  ["a.py", (inside) => pythonFile(`r"${inside}"`)],
  ["a.py", (inside) => pythonFile(`f"${inside} {ONE} ${inside}"`)],
  ["a.py", (inside) => pythonFile(`"""${inside}\n${inside}"""`)],
  ["a.py", (inside) => pythonFile(`"${inside}""${inside}"`)],
  ["a.expectations.json", (inside) => jsonFile(`"${inside}"`)],
  ["a.expectations.json", (inside) => jsonFile(`"'${inside}' ${inside}"`)],
  ["a.expectations.yaml", (inside) => yamlFile(`"${inside}"`)],
  ["a.expectations.yaml", (inside) => yamlFile(`"'${inside}'\n    ${inside}"`)],
  ["a.expectations.yaml", (inside) => yamlFile(`'${inside.replaceAll("'", "''")}'`)],
  ["a.expectations.yaml", (inside) => yamlFile(`a${inside}`)],
  ["a.expectations.yaml", (inside) => yamlFile(`|\n    a${inside}\n    b`)],
];

/** A file whose one condition is thick with escapes. */
export function escapeRiddenFile({ below, pick }: Random): { name: string; text: string } {
  const [name, file] = pick(STRING_FORMS);
  return { name, text: file(Array.from({ length: 1 + below(5) }, () => pick(WRITTEN)).join("")) };
}

/** One or two edits, in order, to a text of this length. */
export function randomEdits({ below, pick }: Random, length: number) {
  const first = below(length + 1);
  const end = Math.min(length, first + below(3));
  const second = end + below(3);
  const spans = [
    { start: first, end },
    { start: second, end: second + below(2) },
  ];
  return spans
    .slice(0, 1 + below(2))
    .flatMap((span) => (span.end <= length ? { span, text: pick(INSERTED) } : []));
}
