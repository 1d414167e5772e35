// Building, shuffling and dealing.

import { roll } from "./chance";
import type { Game } from "./game";
import type { Setup, World } from "./world";

export function shuffleDeck<W extends World>(game: Game<W>, player: number): void {
  const deck = game.row(player, "deck");
  for (let last = deck.length - 1; last > 0; last--) {
    const other = roll(game, last + 1); // [random.shuffle]
    [deck[last], deck[other]] = [deck[other], deck[last]];
  }
  game.reorder(player, "deck", deck);
  game.record({ event: "Shuffled", player });
}

/** Builds every deck, then shuffles those that ask for it, and only then draws. */
export function dealOpeningHands<W extends World>(
  game: Game<W>,
  { players }: Setup,
  drawCard: (game: Game<W>, player: number) => void,
): void {
  for (const [player, seat] of players.entries()) {
    for (const name of seat.deck) game.create(name, player, "deck");
  }
  for (const [player, seat] of players.entries()) {
    if (seat.shuffle) shuffleDeck(game, player);
  }
  for (const [player, seat] of players.entries()) {
    for (let drawn = 0; drawn < seat.draw; drawn++) drawCard(game, player);
  }
}
