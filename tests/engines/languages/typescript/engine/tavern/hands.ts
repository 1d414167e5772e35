// Cards coming to a hand, and leaving it unplayed.

import { type Routine, step } from "../kernel/routine";
import { hit } from "./damage";
import type { Card, TavernGame } from "./world";
import { hasRoom, heroOf } from "./zones";

export function drawCard(game: TavernGame, player: number): void {
  const [top] = game.row(player, "deck");
  if (top) {
    deliver(game, top, "Drawn"); // [effects.draw]
    return;
  }
  const amount = game.seat(player).fatigue + 1; // [hero.fatigue]
  game.changeSeat(player, { fatigue: amount });
  game.announce("Fatigued", { player, amount });
  hit(game, heroOf(game, player), heroOf(game, player), amount);
}

export function* drawCards(game: TavernGame, player: number, count: number): Routine {
  for (let drawn = 0; drawn < count; drawn++) yield* step(game, () => drawCard(game, player));
}

export function addToHand(game: TavernGame, card: Card): void {
  if (hasRoom(game, card.player, "hand")) game.renew(card); // [choice.take]
  deliver(game, card, "AddedToHand");
}

function deliver(game: TavernGame, card: Card, event: "Drawn" | "AddedToHand"): void {
  const fits = hasRoom(game, card.player, "hand"); // [zones.hand-limit]
  game.move(card, fits ? "hand" : "graveyard");
  game.announce(fits ? event : "Burned", { player: card.player, id: card.id });
}

export function discardCard(game: TavernGame, card: Card): void {
  game.move(card, "graveyard");
  game.announce("Discarded", { player: card.player, id: card.id });
}
