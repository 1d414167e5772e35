// Who and what is at the table, and a creature's numbers.

import { boostedStat, hasBoostedKeyword } from "../kernel/boosts";
import { byArrival } from "../kernel/triggers";
import type { Keyword } from "./cards";
import type { StackGame, Thing } from "./world";

/** The players still in the game, in seat order from this seat. [stack.three] [stack.leave] */
export function seatsFrom(game: StackGame, first: number): number[] {
  const { players } = game;
  return players
    .map((offset) => (first + offset) % players.length)
    .filter((player) => !game.seat(player).out);
}

export function tableOrder(game: StackGame): Thing[] {
  return seatsFrom(game, 0).flatMap((player) => [
    game.entity(player),
    ...game.row(player, "board"),
  ]);
}

/** Bottom first. Each player's row holds only their own part of it. [stack.last-first] */
export function theStack(game: StackGame): Thing[] {
  return game.everyRow("stack").sort(byArrival);
}

export function isDeclaring(game: StackGame): boolean {
  return game.table.step === "attack" || game.table.step === "block";
}

export function isPlayer(game: StackGame, thing: Thing): boolean {
  return thing.printed.type === "player" && !game.seat(thing.player).out;
}

export function isCard({ printed }: Thing): boolean {
  return printed.type !== "player" && printed.type !== "trigger";
}

export function isOnBoard(thing: Thing): boolean {
  return thing.zone === "board";
}

export function isCreatureCard(thing: Thing): boolean {
  return thing.printed.type === "creature";
}

export function isCreatureOnBoard(thing: Thing): boolean {
  return isOnBoard(thing) && isCreatureCard(thing);
}

export function creaturesOf(game: StackGame, player: number): Thing[] {
  return game.row(player, "board").filter(isCreatureCard);
}

export function attackOf(game: StackGame, creature: Thing): number {
  return boostedStat(game, creature, "attack", creature.printed.attack!);
}

export function maxHealthOf(game: StackGame, creature: Thing): number {
  return boostedStat(game, creature, "health", creature.printed.health!);
}

export function healthOf(game: StackGame, creature: Thing): number {
  return maxHealthOf(game, creature) - creature.damage; // [stack.damage]
}

export function hasKeyword(game: StackGame, thing: Thing, keyword: Keyword): boolean {
  return isCreatureCard(thing) && hasBoostedKeyword(game, thing, keyword);
}
