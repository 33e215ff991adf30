import { remember } from "../../../model/collections";
import type { Dataset } from "../../../model/contents";
import { slice } from "../../../model/text";
import { argumentOf, calledName } from "../callSyntax";
import type { Module } from "../evaluate/context";
import {
  type Call,
  contains,
  type Definition,
  descendants,
  type Dict,
  type Expression,
  type Name,
  pathTo,
} from "../syntax/tree";

/** The generated function that picks the rows of a quarantine table. It is given the rows and a dict of rules. */
export const PICKER = "quarantined";

export function isPicker(name: string): boolean {
  return name.replace(/_\d+$/, "") === PICKER;
}

export interface PickerCall {
  readonly rows: Expression;
  readonly rules: Name;
}

interface Uses {
  readonly pickers: readonly PickerCall[];
  /** Each variable that is given whole to a rules decorator or keyword. */
  readonly applied: readonly Name[];
  /** The variables that go into a rules decorator, a rules keyword or another variable. */
  readonly passed: readonly Name[];
}

const usesByModule = new WeakMap<Module, Uses>();

function usesIn(module: Module): Uses {
  return remember(usesByModule, module, () => {
    const nodes = module.document.text.includes(PICKER) ? [...descendants(module.statements)] : [];
    const calls = nodes.filter((node) => node.type === "call");
    const pickers = calls.flatMap(({ callee, args: [rows, rules] }) =>
      callee.type === "name" && isPicker(callee.id) && rows && rules?.value.type === "name"
        ? { rows: rows.value, rules: rules.value }
        : [],
    );
    const decorators = new Set(nodes.flatMap((node) => (node.type === "decorator" ? node.value : [])));
    const given = calls.flatMap((call) =>
      call.args.filter(
        ({ keyword }) =>
          keyword?.id.startsWith("expect") || decorators.has(call) || calledName(call)?.startsWith("expect"),
      ),
    );
    const values = [
      ...given.map(({ value }) => value),
      ...nodes.flatMap((node) => (node.type === "assign" ? node.value : [])),
    ];
    const passed = [...descendants(values)].filter((node) => node.type === "name");
    return {
      pickers,
      applied: given.flatMap(({ value }) => (value.type === "name" ? value : [])),
      passed: [...new Set(passed)].filter((name) => !pickers.some(({ rules }) => rules === name)),
    };
  });
}

/** The calls that pick the rows of a dataset's own quarantine. Another dataset may apply the same variable. */
export function ownPickerCalls(module: Module, { groups }: Dataset): PickerCall[] {
  const { pickers, applied } = usesIn(module);
  const { file } = module.document;
  const isOwn = (name: Name): boolean =>
    groups.some((group) => group.action === "drop" && group.file === file && contains(group.span, name.span));
  return pickers.filter((picker) => {
    const users = applied.filter(({ id }) => id === picker.rules.id);
    if (!users.some(isOwn)) return false;
    const table = tableAt(module, picker.rules);
    const named = users.filter((user) => `.${table}`.endsWith(`.${tableAt(module, user)}_quarantine`));
    // A quarantine that was renamed stays with the dataset below the variable.
    return (named.length > 0 ? named : users.slice(0, 1)).some(isOwn);
  });
}

/** The name of the table that the code at a place belongs to, as written and without its quotes and operators. */
function tableAt(module: Module, { span }: Name): string {
  const path = pathTo(module.statements, span);
  const keywordHolder = path.findLast(
    (node): node is Call =>
      node.type === "call" &&
      node.args.some(
        (argument) => argument.keyword?.id.startsWith("expect_all") && contains(argument.span, span),
      ),
  );
  const definition = path.findLast((node): node is Definition => node.type === "def");
  const declaring = keywordHolder
    ? [keywordHolder]
    : (definition?.decorators
        .map(({ value }) => value)
        .filter((value) => !calledName(value)?.startsWith("expect")) ?? []);
  const [call] = declaring.filter((value) => value.type === "call");
  const name = call && (argumentOf(call, -1, "target") ?? argumentOf(call, 0, "name"))?.value;
  const code = name ? slice(module.document.text, name.span) : (definition?.name.id ?? "");
  return code.replace(/\bf(?=["'])|["'`{}()+\s]/g, "");
}

/** The variable through which a dataset shares its drop rules with its quarantine, if it has one. */
export function sharedVariable(module: Module, dataset: Dataset): string | undefined {
  return ownPickerCalls(module, dataset)[0]?.rules.id;
}

/** Whether a change to a quarantine's variable would reach more than its own dataset. */
export function isUsedElsewhere(module: Module, variable: string): boolean {
  return usesIn(module).passed.filter(({ id }) => id === variable).length > 1;
}

/** The dict that is the variable's only value. */
export function dictNamed({ statements }: Module, variable: string): Dict | undefined {
  const [value, ...others] = [...descendants(statements)].flatMap((node) =>
    node.type === "assign" && node.targets.some((target) => target.type === "name" && target.id === variable)
      ? node.value
      : [],
  );
  return value?.type === "dict" && others.length === 0 ? value : undefined;
}

/** Where a new drop rule must go for the dataset's quarantine to apply it too, and no other dataset. */
export function sharedDict(module: Module, dataset: Dataset): Dict | undefined {
  const variable = sharedVariable(module, dataset);
  return variable === undefined || isUsedElsewhere(module, variable)
    ? undefined
    : dictNamed(module, variable);
}
