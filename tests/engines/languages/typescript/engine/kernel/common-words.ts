// The words that mean the same in every game.

import { askFor } from "./choices";
import type { Game } from "./game";
import {
  type FilterTests,
  type Meanings,
  evaluate,
  holds,
  matching,
  passes,
  runEffects,
  runEffectsFor,
  select,
} from "./language";
import type { Routine } from "./routine";
import type { ConditionOf, EffectOf, Scope, SelectorOf, ValueOf, World } from "./world";

export type Side = "friendly" | "enemy";

export interface CommonEffects<W extends World> {
  if: { condition: ConditionOf<W>; then: EffectOf<W>[]; else?: EffectOf<W>[] };
  forEach: { of: SelectorOf<W>; effects: EffectOf<W>[] };
  may: { effects: EffectOf<W>[] };
}

export interface CommonSelectors<W extends World> {
  self: null;
  it: null;
  subject: null;
  each: W["filter"];
}

export interface CommonValues<W extends World> {
  count: W["filter"];
}

export interface CommonConditions<W extends World> {
  exists: W["filter"];
  atMost: { value: ValueOf<W>; limit: ValueOf<W> };
}

export interface CommonFilter<W extends World> {
  type?: string;
  zone?: string;
  side?: Side;
  self?: true;
  other?: true;
  either?: W["filter"][];
}

/** What `choose` takes, in the games that have it. */
export interface Choose<W extends World> {
  from: SelectorOf<W>;
  min?: number;
  max?: number;
  effects: EffectOf<W>[];
  rest?: EffectOf<W>[];
}

export function commonEffects<W extends World>(): Meanings<W, CommonEffects<W>, Routine> {
  return {
    *if(game, branches, scope) {
      const isMet = holds(game, branches.condition, scope); // [values.condition]
      yield* runEffects(game, isMet ? branches.then : branches.else, scope);
    },
    *forEach(game, { of, effects }, scope) {
      yield* runEffectsFor(game, select(game, of, scope), effects, scope); // [values.for-each]
    },
    *may(game, { effects }, scope) {
      const asker = game.listOf(scope.source); // [choice.optional]
      const picked = yield* askFor(game, asker, { ...pickFor(scope), min: 0 });
      if (picked.length > 0) yield* runEffects(game, effects, scope);
    },
  };
}

export function* choose<W extends World>(
  game: Game<W>,
  { from, min, max, effects, rest }: Choose<W>,
  scope: W["scope"],
): Routine {
  const offered = select(game, from, scope);
  const picked = yield* askFor(game, offered, { ...pickFor(scope), min, max });
  const passedOver = offered.filter((option) => !picked.includes(option));
  yield* runEffectsFor(game, picked, effects, scope); // [choice.picks]
  yield* runEffectsFor(game, passedOver, rest, scope);
}

function pickFor({ player, source }: Scope) {
  return { player, source, about: "pick" }; // [choice.pending]
}

export function commonSelectors<W extends World>(): Meanings<W, CommonSelectors<W>, W["entity"][]> {
  return {
    self: (game, _, scope) => game.listOf(scope.source),
    it: (game, _, scope) => game.listOf(scope.it),
    subject: (game, _, scope) => game.listOf(scope.subject),
    each: matching, // [effects.area]
  };
}

export function topOfDeck<W extends World>(game: Game<W>, count: number, scope: Scope) {
  return game.row(scope.player, "deck").slice(0, Math.max(count, 0)); // [choice.from-deck]
}

export function commonValues<W extends World>(): Meanings<W, CommonValues<W>, number> {
  return { count: (game, filter, scope) => matching(game, filter, scope).length };
}

export function commonConditions<W extends World>(): Meanings<W, CommonConditions<W>, boolean> {
  return {
    exists: (game, filter, scope) => matching(game, filter, scope).length > 0,
    atMost: (game, { value, limit }, scope) =>
      evaluate(game, value, scope) <= evaluate(game, limit, scope),
  };
}

export function commonFilterTests<W extends World>(): FilterTests<W, CommonFilter<W>> {
  return {
    type: (entity, type) => entity.printed.type === type,
    zone: (entity, zone) => entity.zone === zone,
    // [targeting.side] [triggers.scope]
    side: (entity, side, _, scope) => (entity.player === scope.player) === (side === "friendly"),
    self: (entity, _, __, scope) => entity.id === scope.source,
    other: (entity, _, __, scope) => entity.id !== scope.source,
    either: (entity, filters, game, scope) =>
      filters.some((filter) => passes(game, entity, filter, scope)),
  };
}
