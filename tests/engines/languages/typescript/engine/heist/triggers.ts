// Triggers resolve as soon as the step that they answer is over. [heist.trigger]

import { runEffects, splitPhrase } from "../kernel/language";
import { type Routine, countWork } from "../kernel/routine";
import { printedListeners, triggersAnswering } from "../kernel/triggers";
import type { Notice } from "../kernel/world";
import { workingCards } from "./table";
import type { HeistGame, Thing } from "./world";

export function* resolveTriggers(game: HeistGame, notices: readonly Notice[]): Routine {
  const queuedAt = game.now;
  const queue = triggersAnswering(game, notices, {
    working: workingCards(game),
    lastWords: "selfDefeated",
    listenersOn: printedListeners<Thing>,
  });
  for (const { holder, trigger, scope } of queue) {
    const hasMoved = holder.arrival >= queuedAt;
    if (hasMoved) continue;
    countWork(game, "triggers");
    const word = trigger.on === "selfDefeated" ? "defeated" : splitPhrase(trigger.on)[0];
    game.announce("Triggered", { source: holder.id, trigger: word });
    yield* runEffects(game, trigger.effects, scope);
  }
}
