import type { Dataset } from "../../model/contents";
import { Refusal } from "../../model/refusal";

export function withoutFlow({ name }: Dataset): Refusal {
  return new Refusal(`No flow in this file writes to ${name}. Move its flows here first.`);
}

export function withSeveralFlows({ name }: Dataset): Refusal {
  return new Refusal(
    `Several flows write to ${name}, and one is a CDC flow. Quarantine the source of each instead.`,
  );
}

export function withoutChanges({ name }: Dataset): Refusal {
  return new Refusal(`${name} is not fed by a stream of changes. Quarantine its source instead.`);
}

export function withReplaceWhere({ name }: Dataset): Refusal {
  return new Refusal(
    `A REPLACE WHERE flow writes to ${name}, and Lakeflow allows no expectations on such a table. Quarantine its source instead.`,
  );
}

/** `part` is the code that is not understood. */
export function withUnknownForm({ name }: Dataset, part: string): Refusal {
  return new Refusal(
    `${name} is written with ${part}, whose effect on its rows is not known here. Quarantine its source instead.`,
  );
}
