// Players are the first entities of every game, so a player's id is also their number.

import type { Side } from "./common-words";
import type { Scope } from "./world";

/** The piece that stands for a player in a game without heroes. */
export const PLAYER_PIECE = { name: "Player", type: "player" } as const;

/** In a game of two. */
export function opponentOf(player: number): number {
  return 1 - player;
}

/** In a game of two. */
export function playerOn(side: Side, scope: Scope): number {
  return side === "friendly" ? scope.player : opponentOf(scope.player);
}
