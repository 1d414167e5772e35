// The interpreter of card text. It knows the parts of speech, and each game supplies the words.

import type { Game } from "./game";
import type { JsonObject } from "./json";
import { type Routine, step } from "./routine";
import type { ConditionOf, EffectOf, SelectorOf, ValueOf, World } from "./world";

export type Meaning<W extends World, Argument, Result> = (
  game: Game<W>,
  argument: Argument,
  scope: W["scope"],
) => Result;

export type Meanings<W extends World, Words, Result> = {
  [Word in keyof Words]: Meaning<W, Words[Word], Result>;
};

/** An effect may give `true` to say that it really did something. */
export type EffectRoutine = Routine<boolean | void>;

export type EffectMeanings<W extends World, Words> = Meanings<W, Words, EffectRoutine>;

export type FilterTests<W extends World, Filter> = {
  [Key in keyof Filter]-?: (
    entity: W["entity"],
    argument: NonNullable<Filter[Key]>,
    game: Game<W>,
    scope: W["scope"],
  ) => boolean;
};

export interface Vocabulary<W extends World> {
  effects: EffectMeanings<W, W["effects"]>;
  selectors: Meanings<W, W["selectors"], W["entity"][]>;
  values: Meanings<W, W["values"], number>;
  conditions: Meanings<W, W["conditions"], boolean>;
  filter: FilterTests<W, W["filter"]>;
}

/** A phrase's word, and what it takes: `null` for a bare word. */
export function splitPhrase(phrase: unknown): [word: string, argument: unknown] {
  if (typeof phrase === "string") return [phrase, null];
  const [word] = Object.keys(phrase as JsonObject);
  return [word, (phrase as JsonObject)[word]];
}

function interpret<W extends World, Words, Result>(
  meanings: Meanings<W, Words, Result>,
  game: Game<W>,
  phrase: unknown,
  scope: W["scope"],
): Result {
  // The schema has vouched for the word and for what it takes.
  const [word, argument] = splitPhrase(phrase) as [keyof Words, Words[keyof Words]];
  return meanings[word](game, argument, scope);
}

export function select<W extends World>(game: Game<W>, selector: SelectorOf<W>, scope: W["scope"]) {
  const { selectors } = game.rules.vocabulary;
  return interpret<W, W["selectors"], W["entity"][]>(selectors, game, selector, scope);
}

export function evaluate<W extends World>(game: Game<W>, value: ValueOf<W>, scope: W["scope"]) {
  if (typeof value === "number") return value;
  return interpret<W, W["values"], number>(game.rules.vocabulary.values, game, value, scope);
}

/** A condition that is absent holds. */
export function holds<W extends World>(
  game: Game<W>,
  condition: ConditionOf<W> | undefined,
  scope: W["scope"],
): boolean {
  if (condition === undefined) return true;
  const { conditions } = game.rules.vocabulary;
  return interpret<W, W["conditions"], boolean>(conditions, game, condition, scope);
}

/** A filter that is absent passes everything. */
export function passes<W extends World>(
  game: Game<W>,
  entity: W["entity"],
  filter: W["filter"] | undefined,
  scope: W["scope"],
): boolean {
  const tests = game.rules.vocabulary.filter;
  for (const key in filter) {
    if (!tests[key](entity, filter[key]!, game, scope)) return false; // [targeting.filter]
  }
  return true;
}

/** Everything that a filter looks at. */
export function searchedBy<W extends World>(game: Game<W>, filter: W["filter"]): W["entity"][] {
  return filter.zone ? game.everyRow(filter.zone) : game.rules.tableOrder(game);
}

/** Everything that a filter finds, in table order. [targeting.order] */
export function matching<W extends World>(game: Game<W>, filter: W["filter"], scope: W["scope"]) {
  return searchedBy(game, filter).filter((entity) => passes(game, entity, filter, scope));
}

export function* runEffect<W extends World>(
  game: Game<W>,
  written: EffectOf<W>,
  scope: W["scope"],
): EffectRoutine {
  const { beforeEffect, vocabulary } = game.rules;
  const effect = beforeEffect ? yield* beforeEffect(game, written, scope) : written;
  if (effect === null) return false;
  return yield* interpret<W, W["effects"], EffectRoutine>(vocabulary.effects, game, effect, scope);
}

export function* runEffects<W extends World>(
  game: Game<W>,
  effects: readonly EffectOf<W>[] | undefined,
  scope: W["scope"],
): Routine {
  for (const effect of effects ?? []) yield* runEffect(game, effect, scope); // [effects.in-order]
}

/** Runs effects for each entity in turn, with `it` standing for that one. */
export function* runEffectsFor<W extends World>(
  game: Game<W>,
  entities: readonly W["entity"][],
  effects: readonly EffectOf<W>[] | undefined,
  scope: W["scope"],
): Routine {
  for (const { id } of entities) yield* runEffects(game, effects, { ...scope, it: id });
}

/** An effect that is a single step, however many things it reaches. */
export function inOneStep<W extends World, Argument>(
  body: Meaning<W, Argument, boolean | void>,
): Meaning<W, Argument, EffectRoutine> {
  return (game, argument, scope) => step(game, () => body(game, argument, scope));
}

/** An effect that does the same to everything in its `to`, in one step. */
export function forEachSelected<W extends World>(body: Meaning<W, W["entity"], void>) {
  return inOneStep<W, { to: SelectorOf<W> }>((game, { to }, scope) => {
    for (const entity of select(game, to, scope)) body(game, entity, scope);
  });
}
