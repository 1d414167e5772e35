// Effects that bring minions and weapons into play.

import { pickAtRandom } from "../../kernel/chance";
import {
  type EffectMeanings,
  evaluate,
  inOneStep,
  runEffectsFor,
  select,
} from "../../kernel/language";
import { step } from "../../kernel/routine";
import { NOWHERE } from "../../kernel/world";
import { equipWeapon, putOnBoard, tokenSlot } from "../board";
import type { SummonEffects } from "../cards";
import type { Card, Scope, Tavern, TavernGame } from "../world";
import { hasRoom, isOnBoard, namesMissing } from "../zones";
import { makeCopy } from "./identity";

export const summonEffects: EffectMeanings<Tavern, SummonEffects> = {
  // Says whether any minion arrived, for `ifYouDo`.
  *summon(game, { card, count = 1, then }, scope) {
    let hasAnyArrived = false;
    for (let left = evaluate(game, count, scope); left > 0; left--) {
      const arrived = yield* step(game, () => summonNew(game, card, scope)); // [effects.summon]
      hasAnyArrived ||= arrived.length > 0;
      yield* runEffectsFor(game, arrived, then, scope);
    }
    return hasAnyArrived;
  },

  summonMissing: inOneStep((game, { cards }, scope) => {
    if (!hasRoom(game, scope.player, "board")) return; // [hero.totems]
    const missing = namesMissing(game, scope.player, cards);
    for (const name of pickAtRandom(game, missing)) summonNew(game, name, scope);
  }),

  *summonCopy(game, { of }, scope) {
    for (const original of select(game, of, scope)) {
      yield* step(game, () => {
        if (!isOnBoard(original) || !hasRoom(game, scope.player, "board")) return;
        summon(game, makeCopy(game, original, scope.player), scope);
      });
    }
  },

  *putIntoPlay(game, { cards }, scope) {
    for (const card of select(game, cards, scope)) {
      yield* step(game, () => {
        const isInReach = ["hand", "deck", "graveyard"].includes(card.zone);
        if (!isInReach || card.printed.type !== "minion") return;
        if (!hasRoom(game, card.player, "board")) return; // [choice.put-into-play]
        game.renew(card);
        summon(game, card, scope);
      });
    }
  },

  equip: inOneStep((game, { card }, { player }) =>
    equipWeapon(game, game.create(card, player, NOWHERE)),
  ),
};

/** Gives the new minion as a list, which is empty if there was no room. */
function summonNew(game: TavernGame, name: string, scope: Scope): Card[] {
  if (!hasRoom(game, scope.player, "board")) return []; // [effects.board-limit]
  const minion = game.create(name, scope.player, NOWHERE);
  summon(game, minion, scope);
  return [minion];
}

function summon(game: TavernGame, minion: Card, scope: Scope): void {
  putOnBoard(game, minion, tokenSlot(game, minion.player, scope));
  game.notify({ about: { summoned: minion.id } }); // [triggers.summon]
}
