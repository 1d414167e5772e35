// Triggers wait as things of their own, and then go on the stack. [stack.trigger]

import { askFor } from "../kernel/choices";
import { holds } from "../kernel/language";
import type { Routine } from "../kernel/routine";
import { printedListeners, triggersAnswering } from "../kernel/triggers";
import { NOWHERE, type Notice } from "../kernel/world";
import { canFillSlots, fillSlots } from "./slots";
import { seatsFrom } from "./table";
import type { StackGame, Thing } from "./world";

/** Sets the triggers that answer a step waiting. */
export function raiseTriggers(game: StackGame, notices: readonly Notice[]): void {
  const heard = triggersAnswering(game, notices, {
    working: game.everyRow("board"),
    lastWords: "selfDied",
    listenersOn: printedListeners<Thing>,
  });
  const raised = heard
    .filter(({ holder }) => game.isOver || !game.seat(holder.player).out) // [stack.leave]
    .filter(({ trigger, scope }) => holds(game, trigger.if, scope)); // [stack.trigger-if]
  for (const { holder, trigger, scope } of raised) {
    const { on: _, ...text } = trigger;
    const printed = { ...text, name: holder.printed.name, type: "trigger" } as const;
    game.change(game.create(printed, holder.player, "waiting"), { cause: scope });
  }
}

/** [stack.trigger-order] */
export function* stackWaitingTriggers(game: StackGame): Routine {
  for (const player of seatsFrom(game, game.table.current)) {
    while (game.row(player, "waiting").length > 0) {
      const waiting = game.row(player, "waiting");
      const question = { player, about: "order", source: null };
      const [next] = waiting.length > 1 ? yield* askFor(game, waiting, question) : waiting;
      yield* stackTrigger(game, next);
    }
  }
}

function* stackTrigger(game: StackGame, item: Thing): Routine {
  game.move(item, "stack");
  game.stampArrival(item);
  if (!canFillSlots(game, item, item.printed)) {
    game.move(item, NOWHERE); // [stack.trigger-target]
    return;
  }
  game.announce("TriggerStacked", { player: item.player, id: item.id, source: item.cause!.source });
  yield* fillSlots(game, item);
}
