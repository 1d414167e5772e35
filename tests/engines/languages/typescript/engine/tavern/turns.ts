// The `end_turn` action, which runs on to the point where the other player can act.

import { opponentOf } from "../kernel/players";
import type { Routine } from "../kernel/routine";
import type { ActionRule } from "../kernel/ruleset";
import { thaw } from "./combat";
import { returnBorrowed } from "./control";
import { oneStepPhase, phase } from "./death";
import { drawCards } from "./hands";
import { endGiftsDueBy, endOfTurn, startOfTurn } from "./lifetimes";
import type { Tavern, TavernGame } from "./world";
import { heroOf } from "./zones";

export const MOST_MANA = 10;

export const endTurn: ActionRule<Tavern, object> = {
  candidates: () => [{}],
  objection: () => null,

  // [turn.sequence] [triggers.turn]
  *perform(game, { player }): Routine {
    const next = opponentOf(player);
    yield* oneStepPhase(game, () => {
      game.announce("TurnEnded", { player });
      game.notify({ about: { turnEnded: heroOf(game, player).id } });
    });
    yield* oneStepPhase(game, () => tidyUp(game, player));
    yield* oneStepPhase(game, () => startTurn(game, next));
    yield* phase(game, drawCards(game, next, 1));
  },
};

function tidyUp(game: TavernGame, player: number): void {
  thaw(game, player);
  endGiftsDueBy(game, endOfTurn(game.table.turn)); // [lifetime.turn]
  returnBorrowed(game);
}

function startTurn(game: TavernGame, player: number): void {
  const turn = game.table.turn + 1;
  game.changeTable({ turn, current: player, playedThisTurn: [] });
  game.announce("TurnStarted", { player, turn });
  const seat = game.seat(player);
  const crystals = Math.min(seat.crystals + 1, MOST_MANA); // [mana.crystals]
  const mana = Math.max(crystals - seat.overload, 0); // [mana.overload]
  game.changeSeat(player, { crystals, mana, overload: 0 });
  endGiftsDueBy(game, startOfTurn(turn));
  game.notify({ about: { turnStarted: heroOf(game, player).id } });
}
