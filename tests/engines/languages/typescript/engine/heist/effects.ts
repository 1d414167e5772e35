// What heist cards can do. Each effect works its numbers out before it selects.

import { giveBoost } from "../kernel/boosts";
import { askFor } from "../kernel/choices";
import { choose, commonEffects, topOfDeck } from "../kernel/common-words";
import {
  type Vocabulary,
  evaluate,
  forEachSelected,
  inOneStep,
  passes,
  select,
} from "../kernel/language";
import { step } from "../kernel/routine";
import { defeat, drawCard, find, gainCredits, returnToHand, rollDie, spend, steal } from "./moves";
import { playForFree } from "./play";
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

  // [heist.search]
  *search(game, { count, for: wanted, max }, scope) {
    const { player, source } = scope;
    const seen = topOfDeck(game, evaluate(game, count, scope), scope);
    const offered = seen.filter((card) => passes(game, card, wanted, scope));
    const picked = yield* askFor(game, offered, { player, source, about: "pick", min: 0, max });
    yield* step(game, () => {
      for (const card of seen) {
        if (picked.includes(card)) find(game, card);
        else game.move(card, "deck");
      }
    });
  },

  *play(game, { cards }, scope) {
    // Not `yield*`, since cards may play one another without end. [triggers.loop]
    for (const card of select(game, cards, scope)) yield playForFree(game, card);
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
