// The `activate` action: Hero Powers, and minions' activated abilities.

import { holds, runEffects } from "../kernel/language";
import { type Routine, step } from "../kernel/routine";
import type { ActionRule } from "../kernel/ruleset";
import { type Aimed, aimedScope, targetObjection, withEachTarget } from "../kernel/targets";
import { scopeOf } from "../kernel/triggers";
import { legalTargets } from "./aiming";
import type { Usable } from "./cards";
import { payCosts, spendMana } from "./costs";
import { phase } from "./death";
import type { Actions, Card, Tavern, TavernGame } from "./world";
import { minionsOf } from "./zones";

export const activate: ActionRule<Tavern, Actions["activate"]> = {
  candidates: (game, player) =>
    [...game.row(player, "power"), ...minionsOf(game, player)].flatMap((card) =>
      withEachTarget({ card: card.id }, legalTargets(game, card, abilityOf(card)?.target)),
    ),

  objection(game, action) {
    const card = game.findIn(action.card, action.player, "power", "board");
    const ability = card && abilityOf(card);
    if (!ability) return "NoAbility"; // [activate.own]
    if (card.activatedOnTurn === game.table.turn) return "AlreadyUsed"; // [hero.power]
    if (ability.cost! > game.seat(card.player).mana) return "NotEnoughMana";
    if (!holds(game, ability.requires, scopeOf(card))) return "ConditionNotMet"; // [cost.condition]
    const badAim = targetObjection(action, legalTargets(game, card, ability.target));
    if (badAim || !ability.costs) return badAim;
    const rehearsal = game.copy(); // [cost.rehearsal]
    return payFor(rehearsal, rehearsal.entity(card.id), action) ? null : "CannotPay";
  },

  perform: (game, action) => phase(game, use(game, game.entity(action.card), action)),
};

function abilityOf({ printed, silenced }: Card): Usable | undefined {
  if (printed.type === "power") return printed;
  return silenced ? undefined : printed.activated; // [activate.own]
}

/** Says whether every cost could be paid. */
function payFor(game: TavernGame, card: Card, aim: Aimed): boolean {
  const { cost, costs } = abilityOf(card)!;
  spendMana(game, card.player, cost!);
  game.change(card, { activatedOnTurn: game.table.turn });
  game.announce("Activated", { player: card.player, id: card.id });
  return payCosts(game, costs, aimedScope(card, aim));
}

/** [activate.sequence] */
function* use(game: TavernGame, card: Card, aim: Aimed): Routine {
  const { effects } = abilityOf(card)!;
  yield* step(game, () => payFor(game, card, aim));
  yield* runEffects(game, effects, aimedScope(card, aim));
}
