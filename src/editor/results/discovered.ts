import { discoverRules, type Proposal } from "../../discover";
import { groupBy } from "../../model/collections";
import type { RuleOwner } from "../../model/contents";
import type { Watch } from "../../model/engine";
import { counted, listed } from "../../model/wording";
import type { Rows } from "../../policy/subject";
import { admit, type Receiver } from "../../refactor/admit";
import type { Services } from "../services";
import { type Offers, review } from "./review";

export function reviewDiscovered(
  services: Services,
  rows: Rows,
  source: string,
  stem: string,
  owner?: RuleOwner,
): Promise<void> {
  const find = (watch: Watch): Promise<Offers> =>
    discoveredOffers(rows, owner && { project: services.workspace.project, owner }, watch);
  return review(services, {
    title: `Discovered Rules: ${stem}`,
    source,
    target: { owner },
    stem,
    rows,
    find,
  });
}

export async function discoveredOffers(
  { engine, data }: Rows,
  receiver: Receiver | undefined,
  watch: Watch,
): Promise<Offers> {
  const { rows, proposals, nearMisses, notes } = await discoverRules(engine, data, watch);
  const { skipped } = admit([...proposals, ...nearMisses], receiver);
  const isOffered = (proposal: Proposal): boolean => !skipped.some(({ offer }) => offer === proposal);
  const leftOut = [...groupBy(skipped, ({ cause }) => cause)].map(
    ([cause, same]) =>
      `${cause === "declined" ? "Left out, as you declined them" : "Already there"}: ${listed(same.map(({ offer }) => offer.name))}.`,
  );
  return {
    notes: [...notes, ...leftOut],
    sections: [
      {
        heading: "Proposed",
        explanation: `Each holds on all ${counted(rows, "row")}.`,
        ticked: true,
        offers: proposals.filter(isOffered),
      },
      {
        heading: "Near misses",
        explanation: "Each fails on a few rows, which are either bad data or a sign that the rule is wrong.",
        ticked: false,
        offers: nearMisses.filter(isOffered),
      },
    ],
  };
}
