// What heist cards can do. Each effect works its numbers out before it selects.

import { giveBoost } from "../kernel/boosts";
import { choose, commonEffects } from "../kernel/common-words";
import { type Vocabulary, evaluate, forEachSelected, inOneStep, select } from "../kernel/language";
import { step } from "../kernel/routine";
import { defeat, drawCard, gainCredits, returnToHand, rollDie, spend, steal } from "./moves";
import { isCrew, isInHaul, isUnit } from "./table";
import type { Heist } from "./world";

export const effects: Vocabulary<Heist>["effects"] = {
  ...commonEffects<Heist>(),
  choose,

  *draw(game, { count }, scope) {
    for (let left = evaluate(game, count, scope); left > 0; left--) {
      yield* step(game, () => drawCard(game, scope.player));
    }
  },

  gainCredits: inOneStep((game, { amount }, scope) =>
    gainCredits(game, scope.player, evaluate(game, amount, scope)),
  ),

  boost: inOneStep((game, { to, power = 0, ...terms }, scope) => {
    const amounts = { power: evaluate(game, power, scope) };
    for (const unit of select(game, to, scope).filter(isUnit)) {
      giveBoost(game, unit, amounts, terms); // [heist.power]
    }
  }),

  spend: forEachSelected((game, card) => {
    if (isCrew(card) && !card.spent) spend(game, card); // [heist.spent]
  }),

  ready: forEachSelected((game, card) => {
    if (!card.spent) return;
    game.change(card, { spent: false });
    game.announce("Readied", { id: card.id });
  }),

  defeat: forEachSelected((game, card) => {
    if (isUnit(card)) defeat(game, card);
  }),

  returnToHand: forEachSelected((game, card) => {
    if (["board", "gear", "graveyard"].includes(card.zone)) returnToHand(game, card);
  }),

  adjust: inOneStep((game, { to, amount: by }, scope) => {
    const amount = evaluate(game, by, scope);
    for (const die of select(game, to, scope).filter(isInHaul)) {
      const value = Math.min(Math.max(die.value! + amount, 1), die.printed.sides!); // [heist.clamp]
      if (value === die.value) continue;
      game.change(die, { value });
      game.announce("Adjusted", { id: die.id, value });
    }
  }),

  reroll: forEachSelected((game, die) => {
    if (isInHaul(die)) rollDie(game, die);
  }),

  steal: forEachSelected((game, die, { player, source }) => {
    const isRivals = isInHaul(die) && die.player !== player; // [heist.dice-effects]
    if (isRivals) steal(game, die, game.entity(source));
  }),
};
