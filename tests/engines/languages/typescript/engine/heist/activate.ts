// The `activate` action. [heist.activate]

import { matching, runEffects, select } from "../kernel/language";
import { type Routine, step } from "../kernel/routine";
import type { ActionRule } from "../kernel/ruleset";
import { aimedScope, targetObjection, withEachTarget } from "../kernel/targets";
import { scopeOf } from "../kernel/triggers";
import type { Cost } from "./cards";
import { canAfford, payCredits, spend } from "./moves";
import { WORKING_ZONES, isCrew, isDefending, workingCards } from "./table";
import type { Actions, Heist, HeistGame, Thing } from "./world";

export const activate: ActionRule<Heist, Actions["activate"]> = {
  candidates: (game) =>
    workingCards(game).flatMap((card) =>
      withEachTarget({ card: card.id }, legalTargets(game, card)),
    ),

  objection(game, action) {
    if (isDefending(game)) return "WrongTime";
    const card = game.findIn(action.card, action.player, ...WORKING_ZONES);
    if (!card?.printed.activated) return "NoAbility";
    const rehearsal = game.copy();
    if (!payCosts(rehearsal, rehearsal.entity(card.id))) return "CannotPay";
    return targetObjection(action, legalTargets(game, card));
  },

  *perform(game, action): Routine {
    const card = game.entity(action.card);
    yield* step(game, () => {
      game.announce("Activated", { player: card.player, id: card.id });
      payCosts(game, card);
    });
    yield* runEffects(game, card.printed.activated!.effects, aimedScope(card, action));
  },
};

/** `null` if the ability takes no target. */
function legalTargets(game: HeistGame, card: Thing): Thing[] | null {
  const filter = card.printed.activated?.target;
  return filter ? matching(game, filter, scopeOf(card)) : null;
}

/** Pays each in turn, and says whether it could. Ask first on a copy of the game. */
function payCosts(game: HeistGame, card: Thing): boolean {
  return card.printed.activated!.costs.every((cost) => payCost(game, card, cost));
}

function payCost(game: HeistGame, card: Thing, cost: Cost): boolean {
  if ("credits" in cost) {
    if (!canAfford(game, card.player, cost.credits)) return false;
    payCredits(game, card.player, cost.credits);
  } else {
    const payer = select(game, cost.spend, scopeOf(card)).find(isCrew); // [heist.spent]
    if (!payer || payer.spent) return false;
    spend(game, payer);
  }
  return true;
}
