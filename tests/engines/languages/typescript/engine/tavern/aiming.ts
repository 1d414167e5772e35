// Whom a card, an ability or a trigger may be aimed at, and whom it has been.

import { passes } from "../kernel/language";
import type { Filter } from "./cards";
import { isExposedTo } from "./keywords";
import type { Card, Scope, TavernGame } from "./world";
import { characters } from "./zones";

/** `null` if there is no filter, since then no target is taken. [targeting.filter] */
export function legalTargets(game: TavernGame, scope: Scope, filter?: Filter): Card[] | null {
  if (!filter) return null;
  return characters(game).filter(
    (each) => passes(game, each, filter, scope) && isExposedTo(game, each, scope.player),
  );
}

/** Records the target of an attack or a spell where a trigger can still change it. */
export function setUnderWay(game: TavernGame, { id }: Card, target: number | null): void {
  game.changeTable({ underWay: { card: id, target, aimedAt: game.now, countered: false } });
}
