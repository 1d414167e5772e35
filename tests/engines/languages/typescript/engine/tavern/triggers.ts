// Forming the queue that answers a step, and resolving it.

import { aurasOn } from "../kernel/auras";
import { askFor } from "../kernel/choices";
import { holds, passes, runEffects, splitPhrase } from "../kernel/language";
import { type Routine, countWork, step } from "../kernel/routine";
import { type Heard, type Listener, triggersAnswering } from "../kernel/triggers";
import { abilitiesOf, activeCards, canFire } from "./abilities";
import { legalTargets } from "./aiming";
import type { Trigger } from "./cards";
import { payCosts } from "./costs";
import { spendUse } from "./lifetimes";
import { isDying } from "./stats";
import type { Card, Notice, Scope, Tavern, TavernGame } from "./world";
import { heroOf, isInPlay } from "./zones";

interface HeldTrigger extends Listener<Tavern> {
  readonly trigger: Trigger;
  /** Of the grant that gave it, or `null` if it is printed. */
  readonly stamp: number | null;
  readonly caster: number | null;
  /** Where its card was as it heard the step. */
  readonly zone: string;
  readonly arrival: number;
}

export type QueuedTrigger = Heard<Tavern, HeldTrigger>;

const ARRIVALS = ["played", "afterPlay", "summoned"];
const ATTACKS_AND_PLAYS = ["attacks", "played", "afterPlay", "afterCast"];

export function formQueue(game: TavernGame, notices: readonly Notice[]): QueuedTrigger[] {
  if (notices.length === 0) return [];
  const heard = triggersAnswering(game, notices, {
    working: activeCards(game),
    lastWords: "deathrattle", // [death.deathrattle] [death.order]
    listenersOn: triggersOf,
  });
  const defender = notices.find((notice) => notice.defender !== undefined)?.defender;
  const rankOf = ({ holder }: QueuedTrigger) => (holder.id === defender ? 0 : 1);
  return heard
    .filter((each) => !isOwnArrival(each))
    .sort((first, second) => rankOf(first) - rankOf(second)) // [combat.defender-first]
    .flatMap((each) => (isDoubled(game, each) ? [each, each] : [each])); // [triggers.doubled]
}

function triggersOf(cards: Card[]): HeldTrigger[] {
  return abilitiesOf(cards, "triggers").map(({ holder, ability: trigger, grant }) => {
    const { zone, arrival } = holder;
    // A granted Deathrattle works for its holder's side. [enchant.granted]
    const caster = trigger.on === "deathrattle" ? null : (grant?.caster ?? null);
    const scope = { source: holder.id, player: caster ?? holder.player };
    return { holder, trigger, scope, stamp: grant?.stamp ?? null, caster, zone, arrival };
  });
}

/** The word that `Triggered` logs. */
function wordOf({ on }: Trigger): string {
  return on === "selfDamaged" ? "damaged" : splitPhrase(on)[0];
}

/** [triggers.summon] [triggers.play] */
function isOwnArrival({ holder, trigger, scope }: QueuedTrigger): boolean {
  return scope.subject === holder.id && ARRIVALS.includes(wordOf(trigger));
}

/** [battlecry.doubled] [triggers.doubled] */
function isDoubled(game: TavernGame, { holder, trigger }: QueuedTrigger): boolean {
  const word = wordOf(trigger);
  return aurasOn(game, heroOf(game, holder.player), (aura) => aura.twice === word).length > 0;
}

export function* resolveTrigger(game: TavernGame, queued: QueuedTrigger): Routine {
  const { holder, trigger, notice } = queued;
  // Its card may have changed sides while it waited. [identity.control]
  const scope = { ...queued.scope, player: queued.caster ?? holder.player, chosen: notice.chosen };
  if (!isStillHeld(queued) || !isAllowed(game, queued, scope)) return;
  const targets = payableTargets(game, trigger, scope);
  if (targets ? targets.length === 0 : !canPay(game, trigger, scope)) return;
  countWork(game, "triggers");
  yield* step(game, () => {
    countAgainstLimit(game, queued);
    if (queued.stamp !== null) spendUse(game, holder, queued.stamp);
    game.announce("Triggered", { source: holder.id, trigger: wordOf(trigger) });
  });
  yield* revealIfSecret(game, holder);
  const question = { player: scope.player, source: holder.id, about: "target" };
  const [target] = yield* askFor(game, targets ?? [], question); // [triggers.target]
  const aimed = target ? aimedAt(game, target, scope) : scope;
  if (trigger.costs) {
    // What answered a Secret's revealing may have taken the means to pay. [triggers.cost]
    if (!canPay(game, trigger, aimed)) return;
    yield* step(game, () => payCosts(game, trigger.costs, aimed));
  }
  yield* runEffects(game, trigger.effects, aimed);
}

/** `null` if the trigger takes no target. [triggers.target] */
function payableTargets(game: TavernGame, trigger: Trigger, scope: Scope): Card[] | null {
  const targets = legalTargets(game, scope, trigger.target);
  return targets && targets.filter((target) => canPay(game, trigger, aimedAt(game, target, scope)));
}

function aimedAt(game: TavernGame, target: Card, scope: Scope): Scope {
  return { ...scope, chosen: target.id, host: game.entity(scope.source).host };
}

function canPay(game: TavernGame, { costs }: Trigger, scope: Scope): boolean {
  return !costs || payCosts(game.copy(), costs, scope); // [triggers.cost] [cost.rehearsal]
}

export function* revealIfSecret(game: TavernGame, card: Card): Routine {
  if (card.zone !== "secrets") return;
  yield* step(game, () => {
    game.move(card, "graveyard"); // [secret.once]
    game.announce("Revealed", { player: card.player, id: card.id });
    game.notify({ about: { revealed: card.id } });
  });
}

/** [silence.queued] [lifetime.own] [battlecry.interrupted] [identity.follow] */
function isStillHeld({ holder, stamp, zone, arrival }: QueuedTrigger): boolean {
  if (holder.zone !== zone || holder.arrival !== arrival) return false;
  return stamp === null ? !holder.silenced : holder.grants.some((grant) => grant.stamp === stamp);
}

/** [triggers.condition] [combat.on-damage] */
function isAllowed(game: TavernGame, queued: QueuedTrigger, scope: Scope): boolean {
  const { holder, trigger, notice } = queued;
  const isSecret = holder.zone === "secrets";
  if (isSecret && (!canFire(game, holder) || isTooLate(game, queued))) return false;
  const limit = limitOf(game, trigger);
  if (limit && (holder.triggerCounts[limit.key] ?? 0) >= limit.times) return false;
  return (
    game.listOf(notice.dealtBy).every((dealer) => passes(game, dealer, trigger.from, scope)) &&
    holds(game, trigger.if, scope)
  );
}

/** Whether the attacker or the played card has been dealt with. [secret.needs-effect] */
function isTooLate(game: TavernGame, { trigger, scope }: QueuedTrigger): boolean {
  if (!ATTACKS_AND_PLAYS.includes(wordOf(trigger))) return false;
  const subject = game.entity(scope.subject!);
  if (subject.printed.type === "spell") return !!game.table.underWay?.countered;
  return !isInPlay(subject) || isDying(game, subject);
}

/** A card has one count in all and one for each turn, for each pattern word. [triggers.limit] */
function limitOf(game: TavernGame, trigger: Trigger): { key: string; times: number } | null {
  const { perTurn, total } = trigger.limit ?? {};
  if (perTurn) return { key: `${wordOf(trigger)} on turn ${game.table.turn}`, times: perTurn };
  return total ? { key: wordOf(trigger), times: total } : null;
}

function countAgainstLimit(game: TavernGame, { holder, trigger }: QueuedTrigger): void {
  const limit = limitOf(game, trigger);
  if (!limit) return;
  const count = (holder.triggerCounts[limit.key] ?? 0) + 1;
  game.change(holder, { triggerCounts: { ...holder.triggerCounts, [limit.key]: count } });
}
