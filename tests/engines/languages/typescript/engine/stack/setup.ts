// Starting a game, and placing cards in one.

import { dealOpeningHands } from "../kernel/decks";
import { PLAYER_PIECE } from "../kernel/players";
import { drawCard } from "./moves";
import type { Placement, Setup, StackGame } from "./world";

export function setUp(game: StackGame, setup: Setup): void {
  const seats = setup.players.map(({ life, mana }) => {
    return { life, mana, crystals: mana, drewFromEmptyDeck: false, out: false };
  });
  game.begin(setup, { step: "main", toAct: 0, passed: [], defenders: [] }, seats);
  for (const player of game.players) game.create(PLAYER_PIECE, player, "player");
  dealOpeningHands(game, setup, drawCard);
}

export function place(game: StackGame, { name, player, zone, tapped, damage }: Placement): number {
  const card = game.create(name, player, zone);
  game.stampArrival(card);
  game.change(card, { tapped, damage });
  return card.id;
}
