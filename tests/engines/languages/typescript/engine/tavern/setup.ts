// Starting a game, and placing cards in one. No card answers either. [setup.quiet]

import { askFor } from "../kernel/choices";
import { dealOpeningHands, shuffleDeck } from "../kernel/decks";
import type { Routine } from "../kernel/routine";
import { NOWHERE } from "../kernel/world";
import { equipWeapon, laySecret, putOnBoard, slotAt } from "./board";
import type { Printed } from "./cards";
import { phase } from "./death";
import { addToHand, drawCard, drawCards } from "./hands";
import { capHealth } from "./stats";
import type { Placement, SeatSetup, Setup, TavernGame } from "./world";
import { hasRoom, heroOf } from "./zones";

const PLAIN_HERO: Printed = { name: "Hero", type: "hero", health: 30 };

export function* setUp(game: TavernGame, setup: Setup): Routine {
  const { players } = setup;
  const seats = players.map(({ mana, armor }) => {
    return { mana, crystals: mana, armor, overload: 0, fatigue: 0 };
  });
  game.begin(setup, { playedThisTurn: [], underWay: null }, seats);
  seatHeroes(game, players);
  dealOpeningHands(game, setup, drawCard);
  // Made now, so that an unknown name is an error of `new_game` and not of the last mulligan.
  const bonusCards = players.flatMap((seat, player) =>
    (seat.bonus ?? []).map((name) => game.create(name, player, NOWHERE)),
  );
  if (setup.mulligan) for (const player of game.players) yield* mulligan(game, player);
  for (const card of bonusCards) addToHand(game, card);
  capHealth(game);
  if (setup.mulligan) yield* phase(game, drawCards(game, game.table.current, 1));
}

function seatHeroes(game: TavernGame, seats: readonly SeatSetup[]): void {
  for (const [player, seat] of seats.entries()) {
    const hero = game.create(seat.hero ?? PLAIN_HERO, player, "hero");
    // Below 0, since heroes come before every card in the order of play.
    const arrival = player - seats.length;
    game.change(hero, { arrival, damage: hero.printed.health! - seat.health });
  }
  for (const player of game.players) {
    const { power } = heroOf(game, player).printed;
    if (power !== undefined) game.create(power, player, "power");
  }
}

/** [choice.mulligan] */
function* mulligan(game: TavernGame, player: number): Routine {
  const question = { player, about: "mulligan", source: null, min: 0, max: Infinity };
  const returned = yield* askFor(game, game.row(player, "hand"), question);
  for (const card of returned) game.move(card, "deck");
  returned.forEach(() => drawCard(game, player));
  if (returned.length > 0) shuffleDeck(game, player);
}

export function place(game: TavernGame, placement: Placement): number | null {
  const { name, player, zone, position, damage } = placement;
  if (!hasRoom(game, player, zone)) return null;
  const card = game.create(name, player, NOWHERE);
  if (zone === "board") {
    putOnBoard(game, card, slotAt(game, player, position));
    game.change(card, { damage: damage ?? 0, joinedSideOnTurn: 0 });
  } else if (zone === "weapon") {
    equipWeapon(game, card);
  } else if (zone === "secrets") {
    laySecret(game, card);
  } else {
    game.move(card, zone);
  }
  capHealth(game); // A newcomer can part a minion from its aura. [aura.health-loss]
  return card.id;
}
