// Effects that change what a minion is, or whose.

import { type EffectMeanings, inOneStep, select } from "../../kernel/language";
import { NOWHERE } from "../../kernel/world";
import { slotOf, takeSlot } from "../board";
import type { IdentityEffects } from "../cards";
import { changeSides } from "../control";
import { markDestroyed } from "../damage";
import { maxHealthOf } from "../stats";
import type { Card, Tavern, TavernGame } from "../world";
import { hasRoom, isOnBoard } from "../zones";

export const identityEffects: EffectMeanings<Tavern, IdentityEffects> = {
  transform: inOneStep((game, { to, card }, scope) => {
    for (const minion of select(game, to, scope).filter(isOnBoard)) {
      replace(game, minion, game.create(card, minion.player, NOWHERE));
    }
  }),

  becomeCopy: inOneStep((game, { of }, scope) => {
    const original = select(game, of, scope).find(isOnBoard);
    const minion = game.entity(scope.source);
    if (!original || !isOnBoard(minion)) return;
    replace(game, minion, makeCopy(game, original, minion.player));
  }),

  returnToHand: inOneStep((game, { to }, scope) => {
    for (const minion of select(game, to, scope).filter(isOnBoard)) {
      if (hasRoom(game, minion.player, "hand")) {
        game.renew(minion); // [identity.return]
        game.move(minion, "hand");
        game.announce("ReturnedToHand", { player: minion.player, id: minion.id });
      } else {
        markDestroyed(game, minion);
      }
    }
  }),

  takeControl: inOneStep((game, { of, thisTurn }, scope) => {
    for (const minion of select(game, of, scope).filter(isOnBoard)) {
      if (minion.player !== scope.player) changeSides(game, minion, { borrowed: !!thisTurn });
    }
  }),
};

/** Lists what a copy keeps, so that whatever else a card has starts afresh. [identity.copy] */
export function makeCopy(game: TavernGame, original: Card, player: number): Card {
  const { damage, silenced, lostKeywords, enchantments, grants, counters } = original;
  // So that a Health aura which the copy lacks counts as lost.
  const lastMaxHealth = maxHealthOf(game, original);
  const copy = game.create(original.printed.name, player, NOWHERE);
  game.change(copy, { damage, lastMaxHealth, silenced, lostKeywords });
  game.change(copy, { enchantments, grants, counters });
  return copy;
}

/** [identity.transform] */
function replace(game: TavernGame, old: Card, fresh: Card): void {
  takeSlot(game, fresh, slotOf(game, old));
  game.move(old, NOWHERE);
  game.change(old, { transformedInto: fresh.id });
  game.announce("Transformed", { id: old.id, into: fresh.id });
}
