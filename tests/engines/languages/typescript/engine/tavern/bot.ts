// A bot that looks one move ahead, in a game that has forgotten what its player may not know.

import { EngineError } from "../errors";
import { act, legalActions, recoverPausedWork } from "../kernel/commands";
import { sumOf } from "../kernel/numbers";
import { opponentOf } from "../kernel/players";
import type { Action } from "../kernel/world";
import type { Printed } from "./cards";
import { armorOf, attackOf, healthOf } from "./stats";
import type { TavernGame } from "./world";
import { heroOf, minionsOf } from "./zones";

const BLANK: Printed = { name: "Blank", type: "spell", cost: 0 };
/** Several, so that a sure win is worth more than a lucky one. */
const IMAGINED_SEEDS = [1, 2, 3];
const WIN = 1_000_000;

export function suggestAction(game: TavernGame): Action | null {
  // Ending the turn goes first, so that any other move has to do better than nothing.
  const actions = legalActions(game).sort((a, b) => Number(endsTurn(b)) - Number(endsTurn(a)));
  const scores = actions.map((action) =>
    sumOf(IMAGINED_SEEDS, (seed) => scoreAfter(game, action, seed)),
  );
  const best = scores.reduce((most, score) => Math.max(most, score), -Infinity);
  return actions[scores.indexOf(best)] ?? null; // [bot.legal]
}

function endsTurn({ action }: Action): boolean {
  return action === "end_turn";
}

function scoreAfter(real: TavernGame, action: Action, seed: number): number {
  const { player } = action;
  const game = asKnownTo(real, action, seed);
  const before = score(game, player);
  try {
    if (act(game, action)) return -Infinity; // It was legal only by the help of a hidden card.
  } catch (error) {
    if (error instanceof EngineError && error.code === "StepLimit") return -Infinity;
    throw error;
  }
  // The opponent's draw comes sooner or later, and is no fault of ending the turn now.
  return endsTurn(action) && game.table.winner !== player ? before : score(game, player);
}

/** A copy with blanks for the hidden cards, and dice of its own. [bot.fair] */
function asKnownTo(real: TavernGame, action: Action & { card?: number }, seed: number): TavernGame {
  const game = real.copy();
  recoverPausedWork(game);
  const opponent = opponentOf(action.player);
  // A card that can be played from the deck is known to be there. [cost.any-zone]
  const known = [action.card, ...(game.table.choice?.options ?? [])];
  const held = ["hand", "secrets"].flatMap((zone) => game.row(opponent, zone));
  for (const card of [...game.everyRow("deck"), ...held]) {
    if (!known.includes(card.id)) game.change(card, { printed: BLANK });
  }
  game.emit({ event: "_DiceChanged", fields: { seed, scripted: [] } });
  return game;
}

function score(game: TavernGame, player: number): number {
  if (game.isOver) return game.table.winner === player ? WIN : -WIN; // [bot.lethal]
  return strengthOf(game, player) - strengthOf(game, opponentOf(player));
}

function strengthOf(game: TavernGame, player: number): number {
  const hero = heroOf(game, player);
  const army = sumOf(
    minionsOf(game, player),
    (minion) => 1 + attackOf(game, minion) + healthOf(game, minion),
  );
  const ready = game.row(player, "weapon").length + game.row(player, "secrets").length;
  const inHand = game.row(player, "hand").length;
  return healthOf(game, hero) + armorOf(game, hero) + army + 3 * ready + inHand / 2;
}
