// Where things are in the tavern.

import type { Card, TavernGame } from "./world";

const LIMITS: Readonly<Record<string, number>> = { hand: 10, board: 7, secrets: 5 };

export function heroOf(game: TavernGame, player: number): Card {
  return game.entity(player);
}

/** The row on the board, without the markers of the dead. */
export function minionsOf(game: TavernGame, player: number): Card[] {
  return game.row(player, "board").filter((card) => card.printed.type === "minion");
}

/** In table order. */
export function characters(game: TavernGame): Card[] {
  return game.derived.get("characters", [], () =>
    game.players.flatMap((player) => [heroOf(game, player), ...minionsOf(game, player)]),
  );
}

export function cardsInPlay(game: TavernGame): Card[] {
  return [...characters(game), ...game.everyRow("weapon")];
}

export function isOnBoard(card: Card): boolean {
  return card.zone === "board"; // [death.gone]
}

export function isCharacter(card: Card): boolean {
  return card.zone === "hero" || isOnBoard(card);
}

export function isInPlay(card: Card): boolean {
  return card.zone === "weapon" || isCharacter(card); // [hero.weapon-text]
}

/** Whether playing it from where it is would wipe what has happened to it. [cost.any-zone] */
export function comesBackAsPrinted(card: Card): boolean {
  return card.zone === "graveyard" && card.printed.type !== "spell";
}

/** [zones.hand-limit] [effects.board-limit] [secret.limit] */
export function hasRoom(game: TavernGame, player: number, zone: string): boolean {
  const held = zone === "board" ? minionsOf(game, player) : game.row(player, zone);
  return held.length < (LIMITS[zone] ?? Infinity);
}

export function neighboursOf(game: TavernGame, card: Card): Card[] {
  if (!isOnBoard(card)) return []; // [targeting.adjacent] [aura.adjacent]
  const row = minionsOf(game, card.player);
  const position = row.indexOf(card);
  return row.filter((_, other) => Math.abs(other - position) === 1);
}

export function namesMissing(game: TavernGame, player: number, names: readonly string[]): string[] {
  const present = minionsOf(game, player).map((minion) => minion.printed.name);
  return names.filter((name) => !present.includes(name));
}
