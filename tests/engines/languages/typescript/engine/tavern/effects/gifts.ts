// Effects that give a card something to keep, and silence, which takes it away.

import { type EffectMeanings, evaluate, inOneStep, select } from "../../kernel/language";
import type { GiftEffects, StatChange } from "../cards";
import { newGift } from "../lifetimes";
import { attackOf, capHealth, durabilityOf, healthOf } from "../stats";
import type { Card, Enchantment, Scope, Tavern, TavernGame } from "../world";
import { isCharacter, isInPlay, isOnBoard } from "../zones";

const CAN_HOLD = {
  attack: isInPlay,
  health: isOnBoard,
  durability: (card: Card) => card.zone === "weapon",
};

export const giftEffects: EffectMeanings<Tavern, GiftEffects> = {
  gainAttack: enchanting("attack", "add"),
  setAttack: enchanting("attack", "set"),
  multiplyAttack: enchanting("attack", "multiply"),
  gainHealth: enchanting("health", "add"),
  setHealth: enchanting("health", "set"),
  gainDurability: enchanting("durability", "add"),
  raiseCost: enchantingCost(+1),
  lowerCost: enchantingCost(-1),

  gainKeyword: inOneStep(gainKeyword),

  freeze: inOneStep((game, { to }, scope) =>
    gainKeyword(game, { to, keyword: "frozen", text: { keywords: ["frozen"] } }, scope),
  ),

  grant: inOneStep((game, { to, text, lasts }, scope) => {
    for (const holder of select(game, to, scope).filter(isCharacter)) {
      const gift = newGift(game, lasts, scope);
      game.append(holder, "grants", { text, caster: scope.player, ...gift }); // [enchant.granted]
    }
  }),

  silence: inOneStep((game, { to }, scope) => {
    const minions = select(game, to, scope).filter(isOnBoard);
    const enchanted = minions.filter((minion) => minion.enchantments.length > 0);
    for (const minion of minions) {
      game.change(minion, { silenced: true, enchantments: [], grants: [] }); // [silence.removes]
      game.announce("Silenced", { id: minion.id });
    }
    announceStats(game, enchanted);
  }),

  reactivate: inOneStep((game, { to }, scope) => {
    for (const card of select(game, to, scope)) {
      game.change(card, { triggerCounts: {}, activatedOnTurn: {} }); // [lifetime.reactivate]
    }
  }),

  addCounters: inOneStep((game, { to, name, amount: value }, scope) => {
    const amount = evaluate(game, value, scope);
    const cards = select(game, to, scope).filter(isInPlay);
    if (amount === 0) return; // [effects.nothing]
    for (const card of cards) {
      game.append(card, "counters", { name, amount }); // [lifetime.counters]
      game.announce("CounterAdded", { id: card.id, name, amount });
    }
  }),
};

function enchanting(stat: keyof typeof CAN_HOLD, operation: Enchantment["operation"]) {
  return inOneStep<Tavern, StatChange>((game, { to, amount: value, lasts }, scope) => {
    const amount = evaluate(game, value, scope); // Before it selects. [values.computed]
    const cards = select(game, to, scope).filter(CAN_HOLD[stat]);
    if (operation === "add" && amount === 0) return; // [effects.nothing]
    for (const card of cards) {
      const gift = newGift(game, lasts, scope);
      game.append(card, "enchantments", { stat, operation, amount, ...gift }); // [enchant.lasting]
      const forgetsDamage = stat === "health" && operation === "set"; // [enchant.health]
      if (forgetsDamage) game.change(card, { damage: 0 });
    }
    announceStats(game, cards);
  });
}

function enchantingCost(sign: number) {
  return inOneStep<Tavern, GiftEffects["raiseCost"]>((game, { cards, amount: value }, scope) => {
    const amount = sign * evaluate(game, value, scope);
    const held = select(game, cards, scope).filter((card) => card.zone === "hand");
    if (amount === 0) return; // [effects.nothing]
    for (const card of held) {
      const gift = newGift(game, undefined, scope); // [identity.cost]
      game.append(card, "enchantments", { stat: "cost", operation: "add", amount, ...gift });
    }
  });
}

function gainKeyword(game: TavernGame, gain: GiftEffects["gainKeyword"], scope: Scope): void {
  const { to, keyword, text, lasts } = gain;
  for (const holder of select(game, to, scope).filter(isCharacter)) {
    const gift = newGift(game, lasts, scope);
    game.append(holder, "grants", { text, caster: null, ...gift }); // [keyword.granted]
    game.announce("KeywordGained", { id: holder.id, keyword });
  }
}

/** [enchant.announced] */
function announceStats(game: TavernGame, cards: readonly Card[]): void {
  capHealth(game); // The numbers are those that the view would show.
  for (const card of cards) {
    const health = card.zone === "weapon" ? durabilityOf(card) : healthOf(game, card);
    game.announce("StatsChanged", { id: card.id, attack: attackOf(game, card), health });
  }
}
