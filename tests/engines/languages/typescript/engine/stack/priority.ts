// What happens each time that a player is about to get priority.

import { type Routine, step } from "../kernel/routine";
import { NOWHERE } from "../kernel/world";
import { die, relocate } from "./moves";
import { healthOf, isCard, isCreatureCard, seatsFrom } from "./table";
import { stackWaitingTriggers } from "./triggers";
import type { StackGame } from "./world";

/** `passed` is who has passed in a row: nobody, once anything has happened. [stack.all-pass] */
export function* givePriority(game: StackGame, seat: number, passed: number[] = []): Routine {
  let hasFoundAny = true;
  while (hasFoundAny) hasFoundAny = yield* step(game, () => check(game)); // [stack.check]
  yield* stackWaitingTriggers(game);
  const [toAct] = seatsFrom(game, seat); // [stack.leave]
  game.changeTable({ toAct, passed });
}

/** Says whether it found anything. */
function check(game: StackGame): boolean {
  const creatures = game.everyRow("board").filter(isCreatureCard);
  const dead = creatures.filter((creature) => healthOf(game, creature) <= 0);
  for (const creature of dead) die(game, creature);
  const losers = seatsFrom(game, 0).filter((player) => {
    const { life, drewFromEmptyDeck } = game.seat(player);
    return life <= 0 || drewFromEmptyDeck;
  });
  for (const player of losers) {
    game.changeSeat(player, { out: true });
    game.announce("PlayerLost", { player });
  }
  const survivors = seatsFrom(game, 0);
  if (survivors.length <= 1)
    game.end(survivors[0] ?? "draw"); // [stack.win]
  else for (const player of losers) leaveGame(game, player);
  return dead.length + losers.length > 0;
}

/** [stack.leave] */
function leaveGame(game: StackGame, player: number): void {
  for (const thing of ["board", "stack", "waiting"].flatMap((zone) => game.row(player, zone))) {
    relocate(game, thing, isCard(thing) ? "exile" : NOWHERE);
  }
}
