// Damage, healing and effects on their way, and the cards that change them.

import { evaluate, passes, splitPhrase } from "../kernel/language";
import { type Routine, step } from "../kernel/routine";
import { scopeOf } from "../kernel/triggers";
import { abilitiesOf, activeCards } from "./abilities";
import type { Adjustment, Effect, Interceptor, Value } from "./cards";
import { armorOf, healthOf } from "./stats";
import type { Card, Scope, TavernGame } from "./world";

interface Proposal {
  readonly moment: Interceptor["on"];
  readonly source: Card;
  /** Only a single hit has one. */
  readonly target?: Card;
  /** Only an effect's number has these: the effect's word, and the number's key. */
  readonly effect?: string;
  readonly number?: string;
  readonly amount: number;
}

interface Remainder {
  /** Even a stopped proposal has one, since additions come before a replacement. */
  readonly amount: number;
  readonly stoppedBy?: "prevent" | "dealDamageInstead";
}

// [intercept.add]
const CHANGE_ORDER = ["add", "dealDamageInstead", "multiply", "reduce", "prevent"];

/** The numbers that an effect has even when its card leaves them out. [intercept.number] */
const IMPLIED_NUMBERS: Readonly<Record<string, Record<string, number>>> = {
  summon: { count: 1 },
  choose: { min: 1, max: 1 },
};

/** Passes a proposal by each interceptor once. [intercept.adjust] */
export function intercept(game: TavernGame, proposal: Proposal): Remainder {
  let { amount } = proposal;
  for (const { holder, ability: interceptor } of interceptorsAt(game, proposal.moment)) {
    if (amount === 0) break; // [intercept.order]
    if (!applies(game, holder, interceptor, { ...proposal, amount })) continue;
    setOff(game, holder, interceptor, { subject: proposal.target?.id, amount });
    const change = interceptor.do;
    if (typeof change === "string") return { amount, stoppedBy: change };
    amount = adjusted(amount, change);
  }
  return { amount };
}

/** Gives the effect with its numbers changed, or `null` if it is disabled. */
export function* interceptEffect(
  game: TavernGame,
  effect: Effect,
  scope: Scope,
): Routine<Effect | null> {
  const [word, terms] = splitPhrase(effect) as [string, Record<string, Value>];
  const source = game.entity(scope.source);
  const watching = interceptorsAt(game, "effect").filter(
    ({ holder, ability }) =>
      ability.effect === word && passes(game, source, ability.from, scopeOf(holder)),
  );
  if (watching.length === 0) return effect;
  return yield* step(game, () => {
    // Asked first, since a disabled effect reads no number. [intercept.disable]
    const disabler = watching.find(({ ability }) => ability.do === "prevent");
    if (disabler) {
      setOff(game, disabler.holder, disabler.ability, {});
      game.announce("Disabled", { source: source.id, name: word });
      return null;
    }
    const changed = { ...IMPLIED_NUMBERS[word], ...terms };
    for (const number of new Set(watching.map(({ ability }) => ability.number!))) {
      if (!(number in changed)) continue;
      const amount = evaluate(game, changed[number], scope); // [intercept.number]
      const proposal: Proposal = { moment: "effect", effect: word, number, source, amount };
      changed[number] = intercept(game, proposal).amount;
    }
    return { [word]: changed } as unknown as Effect;
  });
}

function adjusted(amount: number, change: Adjustment): number {
  if ("add" in change) return amount + change.add;
  return "multiply" in change ? amount * change.multiply : Math.max(amount - change.reduce, 0);
}

/** Spends a Secret that has applied, and leaves what is still to do for the end of the step. */
function setOff(
  game: TavernGame,
  holder: Card,
  { then }: Interceptor,
  about: Pick<Scope, "subject" | "amount">,
): void {
  if (holder.printed.secret) game.change(holder, { sprung: true }); // [secret.once]
  if (!holder.printed.secret && !then) return;
  const scope = { ...scopeOf(holder), ...about };
  game.notify({ about: {}, followUp: { effects: then ?? [], scope } });
}

/** By kind of change, and each kind in order of play. [intercept.order] */
function interceptorsAt(game: TavernGame, moment: Interceptor["on"]) {
  const rankOf = (interceptor: Interceptor) => CHANGE_ORDER.indexOf(splitPhrase(interceptor.do)[0]);
  return abilitiesOf(activeCards(game), "interceptors")
    .filter(({ ability }) => ability.on === moment)
    .sort((first, second) => rankOf(first.ability) - rankOf(second.ability));
}

function applies(game: TavernGame, holder: Card, interceptor: Interceptor, proposal: Proposal) {
  const { source, target, amount, effect, number } = proposal;
  if (effect && (interceptor.effect !== effect || interceptor.number !== number)) return false;
  if (holder.sprung || !passes(game, source, interceptor.from, scopeOf(holder))) return false;
  if (!target) return true;
  if (!passes(game, target, interceptor.to, scopeOf(holder))) return false;
  return !interceptor.fatal || amount >= healthOf(game, target) + armorOf(game, target);
}
