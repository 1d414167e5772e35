// A save is the log, with digests that show whether it or its cards have changed since.
// Nothing here knows which game it is. [stack.replay] [heist.replay]

import { EngineError } from "../errors";
import { rebuild, recoverPausedWork } from "./commands";
import type { Game } from "./game";
import { digest } from "./hashing";
import { isJsonObject } from "./json";
import type { Library } from "./library";
import type { LogEntry, World } from "./world";

const FORMAT = 1;

interface Save {
  format: number;
  cards: Record<string, string>;
  game: LogEntry[];
  checksum: string;
}

export function save<W extends World>({ library, state, log }: Game<W>): Save {
  const names = [...state.cardsUsed.keys()];
  const cards = Object.fromEntries(names.map((name) => [name, digest(library.file(name))]));
  return { format: FORMAT, cards, game: log, checksum: digest([cards, log]) };
}

export function load<W extends World>(library: Library<W>, saved: unknown): Game<W> {
  if (isJsonObject(saved) && Number.isInteger(saved.format) && Number(saved.format) > FORMAT) {
    throw new EngineError("NewerSave", `This engine reads format ${FORMAT}.`); // [save.checked]
  }
  if (!isIntact(saved)) throw new EngineError("DamagedSave", "This is not as it was saved.");
  for (const [name, fingerprint] of Object.entries(saved.cards)) {
    if (!library.has(name) || digest(library.file(name)) !== fingerprint) {
      throw new EngineError("CardsChanged", `${name} is missing or has changed.`); // [save.cards]
    }
  }
  const game = rebuild(library, saved.game);
  recoverPausedWork(game); // Now, so that a save that cannot go on is refused here.
  return game;
}

function isIntact(saved: unknown): saved is Save {
  return (
    isJsonObject(saved) &&
    saved.format === FORMAT &&
    isJsonObject(saved.cards) &&
    Array.isArray(saved.game) &&
    saved.checksum === digest([saved.cards, saved.game])
  );
}
