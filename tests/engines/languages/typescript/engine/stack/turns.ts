// The `pass` action, which is all that ever moves a turn on. [stack.turn]

import { endTurnBoosts } from "../kernel/boosts";
import { type Routine, step } from "../kernel/routine";
import type { ActionRule } from "../kernel/ruleset";
import { dealCombatDamage } from "./combat";
import { drawCard } from "./moves";
import { givePriority } from "./priority";
import { resolve } from "./resolving";
import { creaturesOf, isDeclaring, seatsFrom, theStack } from "./table";
import type { Stack, StackGame, TurnStep } from "./world";

const MOST_CRYSTALS = 10;

export const pass: ActionRule<Stack, object> = {
  candidates: () => [{}],
  objection: () => null,

  *perform(game, { player }): Routine {
    game.announce("Passed", { player });
    if (isDeclaring(game)) return yield* finishDeclaring(game, player);
    const passed = [...game.table.passed, player];
    if (seatsFrom(game, 0).some((other) => !passed.includes(other))) {
      return yield* givePriority(game, player + 1, passed); // [stack.priority]
    }
    const top = theStack(game).at(-1); // [stack.all-pass]
    if (!top) return yield* finishTurnStep(game);
    yield* resolve(game, top);
    yield* givePriority(game, game.table.current);
  },
};

function* finishDeclaring(game: StackGame, player: number): Routine {
  const { step: turnStep, defenders } = game.table;
  if (turnStep === "attack") {
    return yield* beginWithPriority(game, defenders.length > 0 ? "attacked" : "end");
  }
  game.changeTable({ defenders: defenders.filter((other) => other !== player) });
  yield* callNextDefender(game);
}

function* finishTurnStep(game: StackGame): Routine {
  const { step: turnStep, current } = game.table;
  switch (turnStep) {
    case "main":
      if (game.seat(current).out) return yield* beginWithPriority(game, "end"); // [stack.leave]
      begin(game, "attack");
      return game.changeTable({ toAct: current, defenders: [] });
    case "attacked":
      begin(game, "block");
      return yield* callNextDefender(game);
    case "blocked":
      yield* step(game, () => dealCombatDamage(game));
      return yield* beginWithPriority(game, "end");
    case "end":
      cleanUp(game);
      return yield* startTurn(game, seatsFrom(game, current + 1)[0]);
  }
}

/** [stack.block] */
function* callNextDefender(game: StackGame): Routine {
  const { current, defenders } = game.table;
  const next = seatsFrom(game, current).find((player) => defenders.includes(player));
  if (next === undefined) yield* beginWithPriority(game, "blocked");
  else game.changeTable({ toAct: next });
}

function begin(game: StackGame, turnStep: TurnStep): void {
  game.changeTable({ step: turnStep });
  game.announce("StepStarted", { step: turnStep });
}

function* beginWithPriority(game: StackGame, turnStep: TurnStep): Routine {
  const { current } = game.table;
  yield* step(game, () => {
    begin(game, turnStep);
    if (turnStep === "end") game.notify({ about: { endStep: current } });
  });
  yield* givePriority(game, current);
}

/** The turn's boosts and all damage end together. [stack.boost] */
function cleanUp(game: StackGame): void {
  endTurnBoosts(game);
  for (const card of game.everyRow("board")) {
    if (card.damage > 0) game.change(card, { damage: 0 });
  }
}

function* startTurn(game: StackGame, player: number): Routine {
  yield* step(game, () => {
    const turn = game.table.turn + 1;
    game.changeTable({ turn, current: player });
    game.announce("TurnStarted", { player, turn });
    for (const creature of creaturesOf(game, player)) {
      if (creature.tapped) game.change(creature, { tapped: false });
    }
    const crystals = Math.min(game.seat(player).crystals + 1, MOST_CRYSTALS);
    game.changeSeat(player, { crystals, mana: crystals });
    game.notify({ about: { turnStarted: player } });
  });
  yield* step(game, () => drawCard(game, player));
  yield* beginWithPriority(game, "main");
}
