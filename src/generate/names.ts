import { freeName } from "../model/freeName";

/** Python's keywords, and the names that generated code relies on. */
const RESERVED = new Set(
  `False None True and as assert async await break class continue def del elif else except finally for from global
  if import in is lambda nonlocal not or pass raise return try while with yield dlt dp json open spark yaml`.split(
    /\s+/,
  ),
);

/** A Python name for a dataset: the last part of its name, cut down to plain letters and digits. */
export function identifierFor(dataset: string): string {
  const words = (dataset.split(".").at(-1) ?? "")
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .match(/[A-Za-z\d]+/g);
  const name = /^[A-Za-z]\w*$/.test(dataset) ? dataset : (words?.join("_") ?? "dataset");
  if (/^\d/.test(name)) return `dataset_${name}`;
  return RESERVED.has(name) ? `${name}_dataset` : name;
}

/** A name anywhere in the code is avoided, as a local variable could hide the new one too. */
export function unusedIn(code: string, name: string): string {
  return freeName(name, new Set(code.match(/\w+/g)));
}
