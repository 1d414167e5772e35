// Putting cards into play. A slot is an index in the row that counts the markers of the dead.

import { NOWHERE } from "../kernel/world";
import type { Printed } from "./cards";
import type { Card, Scope, TavernGame } from "./world";
import { isOnBoard, minionsOf } from "./zones";

const MARKER: Printed = { name: "Marker", type: "marker" };

export function slotOf(game: TavernGame, card: Card): number {
  return game.row(card.player, "board").indexOf(card);
}

/** The slot that has `position` minions to its left, or none for the right end. */
export function slotAt(game: TavernGame, player: number, position: number | null | undefined) {
  const displaced = position == null ? undefined : minionsOf(game, player)[position];
  return displaced && slotOf(game, displaced);
}

/** Where a card's text puts a minion on a player's side, or none for the right end. */
export function tokenSlot(game: TavernGame, player: number, scope: Scope): number | undefined {
  const summoner = game.entity(scope.source);
  if (summoner.player !== player) return undefined; // [choice.put-into-play]
  if (isOnBoard(summoner)) return slotOf(game, summoner) + 1; // [triggers.token]
  const marker = game.row(player, "board").find(({ host }) => host === summoner.id);
  return marker && slotOf(game, marker); // [death.position]
}

/** Seats a newcomer in its player's row, without announcing it. */
export function takeSlot(game: TavernGame, minion: Card, slot: number | undefined): void {
  game.move(minion, "board", { index: slot });
  game.stampArrival(minion);
  game.change(minion, { joinedSideOnTurn: game.table.turn });
}

export function putOnBoard(game: TavernGame, minion: Card, slot: number | undefined): void {
  takeSlot(game, minion, slot);
  const position = minionsOf(game, minion.player).indexOf(minion);
  game.announce("Summoned", { player: minion.player, id: minion.id, position });
}

export function equipWeapon(game: TavernGame, weapon: Card): void {
  for (const old of game.row(weapon.player, "weapon")) removeWeapon(game, old); // [hero.weapon]
  game.move(weapon, "weapon");
  game.stampArrival(weapon);
  game.announce("Equipped", { player: weapon.player, id: weapon.id });
}

export function removeWeapon(game: TavernGame, weapon: Card): void {
  game.move(weapon, "graveyard");
  game.announce("WeaponDestroyed", { id: weapon.id });
}

export function laySecret(game: TavernGame, secret: Card): void {
  game.move(secret, "secrets");
  game.stampArrival(secret); // [secret.once]
  game.change(secret, { sprung: false }); // It may have been played again from the graveyard.
}

export function markers(game: TavernGame): Card[] {
  return game.everyRow("board").filter((card) => card.printed.type === "marker");
}

export function leaveMarker(game: TavernGame, minion: Card): void {
  const marker = game.create(MARKER, minion.player, NOWHERE);
  game.change(marker, { host: minion.id });
  game.move(marker, "board", { index: slotOf(game, minion) });
}

export function clearMarkers(game: TavernGame): void {
  for (const marker of markers(game)) game.move(marker, NOWHERE);
}
