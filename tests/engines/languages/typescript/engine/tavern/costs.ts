// What a card costs now, and paying it.

import { type WorkingAura, aurasOn, reaches } from "../kernel/auras";
import { pickAtRandom } from "../kernel/chance";
import { evaluate } from "../kernel/language";
import { workingAuras } from "./abilities";
import type { Cost, PriceChange } from "./cards";
import { discardCard } from "./hands";
import { spendUse } from "./lifetimes";
import { enchantedStat, healthOf } from "./stats";
import type { Card, Scope, Tavern, TavernGame } from "./world";
import { heroOf } from "./zones";

/** Rises, discounts with a floor, other discounts, and last a fixed price. [cost.modifier] */
function rankOf({ aura }: WorkingAura<Tavern>): number {
  const { more, less, floor } = aura.cost!;
  if (more !== undefined) return 0;
  if (less === undefined) return 3;
  return floor === undefined ? 2 : 1;
}

function changePrice(game: TavernGame, price: number, change: PriceChange, scope: Scope): number {
  if (change.is !== undefined) return evaluate(game, change.is, scope); // [cost.limited]
  if (change.more !== undefined) return price + evaluate(game, change.more, scope);
  const floor = Math.min(change.floor ?? 0, price);
  return Math.max(price - evaluate(game, change.less!, scope), floor);
}

export function priceOf(game: TavernGame, card: Card): number {
  return aurasOn(game, card, (aura) => "cost" in aura)
    .sort((first, second) => rankOf(first) - rankOf(second))
    .reduce(
      (price, { aura, scope }) => changePrice(game, price, aura.cost!, scope),
      enchantedStat(card, "cost"), // [identity.cost]
    );
}

export function spendMana(game: TavernGame, player: number, amount: number): void {
  game.changeSeat(player, { mana: game.seat(player).mana - amount }); // [cost.pay]
}

/** Spends a use of each grant with a cost aura that reaches the card. [cost.limited] */
export function useCostAuras(game: TavernGame, card: Card): void {
  const used = new Map<string, { holder: Card; stamp: number }>();
  for (const each of workingAuras(game)) {
    if (!each.grant || !each.aura.cost || !reaches(game, each, card)) continue;
    const [holder, stamp] = [game.entity(each.scope.source), each.grant.stamp];
    used.set(`${stamp} on ${holder.id}`, { holder, stamp }); // Once for each grant. [lifetime.uses]
  }
  for (const { holder, stamp } of used.values()) spendUse(game, holder, stamp);
}

/** Pays each in turn, and says whether it could. Ask first on a copy of the game. [cost.list] */
export function payCosts(game: TavernGame, costs: readonly Cost[] = [], scope: Scope): boolean {
  return costs.every((cost) =>
    "health" in cost
      ? payHealth(game, scope.player, evaluate(game, cost.health, scope))
      : payDiscards(game, scope.player, evaluate(game, cost.discard, scope)),
  );
}

function payHealth(game: TavernGame, player: number, amount: number): boolean {
  const hero = heroOf(game, player);
  if (healthOf(game, hero) - amount < 1) return false; // [cost.health]
  if (amount > 0) {
    game.change(hero, { damage: hero.damage + amount });
    game.announce("HealthPaid", { player, amount });
  }
  return true;
}

function payDiscards(game: TavernGame, player: number, count: number): boolean {
  if (game.row(player, "hand").length < count) return false; // [cost.discard]
  for (let paid = 0; paid < count; paid++) {
    const [card] = pickAtRandom(game, game.row(player, "hand"));
    discardCard(game, card);
  }
  return true;
}
