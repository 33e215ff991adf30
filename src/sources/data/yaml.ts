import {
  CHOMPING_MODE,
  COLLECTION_STYLE,
  EVENT_ID,
  getScalarValue,
  SCALAR_STYLE,
  type AliasEvent,
  type Event,
  type MappingEvent,
  type ScalarEvent,
  type SequenceEvent,
} from "js-yaml";
import type { SourceDocument } from "../../model/document";

import type { Finding } from "../../model/problem";
import { slice, type Span } from "../../model/text";
import { maskAccidentalEscapes, strayBackslashes, unmaskBackslashes, type Slip } from "./escapes";
import type { Reading } from "./json";
import { MapBuilder } from "./mapBuilder";
import { quote } from "./quoting";
import { Scalar } from "./scalar";
import type { DataList, DataMap, DataNode, DataScalar, ScalarStyle } from "./tree";
import { characterSlips, strayMark } from "./yamlCharacters";
import { eventsOf, maskSlips, unmasked, type Masked } from "./yamlRepair";
import { resolvePlain } from "./yamlTypes";

/** How many values a file's aliases may stand for in all. A few lines can otherwise name billions. */
const MAX_ALIASED_VALUES = 1_000_000;
/** PyYAML looks no further than this for the colon after a key. */
export const MAX_KEY_LENGTH = 1024;

const STYLES: Readonly<Record<ScalarEvent["style"], ScalarStyle>> = {
  [SCALAR_STYLE.PLAIN]: "plain",
  [SCALAR_STYLE.SINGLE_QUOTED]: "single",
  [SCALAR_STYLE.DOUBLE_QUOTED]: "double",
  [SCALAR_STYLE.LITERAL_BLOCK]: "block",
  [SCALAR_STYLE.FOLDED_BLOCK]: "block",
};
const SAFE_TAG =
  /^!(?:!|<tag:yaml.org,2002:)(?:str|int|float|bool|null|map|seq|set|omap|pairs|binary|timestamp)>?$/;
const PUNCTUATION = /(?:[\s,:?-]|#.*)*/y;
const COLON = /(?:[ \t]*:)?/y;

type NodeEvent = ScalarEvent | MappingEvent | SequenceEvent;

class Unreadable extends Error {
  constructor(readonly slip: Slip) {
    super(slip.message);
  }
}

export function readYaml(document: SourceDocument): Reading {
  const reading = read(document, unmasked(document.text));
  if (reading.slips.length === 0) return reading;
  const repaired = read(document, maskSlips(document.text));
  const best = repaired.slips.length > 0 && (repaired.root || !reading.root) ? repaired : reading;
  const mark = best.root?.kind === "map" ? undefined : strayMark(document.text);
  return mark ? { slips: [mark], duplicates: [] } : best;
}

function read(document: SourceDocument, masked: Masked): Reading {
  const events = eventsOf(masked.parsed);
  if (!Array.isArray(events)) return { slips: [events], duplicates: [] };
  try {
    return new YamlReader(document, masked, events).read();
  } catch (error) {
    if (error instanceof Unreadable) return { slips: [error.slip], duplicates: [] };
    throw error;
  }
}

class YamlReader {
  private readonly slips: Slip[] = [];
  private readonly duplicates: Finding[] = [];
  private readonly strings: Span[] = [];
  private readonly anchors = new Map<string, { readonly node: DataNode; readonly size: number }>();
  private readonly text: string;
  private readonly isMasked: boolean;
  private index = 1;
  /** The end of the last thing read. Events give no place for empty values and closing brackets. */
  private cursor = 0;
  private values = 0;
  private aliasedValues = 0;

  constructor(
    private readonly document: SourceDocument,
    private readonly masked: Masked,
    private readonly events: readonly Event[],
  ) {
    this.text = document.text;
    this.isMasked = masked.parsed !== document.text;
  }

  read(): Reading {
    const root = this.events.length > 0 ? this.node(false) : undefined;
    if (this.index + 1 < this.events.length) {
      const start = this.cursor + Math.max(0, this.text.slice(this.cursor).search(/^(?:---|\.\.\.)/m));
      const message = "A second YAML document starts here, and PyYAML's safe_load reads only files with one.";
      this.slips.push({ span: { start, end: start + 3 }, message });
    }
    const slips = [...this.slips, ...characterSlips(this.text, this.strings)];
    return {
      root: root?.span.start === root?.span.end ? undefined : root,
      slips,
      duplicates: this.duplicates,
    };
  }

  private node(inFlow: boolean): DataNode {
    const event = this.events[this.index++];
    if (!event || event.type === EVENT_ID.POP || event.type === EVENT_ID.DOCUMENT) {
      throw new Unreadable({
        span: { start: this.cursor, end: this.cursor },
        message: "A value is missing.",
      });
    }
    if (event.type === EVENT_ID.ALIAS) return this.alias(event);
    const valuesBefore = this.values++;
    if (event.tagStart >= 0) this.checkTag({ start: event.tagStart, end: event.tagEnd });
    this.cursor = Math.max(this.cursor, event.anchorEnd, event.tagEnd);
    let node: DataNode;
    if (event.type === EVENT_ID.SCALAR) node = this.scalar(event, inFlow);
    else node = event.type === EVENT_ID.MAPPING ? this.map(event) : this.list(event);
    if (event.anchorStart >= 0) this.anchor(event, node, this.values - valuesBefore);
    return node;
  }

  private checkTag(span: Span): void {
    const tag = this.text.slice(span.start, span.end);
    if (SAFE_TAG.test(tag)) return;
    this.slips.push({ span, message: `YAML takes ${tag} for a tag, not for text. Put the value in quotes.` });
  }

  private anchor({ anchorStart, anchorEnd }: NodeEvent, node: DataNode, size: number): void {
    const name = this.text.slice(anchorStart, anchorEnd);
    const span = { start: anchorStart - 1, end: anchorEnd };
    if (!/^[\w-]+$/.test(name)) {
      this.slips.push({
        span,
        message: "PyYAML allows only letters, digits, - and _ in the name of an anchor.",
      });
    } else if (this.anchors.has(name)) {
      this.slips.push({ span, message: `PyYAML allows only one anchor named ${name}. Rename this one.` });
    }
    this.anchors.set(name, { node, size });
  }

  private alias({ anchorStart, anchorEnd }: AliasEvent): DataNode {
    const name = this.text.slice(anchorStart, anchorEnd);
    const span = { start: anchorStart - 1, end: anchorEnd };
    const anchored = this.anchors.get(name);
    if (!anchored) {
      const message = `No value before this one is marked &${name}. If the * is meant as text, put the value in quotes.`;
      throw new Unreadable({ span, message });
    }
    this.values += anchored.size;
    this.aliasedValues += anchored.size;
    if (this.aliasedValues > MAX_ALIASED_VALUES) {
      const limit = MAX_ALIASED_VALUES.toLocaleString("en");
      throw new Unreadable({
        span,
        message: `The aliases of this file stand for more than ${limit} values.`,
      });
    }
    this.cursor = anchorEnd;
    return anchored.node;
  }

  private map(event: MappingEvent): DataMap {
    const flow = event.style === COLLECTION_STYLE.FLOW;
    const map = new MapBuilder(event.start, flow, this.cursor);
    const hasBraces = flow && this.text[event.start] === "{";
    this.cursor = event.start + (hasBraces ? 1 : 0);
    while (this.hasMore()) this.entry(map);
    if (hasBraces) this.cursor = this.skip(PUNCTUATION) + 1;
    map.close(this.cursor, this.duplicates);
    return map;
  }

  private entry(map: MapBuilder): void {
    const before = this.cursor;
    const key = this.node(map.flow);
    if (key.kind !== "scalar") {
      const message = "YAML takes these brackets for a key, which PyYAML rejects. Put the text in quotes.";
      throw new Unreadable({ span: key.span, message });
    }
    const isWrittenHere = key.span.start >= before && this.text[key.span.start - 1] !== "*";
    const start = isWrittenHere ? key.span.start : this.text.lastIndexOf("*", this.cursor);
    const isExplicit = start - 2 >= before && this.text[start - 2] === "?";
    this.cursor = this.skip(COLON);
    if (!isExplicit) this.checkKey({ start, end: this.cursor });
    const node = this.node(map.flow);
    const span = { start: isExplicit ? start - 2 : start, end: this.cursor };
    if (node.kind === "scalar" && node.style === "plain" && (node.text === "=" || node.text === "<<")) {
      this.needsQuotes(node.span, node.text, `PyYAML has no value for a bare ${node.text}`, false);
    }
    if (key.text !== "<<" || key.style !== "plain") return map.add(key, node, span);

    const sources = node.kind === "list" ? node.items : [node];
    const maps = sources.filter((source) => source.kind === "map");
    if (maps.length < sources.length)
      this.slips.push({ span, message: "<< merges only a map or a list of maps." });
    map.merge(key, node, span, maps);
  }

  /** `span` runs from a key's start to its colon, if it has one. */
  private checkKey(span: Span): void {
    const written = slice(this.text, span);
    if (/^[ \t]*:?$/.test(written)) {
      const start = span.start + this.text.slice(span.start).search(/:|$/);
      this.slips.push({ span: { start, end: start + 1 }, message: "A name is missing before this colon." });
    } else if (written.endsWith(":") && written.includes("\n")) {
      this.slips.push({ span, message: "A name must be on one line. Is a comma or a quote missing?" });
    } else if (written.length > MAX_KEY_LENGTH + 1) {
      this.slips.push({ span, message: `PyYAML allows ${MAX_KEY_LENGTH} characters in a name. Shorten it.` });
    }
  }

  private list(event: SequenceEvent): DataList {
    const flow = event.style === COLLECTION_STYLE.FLOW;
    const items: DataNode[] = [];
    const opening = this.cursor;
    this.cursor = event.start + 1;
    while (this.hasMore()) items.push(this.node(flow));
    if (flow) this.cursor = this.skip(PUNCTUATION) + 1;
    const span = { start: event.start, end: this.cursor };
    return { kind: "list", span, flow, opening, items, value: items.map((item) => item.value) };
  }

  private hasMore(): boolean {
    if (this.events[this.index]?.type !== EVENT_ID.POP) return true;
    this.index++;
    return false;
  }

  private skip(pattern: RegExp): number {
    pattern.lastIndex = this.cursor;
    return pattern.test(this.text) ? pattern.lastIndex : this.cursor;
  }

  private scalar(event: ScalarEvent, inFlow: boolean): DataScalar {
    const style = STYLES[event.style];
    const span = this.spanOf(event, style);
    const text = this.decode(event, style, inFlow);
    this.cursor = span.end;
    if (style === "block") this.strings.push({ start: event.valueStart, end: event.valueEnd });
    else if (style !== "plain") this.strings.push(span);
    if (this.isMasked) this.reportMasked(span, style, text);
    if (inFlow && style === "plain" && /.\?|^:/s.test(text)) {
      this.needsQuotes(span, text, "Between brackets, PyYAML ends a value at a ? or a leading colon", true);
    }
    const tag = event.tagStart < 0 ? "" : this.text.slice(event.tagStart, event.tagEnd);
    const isTyped = tag === "" ? style === "plain" : !/str>?$/.test(tag);
    return new Scalar(this.document, span, text, style, inFlow, isTyped ? resolvePlain(text) : undefined);
  }

  private spanOf({ valueStart, valueEnd, chomping, indent }: ScalarEvent, style: ScalarStyle): Span {
    if (valueStart < 0) return { start: this.cursor, end: this.cursor };
    if (style === "plain") return { start: valueStart, end: valueEnd };
    if (style !== "block") return { start: valueStart - 1, end: valueEnd + 1 };
    const start = this.skip(PUNCTUATION);
    const written = this.text.slice(start, valueEnd);
    const lines = written.replace(/\r?\n$/, "").split("\n");
    // Blank lines at the end are part of the value only with `+`, or where they outrun its indentation.
    const isContent = (line: string): boolean =>
      chomping === CHOMPING_MODE.KEEP ||
      line.trimEnd() !== "" ||
      (indent >= 0 && line.replace("\r", "").length > indent);
    const kept = lines.slice(0, lines.findLastIndex(isContent) + 1).join("\n");
    return { start, end: start + kept.replace(/\r$/, "").length };
  }

  private decode(event: ScalarEvent, style: ScalarStyle, inFlow: boolean): string {
    if (event.valueStart < 0) return "";
    // The parser's `fast` flag describes the text that it saw, in which lines may have been joined.
    if (event.fast && (inFlow || style !== "plain"))
      event.fast = !this.text.slice(event.valueStart, event.valueEnd).includes("\n");
    if (this.isMasked && style === "double") {
      const inside = maskAccidentalEscapes(this.masked.decoded.slice(event.valueStart, event.valueEnd));
      return unmaskBackslashes(getScalarValue(inside, { ...event, valueStart: 0, valueEnd: inside.length }));
    }
    const masked = getScalarValue(this.masked.decoded, event);
    const text = this.isMasked ? unmaskBackslashes(masked) : masked;
    const endsFile = style === "block" && event.valueEnd === this.text.length && !/[\r\n]$/.test(this.text);
    return endsFile ? text.replace(/\n$/, "") : text;
  }

  private reportMasked(span: Span, style: ScalarStyle, text: string): void {
    const unquoted = this.masked.unquoted.get(span.start);
    if (unquoted) this.needsQuotes(span, text, unquoted.reason, unquoted.isSure);
    const backslashes = style === "double" ? strayBackslashes(this.masked.decoded, span, "yaml") : undefined;
    if (backslashes) this.slips.push(backslashes);
  }

  private needsQuotes(span: Span, text: string, reason: string, safe: boolean): void {
    const fixes = [{ title: "Put the value in quotes", edits: [{ span, text: quote(text) }], safe }];
    this.slips.push({ span, fixes, message: `${reason}. Put the whole value in quotes.` });
  }
}
