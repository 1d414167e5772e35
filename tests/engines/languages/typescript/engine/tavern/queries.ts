// The words that ask about the table: selectors, filters, values and conditions.

import { pickAtRandom } from "../kernel/chance";
import {
  commonConditions,
  commonFilterTests,
  commonSelectors,
  commonValues,
  topOfDeck,
} from "../kernel/common-words";
import { type Vocabulary, holds, matching, passes, select } from "../kernel/language";
import { sumOf } from "../kernel/numbers";
import { opponentOf, playerOn } from "../kernel/players";
import type { Character, Filter } from "./cards";
import { hasKeyword } from "./keywords";
import { hasProperties, isInSet } from "./sets";
import { armorOf, attackOf, durabilityOf, healthOf, isDying } from "./stats";
import type { Card, Scope, Tavern, TavernGame } from "./world";
import { hasRoom, heroOf, isInPlay, namesMissing, neighboursOf } from "./zones";

type Words = Vocabulary<Tavern>;

export function randomPick(game: TavernGame, filter: Filter, scope: Scope): Card[] {
  const eligible = matching(game, filter, scope).filter((card) => !isDying(game, card));
  return pickAtRandom(game, eligible); // [death.no-overkill]
}

export const selectors: Words["selectors"] = {
  ...commonSelectors<Tavern>(),
  friendlyHero: (game, _, { player }) => [heroOf(game, player)],
  enemyHero: (game, _, { player }) => [heroOf(game, opponentOf(player))],
  friendlyWeapon: (game, _, { player }) => game.row(player, "weapon"),
  enemyWeapon: (game, _, { player }) => game.row(opponentOf(player), "weapon"),
  chosen: (game, _, { chosen }) => game.listOf(chosen),
  // In its own effects that is its target, whatever has become of either since.
  host: (game, _, { source, chosen, host }) =>
    game.listOf(host ?? chosen ?? game.entity(source).host),
  adjacent: (game, centre, scope) =>
    select(game, centre, scope).flatMap((card) => neighboursOf(game, card)),
  random: randomPick,
  topOfDeck,
};

export const filter: Words["filter"] = {
  ...commonFilterTests<Tavern>(),
  tribe: (card, tribe) => card.printed.tribe === tribe,
  damaged: (card, wanted) => (card.damage === 0) !== wanted,
  dying: (card, wanted, game) => isDying(game, card) === wanted,
  has: (card, keyword, game) => isInPlay(card) && hasKeyword(game, card, keyword),
  attackAtMost: (card, limit, game) => attackOf(game, card) <= limit,
  set: (card, name) => isInSet(card.printed, name),
  property: (card, wanted) => hasProperties(card.printed, wanted),
  aimedAt(card, targetFilter, game, scope) {
    const { underWay } = game.table;
    const targets = underWay?.card === card.id ? game.listOf(underWay.target) : [];
    return targets.some((target) => passes(game, target, targetFilter, scope));
  },
};

/** A number read from one card: never below 0, and 0 if it is not in play. [values.computed] */
function reading(read: (game: TavernGame, card: Card) => number) {
  return (game: TavernGame, who: Character, scope: Scope) => {
    const card = select(game, who, scope).find(isInPlay);
    return card ? Math.max(read(game, card), 0) : 0;
  };
}

function playedThisTurn(game: TavernGame, player: number): Card[] {
  const { current, playedThisTurn: ids } = game.table;
  return player === current ? ids.map((id) => game.entity(id)) : []; // [values.combo]
}

function countersOn(card: Card, name: string): number {
  return sumOf(card.counters, (counter) => (counter.name === name ? counter.amount : 0));
}

export const values: Words["values"] = {
  ...commonValues<Tavern>(),
  remembered: (_, __, scope) => scope.remembered ?? 0,
  thatMuch: (_, __, scope) => scope.amount ?? 0,
  attackOf: reading(attackOf),
  healthOf: reading(healthOf),
  armorOf: reading(armorOf),
  durabilityOf: reading((_, weapon) => durabilityOf(weapon)),
  handSize: (game, side, scope) => game.row(playerOn(side, scope), "hand").length,
  playedThisTurn: (game, wanted, scope) =>
    playedThisTurn(game, scope.player).filter((card) => passes(game, card, wanted, scope)).length,
  countersOn: (game, { who, name }, scope) =>
    reading((_, card) => countersOn(card, name))(game, who, scope),
};

export const conditions: Words["conditions"] = {
  ...commonConditions<Tavern>(),
  roomOnBoard: (game, _, { player }) => hasRoom(game, player, "board"),
  combo: (game, _, { player }) => playedThisTurn(game, player).length > 0,
  matches: (game, { who, filter: wanted }, scope) =>
    select(game, who, scope).some((card) => isInPlay(card) && passes(game, card, wanted, scope)),
  all: (game, parts, scope) => parts.every((part) => holds(game, part, scope)),
  anyMissing: (game, names, { player }) => namesMissing(game, player, names).length > 0,
};
