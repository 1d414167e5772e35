// Whom a card or an ability may be aimed at, and whom it has been.

import { passes } from "../kernel/language";
import { scopeOf } from "../kernel/triggers";
import type { Filter } from "./cards";
import { isExposedTo } from "./keywords";
import type { Card, TavernGame } from "./world";
import { characters } from "./zones";

/** `null` if there is no filter, since then no target is taken. [targeting.filter] */
export function legalTargets(game: TavernGame, card: Card, filter?: Filter): Card[] | null {
  if (!filter) return null;
  return characters(game).filter(
    (each) => passes(game, each, filter, scopeOf(card)) && isExposedTo(game, each, card.player),
  );
}

/** Records the target of an attack or a spell where a trigger can still change it. */
export function setUnderWay(game: TavernGame, { id }: Card, target: number | null): void {
  game.changeTable({ underWay: { card: id, target, aimedAt: game.now, countered: false } });
}
