// The small things that happen to cards, dice and players.

import { roll } from "../kernel/chance";
import { gearOn, reputationOf } from "./table";
import type { HeistGame, Thing, TurnStep } from "./world";

export function beginTurnStep(game: HeistGame, step: TurnStep): void {
  game.changeTable({ step });
  game.announce("StepStarted", { step });
}

/** Moves a card as it is, and makes it the newest in the order of triggers and auras. */
export function arrive(game: HeistGame, card: Thing, zone: string): void {
  game.move(card, zone);
  game.stampArrival(card);
}

/** [heist.fresh] */
export function putAway(game: HeistGame, card: Thing, zone: "hand" | "graveyard" | "gone"): void {
  game.renew(card);
  arrive(game, card, zone);
}

export function drawCard(game: HeistGame, player: number): void {
  const [top] = game.row(player, "deck");
  if (!top) return callTime(game);
  putAway(game, top, "hand");
  game.announce("Drawn", { player, id: top.id });
}

/** Unlike a draw, this shows the card to both players. [heist.search] */
export function find(game: HeistGame, card: Thing): void {
  putAway(game, card, "hand");
  game.announce("Found", { player: card.player, id: card.id });
}

/** [heist.time] */
function callTime(game: HeistGame): void {
  const lead = reputationOf(game, 0) - reputationOf(game, 1);
  if (lead === 0) game.end("draw");
  else game.end(lead > 0 ? 0 : 1);
}

export function gainCredits(game: HeistGame, player: number, amount: number): void {
  if (amount <= 0) return;
  game.changeSeat(player, { credits: game.seat(player).credits + amount });
  game.announce("CreditsGained", { player, amount });
}

export function canAfford(game: HeistGame, player: number, amount: number): boolean {
  return game.seat(player).credits >= amount;
}

export function payCredits(game: HeistGame, player: number, amount: number): void {
  game.changeSeat(player, { credits: game.seat(player).credits - amount });
}

export function spend(game: HeistGame, card: Thing): void {
  game.change(card, { spent: true });
  game.announce("Spent", { id: card.id });
}

export function defeat(game: HeistGame, unit: Thing): void {
  putAway(game, unit, unit.printed.type === "leader" ? "gone" : "graveyard"); // [heist.gone]
  game.announce("Defeated", { id: unit.id });
  game.notify({ about: { defeated: unit.id, selfDefeated: unit.id } });
  for (const gear of gearOn(game, unit)) {
    putAway(game, gear, "graveyard"); // [heist.follow]
    game.announce("GearLost", { id: gear.id });
  }
}

export function returnToHand(game: HeistGame, card: Thing): void {
  if (card.printed.type === "leader") return defeat(game, card); // [heist.gone]
  putAway(game, card, "hand");
  game.announce("ReturnedToHand", { player: card.player, id: card.id });
  for (const gear of gearOn(game, card)) returnToHand(game, gear); // [heist.follow]
}

export function rollDie(game: HeistGame, die: Thing): void {
  const value = roll(game, die.printed.sides!) + 1;
  game.change(die, { value });
  game.announce("Rolled", { id: die.id, value });
}

export function steal(game: HeistGame, die: Thing, thief: Thing): void {
  const { player } = thief;
  game.move(die, "haul", { player });
  game.announce("Stolen", { player, id: die.id, source: thief.id });
  game.notify({ about: { steals: thief.id, stolen: die.id } });
}
