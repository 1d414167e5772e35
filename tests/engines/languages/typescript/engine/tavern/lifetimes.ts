// When gifts end. Ending one only deletes its entry, since stats are worked out when asked.

import { holds } from "../kernel/language";
import { markers } from "./board";
import type { Lasts } from "./cards";
import type { Card, Gift, Lifetime, Scope, TavernGame } from "./world";
import { cardsInPlay } from "./zones";

// The edges of the turns, numbered in the order in which they come.
export const startOfTurn = (turn: number) => 2 * turn;
export const endOfTurn = (turn: number) => 2 * turn + 1;

/** The stamp and lifetime of something that is being given now. */
export function newGift(game: TavernGame, lasts: Lasts | undefined, scope: Scope): Gift {
  if (!lasts) return { stamp: game.now, source: scope.source, lifetime: null };
  const { until, turns, ...otherTerms } = lasts;
  const edges = [
    ...(until ? [deadlineFor(game, until, scope.player)] : []),
    ...(turns ? [endOfTurn(game.table.turn + turns - 1)] : []), // [lifetime.turns]
  ];
  const deadline = edges.length > 0 ? Math.min(...edges) : undefined; // [lifetime.first]
  return { stamp: game.now, source: scope.source, lifetime: { deadline, scope, ...otherTerms } };
}

function deadlineFor(game: TavernGame, until: NonNullable<Lasts["until"]>, giver: number): number {
  const { turn, current } = game.table;
  const isGiversTurn = giver === current;
  switch (until) {
    case "endOfTurn":
      return endOfTurn(turn);
    case "endOfEnemyTurn":
      return endOfTurn(isGiversTurn ? turn + 1 : turn);
    case "yourNextTurn":
      return startOfTurn(isGiversTurn ? turn + 2 : turn + 1);
  }
}

export function endGiftsDueBy(game: TavernGame, edge: number): void {
  endGifts(game, ({ deadline }) => deadline !== undefined && deadline <= edge); // [lifetime.turn]
}

/** Ends what lasts while a condition holds that now does not. Says whether anything ended. */
export function endLapsedGifts(game: TavernGame): boolean {
  const hasLapsed = (terms: Lifetime, holder: Card) =>
    terms.while !== undefined && !holds(game, terms.while, { ...terms.scope, it: holder.id });
  return endGifts(game, hasLapsed); // [lifetime.while]
}

export function spendUse(game: TavernGame, holder: Card, stamp: number): void {
  const grant = holder.grants.find((each) => each.stamp === stamp);
  if (grant?.lifetime?.uses === undefined) return;
  const uses = grant.lifetime.uses - 1; // [lifetime.uses]
  const left = uses > 0 ? [{ ...grant, lifetime: { ...grant.lifetime, uses } }] : [];
  const grants = holder.grants.flatMap((each) => (each === grant ? left : [each]));
  game.change(holder, { grants });
}

/** Judges all the gifts before it removes any. Any one term ends a gift. [lifetime.first] */
function endGifts(game: TavernGame, isOver: (terms: Lifetime, holder: Card) => boolean): boolean {
  // The newly dead count, since a Deathrattle that they were given may yet resolve.
  const newlyDead = markers(game).flatMap((marker) => game.listOf(marker.host));
  const endings = [...cardsInPlay(game), ...newlyDead].flatMap((holder) => {
    const ends = ({ lifetime }: Gift) => lifetime !== null && isOver(lifetime, holder);
    if (!holder.enchantments.some(ends) && !holder.grants.some(ends)) return [];
    const enchantments = holder.enchantments.filter((gift) => !ends(gift)); // [lifetime.own]
    const grants = holder.grants.filter((gift) => !ends(gift));
    return [{ holder, left: { enchantments, grants } }];
  });
  for (const { holder, left } of endings) game.change(holder, left);
  return endings.length > 0;
}
