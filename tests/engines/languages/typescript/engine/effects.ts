// The things that can happen in a game, each as the events that it is made of.

import { type Effect, type Side, lookUp } from "./cards";
import { type Game, HERO_HEALTH } from "./state";

export const LIMITS = { hand: 10, board: 7 };

export interface Placement {
  name: string;
  player: number;
  zone: "hand" | "board";
  position?: number | null;
  damage?: number;
}

export function place(game: Game, placement: Placement): number | null {
  const { name, player, zone, position, damage = 0 } = placement;
  lookUp(game.library, name);
  const count = game.players[player][zone].length;
  if (count >= LIMITS[zone]) return null;
  game.emit({ event: "_Created", player, name, zone, damage });
  const id = game.newestId;
  if (zone === "board") game.emit({ event: "Summoned", player, id, position: position ?? count });
  return id;
}

export function shuffle(game: Game, player: number): void {
  const order = [...game.players[player].deck];
  for (let i = order.length - 1; i > 0; i--) {
    const j = roll(game, i + 1);
    [order[i], order[j]] = [order[j], order[i]];
  }
  game.emit({ event: "Shuffled", player, order });
}

export function draw(game: Game, player: number, count = 1): void {
  const seat = game.players[player];
  for (let drawn = 0; drawn < count; drawn++) {
    if (seat.deck.length > 0) {
      const event = seat.hand.length < LIMITS.hand ? "Drawn" : "Burned";
      game.emit({ event, player, id: seat.deck[0] });
    } else {
      game.emit({ event: "Fatigued", player, amount: seat.fatigue + 1 });
      change(game, "Damaged", player, seat.fatigue);
    }
  }
}

export function resolve(game: Game, player: number, effect: Effect): void {
  const hero = (side: Side) => (side === "friendlyHero" ? player : 1 - player);
  if ("damage" in effect) {
    change(game, "Damaged", hero(effect.damage.to), effect.damage.amount);
  } else if ("heal" in effect) {
    const target = hero(effect.heal.to);
    const missing = HERO_HEALTH - game.players[target].health;
    change(game, "Healed", target, Math.min(effect.heal.amount, missing));
  } else if ("gainArmor" in effect) {
    change(game, "ArmorGained", player, effect.gainArmor.amount);
  } else if ("draw" in effect) {
    draw(game, player, effect.draw.count);
  } else {
    for (let made = 0; made < (effect.summon.count ?? 1); made++) {
      place(game, { name: effect.summon.card, player, zone: "board" });
    }
  }
}

function change(game: Game, event: "Damaged" | "Healed" | "ArmorGained", target: number, amount: number) {
  if (amount > 0) game.emit({ event, target, amount });
}

function roll(game: Game, n: number): number {
  const scripted = game.rolls.at(0);
  game.emit({ event: "_Rolled" });
  let x = game.seed;
  x = Math.imul(x ^ (x >>> 16), 0x85ebca6b);
  x = Math.imul(x ^ (x >>> 13), 0xc2b2ae35);
  return (scripted ?? (x ^ (x >>> 16)) >>> 0) % n;
}
