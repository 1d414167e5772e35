// Modules 01-04 in TypeScript. The tests copy this folder over the starter's src/.

import { type Action, perform, refusalOf } from "./engine/actions";
import type { Library } from "./engine/cards";
import { draw, shuffle } from "./engine/effects";
import { type Event, Game, HERO_HEALTH, type Opening } from "./engine/state";

export { legalActions } from "./engine/actions";
export { loadCards } from "./engine/cards";
export { place } from "./engine/effects";

type Seat = Opening & { deck: string[]; shuffle: boolean; draw: number };

export function listCards(library: Library) {
  return [...library.values()].map((card) => ({ attack: null, health: null, ...card }));
}

export function newGame(library: Library, setup: { seed: number; rolls: number[]; players: Seat[] }) {
  const { seed, rolls, players } = setup;
  const openings = players.map(({ mana, health, armor }) => ({ mana, health, armor }));
  const game = new Game(library, [{ event: "_Began", seed, rolls, players: openings }]);
  players.forEach(({ deck }, player) => {
    for (const name of deck) game.emit({ event: "_Created", player, name, zone: "deck", damage: 0 });
  });
  players.forEach((seat, player) => seat.shuffle && shuffle(game, player));
  players.forEach((seat, player) => draw(game, player, seat.draw));
  return game;
}

export function view(game: Game) {
  const describe = (id: number) => {
    const { printed, damage } = game.cards.get(id)!;
    const { name, cost, attack = null, health = null } = printed;
    return { id, name, cost, attack, health: health && health - damage, max_health: health };
  };
  const players = game.players.map(({ health, armor, mana, crystals, ...zones }, id) => ({
    hero: { id, health, max_health: HERO_HEALTH, armor },
    mana,
    crystals,
    deck: zones.deck.map(describe),
    hand: zones.hand.map(describe),
    board: zones.board.map(describe),
    graveyard: zones.graveyard.map(describe),
  }));
  return { turn: game.turn, current: game.current, winner: game.winner, players };
}

export function log(game: Game) {
  return game.log;
}

export function rebuild(library: Library, events: Event[]) {
  return new Game(library, events);
}

export function copy(game: Game) {
  return rebuild(game.library, game.log);
}

export function whyNot(game: Game, action: Action) {
  const code = refusalOf(game, action);
  return code && { code, message: code };
}

export function act(game: Game, action: Action) {
  const refusal = whyNot(game, action);
  if (!refusal) perform(game, action);
  return refusal;
}
