import { gather, uniqueBy } from "./collections";
import type { RuleOwner, RulesFile } from "./contents";
import { type Placement, placementsOf } from "./placement";

/** The tables that a file's rules name, in a layout where each rule names its own. */
export function tablesOf({ groups }: RulesFile): string[] {
  return uniqueBy(
    gather(groups, ({ scope, isForTable }) => (isForTable ? scope : undefined)),
    dotted,
  );
}

/** The one of a file's tables that a name stands for, by its longest name. Either may leave out the catalog and the schema. */
export function tableNamed(rulesFile: RulesFile, name: string): string | undefined {
  const alike = tablesOf(rulesFile).filter((table) => endsIn(table, name) || endsIn(name, table));
  return (
    alike.find((table) => alike.every((other) => endsIn(table, other))) ??
    alike.find((table) => dotted(table) === dotted(name))
  );
}

/** The rules for one of a file's tables, with those that name none. Without a table, all of them. */
export function placementsFor(rulesFile: RulesFile, table: string | undefined): Placement[] {
  return placementsOf(rulesFile).filter(
    ({ group }) => table === undefined || !group.isForTable || endsIn(table, group.scope ?? ""),
  );
}

/** The tables or tags of a file in which every rule has one. */
export function scopesOf(owner: RuleOwner): string[] {
  const scopes = owner.groups.map(({ scope }) => scope);
  return scopes.every((scope) => scope !== undefined) ? [...new Set(scopes)] : [];
}

function endsIn(longer: string, shorter: string): boolean {
  return dotted(longer).endsWith(dotted(shorter));
}

function dotted(table: string): string {
  return `.${table.replaceAll("`", "").toLowerCase()}`;
}
