// The check for deaths, and the phases that it follows.

import { opponentOf } from "../kernel/players";
import { type Routine, step } from "../kernel/routine";
import { byArrival } from "../kernel/triggers";
import { clearMarkers, leaveMarker, removeWeapon } from "./board";
import { isDying } from "./stats";
import type { TavernGame } from "./world";
import { cardsInPlay } from "./zones";

/** Resolves a piece of play in full, and then checks until nothing more dies. [death.deferred] */
export function* phase(game: TavernGame, play: Routine): Routine {
  yield* play;
  while (yield* step(game, () => removeTheDead(game))) clearMarkers(game); // [death.chain]
}

/** A phase that is one step, and whatever answers it. */
export function oneStepPhase(game: TavernGame, body: () => void): Routine {
  return phase(game, step(game, body));
}

/** Says whether anything was found dead. */
function removeTheDead(game: TavernGame): boolean {
  const dead = cardsInPlay(game).filter((card) => isDying(game, card)); // [death.simultaneous]
  const [minions, weapons, heroes] = ["board", "weapon", "hero"].map((zone) =>
    dead.filter((card) => card.zone === zone),
  );
  for (const minion of minions.sort(byArrival)) {
    leaveMarker(game, minion); // [death.position]
    game.move(minion, "graveyard");
    game.announce("Died", { id: minion.id });
    game.notify({ about: { died: minion.id, deathrattle: minion.id } }); // [death.deathrattle]
  }
  for (const weapon of weapons) removeWeapon(game, weapon);
  if (heroes.length === 2) game.end("draw"); // [death.draw]
  if (heroes.length === 1) game.end(opponentOf(heroes[0].player)); // [death.hero]
  return dead.length > 0;
}
