// The `play` action: units, programs and gear. [heist.play]

import { matching, runEffects } from "../kernel/language";
import { type Routine, step } from "../kernel/routine";
import type { ActionRule } from "../kernel/ruleset";
import { aimedScope, targetObjection, withEachTarget } from "../kernel/targets";
import { scopeOf } from "../kernel/triggers";
import { arrive, canAfford, payCredits, putAway } from "./moves";
import { crewOf, isDefending } from "./table";
import type { Actions, Heist, HeistGame, Thing } from "./world";

export const play: ActionRule<Heist, Actions["play"]> = {
  candidates: (game, player) =>
    game
      .row(player, "hand")
      .flatMap((card) => withEachTarget({ card: card.id }, legalTargets(game, card))),

  objection(game, action) {
    const card = game.findIn(action.card, action.player, "hand");
    if (!card) return "NotInHand";
    if (isDefending(game) && !card.printed.quick) return "WrongTime"; // [heist.defend]
    if (!canAfford(game, card.player, card.printed.cost!)) return "NotEnoughCredits";
    return targetObjection(action, legalTargets(game, card));
  },

  *perform(game, action): Routine {
    const card = game.entity(action.card);
    yield* step(game, () => {
      payCredits(game, card.player, card.printed.cost!);
      game.announce("Played", { player: card.player, id: card.id });
      game.notify({ about: { played: card.id } });
      putDown(game, card, action);
    });
    yield* runEffects(game, card.printed.effects, aimedScope(card, action)); // [heist.program]
  },
};

/** `null` if the card takes no target. */
function legalTargets(game: HeistGame, card: Thing): Thing[] | null {
  const { type, target } = card.printed;
  if (type === "gear") return crewOf(game, card.player); // [heist.gear]
  return target ? matching(game, target, scopeOf(card)) : null;
}

function putDown(game: HeistGame, card: Thing, { target }: Actions["play"]): void {
  const { id, player, printed } = card;
  if (printed.type === "unit") {
    arrive(game, card, "board");
    game.change(card, { enteredOnTurn: game.table.turn });
    game.announce("Entered", { player, id });
    game.notify({ about: { entered: id } });
  } else if (printed.type === "gear") {
    arrive(game, card, "gear");
    game.change(card, { host: target });
    game.announce("Equipped", { id, host: target! });
  } else {
    putAway(game, card, "graveyard"); // [heist.program]
  }
}
