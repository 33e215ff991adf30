import { firstIndex } from "../../model/collections";
import type { Fix } from "../../model/problem";
import type { Span } from "../../model/text";
import { replacement } from "./fixes";
import { isName, nameOf, type Token } from "./tokens";
import type { Missing, Name, SyntaxProblem } from "./tree";

/** Where reading had to stop. */
export interface Failure {
  readonly index: number;
  /** Finishes "Expected …". */
  readonly expected: string;
}

/** How many of the words before a failure are tried as names, and how many readings are tried in all. */
const CHOICES_RETRIED = 6;
const MAX_READINGS = 200;

export const MAX_NESTING = 300;
export const LESS_NESTING = "less nesting";

const BEYOND_ASCII = /[^\0-\x7f]/;
/** A list with this many items is one of values. */
const LONG_LIST = 20;
const BEFORE_TEXT = new Set(["=", "==", "===", "!=", "!==", "<>", "LIKE", "ILIKE", "RLIKE"]);

/**
 * A position in a list of tokens. Nothing throws: after a failure the cursor shows only the end, so
 * every reader returns what it has so far.
 */
export class Cursor {
  token: Token;
  index = 0;
  /** The end of the last token taken. */
  end = 0;
  failure: Failure | undefined = undefined;
  /** Mistakes that did not stop the reading. */
  problems: SyntaxProblem[] = [];
  private readonly last: Token;
  private nesting = 0;
  private choices: number[] = [];
  private names: readonly number[] = [];

  constructor(
    readonly text: string,
    readonly tokens: readonly Token[],
  ) {
    this.last = tokens[tokens.length - 1] ?? { kind: "end", key: "", start: 0, end: 0 };
    this.token = tokens[0] ?? this.last;
  }

  peek(distance = 1): Token {
    return this.failure ? this.last : (this.tokens[this.index + distance] ?? this.last);
  }

  at(key: string): boolean {
    return this.token.key === key;
  }

  atEnd(): boolean {
    return this.token === this.last;
  }

  take(): Token {
    const taken = this.token;
    if (taken !== this.last) {
      this.end = taken.end;
      this.token = this.tokens[++this.index] ?? this.last;
    }
    return taken;
  }

  accept(key: string): boolean {
    if (this.token.key !== key) return false;
    this.take();
    return true;
  }

  /** Takes these tokens only if all of them come next. */
  acceptAll(...keys: string[]): boolean {
    if (this.token.key !== keys[0]) return false;
    if (!keys.every((key, distance) => this.peek(distance).key === key)) return false;
    this.moveTo(this.index + keys.length);
    return true;
  }

  expect(key: string): void {
    if (!this.accept(key)) this.fail(key);
  }

  name(expected = "a name"): Name {
    if (!isName(this.token)) {
      const { start, end } = this.fail(expected);
      return { start, end, name: "" };
    }
    const token = this.take();
    return { start: token.start, end: token.end, name: this.nameOf(token) };
  }

  nameOf(token: Token): string {
    const name = nameOf(this.text, token);
    if (token.kind === "word" && BEYOND_ASCII.test(name)) {
      const message = `A name with letters beyond A to Z needs backticks: \`${name}\`.`;
      const asName = replacement(token, `\`${name}\``);
      if (!this.standsAsValue(token)) this.report(token, message, { ...asName, safe: true });
      else this.report(token, `${message} Text needs quotes.`, asName, replacement(token, `'${name}'`));
    }
    return name;
  }

  /** Whether a word is where text usually is, as in `city = Zürich`. */
  private standsAsValue(word: Token): boolean {
    let before =
      firstIndex(this.tokens.length, (index) => (this.tokens[index]?.start ?? 0) >= word.start) - 1;
    const keyAt = (index: number): string => this.tokens[index]?.key ?? "";
    for (let items = 0; keyAt(before) === ","; items++, before -= 2) if (items === LONG_LIST) return true;
    return BEFORE_TEXT.has(keyAt(before)) || (keyAt(before) === "(" && keyAt(before - 1) === "IN");
  }

  dottedName(): Name[] {
    return this.list(() => this.name(), ".");
  }

  /** Guards a recursive reader against running out of stack. When true, `leave` must follow. */
  enter(): boolean {
    if (this.nesting === MAX_NESTING) this.fail(LESS_NESTING);
    if (this.failure) return false;
    this.nesting++;
    return true;
  }

  leave(): void {
    this.nesting--;
  }

  /** One or more items between separators. */
  list<Item>(read: (cursor: Cursor) => Item, separator = ","): Item[] {
    const items = [read(this)];
    while (this.accept(separator)) items.push(read(this));
    return items;
  }

  /** Takes all up to and with the bracket that closes the one last opened. False if there is none. */
  skipToClose(): boolean {
    for (let depth = 1; !this.atEnd();) {
      const { key } = this.take();
      if (key === "(") depth++;
      else if (key === ")" && --depth === 0) return true;
    }
    return false;
  }

  report({ start, end }: Span, message: string, ...offered: (Fix | undefined)[]): void {
    if (this.failure) return;
    const fixes = offered.filter((fix) => fix !== undefined);
    const span = { start, end };
    this.problems.push(fixes.length > 0 ? { span, message, fixes } : { span, message });
  }

  fail(expected: string): Missing {
    this.failure ??= { index: this.index, expected };
    this.token = this.last;
    return { kind: "missing", start: this.end, end: this.end };
  }

  /** Goes on from a token, forgetting any failure. */
  moveTo(index: number): void {
    this.index = index;
    this.token = this.tokens[index] ?? this.last;
    this.end = index > 0 ? (this.tokens[index - 1]?.end ?? 0) : 0;
    this.failure = undefined;
  }

  /** Whether to read the next word as a keyword. It is so unless `resolve` is trying it as a name. */
  isKeyword(): boolean {
    if (this.names.includes(this.index)) return false;
    this.choices.push(this.index);
    return true;
  }

  /** Whether the next word is an operator. Last in an item of a struct, even `AND` can be its name instead. */
  isOperator(): boolean {
    const { key } = this.peek();
    return (key !== "," && key !== ")") || this.isKeyword();
  }

  /**
   * Spark reserves no word, so `NOT` or `CASE` may be a column. When `read` fails, this reads again with
   * such words as names, for as long as that gets further. If nothing works, the first reading stands.
   */
  resolve<Result>(read: (cursor: Cursor) => Result): Result {
    const start = this.index;
    const known = this.problems.length;
    if (this.choices.length > 0) this.choices = [];
    const first = read(this);
    if (!this.failure || this.choices.length === 0) return first;

    const { failure, problems, index, end } = this;
    let reached = failure.index;
    let settled: readonly number[] = [];
    let candidates = this.choices.slice(-CHOICES_RETRIED);
    for (let readings = 0; readings < MAX_READINGS; readings++) {
      const candidate = candidates.pop();
      if (candidate === undefined) break;
      const names = [...settled, candidate];
      const result = this.readAgain(read, start, names, problems.slice(0, known));
      if (!this.failure) return result;
      if (this.index <= reached) continue;
      reached = this.index;
      settled = names;
      candidates = this.choices.slice(-CHOICES_RETRIED);
    }
    Object.assign(this, { failure, problems, index, end });
    return first;
  }

  private readAgain<Result>(
    read: (cursor: Cursor) => Result,
    start: number,
    names: readonly number[],
    problems: SyntaxProblem[],
  ): Result {
    this.moveTo(start);
    this.problems = problems;
    this.choices = [];
    this.names = names;
    const result = read(this);
    this.names = [];
    return result;
  }
}
