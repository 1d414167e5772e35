// The top of the stack has its turn. [stack.resolve]

import { holds, runEffects } from "../kernel/language";
import { type Routine, step } from "../kernel/routine";
import { enterBoard, leaveStack } from "./moves";
import { passagesOf, recheckTargets, scopeOfItem } from "./slots";
import type { StackGame, Thing } from "./world";

export function* resolve(game: StackGame, item: Thing): Routine {
  const scope = scopeOfItem(item);
  const targets = recheckTargets(game, item);
  const slots = targets.flat();
  const hasLostAll = slots.length > 0 && slots.every((id) => id === null); // [stack.fizzle]
  const applies = holds(game, item.printed.if, { ...scope, targets: slots }); // [stack.trigger-if]
  if (hasLostAll || !applies) {
    game.announce("Fizzled", { id: item.id });
    return leaveStack(game, item);
  }
  game.announce("Resolved", { id: item.id });
  if (item.printed.type === "creature" || item.printed.type === "relic") {
    return yield* step(game, () => enterBoard(game, item));
  }
  for (const [index, { effects }] of passagesOf(item).entries()) {
    yield* runEffects(game, effects, { ...scope, targets: targets[index] });
  }
  // Its own effects may have taken it off already.
  if (item.zone === "stack") leaveStack(game, item);
}
