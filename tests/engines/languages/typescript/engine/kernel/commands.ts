// What a caller can do to a game: start it, place a card, act, and ask what may be done.

import { EngineError } from "../errors";
import { answerObjection, everyAnswer, picksOf } from "./choices";
import { Game } from "./game";
import { canonicalJson } from "./json";
import type { Library } from "./library";
import { drive } from "./routine";
import type { ActionRule, Objection } from "./ruleset";
import type { Action, LogEntry, World } from "./world";

export interface Refusal {
  code: string;
  message: string;
}

/** Private events that change nothing. Only `recoverPausedWork` reads them. */
type Command<W extends World> =
  | { event: "_SetUp"; setup: W["setup"] }
  | { event: "_Acted"; action: Action }
  | { event: "_Answered"; picks: readonly number[] }
  | { event: "_Placed"; placement: W["placement"] };

export function newGame<W extends World>(library: Library<W>, setup: W["setup"]): Game<W> {
  const game = new Game(library);
  execute(game, { event: "_SetUp", setup });
  return game;
}

export function rebuild<W extends World>(library: Library<W>, events: readonly LogEntry[]) {
  const game = new Game(library);
  game.foldFrom(events);
  for (const name of game.state.cardsUsed.keys()) library.printed(name); // [cards.known]
  return game;
}

export function place<W extends World>(game: Game<W>, placement: W["placement"]): number | null {
  const id = game.rules.place(game, placement);
  if (id !== null && game.table.choice) game.record({ event: "_Placed", placement });
  return id;
}

export function playerToAct<W extends World>(game: Game<W>): number | null {
  return game.isOver ? null : (game.table.choice?.player ?? game.rules.toAct(game));
}

export function whyNot<W extends World>(game: Game<W>, action: Action): Refusal | null {
  const code = objectionTo(game, action);
  if (code === null) return null;
  const reason = code.replace(/\B[A-Z]/g, " $&").toLowerCase();
  return { code, message: `Player ${action.player}'s ${action.action} is refused: ${reason}.` };
}

export function act<W extends World>(game: Game<W>, action: Action): Refusal | null {
  const refusal = whyNot(game, action);
  if (refusal) return refusal; // [action.refused]
  const { choice } = game.table;
  recoverPausedWork(game);
  if (choice) execute(game, { event: "_Answered", picks: picksOf(choice, action) });
  else execute(game, { event: "_Acted", action });
  return null;
}

export function legalActions<W extends World>(game: Game<W>): Action[] {
  const player = playerToAct(game);
  if (player === null) return [];
  if (game.table.choice) return everyAnswer(game.table.choice);
  return Object.keys(game.rules.actions).flatMap((kind) => {
    const rule = ruleFor(game, kind);
    const candidates = rule.candidates(game, player);
    return candidates
      .map((keys) => ({ action: kind, player, ...keys }))
      .filter((action) => rule.objection(game, action) === null); // [action.legal]
  });
}

/**
 * A paused generator cannot be copied or saved. So a copy, a rebuild or a loaded game that must go
 * on from an open choice makes its own, by playing the one interrupted action again. Play is
 * deterministic, so that ends on the very same log. [choice.resume] [save.resume]
 */
export function recoverPausedWork<W extends World>(game: Game<W>): void {
  if (!game.table.choice || game.paused) return;
  const { log } = game;
  const start = log.findLastIndex(({ event }) => event === "_Acted" || event === "_SetUp");
  const interrupted = log.slice(start);
  game.foldFrom(log.slice(0, start));
  for (const entry of interrupted) execute(game, entry as Command<W>);
  if (canonicalJson(game.log.slice(start)) !== canonicalJson(interrupted)) {
    game.foldFrom(log);
    game.paused = null;
    throw new EngineError("DamagedSave", "The interrupted action no longer plays as it did.");
  }
}

function execute<W extends World>(game: Game<W>, command: Command<W>): void {
  switch (command.event) {
    case "_SetUp": {
      game.record(command);
      const opening = game.rules.setUp(game, command.setup);
      if (opening) drive(game, [opening]);
      break;
    }
    case "_Acted":
      game.record(command);
      drive(game, [ruleFor(game, command.action.action).perform(game, command.action)]);
      break;
    case "_Answered":
      game.record(command);
      drive(game, game.paused ?? [], command.picks);
      break;
    case "_Placed":
      place(game, command.placement);
      break;
  }
}

function objectionTo<W extends World>(game: Game<W>, action: Action): Objection {
  const isAnswer = game.rules.answers.some((kind) => kind === action.action);
  if (!isAnswer && !Object.hasOwn(game.rules.actions, action.action)) return "UnknownAction";
  if (game.isOver) return "GameOver";
  if (game.table.choice && !isAnswer) return "ChoicePending"; // [choice.pending]
  if (action.player !== playerToAct(game)) return "NotYourTurn"; // [turn.own]
  if (isAnswer) return answerObjection(game.table.choice, action);
  return ruleFor(game, action.action).objection(game, action);
}

function ruleFor<W extends World>(game: Game<W>, kind: string): ActionRule<W, object> {
  return (game.rules.actions as Record<string, ActionRule<W, object>>)[kind];
}
