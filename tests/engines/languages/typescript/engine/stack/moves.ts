// The small things that happen to cards and players.

import { NOWHERE } from "../kernel/world";
import { isCreatureOnBoard, isPlayer } from "./table";
import type { StackGame, Thing } from "./world";

/** Every change of zone passes through here. [stack.new-object] */
export function relocate(game: StackGame, card: Thing, zone: string): void {
  game.renew(card);
  game.move(card, zone);
  game.stampArrival(card);
}

export function enterBoard(game: StackGame, card: Thing): void {
  relocate(game, card, "board");
  game.change(card, { enteredOnTurn: game.table.turn });
  game.announce("Entered", { player: card.player, id: card.id });
  game.notify({ about: { entered: card.id } });
}

export function die(game: StackGame, card: Thing): void {
  relocate(game, card, "graveyard"); // [stack.removal]
  game.announce("Died", { id: card.id });
  game.notify({ about: { died: card.id, selfDied: card.id } });
}

export function exile(game: StackGame, card: Thing): void {
  relocate(game, card, "exile");
  game.announce("Exiled", { id: card.id });
}

/** Puts away a spell or trigger that has resolved, fizzled or been countered. */
export function leaveStack(game: StackGame, item: Thing): void {
  if (item.printed.type === "trigger")
    game.move(item, NOWHERE); // [stack.counter]
  else relocate(game, item, item.isEchoed ? "exile" : "graveyard"); // [stack.echo]
}

export function drawCard(game: StackGame, player: number): void {
  const [top] = game.row(player, "deck");
  if (!top) return game.changeSeat(player, { drewFromEmptyDeck: true }); // [stack.check]
  relocate(game, top, "hand");
  game.announce("Drawn", { player, id: top.id });
}

export function tap(game: StackGame, creature: Thing): void {
  game.change(creature, { tapped: true });
  game.announce("Tapped", { id: creature.id });
}

/** [stack.damage] */
export function dealDamage(game: StackGame, target: Thing, amount: number): void {
  if (amount <= 0) return;
  if (isPlayer(game, target)) {
    game.changeSeat(target.player, { life: game.seat(target.player).life - amount });
  } else if (isCreatureOnBoard(target)) {
    game.change(target, { damage: target.damage + amount });
  } else {
    return;
  }
  game.announce("Damaged", { target: target.id, amount });
  game.notify({ about: { damaged: target.id }, amount });
}
