// The story of a game as one player knows it, in the caller's own words. [heist.action-log]

import { EngineError } from "../errors";
import { capitalize } from "../kernel/templates";
import { logFor } from "../kernel/visibility";
import type { LogEntry } from "../kernel/world";
import type { HeistGame } from "./world";

const UNTOLD_EVENTS = ["StepStarted", "Passed", "ChoiceOpened", "ChoiceMade"];
/** A player's number is also their id, so `player` and `winner` are among these. */
const ID_FIELDS = ["player", "winner", "id", "source", "host", "attacker", "target", "blocker"];

export function actionLog(game: HeistGame, player: number, messages: Record<string, string>) {
  const message = (key: string): string => {
    if (Object.hasOwn(messages, key)) return messages[key];
    throw new EngineError("NoMessage", `There is no message for ${key}.`);
  };
  const wordsFor = (field: string, value: unknown): string => {
    if (!ID_FIELDS.includes(field) || typeof value !== "number") return String(value);
    if (!isPlayer(game, value)) return game.entity(value).printed.name;
    return message(value === player ? "player.you" : "player.rival");
  };
  return logFor(game, player) // [heist.action-log-hidden]
    .filter(({ event }) => !UNTOLD_EVENTS.includes(event))
    .map((entry) => {
      const key = keyOf(game, entry);
      const text = message(key).replace(/\{(\w+)\}/g, (_, field) => wordsFor(field, entry[field]));
      return { key, text: capitalize(text) };
    });
}

function isPlayer(game: HeistGame, id: unknown): boolean {
  return game.players.some((player) => player === id);
}

function keyOf(game: HeistGame, { event, id, target, winner }: LogEntry): string {
  if (event === "Drawn" && id === null) return "Drawn.hidden";
  if (event === "AttackDeclared" && isPlayer(game, target)) return "AttackDeclared.rival";
  if (event === "GameEnded" && winner === "draw") return "GameEnded.draw";
  return event;
}
