import { startOfLine, startOfNextLine } from "../../../model/lines";
import { insertion, slice, type TextEdit } from "../../../model/text";
import { aboveComments } from "../../codeLines";
import { API_IMPORTS, PIPELINE_MODULES } from "../api";
import { calledName } from "../callSyntax";
import type { Module } from "../evaluate/context";
import { boundNames, type Import, type Statement } from "../syntax/tree";
import { fits, type Style } from "./layout";

/** The imports outside functions and classes. */
function importsIn(statements: readonly Statement[]): Import[] {
  return statements.flatMap((statement) => {
    if (statement.type === "compound") return statement.clauses.flatMap((clause) => importsIn(clause.body));
    return statement.type === "import" ? statement : [];
  });
}

/** Gives the names to call modules by, and imports those that the file lacks. */
export class Imports {
  private readonly missing = new Set<string>();
  private firstUse = Infinity;

  constructor(
    private readonly source: Module,
    private readonly style: Style,
  ) {}

  /** The name of a module in code at `offset`. */
  module(name: string, offset: number): string {
    const known = this.nameOf((dotted) => dotted === name, offset);
    if (known && !boundNames(this.source.statements).some(({ id }) => id === known)) return known;
    const alias = this.isTaken(name) ? `${name}_module` : name;
    this.need(alias === name ? `import ${name}` : `import ${name} as ${alias}`, offset);
    return alias;
  }

  /** The name of a package's module that is customarily imported under an alias. */
  aliased(from: string, name: string, alias: string, offset: number): string {
    const known = this.nameOf((dotted) => dotted === `${from}.${name}`, offset);
    if (known) return known;
    const free = this.takenNames().has(alias) ? `${name}_module` : alias;
    this.need(`from ${from} import ${name} as ${free}`, offset);
    return free;
  }

  /** How code at `offset` calls a member of the pipelines module. */
  member(member: string, offset: number): string {
    const direct = this.nameOf(
      (dotted) => [...PIPELINE_MODULES].some((api) => dotted === `${api}.${member}` || dotted === `${api}.*`),
      offset,
    );
    if (direct) return direct === "*" ? member : direct;
    const module = this.nameOf((dotted) => PIPELINE_MODULES.has(dotted), offset);
    if (module) return `${module}.${member}`;
    const from = importsIn(this.source.statements).find((line) =>
      PIPELINE_MODULES.has(line.from ?? ""),
    )?.from;
    const isDirect = from !== undefined && !this.takenNames().has(member);
    const api = from === "dlt" ? "dlt" : "dp";
    this.need(isDirect ? `from ${from} import ${member}` : API_IMPORTS[api], offset);
    return isDirect ? member : `${api}.${member}`;
  }

  /** Makes a name stand for that of a module which the file imports already. False if it cannot. */
  fromModule(isModule: (dotted: string) => boolean, name: string, offset: number): boolean {
    const { statements } = this.source;
    const lines = importsIn(statements).filter(({ span }) => span.end <= offset);
    const direct = lines.filter(({ from }) => from !== undefined && isModule(from));
    const brings = ({ names }: Import): boolean =>
      names.some((each) => (each.alias ?? each.name) === name && each.name === name);
    const isBound = boundNames(statements).some(({ id }) => id === name);
    const hasStar = direct.some(({ names }) => names.some((each) => each.name === "*"));
    if (this.isTaken(name)) return !isBound && direct.some(brings);
    const dotted = lines.flatMap(({ from, names }) => [
      ...(from === undefined ? [] : [from]),
      ...names.map((each) =>
        from === undefined ? each.name : `${from.replace(/[^.]$/, "$&.")}${each.name}`,
      ),
    ]);
    const module = dotted.find(isModule);
    if (module !== undefined && !(hasStar && !name.startsWith("_")))
      this.need(`from ${module} import ${name}`, offset);
    return module !== undefined;
  }

  isTaken(name: string): boolean {
    return this.takenNames().has(name);
  }

  edits(): TextEdit[] {
    if (this.missing.size === 0) return [];
    const { text } = this.source.document;
    const statements = this.sinceRestart(this.firstUse);
    const { lineEnd } = this.style;
    const lines = (wanted: readonly string[]): string => wanted.map((line) => line + lineEnd).join("");
    const all = [...this.missing].sort();
    const earlier = statements.filter((statement) => statement.span.end <= this.firstUse);
    const imports = earlier.filter(
      (statement) => statement.type === "import" && statement.from !== "__future__",
    );
    const [first] = imports;
    if (!first) {
      // Below a docstring, a `__future__` import and notebook magics, which all have to come first.
      const isPreamble = (statement: Statement): boolean =>
        statement.type === "import" ||
        (statement.type === "expression" &&
          statement.parts.every((part) => part.type === "string" || part.type === "constant"));
      const code = statements.find((statement) => !isPreamble(statement))?.span.start ?? 0;
      return [insertion(aboveComments(text, code, "#"), lines(all) + lineEnd)];
    }
    const whole = all.filter((line) => line.startsWith("import "));
    const named = all.filter((line) => !whole.includes(line));
    const last =
      imports.findLast((line) => line.type === "import" && PIPELINE_MODULES.has(line.from ?? "")) ??
      imports.at(-1) ??
      first;
    const prefix = `from ${last.type === "import" ? last.from : ""} import `;
    const members = named.map((line) => `, ${line.slice(prefix.length)}`).join("");
    const existing = slice(text, last.span);
    const canJoin =
      named.every((line) => line.startsWith(prefix)) && /\w$/.test(existing) && fits(existing + members);
    return [
      insertion(startOfLine(text, first.span.start), lines(whole)),
      canJoin
        ? insertion(last.span.end, members)
        : insertion(startOfNextLine(text, last.span.end), lines(named)),
    ].filter((edit) => edit.text !== "");
  }

  /** A notebook that restarts Python forgets what it has imported. */
  private sinceRestart(offset: number): readonly Statement[] {
    const { statements } = this.source;
    const restarts = (statement: Statement): boolean =>
      statement.type === "expression" &&
      statement.span.end <= offset &&
      statement.parts.some((part) => calledName(part) === "restartPython");
    return statements.slice(statements.findLastIndex(restarts) + 1);
  }

  private need(line: string, offset: number): void {
    this.missing.add(line);
    this.firstUse = Math.min(this.firstUse, offset);
  }

  private takenNames(): Set<string> {
    const { statements } = this.source;
    const imported = importsIn(statements).flatMap(({ from, names }) =>
      names.flatMap(({ name, alias }) => alias ?? (from === undefined ? [] : name)),
    );
    return new Set([...imported, ...boundNames(statements).map(({ id }) => id)]);
  }

  private nameOf(matches: (dotted: string) => boolean, offset: number): string | undefined {
    for (const { from, names, span } of importsIn(this.sinceRestart(offset))) {
      const found = names.find(({ name }) => matches(from === undefined ? name : `${from}.${name}`));
      if (found && span.end <= offset) return found.alias ?? found.name;
    }
    return undefined;
  }
}
