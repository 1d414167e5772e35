// Finding the triggers that answer a step. When and how they resolve is each game's own affair.

import type { Game } from "./game";
import { passes, splitPhrase } from "./language";
import type { Entity, PrintedCard, Scope, World } from "./world";

/** A trigger that is working now. */
export interface Listener<W extends World> {
  readonly holder: W["entity"];
  readonly trigger: { readonly on: unknown };
  readonly scope: W["scope"];
}

export type Heard<W extends World, L> = L & { readonly notice: W["notice"] };

/** The scope of a card's own text. */
export function scopeOf(card: Entity): Scope {
  return { source: card.id, player: card.player };
}

/** For a game in which a card has no triggers but its printed ones. */
export function printedListeners<Card extends Entity<PrintedCard & { triggers?: unknown[] }>>(
  cards: Card[],
) {
  type Trigger = NonNullable<Card["printed"]["triggers"]>[number];
  return cards.flatMap((holder) => {
    const triggers: Trigger[] = holder.printed.triggers ?? [];
    return triggers.map((trigger) => ({ holder, trigger, scope: scopeOf(holder) }));
  });
}

export function byArrival(first: Entity, second: Entity): number {
  return first.arrival - second.arrival;
}

interface Audience<W extends World, L> {
  /** The cards whose text works now. */
  readonly working: W["entity"][];
  /** The one pattern that works on a card that the step has just removed. */
  readonly lastWords: string;
  listenersOn(cards: W["entity"][]): L[];
}

/** By their cards' arrival, then by event, then in printed order. [triggers.order] */
export function triggersAnswering<W extends World, L extends Listener<W>>(
  game: Game<W>,
  notices: readonly W["notice"][],
  { working, lastWords, listenersOn }: Audience<W, L>,
): Heard<W, L>[] {
  const removed = notices.flatMap((notice) => game.listOf(notice.about[lastWords]));
  const parting = listenersOn(removed).filter(({ trigger }) => trigger.on === lastWords);
  const listeners = listenersOn(working).concat(parting);
  const heard: Heard<W, L>[] = [];
  for (const notice of notices) {
    for (const listener of listeners) {
      const [word, filter] = splitPhrase(listener.trigger.on) as [string, W["filter"] | null];
      const subject = notice.about[word];
      if (subject === undefined) continue;
      // A pattern with no filter, such as `selfDied`, is about the card that has it.
      const isMatch = filter
        ? passes(game, game.entity(subject), filter, listener.scope)
        : subject === listener.holder.id;
      if (!isMatch) continue;
      const scope = { subject, amount: notice.amount, ...listener.scope };
      heard.push({ notice, ...listener, scope });
    }
  }
  return heard.sort((first, second) => byArrival(first.holder, second.holder));
}
