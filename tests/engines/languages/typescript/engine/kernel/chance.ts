// The game's own random generator, as the contract spells it out. [random.seeded]

import type { Game } from "./game";
import type { World } from "./world";

/** A number from 0 to `sides` − 1. */
export function roll<W extends World>(game: Game<W>, sides: number): number {
  const { seed, scripted, scriptedUsed } = game.state.dice;
  if (scriptedUsed < scripted.length) {
    game.emit({ event: "_DiceChanged", fields: { scriptedUsed: scriptedUsed + 1 } });
    return ((scripted[scriptedUsed] % sides) + sides) % sides; // [random.scripted]
  }
  let mixed = (seed + 0x9e3779b9) >>> 0;
  game.emit({ event: "_DiceChanged", fields: { seed: mixed } });
  mixed = Math.imul(mixed ^ (mixed >>> 16), 0x85ebca6b);
  mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
  return ((mixed ^ (mixed >>> 16)) >>> 0) % sides;
}

/** One of the candidates as a list, which is empty, and costs no roll, if there are none. */
export function pickAtRandom<W extends World, T>(game: Game<W>, candidates: readonly T[]): T[] {
  if (candidates.length === 0) return []; // [effects.random]
  return [candidates[roll(game, candidates.length)]];
}
