/**
 * The calls through which the tests reach your engine.
 *
 * Keep each one thin: turn the JSON into your own objects, call `engine/`, and turn the result
 * back. course/harness-contract.md has the details. When a later module brings a new call, export
 * it from here under its name in camelCase.
 */

import { NotStarted } from "./engine/errors";

type Json = Record<string, any>;

// The tests only hand these two back to you. Replace `unknown` with your own types.
type Library = unknown;
type Game = unknown;

/** Make a library from parsed card files. Throws EngineError: InvalidCard or DuplicateName. */
export function loadCards(cards: Json[], schema: Json): Library {
  throw new NotStarted("module 01 needs it");
}

/** Give {name, type, cost, attack, health} for each card, in any order. */
export function listCards(library: Library): Json[] {
  throw new NotStarted("module 01 needs it");
}

/** Start a game. One library serves many games. Ignore `setup` until module 02. */
export function newGame(library: Library, setup: Json): Game {
  throw new NotStarted("module 01 needs it");
}

/**
 * Put a new copy of a card in a hand or on a board, for free, and give its id.
 *
 * `placement` is {name, player, zone, position, damage}. Throws EngineError: UnknownCard.
 * From module 02, gives null when there is no room.
 */
export function place(game: Game, placement: Json): number | null {
  throw new NotStarted("module 01 needs it");
}

/** Describe the game as it stands: at first {players: [{hand, board}, ...]}. */
export function view(game: Game): Json {
  throw new NotStarted("module 01 needs it");
}

/** Give every event since the game began, oldest first, each as {event: KIND, ...}. */
export function log(game: Game): Json[] {
  throw new NotStarted("module 02 needs it");
}

/** Make a game from an earlier result of `log` alone. */
export function rebuild(library: Library, events: Json[]): Game {
  throw new NotStarted("module 02 needs it");
}

/** Make a game that goes on as this one would. Nothing done to one shows in the other. */
export function copy(game: Game): Game {
  throw new NotStarted("module 02 needs it");
}

/**
 * Carry out an action and all that follows from it, and give null.
 *
 * For an illegal action, change nothing and give a refusal: {code, message}.
 */
export function act(game: Game, action: Json): Json | null {
  throw new NotStarted("module 03 needs it");
}

/** Give what `act` would give, without acting. */
export function whyNot(game: Game, action: Json): Json | null {
  throw new NotStarted("module 03 needs it");
}

/** Give every action that `act` would accept now, once each and in any order. */
export function legalActions(game: Game): Json[] {
  throw new NotStarted("module 03 needs it");
}

/** Give {id, stat, printed, contributions} for each stat that something has changed. */
export function explain(game: Game): Json[] {
  throw new NotStarted("only module 08's optional stage needs it");
}

/** Give a card's rules text, made from its file by these templates. */
export function renderText(library: Library, name: string, templates: Json): string {
  throw new NotStarted("module 20 needs it");
}

/** Give the story of a heist game as this player knows it: a {key, text} for each line. */
export function actionLog(game: Game, player: number, messages: Json): Json[] {
  throw new NotStarted("module 24 needs it");
}
