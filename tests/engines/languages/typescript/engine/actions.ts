import { LIMITS, draw, resolve } from "./effects";
import type { Game } from "./state";

export type Action =
  | { action: "play"; player: number; card: number; position?: number | null }
  | { action: "end_turn"; player: number };

export function refusalOf(game: Game, action: Action): string | null {
  if (!["play", "end_turn"].includes(action.action)) return "UnknownAction";
  if (game.winner !== null) return "GameOver";
  if (action.player !== game.current) return "NotYourTurn";
  if (action.action === "end_turn") return null;
  const { hand, board, mana } = game.players[action.player];
  if (!hand.includes(action.card)) return "NotInHand";
  const card = game.printed(action.card);
  if (card.cost > mana) return "NotEnoughMana";
  if (card.type === "spell") return null;
  if (board.length >= LIMITS.board) return "BoardFull";
  const position = action.position ?? board.length;
  return position < 0 || position > board.length ? "BadPosition" : null;
}

export function legalActions(game: Game): Action[] {
  const player = game.current;
  const plays = game.players[player].hand.map((card): Action => ({ action: "play", player, card }));
  const all: Action[] = [...plays, { action: "end_turn", player }];
  return all.filter((action) => refusalOf(game, action) === null);
}

export function perform(game: Game, action: Action): void {
  const { player } = action;
  if (action.action === "end_turn") {
    game.emit({ event: "TurnEnded", player });
    game.emit({ event: "TurnStarted", player: 1 - player, turn: game.turn + 1 });
    draw(game, 1 - player);
  } else {
    const id = action.card;
    const card = game.printed(id);
    const position = action.position ?? game.players[player].board.length;
    game.emit({ event: "Played", player, id });
    if (card.type === "minion") game.emit({ event: "Summoned", player, id, position });
    card.effects?.forEach((effect) => resolve(game, player, effect));
  }
  const loser = game.players.findIndex((seat) => seat.health <= 0);
  if (loser >= 0) game.emit({ event: "GameEnded", winner: 1 - loser });
}
