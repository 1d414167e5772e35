// What the stack game's cards can do. Each effect works its numbers out before it selects.

import { giveBoost } from "../kernel/boosts";
import { askFor } from "../kernel/choices";
import { commonEffects, topOfDeck } from "../kernel/common-words";
import { type Vocabulary, evaluate, forEachSelected, inOneStep, select } from "../kernel/language";
import { type Routine, step } from "../kernel/routine";
import { NOWHERE } from "../kernel/world";
import type { Effects, Selector } from "./cards";
import { dealDamage, die, drawCard, enterBoard, exile, leaveStack, relocate, tap } from "./moves";
import { isCard, isCreatureOnBoard, isOnBoard, isPlayer } from "./table";
import type { Scope, Stack, StackGame } from "./world";

export const effects: Vocabulary<Stack>["effects"] = {
  ...commonEffects<Stack>(),
  discard,
  look,

  damage: inOneStep((game, { to, amount: value }, scope) => {
    const amount = evaluate(game, value, scope);
    for (const target of select(game, to, scope)) dealDamage(game, target, amount);
  }),

  gainLife: inOneStep((game, { amount: value }, scope) => {
    const { player } = scope;
    const amount = evaluate(game, value, scope);
    if (amount <= 0) return;
    game.changeSeat(player, { life: game.seat(player).life + amount });
    game.announce("LifeGained", { player, amount });
    game.notify({ about: { lifeGained: player }, amount });
  }),

  *draw(game, { count: value, player: who = "you" }, scope) {
    const count = evaluate(game, value, scope);
    for (const player of selectPlayers(game, who, scope)) {
      for (let drawn = 0; drawn < count; drawn++) yield* step(game, () => drawCard(game, player));
    }
  },

  *summon(game, { card, count = 1 }, scope) {
    for (let left = evaluate(game, count, scope); left > 0; left--) {
      yield* step(game, () => enterBoard(game, game.create(card, scope.player, NOWHERE)));
    }
  },

  boost: inOneStep((game, { to, attack = 0, health = 0, ...terms }, scope) => {
    const amounts = {
      attack: evaluate(game, attack, scope),
      health: evaluate(game, health, scope),
    };
    for (const creature of select(game, to, scope).filter(isCreatureOnBoard)) {
      giveBoost(game, creature, amounts, terms); // [stack.boost]
    }
  }),

  tap: forEachSelected((game, thing) => {
    if (isCreatureOnBoard(thing) && !thing.tapped) tap(game, thing);
  }),

  counter: forEachSelected((game, item) => {
    if (item.zone !== "stack") return;
    leaveStack(game, item); // [stack.counter]
    game.announce("Countered", { id: item.id });
  }),

  destroy: forEachSelected((game, thing) => {
    if (isOnBoard(thing)) die(game, thing); // [stack.removal]
  }),

  exile: forEachSelected((game, thing) => {
    if (isCard(thing) && thing.zone !== "exile") exile(game, thing);
  }),

  returnToHand: forEachSelected((game, thing) => {
    if (!isCard(thing) || thing.zone === "hand") return;
    relocate(game, thing, "hand");
    game.announce("ReturnedToHand", { player: thing.player, id: thing.id });
  }),

  blink: forEachSelected((game, thing) => {
    if (!isOnBoard(thing)) return;
    exile(game, thing);
    enterBoard(game, thing);
  }),

  permit: forEachSelected((game, card) => {
    if (card.zone !== "exile" && card.zone !== "graveyard") return;
    game.change(card, { permittedOnTurn: game.table.turn }); // [stack.permit]
  }),
};

function selectPlayers(game: StackGame, who: Selector, scope: Scope): number[] {
  const players = select(game, who, scope).filter((thing) => isPlayer(game, thing));
  return players.map(({ player }) => player);
}

/** [stack.discard] */
function* discard(game: StackGame, effect: Effects["discard"], scope: Scope): Routine {
  const count = evaluate(game, effect.count, scope);
  if (count <= 0) return;
  for (const player of selectPlayers(game, effect.player, scope)) {
    const question = { player, about: "discard", source: scope.item!, min: count, max: count };
    const cards = yield* askFor(game, game.row(player, "hand"), question);
    yield* step(game, () => {
      for (const card of cards) {
        relocate(game, card, "graveyard");
        game.announce("Discarded", { player, id: card.id });
      }
    });
  }
}

/** [stack.look] */
function* look(game: StackGame, { count }: Effects["look"], scope: Scope): Routine {
  const asking = { player: scope.player, source: scope.item! };
  const seen = topOfDeck(game, evaluate(game, count, scope), scope);
  const sunk = yield* askFor(game, seen, { ...asking, about: "bottom", min: 0, max: seen.length });
  for (const card of sunk) game.move(card, "deck");
  let unplaced = seen.filter((card) => !sunk.includes(card));
  for (let index = 0; unplaced.length > 1; index++) {
    const [highest] = yield* askFor(game, unplaced, { ...asking, about: "top" });
    game.move(highest, "deck", { index });
    unplaced = unplaced.filter((card) => card !== highest);
  }
}
