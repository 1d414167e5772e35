// Effects on a player's cards and mana.

import { shuffleDeck } from "../../kernel/decks";
import { type EffectMeanings, evaluate, inOneStep, select } from "../../kernel/language";
import type { ResourceEffects } from "../cards";
import { addToHand, discardCard, drawCards } from "../hands";
import { MOST_MANA } from "../turns";
import type { Tavern } from "../world";

export const resourceEffects: EffectMeanings<Tavern, ResourceEffects> = {
  draw: (game, { count }, scope) => drawCards(game, scope.player, evaluate(game, count, scope)),

  discard: inOneStep((game, { cards }, scope) => {
    for (const card of select(game, cards, scope)) {
      const isUnplayed = ["hand", "deck", "secrets"].includes(card.zone); // [effects.discard]
      if (isUnplayed) discardCard(game, card);
    }
  }),

  putInHand: inOneStep((game, { cards }, scope) => {
    for (const card of select(game, cards, scope)) {
      if (card.zone === "deck" || card.zone === "graveyard") addToHand(game, card);
    }
  }),

  shuffleDeck: inOneStep((game, _, { player }) => shuffleDeck(game, player)),

  gainMana: inOneStep((game, { amount }, scope) => {
    const mana = game.seat(scope.player).mana + evaluate(game, amount, scope);
    game.changeSeat(scope.player, { mana: Math.min(mana, MOST_MANA) }); // [mana.extra]
  }),

  gainCrystals: inOneStep((game, { amount }, scope) => {
    const crystals = game.seat(scope.player).crystals + evaluate(game, amount, scope);
    game.changeSeat(scope.player, { crystals: Math.min(crystals, MOST_MANA) }); // [mana.extra]
  }),
};
