// Effects that hurt, heal and destroy. Those that `ifYouDo` can try say whether they did anything.

import { type EffectMeanings, evaluate, inOneStep, select } from "../../kernel/language";
import { step } from "../../kernel/routine";
import type { HealthEffects, Selector } from "../cards";
import { hit, markDestroyed, restoreHealth } from "../damage";
import { intercept } from "../interceptors";
import { randomPick } from "../queries";
import { spellDamageOf } from "../stats";
import type { Scope, Tavern, TavernGame } from "../world";
import { heroOf } from "../zones";

export const healthEffects: EffectMeanings<Tavern, HealthEffects> = {
  damage: inOneStep((game, { to, amount }, scope) =>
    dealDamage(game, to, evaluate(game, amount, scope), scope),
  ),

  *splitDamage(game, { among, amount }, scope) {
    const source = game.entity(scope.source);
    const hits = yield* step(game, () => damageDealt(game, evaluate(game, amount, scope), scope));
    for (let made = 0; made < hits; made++) {
      yield* step(game, () => {
        // [targeting.split]
        for (const victim of randomPick(game, among, scope)) hit(game, source, victim, 1);
      });
    }
  },

  heal: inOneStep((game, { to, amount: value }, scope) => {
    const amount = evaluate(game, value, scope);
    const source = game.entity(scope.source);
    const healing = intercept(game, { moment: "healingDone", source, amount });
    const isTurned = healing.stoppedBy === "dealDamageInstead"; // [values.heal-to-damage]
    if (isTurned) return dealDamage(game, to, healing.amount, scope);
    return select(game, to, scope)
      .map((target) => restoreHealth(game, target, healing.amount))
      .includes(true);
  }),

  destroy: inOneStep((game, { to }, scope) =>
    select(game, to, scope)
      .map((target) => markDestroyed(game, target))
      .includes(true),
  ),

  gainArmor: inOneStep((game, { amount: value }, scope) => {
    const { player } = scope;
    const amount = evaluate(game, value, scope);
    if (amount === 0) return; // [effects.nothing]
    game.changeSeat(player, { armor: game.seat(player).armor + amount });
    game.announce("ArmorGained", { target: heroOf(game, player).id, amount });
  }),
};

function dealDamage(game: TavernGame, to: Selector, printed: number, scope: Scope): boolean {
  const amount = damageDealt(game, printed, scope);
  return select(game, to, scope)
    .map((target) => hit(game, game.entity(scope.source), target, amount))
    .includes(true);
}

/** An effect's amount with Spell Damage, once it has passed its interceptors. [values.doubling] */
function damageDealt(game: TavernGame, printed: number, scope: Scope): number {
  const source = game.entity(scope.source);
  const isSpell = source.printed.type === "spell"; // [values.spell-damage]
  const amount = printed + (isSpell ? spellDamageOf(game, scope.player) : 0);
  return intercept(game, { moment: "damageDealt", source, amount }).amount; // [intercept.moments]
}
