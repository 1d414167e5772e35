// The heist: section 24 of the rulebook.

import { printedAuras } from "../kernel/boosts";
import { commonConditions } from "../kernel/common-words";
import { opponentOf } from "../kernel/players";
import type { Ruleset } from "../kernel/ruleset";
import { activate } from "./activate";
import { attack, block, pass } from "./combat";
import { effects } from "./effects";
import { call, deploy } from "./leaders";
import { play } from "./play";
import { filter, selectors, values } from "./queries";
import { place, setUp } from "./setup";
import { isDefending, workingCards } from "./table";
import { resolveTriggers } from "./triggers";
import { endTurn } from "./turns";
import { view } from "./view";
import { type Heist, NO_HISTORY } from "./world";

export const heist: Ruleset<Heist> = {
  listedStats: ({ cost, power }) => ({ cost, attack: power }),
  vocabulary: { effects, selectors, values, conditions: commonConditions<Heist>(), filter },
  noHistory: NO_HISTORY,
  setUp,
  place,
  actions: { play, call, deploy, activate, attack, block, pass, end_turn: endTurn },
  answers: ["choose"],
  explainsChoices: true,
  toAct: (game) => (isDefending(game) ? opponentOf(game.table.current) : game.table.current),
  tableOrder: (game) => game.everyRow("board"),
  workingAuras: (game) => printedAuras<Heist>(workingCards(game)),
  afterStep: resolveTriggers,
  view,
  hidesId: (_, { event }) => event === "Drawn",
};
