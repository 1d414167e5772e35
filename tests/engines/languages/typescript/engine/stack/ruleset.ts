// The stack game: section 23 of the rulebook.

import { printedAuras } from "../kernel/boosts";
import { commonConditions } from "../kernel/common-words";
import type { Ruleset } from "../kernel/ruleset";
import { cast } from "./casting";
import { attack, block } from "./combat";
import { effects } from "./effects";
import { filter, selectors, values } from "./queries";
import { place, setUp } from "./setup";
import { tableOrder } from "./table";
import { raiseTriggers } from "./triggers";
import { pass } from "./turns";
import { view } from "./view";
import { NO_HISTORY, type Stack } from "./world";

export const stack: Ruleset<Stack> = {
  listedStats: (card) => card,
  vocabulary: { effects, selectors, values, conditions: commonConditions<Stack>(), filter },
  noHistory: NO_HISTORY,
  setUp,
  place,
  actions: { cast, pass, attack, block },
  answers: ["choose", "announce"],
  explainsChoices: true,
  toAct: (game) => game.table.toAct,
  tableOrder,
  workingAuras: (game) => printedAuras<Stack>(game.everyRow("board")), // [stack.boost]
  afterStep: raiseTriggers,
  view,
  hidesId: (_, { event }) => event === "Drawn",
};
