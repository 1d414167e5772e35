// The engine knows everything, and forgets on the way out. A `viewer` of `null` sees it all.

import { type Game, isPrivate } from "./game";
import type { Entity, LogEntry, World } from "./world";

export function named({ id, printed }: Entity) {
  return { id, name: printed.name };
}

/** Cards that only `owner` may see, or with `null` no player. Others can count them. */
export function concealed<E, Shown>(
  cards: readonly E[],
  describe: (card: E) => Shown,
  owner: number | null,
  viewer: number | null,
): (Shown | null)[] {
  const isVisible = viewer === null || viewer === owner; // [hidden.view]
  return cards.map((card) => (isVisible ? describe(card) : null));
}

export function choiceView<W extends World>(game: Game<W>, viewer: number | null) {
  const { choice } = game.table;
  if (!choice) return null;
  const { player, about, source, min, max } = choice;
  const isOfNumbers = choice.answeredBy === "announce";
  const ids = isOfNumbers ? [] : choice.options;
  return {
    player,
    ...(game.rules.explainsChoices && { about, source }),
    options: concealed(ids, (id) => named(game.entity(id)), player, viewer),
    ...(game.rules.answers.includes("announce") && { numbers: isOfNumbers ? choice.options : [] }),
    min,
    max,
  };
}

/** Public events carry only the contract's fields, so `id` is all that may need hiding. */
export function logFor<W extends World>(game: Game<W>, viewer: number): LogEntry[] {
  const isHidden = (entry: LogEntry) => entry.player !== viewer && game.rules.hidesId(game, entry);
  return game.log
    .filter((entry) => !isPrivate(entry))
    .map((entry) => (isHidden(entry) ? { ...entry, id: null } : entry)); // [hidden.log]
}
