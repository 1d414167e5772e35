// The calls of the harness contract.

import { heist } from "./engine/heist/ruleset";
import type { Game } from "./engine/kernel/game";
import { Library } from "./engine/kernel/library";
import { type Templates, renderCard } from "./engine/kernel/templates";
import type { World } from "./engine/kernel/world";
import { stack } from "./engine/stack/ruleset";
import { tavern } from "./engine/tavern/ruleset";

export { actionLog } from "./engine/heist/action-log";
export { act, legalActions, newGame, place, rebuild, whyNot } from "./engine/kernel/commands";
export { hashChain } from "./engine/kernel/hashing";
export { load, save } from "./engine/kernel/saves";
export { logFor } from "./engine/kernel/visibility";
export { suggestAction } from "./engine/tavern/bot";
export { explain } from "./engine/tavern/stats";

/** The schema names the game, once, and the library carries its rules. [stack.separate] */
export function loadCards(cards: unknown[], schema: { "x-game"?: "stack" | "heist" }) {
  if (schema["x-game"] === "stack") return new Library(stack, cards, schema);
  if (schema["x-game"] === "heist") return new Library(heist, cards, schema);
  return new Library(tavern, cards, schema);
}

export function listCards(library: Library<World>) {
  return library.list();
}

export function renderText(library: Library<World>, name: string, templates: Templates) {
  return renderCard(library.file(name), templates);
}

export function view(game: Game<World>) {
  return game.rules.view(game, null);
}

export function viewFor(game: Game<World>, player: number) {
  return game.rules.view(game, player);
}

export function log(game: Game<World>) {
  return game.log;
}

export function copy(game: Game<World>) {
  return game.copy();
}
