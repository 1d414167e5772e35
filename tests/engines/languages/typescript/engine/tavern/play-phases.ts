// The phases that follow once a card has been paid for and put down.

import { holds, runEffects } from "../kernel/language";
import { type Routine, step } from "../kernel/routine";
import { attach } from "./attachments";
import type { Usable } from "./cards";
import { oneStepPhase, phase } from "./death";
import type { Card, Scope, TavernGame } from "./world";
import { isInPlay } from "./zones";

export interface Play {
  readonly card: Card;
  readonly mode: Usable | undefined;
  readonly scope: Scope;
}

/** [triggers.spell-timing] */
export function* spellPhases(game: TavernGame, play: Play): Routine {
  const { countered, target } = game.table.underWay!;
  if (countered) return; // [secret.cancel]
  const scope = { ...play.scope, chosen: target ?? undefined }; // [secret.redirect]
  yield* phase(game, spellText(game, { ...play, scope }));
  yield* oneStepPhase(game, () => game.notify({ about: { afterCast: play.card.id } }));
}

function* spellText(game: TavernGame, play: Play): Routine {
  const { card, mode, scope } = play;
  yield* overload(game, play);
  if (card.printed.attachment) yield* step(game, () => attach(game, card, scope));
  yield* runEffects(game, card.printed.effects, scope);
  yield* runEffects(game, mode?.effects, scope);
}

/** For a minion or a weapon, which came into play with this `arrival`. [battlecry.sequence] */
export function* permanentPhases(game: TavernGame, play: Play, arrival: number): Routine {
  const { card, mode, scope } = play;
  // One that has left and been put back is no longer being played. [battlecry.interrupted]
  const isUnmoved = () => card.arrival === arrival;
  const lacksTarget = (mode ?? card.printed).target && scope.chosen === undefined;
  if (!lacksTarget && isUnmoved()) {
    const notice = { about: { battlecry: card.id }, chosen: scope.chosen }; // [battlecry.from-hand]
    yield* oneStepPhase(game, () => game.notify(notice));
  }
  yield* phase(game, afterBattlecry(game, play));
  if (card.printed.type !== "minion") return; // [hero.weapon-text]
  // [secret.after-play] [triggers.summon]
  for (const moment of ["afterPlay", "summoned"]) {
    const minion = successorOf(game, card);
    if (!isUnmoved() || !isInPlay(minion)) return;
    yield* oneStepPhase(game, () => game.notify({ about: { [moment]: minion.id } }));
  }
}

/** This belongs to the play, and runs whatever has become of the card. */
function* afterBattlecry(game: TavernGame, play: Play): Routine {
  const { card, mode, scope } = play;
  yield* overload(game, play);
  if (holds(game, "combo", scope)) yield* runEffects(game, card.printed.combo, scope);
  yield* runEffects(game, mode?.effects, scope); // [choice.not-battlecry]
}

function* overload(game: TavernGame, { card, scope: { player } }: Play): Routine {
  const amount = card.printed.overload;
  if (!amount) return;
  yield* step(game, () => {
    game.changeSeat(player, { overload: game.seat(player).overload + amount }); // [mana.overload]
    game.announce("Overloaded", { player, amount });
  });
}

/** The minion itself, or what it has been transformed into. [identity.transform] */
function successorOf(game: TavernGame, minion: Card): Card {
  const { transformedInto } = minion;
  return transformedInto === null ? minion : successorOf(game, game.entity(transformedInto));
}
