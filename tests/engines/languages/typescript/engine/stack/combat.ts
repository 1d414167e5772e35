// Declaring attackers and blockers, and the damage that follows.

import { step } from "../kernel/routine";
import type { ActionRule } from "../kernel/ruleset";
import { dealDamage } from "./moves";
import { attackOf, creaturesOf, hasKeyword, healthOf, seatsFrom } from "./table";
import type { Actions, Stack, StackGame, Thing } from "./world";

interface Hit {
  readonly target: Thing;
  readonly amount: number;
}

/** [stack.attack] */
export const attack: ActionRule<Stack, Actions["attack"]> = {
  candidates: (game, player) =>
    creaturesOf(game, player).flatMap(({ id: attacker }) =>
      game.players.map((target) => ({ attacker, target })),
    ),

  objection(game, { player, target, ...action }) {
    if (game.table.step !== "attack") return "WrongTime";
    const attacker = creaturesOf(game, player).find(({ id }) => id === action.attacker);
    if (!attacker) return "NotYourCreature";
    if (attacker.tapped) return "Tapped";
    const isNew = attacker.enteredOnTurn === game.table.turn;
    if (isNew && !hasKeyword(game, attacker, "swift")) return "SummoningSick";
    return target !== player && seatsFrom(game, 0).includes(target) ? null : "IllegalTarget";
  },

  perform: (game, { attacker, target }) =>
    step(game, () => {
      game.change(game.entity(attacker), { tapped: true, attacking: target, declaredAt: game.now });
      game.changeTable({ defenders: [...new Set([...game.table.defenders, target])] });
      game.announce("AttackDeclared", { attacker, target });
      game.notify({ about: { attacks: attacker } });
    }),
};

/** [stack.block] */
export const block: ActionRule<Stack, Actions["block"]> = {
  candidates: (game, player) =>
    attackers(game).flatMap(({ id: attacker }) =>
      creaturesOf(game, player).map(({ id: blocker }) => ({ blocker, attacker })),
    ),

  objection(game, { player, ...action }) {
    if (game.table.step !== "block") return "WrongTime";
    const blocker = creaturesOf(game, player).find(({ id }) => id === action.blocker);
    if (!blocker) return "NotYourCreature";
    if (blocker.tapped) return "Tapped";
    if (blocker.blocking !== null) return "AlreadyBlocking";
    const [attacker] = game.listOf(action.attacker);
    if (attacker?.attacking !== player) return "IllegalTarget";
    const soars = (creature: Thing) => hasKeyword(game, creature, "soaring");
    return soars(attacker) && !soars(blocker) ? "OutOfReach" : null;
  },

  perform: (game, { blocker, attacker }) =>
    step(game, () => {
      game.change(game.entity(blocker), { blocking: attacker, declaredAt: game.now });
      game.change(game.entity(attacker), { wasBlocked: true });
      game.announce("BlockDeclared", { blocker, attacker });
    }),
};

/** Works out every hit before any lands, and ends the combat. [stack.combat-damage] */
export function dealCombatDamage(game: StackGame): void {
  const hits = attackers(game).flatMap((attacker) => hitsAround(game, attacker));
  for (const { target, amount } of hits) dealDamage(game, target, amount);
  for (const fighter of declared(game)) {
    game.change(fighter, { attacking: null, blocking: null, wasBlocked: false });
  }
}

/** Attackers and blockers, in the order declared. */
function declared(game: StackGame): Thing[] {
  return game
    .everyRow("board")
    .filter(({ attacking, blocking }) => attacking !== null || blocking !== null)
    .sort((first, second) => first.declaredAt - second.declaredAt);
}

function attackers(game: StackGame): Thing[] {
  return declared(game).filter(({ attacking }) => attacking !== null);
}

/** An attacker's own hits, and then those of its blockers. */
function hitsAround(game: StackGame, attacker: Thing): Hit[] {
  let left = attackOf(game, attacker);
  // [stack.stays-blocked]
  if (!attacker.wasBlocked) return [{ target: game.entity(attacker.attacking!), amount: left }];
  const blockers = declared(game).filter(({ blocking }) => blocking === attacker.id);
  const dealt = blockers.map((blocker): Hit => {
    const amount = blocker === blockers.at(-1) ? left : Math.min(left, healthOf(game, blocker));
    left -= amount;
    return { target: blocker, amount };
  });
  const taken = blockers.map((blocker) => ({ target: attacker, amount: attackOf(game, blocker) }));
  return [...dealt, ...taken];
}
