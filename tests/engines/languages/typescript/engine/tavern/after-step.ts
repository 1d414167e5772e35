// What happens between one step and the next.

import { runEffects } from "../kernel/language";
import { type Routine, countWork } from "../kernel/routine";
import { followHosts } from "./attachments";
import { endLapsedGifts } from "./lifetimes";
import { capHealth } from "./stats";
import { type QueuedTrigger, formQueue, resolveTrigger, revealIfSecret } from "./triggers";
import type { FollowUp, Notice, TavernGame } from "./world";

export function afterStep(game: TavernGame, notices: readonly Notice[]): Routine | void {
  const queue = formQueue(game, notices); // Before anything settles. [triggers.after-step]
  settle(game);
  const followUps = notices.flatMap((notice) => notice.followUp ?? []);
  if (queue.length > 0 || followUps.length > 0) return answer(game, followUps, queue);
}

/** Each of the three can give the others more to do. */
function settle(game: TavernGame): void {
  let isUnsettled = true;
  while (isUnsettled) {
    const hasAnyEnded = endLapsedGifts(game);
    const hasAnyMoved = !game.isOver && followHosts(game);
    const isAnyCapped = capHealth(game);
    isUnsettled = hasAnyEnded || hasAnyMoved || isAnyCapped;
  }
}

function* answer(game: TavernGame, followUps: FollowUp[], queue: QueuedTrigger[]): Routine {
  for (const { effects, scope } of followUps) {
    countWork(game, "triggers");
    yield* revealIfSecret(game, game.entity(scope.source));
    yield* runEffects(game, effects, scope); // [secret.cancel]
  }
  for (const queued of queue) yield* resolveTrigger(game, queued);
}
