// Effects that steer other text: a card's own, or the spell or attack that it answers.

import { choose, commonEffects } from "../../kernel/common-words";
import {
  type EffectMeanings,
  evaluate,
  inOneStep,
  runEffect,
  runEffects,
  select,
} from "../../kernel/language";
import type { FlowEffects } from "../cards";
import type { Scope, Tavern, TavernGame, UnderWay } from "../world";
import { isCharacter } from "../zones";

export const flowEffects: EffectMeanings<Tavern, FlowEffects> = {
  ...commonEffects<Tavern>(),
  choose,

  remember(game, { value, effects }, scope) {
    const remembered = evaluate(game, value, scope); // [values.remembered]
    return runEffects(game, effects, { ...scope, remembered });
  },

  *ifYouDo(game, { try: attempt, then }, scope) {
    const didSomething = yield* runEffect(game, attempt, scope); // [values.if-you-do]
    if (didSomething) yield* runEffects(game, then, scope);
  },

  counter: inOneStep((game, _, scope) => {
    const underWay = answeredBy(game, scope);
    if (!underWay || underWay.countered) return;
    const spell = game.entity(underWay.card);
    if (spell.printed.type !== "spell") return;
    game.changeTable({ underWay: { ...underWay, countered: true } }); // [secret.cancel]
    if (spell.zone === "secrets") game.move(spell, "graveyard");
    game.announce("Countered", { id: spell.id });
  }),

  redirect: inOneStep((game, { to }, scope) => {
    const target = select(game, to, scope).find(isCharacter);
    const underWay = answeredBy(game, scope);
    if (!target || !underWay || underWay.target === null) return;
    const aim = { target: target.id, aimedAt: game.now }; // [secret.redirect]
    game.changeTable({ underWay: { ...underWay, ...aim } });
    game.announce("Redirected", { id: underWay.card, target: target.id });
  }),
};

/** The spell or attack that a trigger answers, unless its attacker has left play. */
function answeredBy(game: TavernGame, { subject }: Scope): UnderWay | null {
  const { underWay } = game.table;
  if (!underWay || underWay.card !== subject) return null;
  const card = game.entity(underWay.card);
  return card.printed.type === "spell" || isCharacter(card) ? underWay : null;
}
