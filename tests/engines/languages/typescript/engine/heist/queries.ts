// The words that ask about the table: selectors, filters and values.

import { commonFilterTests, commonSelectors, commonValues } from "../kernel/common-words";
import { type Vocabulary, select } from "../kernel/language";
import { sumOf } from "../kernel/numbers";
import { playerOn } from "../kernel/players";
import { gearOn, isAttacking, isInHaul, isUnit, powerOf, reputationOf } from "./table";
import type { Heist } from "./world";

type Words = Vocabulary<Heist>;

export const selectors: Words["selectors"] = {
  ...commonSelectors<Heist>(),
  chosen: (game, _, { chosen }) => game.listOf(chosen),
  host: (game, _, { source }) => game.listOf(game.entity(source).host),
};

export const filter: Words["filter"] = {
  ...commonFilterTests<Heist>(),
  host: (thing, _, game, { source }) => game.entity(source).host === thing.id,
  spent: (thing, wanted) => thing.spent === wanted,
  attacking: (thing, wanted, game) => isAttacking(game, thing) === wanted,
  equipped: (thing, wanted, game) => (gearOn(game, thing).length === 0) !== wanted,
  powerAtMost: (thing, limit, game) => isUnit(thing) && powerOf(game, thing)! <= limit,
  costAtMost: ({ printed: { cost } }, limit) => cost !== undefined && cost <= limit,
  highestFace: (thing, wanted) => (thing.value === thing.printed.sides) === wanted,
};

export const values: Words["values"] = {
  ...commonValues<Heist>(),
  powerOf: (game, whom, scope) =>
    sumOf(select(game, whom, scope).filter(isUnit), (unit) => powerOf(game, unit)!),
  valueOf: (game, which, scope) =>
    sumOf(select(game, which, scope).filter(isInHaul), (die) => die.value!),
  reputation: (game, side, scope) => reputationOf(game, playerOn(side, scope)),
};
