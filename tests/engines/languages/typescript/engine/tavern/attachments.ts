// Spells that stay on a minion.

import type { Card, Scope, TavernGame } from "./world";
import { isOnBoard } from "./zones";

export function attach(game: TavernGame, spell: Card, { chosen }: Scope): void {
  const host = game.listOf(chosen).find(isOnBoard);
  if (!host || spell.zone !== "graveyard") return; // [identity.attach]
  game.move(spell, "attachments");
  game.stampArrival(spell);
  game.change(spell, { host: host.id });
  game.announce("Attached", { id: spell.id, target: host.id });
}

/** Never asks how a host came to be where it is. Says whether anything moved. [identity.follow] */
export function followHosts(game: TavernGame): boolean {
  const astray = game.everyRow("attachments").filter((attachment) => {
    const host = game.entity(attachment.host!);
    return !isOnBoard(host) || host.player !== attachment.player;
  });
  for (const attachment of astray) {
    const host = game.entity(attachment.host!);
    if (isOnBoard(host)) {
      game.move(attachment, "attachments", { player: host.player });
    } else {
      game.move(attachment, "graveyard");
      game.announce("Detached", { id: attachment.id });
    }
  }
  return astray.length > 0;
}
