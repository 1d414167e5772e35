// Stats and keywords for games in which boosts and auras only add, and each change stops at 0.

import { type WorkingAura, aurasOn } from "./auras";
import type { Game } from "./game";
import { evaluate } from "./language";
import { byArrival, scopeOf } from "./triggers";
import type { Entity, PrintedCard, ValueOf, World } from "./world";

export interface Boost {
  readonly amounts: Readonly<Record<string, number>>;
  readonly keywords: readonly string[];
  readonly endsWithTurn: boolean;
}

interface BoostedCard extends PrintedCard {
  readonly keywords?: readonly string[];
  readonly auras?: readonly BoostWorld["aura"][];
}

interface BoostWorld extends World {
  entity: Entity<BoostedCard> & { readonly boosts: readonly Boost[] };
  aura: World["aura"] & { readonly keywords?: readonly string[] };
}

/** The auras printed on these cards, oldest card first. */
export function printedAuras<W extends BoostWorld>(cards: W["entity"][]): WorkingAura<W>[] {
  return cards
    .toSorted(byArrival)
    .flatMap((card) => (card.printed.auras ?? []).map((aura) => ({ aura, scope: scopeOf(card) })));
}

/** Boosts count oldest first, and then auras. [stack.boost] [heist.power] */
export function boostedStat<W extends BoostWorld>(
  game: Game<W>,
  card: W["entity"],
  stat: keyof W["aura"] & string,
  printed: number,
): number {
  const add = (total: number, amount: number) => Math.max(total + amount, 0);
  const boosted = card.boosts.map((boost) => boost.amounts[stat] ?? 0).reduce(add, printed);
  return game.derived.get(`${stat} of ${card.id}`, boosted, () =>
    aurasOn(game, card, (aura) => stat in aura)
      .map(({ aura, scope }) => evaluate(game, aura[stat] as ValueOf<W>, scope))
      .reduce(add, boosted),
  );
}

export function hasBoostedKeyword<W extends BoostWorld>(
  game: Game<W>,
  card: W["entity"],
  keyword: string,
): boolean {
  const gives = (giver: { keywords?: readonly string[] }) => !!giver.keywords?.includes(keyword);
  if (gives(card.printed) || card.boosts.some(gives)) return true;
  const isLent = () => aurasOn(game, card, gives).length > 0;
  return game.derived.get(`${card.id} has ${keyword}`, false, isLent);
}

export function giveBoost<W extends BoostWorld>(
  game: Game<W>,
  card: W["entity"],
  amounts: Boost["amounts"],
  { keywords = [], until }: { keywords?: readonly string[]; until?: "endOfTurn" },
): void {
  const boost: Boost = { amounts, keywords, endsWithTurn: until === "endOfTurn" };
  game.emit({ event: "_Appended", id: card.id, field: "boosts", item: boost });
  game.record({ event: "Boosted", id: card.id });
}

export function endTurnBoosts<W extends BoostWorld>(game: Game<W>): void {
  for (const card of game.everyRow("board")) {
    const boosts = card.boosts.filter((boost) => !boost.endsWithTurn);
    if (boosts.length === card.boosts.length) continue;
    game.emit({ event: "_Changed", id: card.id, fields: { boosts } });
  }
}
