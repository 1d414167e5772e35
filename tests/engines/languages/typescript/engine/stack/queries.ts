// The words that ask about the table: selectors, filters and values.

import {
  commonFilterTests,
  commonSelectors,
  commonValues,
  topOfDeck,
} from "../kernel/common-words";
import { type Vocabulary, select } from "../kernel/language";
import { sumOf } from "../kernel/numbers";
import { attackOf, hasKeyword, isCard, isCreatureCard, isCreatureOnBoard, isPlayer } from "./table";
import type { Stack } from "./world";

type Words = Vocabulary<Stack>;

export const selectors: Words["selectors"] = {
  ...commonSelectors<Stack>(),
  you: (game, _, { player }) => game.listOf(player),
  target: (game, slot, { targets }) => game.listOf(targets?.[slot - 1]), // [stack.illegal]
  topOfDeck,
};

export const filter: Words["filter"] = {
  ...commonFilterTests<Stack>(),
  spell: (thing) => thing.zone === "stack" && isCard(thing),
  tapped: (thing, wanted) => thing.tapped === wanted,
  attacking: (thing, wanted) => (thing.attacking !== null) === wanted,
  attackAtMost: (thing, limit, game) => isCreatureCard(thing) && attackOf(game, thing) <= limit,
  keyword: (thing, keyword, game) => hasKeyword(game, thing, keyword),
};

export const values: Words["values"] = {
  ...commonValues<Stack>(),
  x: (_, __, scope) => scope.x ?? 0, // [stack.x]
  amount: (_, __, scope) => scope.amount ?? 0,
  attackOf: (game, whom, scope) =>
    sumOf(select(game, whom, scope).filter(isCreatureOnBoard), (each) => attackOf(game, each)),
  lifeOf(game, whom, scope) {
    const players = select(game, whom, scope).filter((thing) => isPlayer(game, thing));
    return sumOf(players, ({ player }) => game.seat(player).life);
  },
};
