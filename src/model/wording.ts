/** "1,200", without the start-up cost of `Intl`. */
export function grouped(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** "1 rule", "1,200 rules". */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${grouped(count)} ${count === 1 ? noun : plural}`;
}

/** "a", "a and b", "a, b and c", and past `most`, "a, b and 3 more". */
export function listed(items: readonly string[], most = Infinity): string {
  const shown =
    items.length > most ? [...items.slice(0, most), `${grouped(items.length - most)} more`] : items;
  return shown.length < 2 ? shown.join("") : `${shown.slice(0, -1).join(", ")} and ${shown.at(-1)}`;
}

export function oneLine(text: string): string {
  if (!/[\r\n]/.test(text)) return text.trim();
  return text
    .split(/[\r\n]/)
    .map((line) => line.trim())
    .filter(Boolean)
    .join(" ");
}

/** Never rounds some to 0% or nearly all to 100%. */
export function percent(part: number, whole: number): string {
  const share = (100 * part) / whole;
  if (part > 0 && share < 0.1) return "<0.1%";
  return part < whole && share > 99.9 ? ">99.9%" : `${Number(share.toFixed(1))}%`;
}
