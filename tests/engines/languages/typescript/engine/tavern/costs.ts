// What a card costs now, and paying it.

import { type WorkingAura, aurasOn, reaches } from "../kernel/auras";
import { pickAtRandom } from "../kernel/chance";
import { evaluate, holds, runEffect } from "../kernel/language";
import { runWithinStep } from "../kernel/routine";
import { workingAuras } from "./abilities";
import type { Cost, PriceChange } from "./cards";
import { discardCard } from "./hands";
import { spendUse } from "./lifetimes";
import { enchantedStat, healthOf } from "./stats";
import type { Card, Scope, Tavern, TavernGame } from "./world";
import { comesBackAsPrinted, heroOf } from "./zones";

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
  // [identity.cost] [cost.any-zone]
  const own = comesBackAsPrinted(card) ? card.printed.cost! : enchantedStat(card, "cost");
  return aurasOn(game, card, (aura) => "cost" in aura)
    .sort((first, second) => rankOf(first) - rankOf(second))
    .reduce((price, { aura, scope }) => changePrice(game, price, aura.cost!, scope), own);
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
  return costs.every((cost) => payCost(game, cost, scope));
}

function payCost(game: TavernGame, cost: Cost, scope: Scope): boolean {
  if ("health" in cost) return payHealth(game, scope.player, evaluate(game, cost.health, scope));
  if ("mana" in cost) return payMana(game, scope.player, evaluate(game, cost.mana, scope));
  if ("requires" in cost) return holds(game, cost.requires, scope); // [cost.requirement]
  if ("effect" in cost) {
    runWithinStep(game, runEffect(game, cost.effect, scope));
    return true; // Even if it did nothing. [cost.effect]
  }
  return payDiscards(game, scope.player, evaluate(game, cost.discard, scope));
}

function payMana(game: TavernGame, player: number, amount: number): boolean {
  if (game.seat(player).mana < amount) return false;
  spendMana(game, player, amount);
  return true;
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
