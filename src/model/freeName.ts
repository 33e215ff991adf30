/** The name itself, or the first of `name_2`, `name_3`, … that is not taken. `first` is the number to start from. */
export function freeName(name: string, taken: Pick<ReadonlySet<string>, "has">, first = 2): string {
  let free = name;
  for (let number = first; taken.has(free); number++) free = `${name}_${number}`;
  return free;
}
