// Sets: files that list cards, and give them properties that no rule knows by name.

import { EngineError } from "../errors";
import type { PrintedCard } from "../kernel/world";
import type { Membership, Printed } from "./cards";

export interface SetFile extends PrintedCard {
  readonly cards: Record<string, Membership["properties"]>;
}

/** For each name that is listed, the sets that list it. [sets.members] */
export function membershipsByCard(sets: readonly SetFile[]): Map<string, Membership[]> {
  const seen = new Set<string>();
  const memberships = new Map<string, Membership[]>();
  for (const { name: set, cards } of sets) {
    if (seen.has(set)) throw new EngineError("DuplicateName", `Two sets are called ${set}.`);
    seen.add(set);
    for (const [card, properties] of Object.entries(cards)) {
      memberships.set(card, [...(memberships.get(card) ?? []), { set, properties }]);
    }
  }
  return memberships;
}

export function isInSet({ memberships = [] }: Printed, name: string): boolean {
  return memberships.some(({ set }) => set === name); // [sets.members]
}

/** Each value may come from a different set. [sets.property] */
export function hasProperties({ memberships = [] }: Printed, wanted: Membership["properties"]) {
  return Object.entries(wanted).every(([name, value]) =>
    memberships.some(({ properties }) => properties[name] === value),
  );
}
