// The targets of an item: a spell or trigger on the stack.

import { askFor } from "../kernel/choices";
import { matching } from "../kernel/language";
import type { Routine } from "../kernel/routine";
import { scopeOf } from "../kernel/triggers";
import type { Filter, Passage } from "./cards";
import { hasKeyword, isOnBoard } from "./table";
import type { Scope, StackGame, Thing } from "./world";

export function scopeOfItem(item: Thing): Scope {
  return { ...(item.cause ?? scopeOf(item)), item: item.id, x: item.x };
}

/** The chosen modes in printed order, or else the item's one text. [stack.modes] */
export function passagesOf({ printed, modes }: Thing): Passage[] {
  return printed.modes?.filter((_, index) => modes.includes(index)) ?? [printed];
}

function legalTargets(game: StackGame, item: Thing, slot: Filter): Thing[] {
  const isWarded = (thing: Thing) =>
    isOnBoard(thing) && thing.player !== item.player && hasKeyword(game, thing, "warded");
  return matching(game, slot, scopeOfItem(item))
    .filter((thing) => thing !== item) // [stack.slots]
    .filter((thing) => !isWarded(thing)); // [stack.warded]
}

export function canFillSlots(game: StackGame, item: Thing, { targets = [] }: Passage): boolean {
  return targets.every((slot) => legalTargets(game, item, slot).length > 0);
}

/** [stack.slots] */
export function* fillSlots(game: StackGame, item: Thing): Routine {
  const question = { player: item.player, about: "target", source: item.id };
  for (const slot of passagesOf(item).flatMap(({ targets = [] }) => targets)) {
    for (const target of yield* askFor(game, legalTargets(game, item, slot), question)) {
      game.append(item, "targets", { id: target.id, arrival: target.arrival });
      game.announce("Targeted", { id: item.id, target: target.id });
    }
  }
}

/** For each passage, its targets, with `null` for those no longer legal. [stack.illegal] */
export function recheckTargets(game: StackGame, item: Thing): (number | null)[][] {
  const chosen = [...item.targets];
  return passagesOf(item).map(({ targets: slots = [] }) =>
    slots.map((slot) => {
      const aim = chosen.shift();
      const target = legalTargets(game, item, slot).find(({ id }) => id === aim?.id);
      return target && target.arrival === aim?.arrival ? target.id : null; // [stack.new-object]
    }),
  );
}
