// Playing cards, by the action or by an effect: units, programs and gear. [heist.play]

import { askFor } from "../kernel/choices";
import { matching, passes, runEffects } from "../kernel/language";
import { type Routine, step } from "../kernel/routine";
import type { ActionRule } from "../kernel/ruleset";
import { type Aimed, aimedScope, targetObjection, withEachTarget } from "../kernel/targets";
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

  perform(game, action) {
    const card = game.entity(action.card);
    return playCard(game, card, card.printed.cost!, action);
  },
};

/** There is no action to bring a target, so its player is asked for one. [heist.free-play] */
export function* playForFree(game: HeistGame, card: Thing): Routine {
  if (card.zone !== "hand" && card.zone !== "graveyard") return;
  const targets = legalTargets(game, card);
  if (targets?.length === 0) return;
  const question = { player: card.player, about: "pick", source: card.id };
  const [target] = yield* askFor(game, targets ?? [], question);
  yield* playCard(game, card, 0, { target: target?.id });
}

function* playCard(game: HeistGame, card: Thing, price: number, aim: Aimed): Routine {
  yield* step(game, () => {
    payCredits(game, card.player, price);
    game.announce("Played", { player: card.player, id: card.id });
    game.notify({ about: { played: card.id } });
    putDown(game, card, aim);
  });
  yield* runEffects(game, card.printed.effects, aimedScope(card, aim)); // [heist.program]
}

/** `null` if the card takes no target. */
function legalTargets(game: HeistGame, card: Thing): Thing[] | null {
  const { type, target, fits } = card.printed;
  const scope = scopeOf(card);
  if (type === "gear") {
    // [heist.gear] [heist.fits]
    return crewOf(game, card.player).filter((host) => passes(game, host, fits, scope));
  }
  if (!target) return null;
  return matching(game, target, scope).filter((each) => each !== card); // [heist.program]
}

function putDown(game: HeistGame, card: Thing, { target }: Aimed): void {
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
