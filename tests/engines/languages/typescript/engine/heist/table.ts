// Reading the table.

import { boostedStat, hasBoostedKeyword } from "../kernel/boosts";
import { sumOf } from "../kernel/numbers";
import type { Keyword } from "./cards";
import type { HeistGame, Thing } from "./world";

/** Where text works. No face-down leader is there, which is all it takes. [heist.face-down] */
export const WORKING_ZONES = ["board", "leaders", "gear"];

export function workingCards(game: HeistGame): Thing[] {
  return WORKING_ZONES.flatMap((zone) => game.everyRow(zone));
}

/** Whatever its printed type. [heist.deploy] */
export function isUnit(thing: Thing): boolean {
  return thing.zone === "board";
}

/** A unit or a face-up leader: what can be spent, carry gear and be reached by auras. */
export function isCrew(thing: Thing): boolean {
  return isUnit(thing) || thing.zone === "leaders"; // [heist.leader]
}

export function crewOf(game: HeistGame, player: number): Thing[] {
  return [...game.row(player, "board"), ...game.row(player, "leaders")];
}

export function isInHaul(thing: Thing): boolean {
  return thing.zone === "haul"; // [heist.dice-effects]
}

export function isDefending(game: HeistGame): boolean {
  return game.table.step === "defend";
}

/** One that has left the board and been played again has the same id, but is a new unit. */
export function hasStayed(unit: Thing, since: number): boolean {
  return isUnit(unit) && unit.arrival < since; // [heist.fresh]
}

export function isAttacking({ table: { attack } }: HeistGame, thing: Thing): boolean {
  return attack?.attacker === thing.id && hasStayed(thing, attack.declaredAt); // [heist.attacking]
}

/** Oldest first. */
export function gearOn(game: HeistGame, host: Thing): Thing[] {
  return game.row(host.player, "gear").filter((gear) => gear.host === host.id);
}

export function reputationOf(game: HeistGame, player: number): number {
  return sumOf(game.row(player, "haul"), (die) => die.value!); // [heist.reputation]
}

export function powerOf(game: HeistGame, card: Thing): number | null {
  const { power } = card.printed;
  if (power === undefined) return null;
  return isCrew(card) ? boostedStat(game, card, "power", power) : power; // [heist.power]
}

export function hasKeyword(game: HeistGame, card: Thing, keyword: Keyword): boolean {
  if (isCrew(card)) return hasBoostedKeyword(game, card, keyword);
  return !!card.printed.keywords?.includes(keyword);
}
