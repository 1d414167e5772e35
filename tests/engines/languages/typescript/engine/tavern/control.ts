// Minions changing sides.

import { opponentOf } from "../kernel/players";
import { markDestroyed } from "./damage";
import type { Card, TavernGame } from "./world";
import { characters, hasRoom } from "./zones";

export function changeSides(game: TavernGame, minion: Card, terms: { borrowed: boolean }): void {
  const player = opponentOf(minion.player);
  if (!hasRoom(game, player, "board")) {
    markDestroyed(game, minion); // [identity.control]
    return;
  }
  game.move(minion, "board", { player });
  game.change(minion, { joinedSideOnTurn: game.table.turn, borrowed: terms.borrowed });
  game.announce("ControlChanged", { player, id: minion.id });
}

export function returnBorrowed(game: TavernGame): void {
  for (const minion of characters(game).filter((character) => character.borrowed)) {
    changeSides(game, minion, { borrowed: false }); // [identity.borrow]
  }
}
