// The `attack` action.

import { aurasOn } from "../kernel/auras";
import { opponentOf } from "../kernel/players";
import type { Routine } from "../kernel/routine";
import type { ActionRule, Objection } from "../kernel/ruleset";
import { setUnderWay } from "./aiming";
import { hit } from "./damage";
import { oneStepPhase } from "./death";
import { hasKeyword, isExposedTo, useUpKeyword } from "./keywords";
import { attackOf } from "./stats";
import type { Actions, Card, Tavern, TavernGame } from "./world";
import { characters, isCharacter, isOnBoard } from "./zones";

export const attack: ActionRule<Tavern, Actions["attack"]> = {
  candidates: (game, player) =>
    sideOf(game, player).flatMap(({ id: attacker }) =>
      sideOf(game, opponentOf(player)).map(({ id: target }) => ({ attacker, target })),
    ),

  objection(game, { player, ...action }) {
    const attacker = sideOf(game, player).find(({ id }) => id === action.attacker);
    if (!attacker) return "NotYourAttacker"; // [combat.target]
    if (attackOf(game, attacker) === 0) return "NoAttack";
    if (hasKeyword(game, attacker, "frozen")) return "Frozen"; // [combat.freeze]
    return readinessObjection(game, attacker) ?? defenderObjection(game, player, action.target);
  },

  *perform(game, { player, target, ...action }): Routine {
    const attacker = game.entity(action.attacker);
    const declaredAt = game.now;
    yield* oneStepPhase(game, () => declare(game, attacker, target)); // [combat.declared]
    yield* oneStepPhase(game, () => {
      const underWay = game.table.underWay!;
      const defender = game.entity(underWay.target!); // [secret.redirect]
      const areBothHere = hasStayed(attacker, declaredAt) && hasStayed(defender, underWay.aimedAt);
      const isStillOurs = attacker.player === player; // [identity.control]
      if (areBothHere && isStillOurs) tradeBlows(game, attacker, defender);
      game.changeTable({ underWay: null });
    });
  },
};

/** Frozen characters that have missed an attack thaw. [combat.freeze] */
export function thaw(game: TavernGame, player: number): void {
  for (const character of sideOf(game, player)) {
    if (readinessObjection(game, character) === null) useUpKeyword(game, character, "frozen");
  }
}

function sideOf(game: TavernGame, player: number): Card[] {
  return characters(game).filter((character) => character.player === player);
}

/** One that has left play and been put back has the same id, but is out of the fight. */
function hasStayed(character: Card, since: number): boolean {
  return isCharacter(character) && character.arrival < since; // [combat.declared]
}

function attacksMade(game: TavernGame, { attacks }: Card): number {
  return attacks.turn === game.table.turn ? attacks.count : 0;
}

/** [combat.readiness] */
function readinessObjection(game: TavernGame, attacker: Card): Objection {
  const isNew = attacker.joinedSideOnTurn === game.table.turn && !attacker.borrowed;
  if (isNew && !hasKeyword(game, attacker, "charge")) return "SummoningSick";
  const allowances = aurasOn(game, attacker, (aura) => "attacksPerTurn" in aura);
  const allowed = Math.max(1, ...allowances.map(({ aura }) => aura.attacksPerTurn!));
  return attacksMade(game, attacker) >= allowed ? "AlreadyAttacked" : null; // [combat.windfury]
}

function defenderObjection(game: TavernGame, player: number, target: number): Objection {
  const enemies = sideOf(game, opponentOf(player));
  const exposed = enemies.filter((enemy) => isExposedTo(game, enemy, player));
  const defender = exposed.find(({ id }) => id === target);
  if (!defender) return "IllegalTarget"; // [combat.stealth]
  const taunts = exposed.filter((each) => hasKeyword(game, each, "taunt")); // [combat.taunt]
  return taunts.some(isOnBoard) && !taunts.includes(defender) ? "MustAttackTaunt" : null;
}

function declare(game: TavernGame, attacker: Card, target: number): void {
  useUpKeyword(game, attacker, "stealth"); // [combat.stealth]
  const attacks = { turn: game.table.turn, count: attacksMade(game, attacker) + 1 };
  game.change(attacker, { attacks });
  setUnderWay(game, attacker, target);
  game.notify({ about: { attacks: attacker.id } }); // [secret.before-attack]
}

function tradeBlows(game: TavernGame, attacker: Card, defender: Card): void {
  const blow = attackOf(game, attacker); // Both are read before either hit. [combat.simultaneous]
  const blowBack = isOnBoard(defender) ? attackOf(game, defender) : 0; // [hero.attack]
  hit(game, attacker, defender, blow);
  hit(game, defender, attacker, blowBack);
  game.notify({ about: {}, defender: defender.id });
  const [weapon] = isOnBoard(attacker) ? [] : game.row(attacker.player, "weapon");
  if (!weapon) return;
  game.change(weapon, { durabilityLost: weapon.durabilityLost + 1 }); // [hero.weapon]
  game.announce("DurabilityLost", { id: weapon.id });
}
