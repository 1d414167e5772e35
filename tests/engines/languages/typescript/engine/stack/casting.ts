// The `cast` action: a conversation about modes, X, targets and payment. [stack.cast]

import { askFor, askForNumbers } from "../kernel/choices";
import { type Routine, step } from "../kernel/routine";
import type { ActionRule } from "../kernel/ruleset";
import { relocate, tap } from "./moves";
import { givePriority } from "./priority";
import { canFillSlots, fillSlots } from "./slots";
import { creaturesOf, isDeclaring, theStack } from "./table";
import type { Actions, Stack, StackGame, Thing } from "./world";

export const cast: ActionRule<Stack, Actions["cast"]> = {
  candidates: (game, player) => castableCards(game, player).map(({ id }) => ({ card: id })),

  objection(game, action) {
    const card = castableCards(game, action.player).find(({ id }) => id === action.card);
    if (!card) return "NotCastable";
    if (!isTimeFor(game, card)) return "WrongTime";
    if (largestX(game, card) < 0) return "NotEnoughMana";
    return canBeAimed(game, card) ? null : "NoLegalTarget";
  },

  *perform(game, { player, card }): Routine {
    const spell = game.entity(card);
    putOnStack(game, spell);
    yield* askModes(game, spell);
    yield* askX(game, spell);
    yield* fillSlots(game, spell);
    yield* pay(game, spell);
    yield* givePriority(game, player); // [stack.priority]
  },
};

function castableCards(game: StackGame, player: number): Thing[] {
  const isPermitted = (card: Thing) => card.permittedOnTurn === game.table.turn; // [stack.permit]
  return [
    ...game.row(player, "hand"),
    ...game.row(player, "graveyard").filter((card) => card.printed.echo || isPermitted(card)),
    ...game.row(player, "exile").filter(isPermitted),
  ];
}

/** [stack.timing] */
function isTimeFor(game: StackGame, card: Thing): boolean {
  if (card.printed.type === "trick") return !isDeclaring(game);
  const { step: turnStep, current } = game.table;
  return turnStep === "main" && current === card.player && theStack(game).length === 0;
}

/** [stack.muster] */
function helpersFor(game: StackGame, card: Thing): Thing[] {
  return card.printed.muster ? creaturesOf(game, card.player).filter(({ tapped }) => !tapped) : [];
}

/** All that the player could pay beyond the card's cost. */
function largestX(game: StackGame, card: Thing): number {
  return game.seat(card.player).mana + helpersFor(game, card).length - card.printed.cost!;
}

/** Asked on a copy with the card on the stack, since an aura may count what is there. */
function canBeAimed(game: StackGame, card: Thing): boolean {
  const { targets, modes, choose = 1 } = card.printed;
  if (!targets && !modes) return true;
  const rehearsal = game.copy();
  const spell = rehearsal.entity(card.id);
  putOnStack(rehearsal, spell);
  if (modes) return openModes(rehearsal, spell).length >= choose;
  return canFillSlots(rehearsal, spell, spell.printed);
}

function openModes(game: StackGame, spell: Thing): number[] {
  const modes = spell.printed.modes ?? []; // [stack.modes]
  return [...modes.keys()].filter((index) => canFillSlots(game, spell, modes[index]));
}

function putOnStack(game: StackGame, card: Thing): void {
  const isEchoed = !!card.printed.echo && card.zone === "graveyard"; // [stack.echo]
  relocate(game, card, "stack");
  game.change(card, { isEchoed });
}

function questionAbout(about: string, spell: Thing) {
  return { about, player: spell.player, source: spell.id };
}

function* askModes(game: StackGame, spell: Thing): Routine {
  if (!spell.printed.modes) return;
  const question = { ...questionAbout("modes", spell), min: spell.printed.choose };
  game.change(spell, { modes: yield* askForNumbers(game, openModes(game, spell), question) });
}

function* askX(game: StackGame, spell: Thing): Routine {
  if (!spell.printed.x) return;
  const affordable = Array.from({ length: largestX(game, spell) + 1 }, (_, x) => x); // [stack.x]
  const [x] = yield* askForNumbers(game, affordable, questionAbout("x", spell));
  game.change(spell, { x });
}

function* pay(game: StackGame, spell: Thing): Routine {
  const { player, id } = spell;
  const price = spell.printed.cost! + spell.x;
  const { mana } = game.seat(player);
  const question = {
    ...questionAbout("payment", spell),
    min: Math.max(price - mana, 0),
    max: price,
  };
  const helpers = price > 0 ? yield* askFor(game, helpersFor(game, spell), question) : [];
  yield* step(game, () => {
    for (const helper of helpers) tap(game, helper); // [stack.muster]
    game.changeSeat(player, { mana: mana - (price - helpers.length) });
    game.announce("Cast", { player, id });
    game.notify({ about: { cast: id } });
  });
}
