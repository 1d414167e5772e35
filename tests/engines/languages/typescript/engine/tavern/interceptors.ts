// Damage and healing on their way, and the cards that change them.

import { passes, splitPhrase } from "../kernel/language";
import { scopeOf } from "../kernel/triggers";
import { abilitiesOf, activeCards } from "./abilities";
import type { Interceptor } from "./cards";
import { armorOf, healthOf } from "./stats";
import type { Card, TavernGame } from "./world";

interface Proposal {
  readonly moment: Interceptor["on"];
  readonly source: Card;
  /** Only a single hit has one. */
  readonly target?: Card;
  readonly amount: number;
}

/** The amount that is left, or the word that stopped the proposal. */
type Remainder = number | "prevent" | "dealDamageInstead";

const CHANGE_ORDER = ["dealDamageInstead", "multiply", "reduce", "prevent"];

/** Passes a proposal by each interceptor once. [intercept.adjust] */
export function intercept(game: TavernGame, proposal: Proposal): Remainder {
  let { amount } = proposal;
  for (const { holder, ability: interceptor } of interceptorsAt(game, proposal.moment)) {
    if (amount === 0) break; // [intercept.order]
    if (!applies(game, holder, interceptor, { ...proposal, amount })) continue;
    if (holder.printed.secret) game.change(holder, { sprung: true }); // [secret.once]
    if (holder.printed.secret || interceptor.then) {
      const scope = { ...scopeOf(holder), subject: proposal.target?.id, amount };
      game.notify({ about: {}, followUp: { effects: interceptor.then ?? [], scope } });
    }
    const change = interceptor.do;
    if (typeof change === "string") return change;
    amount = "multiply" in change ? amount * change.multiply : Math.max(amount - change.reduce, 0);
  }
  return amount;
}

/** By kind of change, and each kind in order of play. [intercept.order] */
function interceptorsAt(game: TavernGame, moment: Interceptor["on"]) {
  const rankOf = (interceptor: Interceptor) => CHANGE_ORDER.indexOf(splitPhrase(interceptor.do)[0]);
  return abilitiesOf(activeCards(game), "interceptors")
    .filter(({ ability }) => ability.on === moment)
    .sort((first, second) => rankOf(first.ability) - rankOf(second.ability));
}

function applies(game: TavernGame, holder: Card, interceptor: Interceptor, proposal: Proposal) {
  const { source, target, amount } = proposal;
  if (holder.sprung || !passes(game, source, interceptor.from, scopeOf(holder))) return false;
  if (!target) return true;
  if (!passes(game, target, interceptor.to, scopeOf(holder))) return false;
  return !interceptor.fatal || amount >= healthOf(game, target) + armorOf(game, target);
}
