const NUMBERED_NAME = /^BuckGPT_Rule_(\d+)$/i;

export function isNumberedName(name: string): boolean {
  return NUMBERED_NAME.test(name);
}

const PROFILED_NAME = /^(?:not_null|valid_(?:pattern|length|date|set|value|json)|consistent_date)_/;

/** Whether DataBuck or discovery gives such names. */
export function isGeneratedName(name: string): boolean {
  return isNumberedName(name) || PROFILED_NAME.test(name);
}

/** A function that gives `BuckGPT_Rule_NNN` names, counting on from the highest among these. */
export function numberedNamesAfter(names: Iterable<string>): () => string {
  let highest = 0n;
  for (const name of names) {
    const number = BigInt(NUMBERED_NAME.exec(name)?.[1] ?? 0);
    if (number > highest) highest = number;
  }
  return () => `BuckGPT_Rule_${String(++highest).padStart(3, "0")}`;
}
