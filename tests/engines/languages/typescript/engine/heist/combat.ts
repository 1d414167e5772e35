// An attack: declared, defended and resolved.

import { askFor } from "../kernel/choices";
import { opponentOf } from "../kernel/players";
import { type Routine, step } from "../kernel/routine";
import type { ActionRule } from "../kernel/ruleset";
import { beginTurnStep, defeat, steal } from "./moves";
import { hasKeyword, hasStayed, isAttacking, isDefending, powerOf } from "./table";
import type { Actions, Attack, Heist, HeistGame, Thing } from "./world";

const POWER_TO_STEAL_TWO = 6;

/** [heist.declare] */
export const attack: ActionRule<Heist, Actions["attack"]> = {
  candidates: (game, player) =>
    game
      .row(player, "board")
      .flatMap(({ id }) => openTargets(game, player).map((target) => ({ attacker: id, target }))),

  objection(game, { player, target, ...action }) {
    if (isDefending(game)) return "WrongTime";
    const attacker = game.findIn(action.attacker, player, "board");
    if (!attacker) return "NotYourUnit";
    if (attacker.spent) return "Spent";
    const isNew = attacker.enteredOnTurn === game.table.turn;
    if (isNew && !hasKeyword(game, attacker, "eager")) return "SummoningSick";
    return openTargets(game, player).includes(target) ? null : "IllegalTarget";
  },

  *perform(game, { attacker, target }): Routine {
    yield* step(game, () => {
      beginTurnStep(game, "declare");
      game.change(game.entity(attacker), { spent: true });
      const times = { declaredAt: game.now, aimedAt: game.now };
      game.changeTable({ attack: { attacker, target, blocked: false, ...times } });
      game.announce("AttackDeclared", { attacker, target });
      game.notify({ about: { attacks: attacker } });
    });
    beginTurnStep(game, "defend"); // [heist.defend]
  },
};

/** [heist.block] */
export const block: ActionRule<Heist, Actions["block"]> = {
  candidates: (game, player) => game.row(player, "board").map(({ id }) => ({ blocker: id })),

  objection(game, action) {
    if (!isDefending(game)) return "WrongTime";
    const blocker = game.findIn(action.blocker, action.player, "board");
    if (!blocker) return "NotYourUnit";
    if (blocker.spent) return "Spent";
    if (!hasKeyword(game, blocker, "blocker")) return "NotABlocker";
    return game.table.attack!.blocked ? "AlreadyBlocked" : null;
  },

  perform: (game, { blocker }) =>
    step(game, () => {
      game.change(game.entity(blocker), { spent: true });
      const aim = { target: blocker, aimedAt: game.now, blocked: true };
      game.changeTable({ attack: { ...game.table.attack!, ...aim } });
      game.announce("Blocked", { blocker });
      game.notify({ about: { blocks: blocker } });
    }),
};

export const pass: ActionRule<Heist, object> = {
  candidates: () => [{}],
  objection: (game) => (isDefending(game) ? null : "WrongTime"),

  *perform(game, { player }): Routine {
    game.announce("Passed", { player });
    beginTurnStep(game, "resolve");
    yield* resolveAttack(game, game.table.attack!);
    game.changeTable({ attack: null }); // [heist.attacking]
    beginTurnStep(game, "main");
  },
};

/** The rival, and the rival's spent units. */
function openTargets(game: HeistGame, player: number): number[] {
  const rival = opponentOf(player);
  const exposed = game.row(rival, "board").filter((unit) => unit.spent);
  return [rival, ...exposed.map(({ id }) => id)];
}

function* resolveAttack(game: HeistGame, { aimedAt, ...declared }: Attack): Routine {
  const attacker = game.entity(declared.attacker);
  const target = game.entity(declared.target);
  if (!isAttacking(game, attacker)) return; // [heist.broken-off]
  if (target.printed.type === "player") yield* rob(game, attacker, target.player);
  else if (hasStayed(target, aimedAt)) yield* step(game, () => fight(game, attacker, target));
}

/** [heist.fight] */
function fight(game: HeistGame, attacker: Thing, target: Thing): void {
  const lead = powerOf(game, attacker)! - powerOf(game, target)!;
  if (lead >= 0) defeat(game, target);
  if (lead <= 0) defeat(game, attacker);
}

/** [heist.steal] */
function* rob(game: HeistGame, attacker: Thing, victim: number): Routine {
  const power = powerOf(game, attacker)!;
  if (power === 0) return;
  const min = power >= POWER_TO_STEAL_TWO ? 2 : 1;
  const question = { player: attacker.player, about: "steal", source: attacker.id, min };
  const dice = yield* askFor(game, game.row(victim, "haul"), question);
  yield* step(game, () => dice.forEach((die) => steal(game, die, attacker)));
}
