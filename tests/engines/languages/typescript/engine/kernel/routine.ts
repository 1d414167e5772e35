// Rules are written as generators, so that they can stop anywhere to ask a player something.

import { EngineError } from "../errors";
import type { Game } from "./game";
import type { World } from "./world";

/** For one action. Few triggers are allowed, since each may leave the next with more to read. */
const LIMITS = { steps: 30_000, triggers: 1_500 };

/**
 * A piece of play. It yields `"pause"` to wait for a player's picks, `"stop"` when the game has
 * ended, or another routine to have that run first. Unlike `yield*`, the last does not deepen the
 * call stack, which lets triggers nest without bound.
 */
export interface Routine<Result = void> extends Generator<
  Routine | "pause" | "stop",
  Result,
  readonly number[]
> {}

/** Runs routines, innermost last, until they finish or one of them pauses. */
export function drive<W extends World>(
  game: Game<W>,
  routines: Routine[],
  picks: readonly number[] = [],
): void {
  game.paused = null;
  game.workDone = { steps: 0, triggers: 0 };
  while (routines.length > 0) {
    const next = routines.at(-1)!.next(picks);
    if (next.done) {
      routines.pop();
    } else if (typeof next.value !== "string") {
      routines.push(next.value);
    } else {
      if (next.value === "pause") game.paused = routines; // [choice.resume]
      return;
    }
  }
}

/** Gives up on an action that would never finish. [triggers.loop] */
export function countWork<W extends World>(game: Game<W>, kind: keyof typeof LIMITS): void {
  if (++game.workDone[kind] <= LIMITS[kind]) return;
  throw new EngineError("StepLimit", `The action had not ended after ${LIMITS[kind]} ${kind}.`);
}

/** Does `body` without interruption, and then resolves all that answers it. */
export function* step<W extends World, Result>(game: Game<W>, body: () => Result): Routine<Result> {
  countWork(game, "steps");
  if (game.isMergingSteps) return body();
  game.notices = []; // Any left over come from set-up. [setup.quiet]
  const result = body();
  const answers = game.rules.afterStep(game, game.notices); // [triggers.after-step]
  if (game.isOver) yield "stop"; // [death.hero]
  if (answers) yield answers; // [triggers.nested]
  return result;
}

/**
 * Runs a routine to its end as part of the present step, so that whatever answers it waits. A step
 * cannot stop to ask, so a choice gets the least that it accepts, from the first of its options.
 */
export function runWithinStep<W extends World>(game: Game<W>, routine: Routine<unknown>): void {
  const wasMerging = game.isMergingSteps;
  game.isMergingSteps = true;
  try {
    let next = routine.next();
    while (!next.done) {
      if (typeof next.value !== "string") runWithinStep(game, next.value);
      const { choice } = game.table;
      next = routine.next(choice?.options.slice(0, choice.min) ?? []);
    }
  } finally {
    game.isMergingSteps = wasMerging;
  }
}
