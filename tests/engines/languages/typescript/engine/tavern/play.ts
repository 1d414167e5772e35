// The `play` action: who may play what, and paying for it.

import { holds } from "../kernel/language";
import { type Routine, step } from "../kernel/routine";
import type { ActionRule, Objection } from "../kernel/ruleset";
import { aimedScope, targetObjection, withEachTarget } from "../kernel/targets";
import { scopeOf } from "../kernel/triggers";
import { NOWHERE } from "../kernel/world";
import { legalTargets, setUnderWay } from "./aiming";
import { equipWeapon, laySecret, putOnBoard, slotAt } from "./board";
import type { Usable } from "./cards";
import { payCosts, priceOf, spendMana, useCostAuras } from "./costs";
import { oneStepPhase } from "./death";
import { type Play, permanentPhases, spellPhases } from "./play-phases";
import type { Actions, Card, Tavern, TavernGame } from "./world";
import { comesBackAsPrinted, hasRoom, minionsOf } from "./zones";

type PlayKeys = Actions["play"];

export const play: ActionRule<Tavern, PlayKeys> = {
  candidates: (game, player) =>
    playableCards(game, player).flatMap((card) => {
      const ways = card.printed.modes?.map((_, index) => ({ modes: [index] })) ?? [{}];
      return ways.flatMap((way) => {
        const keys = { card: card.id, ...way };
        return withEachTarget(keys, targetsFor(game, card, modeOf(card, keys)));
      });
    }),

  objection(game, action) {
    const card = playableCards(game, action.player).find(({ id }) => id === action.card);
    if (!card) return "NotInHand"; // [play.from-hand]
    if (priceOf(game, card) > game.seat(action.player).mana) return "NotEnoughMana"; // [cost.pay]
    return roomObjection(game, card, action) ?? textObjection(game, card, action);
  },

  *perform(game, action): Routine {
    const card = game.entity(action.card);
    const played: Play = { card, mode: modeOf(card, action), scope: aimedScope(card, action) };
    const isSpell = card.printed.type === "spell";
    let arrival = 0;
    yield* oneStepPhase(game, () => {
      payFor(game, card, action);
      putDown(game, card, action);
      arrival = card.arrival;
      game.notify({ about: { played: card.id } }); // [triggers.play]
    });
    yield* isSpell ? spellPhases(game, played) : permanentPhases(game, played, arrival);
    yield* step(game, () => {
      const playedThisTurn = [...game.table.playedThisTurn, card.id]; // [values.combo]
      game.changeTable({ playedThisTurn, underWay: null });
    });
  },
};

function playableCards(game: TavernGame, player: number): Card[] {
  const playableIn = (zone: string) =>
    game.row(player, zone).filter((card) => zonesToPlayFrom(card).includes(zone));
  // Sorted, so that the list of actions does not tell how the deck lies. [hidden.alike]
  const buried = playableIn("deck").sort(byName);
  return [...playableIn("hand"), ...playableIn("graveyard"), ...buried];
}

function zonesToPlayFrom({ printed, silenced }: Card): string[] {
  if (printed.playableFrom && !silenced) return printed.playableFrom; // [cost.any-zone]
  return printed.alsoPlayableFrom ? ["hand", printed.alsoPlayableFrom] : ["hand"]; // [cost.zones]
}

function byName(first: Card, second: Card): number {
  if (first.printed.name === second.printed.name) return first.id - second.id;
  return first.printed.name < second.printed.name ? -1 : 1;
}

function modeOf(card: Card, { modes }: PlayKeys): Usable | undefined {
  return modes?.length === 1 ? card.printed.modes?.[modes[0]] : undefined;
}

function targetsFor(game: TavernGame, card: Card, mode: Usable | undefined): Card[] | null {
  if (!holds(game, card.printed.targetIf, scopeOf(card))) return null; // [targeting.conditional]
  return legalTargets(game, scopeOf(card), (mode ?? card.printed).target);
}

function roomObjection(game: TavernGame, card: Card, { position }: PlayKeys): Objection {
  const { player, printed } = card;
  if (printed.type === "minion") {
    if (!hasRoom(game, player, "board")) return "BoardFull"; // [effects.board-limit]
    const rightEnd = minionsOf(game, player).length;
    const isInRow = position == null || (position >= 0 && position <= rightEnd);
    return isInRow ? null : "BadPosition"; // [play.position]
  }
  if (!printed.secret) return null;
  const isTwin = (other: Card) => other.printed.name === printed.name;
  if (game.row(player, "secrets").some(isTwin)) return "DuplicateSecret"; // [secret.once]
  return hasRoom(game, player, "secrets") ? null : "TooManySecrets"; // [secret.limit]
}

function textObjection(game: TavernGame, card: Card, keys: PlayKeys): Objection {
  const { printed } = card;
  const mode = modeOf(card, keys);
  if (printed.modes ? !mode : keys.modes?.length) return "BadMode"; // [choice.one-mode]
  const { requires } = mode ?? printed;
  if (!holds(game, requires, scopeOf(card))) return "ConditionNotMet"; // [cost.condition]
  const targets = targetsFor(game, card, mode);
  // Only a spell is kept in the hand for want of a target. [battlecry.target]
  const goesWithout = printed.type !== "spell" && targets?.length === 0 && keys.target == null;
  const badAim = goesWithout ? null : targetObjection(keys, targets);
  if (badAim || !printed.costs) return badAim;
  const rehearsal = game.copy(); // [cost.rehearsal]
  return payFor(rehearsal, rehearsal.entity(card.id), keys) ? null : "CannotPay";
}

/** Says whether every cost could be paid. [cost.list] */
function payFor(game: TavernGame, card: Card, keys: PlayKeys): boolean {
  const price = priceOf(game, card); // While auras on the hand still reach it. [cost.self]
  useCostAuras(game, card);
  spendMana(game, card.player, price);
  if (comesBackAsPrinted(card)) game.renew(card);
  game.move(card, NOWHERE); // [play.leaves-hand]
  game.announce("Played", { player: card.player, id: card.id });
  if (!payCosts(game, card.printed.costs, aimedScope(card, keys))) return false;
  return card.printed.type !== "minion" || hasRoom(game, card.player, "board"); // [cost.effect]
}

function putDown(game: TavernGame, card: Card, { position, target }: PlayKeys): void {
  const { type, secret } = card.printed;
  if (type === "minion") return putOnBoard(game, card, slotAt(game, card.player, position));
  if (type === "weapon") return equipWeapon(game, card);
  setUnderWay(game, card, target ?? null);
  if (secret) laySecret(game, card);
  else game.move(card, "graveyard"); // [effects.spell]
}
