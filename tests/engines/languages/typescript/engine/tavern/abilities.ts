// Which text each card has now, and which of it is working.

import type { WorkingAura } from "../kernel/auras";
import { byArrival, scopeOf } from "../kernel/triggers";
import type { Aura, Text } from "./cards";
import type { Card, Grant, Tavern, TavernGame } from "./world";
import { cardsInPlay } from "./zones";

interface Held<Kind extends keyof Text> {
  readonly holder: Card;
  readonly ability: NonNullable<Text[Kind]>[number];
  /** `null` if it is printed. */
  readonly grant: Grant | null;
}

/** For each card, the printed ones first, and then those that it was given, oldest first. */
export function abilitiesOf<Kind extends keyof Text>(cards: Card[], kind: Kind): Held<Kind>[] {
  const held: Held<Kind>[] = [];
  const collect = (holder: Card, text: Text, grant: Grant | null) =>
    text[kind]?.forEach((ability) => held.push({ holder, ability, grant }));
  for (const card of cards) {
    if (!card.silenced) collect(card, card.printed, null); // [silence.removes] [aura.silence]
    for (const grant of card.grants) collect(card, grant.text, grant);
  }
  return held;
}

/** The cards whose triggers and interceptors work now, in order of play. [triggers.in-play] */
export function activeCards(game: TavernGame): Card[] {
  const secrets = game.everyRow("secrets").filter((secret) => canFire(game, secret));
  return [...cardsInPlay(game), ...game.everyRow("attachments"), ...secrets].sort(byArrival);
}

export function canFire(game: TavernGame, secret: Card): boolean {
  return !secret.sprung && secret.player !== game.table.current; // [secret.opponent-turn]
}

/** In order of play. */
export function workingAuras(game: TavernGame): (WorkingAura<Tavern> & { grant: Grant | null })[] {
  const holders = [...cardsInPlay(game), ...game.everyRow("attachments"), ...game.everyRow("hand")];
  return abilitiesOf(holders, "auras")
    .filter(({ holder, ability }) => worksFrom(holder.zone, ability))
    .sort((first, second) => byArrival(first.holder, second.holder))
    .map(({ holder, ability, grant }) => ({ aura: ability, scope: scopeOf(holder), grant }));
}

/** A hero, a weapon and an attachment count as being on the board. [aura.zone] */
function worksFrom(zone: string, aura: Aura): boolean {
  return (aura.zone === "hand") === (zone === "hand");
}
