// The tavern game: sections 01 to 21 of the rulebook.

import type { Ruleset } from "../kernel/ruleset";
import { workingAuras } from "./abilities";
import { activate } from "./activate";
import { afterStep } from "./after-step";
import { attack } from "./combat";
import { compile } from "./compile";
import { flowEffects } from "./effects/flow";
import { giftEffects } from "./effects/gifts";
import { healthEffects } from "./effects/health";
import { identityEffects } from "./effects/identity";
import { resourceEffects } from "./effects/resources";
import { summonEffects } from "./effects/summons";
import { interceptEffect } from "./interceptors";
import { play } from "./play";
import { conditions, filter, selectors, values } from "./queries";
import { place, setUp } from "./setup";
import { endTurn } from "./turns";
import { hidesId, view } from "./view";
import { NO_HISTORY, type Tavern } from "./world";
import { characters } from "./zones";

const effects = {
  ...healthEffects,
  ...resourceEffects,
  ...summonEffects,
  ...giftEffects,
  ...identityEffects,
  ...flowEffects,
};

export const tavern: Ruleset<Tavern> = {
  compile,
  listedStats: (card) => card,
  vocabulary: { effects, selectors, values, conditions, filter },
  noHistory: NO_HISTORY,
  setUp,
  place,
  actions: { play, attack, activate, end_turn: endTurn },
  answers: ["choose"],
  explainsChoices: false,
  toAct: (game) => game.table.current,
  tableOrder: characters,
  workingAuras,
  beforeEffect: interceptEffect,
  afterStep,
  view,
  hidesId,
};
