import { codeOf } from "./context";
import { isLibrary } from "./imports";
import { Scope } from "./scope";
import { type FunctionValue, UNKNOWN, type Value } from "./values";

/** A body like this may declare something, or depend on more than the names that it uses. */
const REACHES_OUT =
  /@|expect|create_|Temp(?:View|Table)|dlt\.[^r]|dp\.[^r]|\.values|\.conf\b|\b(?:global|import|open|lambda|def)\b/;

interface Known {
  readonly result: Value;
  /** What each name from outside the function stood for. */
  readonly names: ReadonlyMap<string, string | undefined>;
}

/** Undefined for a value that cannot be compared between readings. */
function fingerprint(value: Value | undefined): string | undefined {
  if (!value) return "unbound";
  if (value.kind === "text") return `${value.certainty} ${value.text}`;
  if (value.kind === "symbol" && !value.unbound && !isLibrary(value.name)) return undefined;
  if (value.kind === "api" && value.member?.startsWith("read") === false) return undefined;
  return ["symbol", "api", "constant", "unknown"].includes(value.kind) ? JSON.stringify(value) : undefined;
}

class WatchedScope extends Scope {
  readonly seen = new Map<string, string | undefined>();

  override get(name: string): Value | undefined {
    const value = super.get(name);
    if (!this.seen.has(name)) this.seen.set(name, fingerprint(value));
    return value;
  }
}

/**
 * The queries that functions return, kept from one keystroke to the next. Function bodies are most of a
 * pipeline, and a query holds no positions, so an unchanged one is neither converted nor followed again.
 */
export class ResultCache {
  private readonly current = new Map<string, Known>();
  private readonly earlier: ReadonlyMap<string, Known> | undefined;

  constructor(previous?: ResultCache) {
    this.earlier = previous?.current;
  }

  resultOf({ node, context }: FunctionValue, outside: Scope, follow: (outside: Scope) => Value): Value {
    if (node.type === "lambda" || context.run.observe) return follow(outside);
    const code = codeOf(context, { span: { start: node.name.span.start, end: node.span.end } });
    // A view hides the table of its name from the functions that are read after it.
    const { temporaryViews } = context.run;
    const key = temporaryViews.size === 0 ? code : `${[...temporaryViews].join()}\n${code}`;
    let known = this.current.get(key) ?? this.earlier?.get(key);
    const holds = ([name, seen]: [string, string | undefined]): boolean =>
      seen !== undefined && seen === fingerprint(outside.get(name));
    if (!known || ![...known.names].every(holds)) {
      if (REACHES_OUT.test(code)) return follow(outside);
      const watched = new WatchedScope(outside);
      const result = follow(watched);
      known = { result: result.kind === "frame" ? result : UNKNOWN, names: watched.seen };
    }
    this.current.set(key, known);
    return known.result;
  }
}
