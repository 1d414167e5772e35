// The `end_turn` action, which runs on through the rival's `start` step.

import { endTurnBoosts } from "../kernel/boosts";
import { askFor } from "../kernel/choices";
import { opponentOf } from "../kernel/players";
import { type Routine, step } from "../kernel/routine";
import type { ActionRule } from "../kernel/ruleset";
import { beginTurnStep, drawCard, gainCredits, rollDie } from "./moves";
import { crewOf, isDefending } from "./table";
import type { Heist, HeistGame } from "./world";

const INCOME = 3;
const DICE_TO_WIN = 7;
const SIDES_OF_LAST_DIE = 20;

export const endTurn: ActionRule<Heist, object> = {
  candidates: () => [{}],
  objection: (game) => (isDefending(game) ? "WrongTime" : null),

  // [heist.turn]
  *perform(game, { player }): Routine {
    const next = opponentOf(player);
    yield* step(game, () => {
      game.announce("TurnEnded", { player });
      game.notify({ about: { turnEnded: player } });
    });
    endTurnBoosts(game); // [heist.power]
    yield* step(game, () => startTurn(game, next));
    yield* step(game, () => gainCredits(game, next, INCOME));
    yield* step(game, () => drawCard(game, next));
    yield* rollIn(game, next);
    beginTurnStep(game, "main");
  },
};

function startTurn(game: HeistGame, player: number): void {
  const turn = game.table.turn + 1;
  game.changeTable({ turn, current: player });
  game.announce("TurnStarted", { player, turn });
  beginTurnStep(game, "start");
  if (game.row(player, "haul").length >= DICE_TO_WIN) return game.end(player); // [heist.win]
  for (const card of crewOf(game, player)) {
    if (card.spent) game.change(card, { spent: false });
  }
  game.notify({ about: { turnStarted: player } });
}

/** [heist.roll-in] */
function* rollIn(game: HeistGame, player: number): Routine {
  const supply = game.row(player, "supply");
  const lesser = supply.filter((die) => die.printed.sides !== SIDES_OF_LAST_DIE);
  const offered = lesser.length > 0 ? lesser : supply;
  for (const die of yield* askFor(game, offered, { player, about: "roll", source: null })) {
    game.move(die, "haul");
    rollDie(game, die);
  }
}
