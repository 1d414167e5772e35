// The `activate` action: Hero Powers, and minions' activated abilities.

import { holds, runEffects } from "../kernel/language";
import { type Routine, step } from "../kernel/routine";
import type { ActionRule } from "../kernel/ruleset";
import { aimedScope, targetObjection, withEachTarget } from "../kernel/targets";
import { scopeOf } from "../kernel/triggers";
import { legalTargets } from "./aiming";
import type { Usable } from "./cards";
import { payCosts, spendMana } from "./costs";
import { phase } from "./death";
import type { Actions, Card, Tavern, TavernGame } from "./world";
import { minionsOf } from "./zones";

type ActivateKeys = Actions["activate"];

export const activate: ActionRule<Tavern, ActivateKeys> = {
  candidates: (game, player) =>
    [...game.row(player, "power"), ...minionsOf(game, player)].flatMap((card) => {
      const indexed = (card.printed.abilities ?? []).map((_, ability) => ({ ability }));
      return [{}, ...indexed].flatMap((which) => {
        const keys = { card: card.id, ...which };
        const targets = legalTargets(game, scopeOf(card), abilityOf(card, keys)?.target);
        return withEachTarget(keys, targets);
      });
    }),

  objection(game, action) {
    const card = game.findIn(action.card, action.player, "power", "board");
    const ability = card && abilityOf(card, action);
    if (!ability) return "NoAbility"; // [activate.own]
    const lastUse = card.activatedOnTurn[slotNamedBy(action)];
    if (lastUse === game.table.turn) return "AlreadyUsed"; // [hero.power]
    if (ability.cost! > game.seat(card.player).mana) return "NotEnoughMana";
    if (!holds(game, ability.requires, scopeOf(card))) return "ConditionNotMet"; // [cost.condition]
    const badAim = targetObjection(action, legalTargets(game, scopeOf(card), ability.target));
    if (badAim || !ability.costs) return badAim;
    const rehearsal = game.copy(); // [cost.rehearsal]
    return payFor(rehearsal, rehearsal.entity(card.id), action) ? null : "CannotPay";
  },

  perform: (game, action) => phase(game, use(game, game.entity(action.card), action)),
};

function abilityOf({ printed, silenced }: Card, { ability }: ActivateKeys): Usable | undefined {
  if (silenced) return undefined; // [activate.own]
  if (ability == null) return printed.type === "power" ? printed : printed.activated;
  return printed.abilities?.find((_, index) => index === ability); // [activate.several]
}

/** Each ability's use is recorded apart from the others'. [activate.several] */
function slotNamedBy({ ability }: ActivateKeys): string {
  return String(ability ?? "unnumbered");
}

/** Says whether every cost could be paid. */
function payFor(game: TavernGame, card: Card, keys: ActivateKeys): boolean {
  const { cost, costs } = abilityOf(card, keys)!;
  spendMana(game, card.player, cost!);
  const activatedOnTurn = { ...card.activatedOnTurn, [slotNamedBy(keys)]: game.table.turn };
  game.change(card, { activatedOnTurn });
  game.announce("Activated", { player: card.player, id: card.id });
  return payCosts(game, costs, aimedScope(card, keys));
}

/** [activate.sequence] */
function* use(game: TavernGame, card: Card, keys: ActivateKeys): Routine {
  // Both are read first, since a cost may silence the card or move it.
  const { effects } = abilityOf(card, keys)!;
  const scope = aimedScope(card, keys);
  yield* step(game, () => payFor(game, card, keys));
  yield* runEffects(game, effects, scope);
}
