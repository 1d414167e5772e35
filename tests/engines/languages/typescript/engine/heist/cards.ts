// What a heist card can say.

import type {
  Choose,
  CommonConditions,
  CommonEffects,
  CommonFilter,
  CommonSelectors,
  CommonValues,
  Side,
} from "../kernel/common-words";
import type { Phrase } from "../kernel/world";
import type { Heist } from "./world";

export type Effect = Phrase<Effects>;
export type Selector = Phrase<Selectors>;
export type Value = Phrase<Values> | number;
export type Condition = Phrase<Conditions>;

export const KEYWORDS = ["blocker", "eager"] as const;
export type Keyword = (typeof KEYWORDS)[number];

export interface Filter extends CommonFilter<Heist> {
  host?: true;
  spent?: boolean;
  attacking?: boolean;
  equipped?: boolean;
  powerAtMost?: number;
  costAtMost?: number;
  highestFace?: boolean;
}

export interface Selectors extends CommonSelectors<Heist> {
  chosen: null;
  host: null;
}

export interface Values extends CommonValues<Heist> {
  powerOf: Selector;
  valueOf: Selector;
  reputation: Side;
}

export interface Conditions extends CommonConditions<Heist> {}

export interface Effects extends CommonEffects<Heist> {
  draw: { count: Value };
  gainCredits: { amount: Value };
  boost: Bonus & { until?: "endOfTurn" };
  spend: { to: Selector };
  ready: { to: Selector };
  defeat: { to: Selector };
  returnToHand: { to: Selector };
  adjust: { to: Selector; amount: Value };
  reroll: { to: Selector };
  steal: { to: Selector };
  choose: Choose<Heist>;
  search: { count: Value; for: Filter; max?: number };
  play: { cards: Selector };
}

interface Bonus {
  to: Selector;
  power?: Value;
  keywords?: Keyword[];
}

export interface Aura extends Bonus {
  while?: Condition;
}

export interface Trigger {
  on: "selfDefeated" | Record<string, Filter>;
  effects: Effect[];
}

export type Cost = { spend: "self" | "host" } | { credits: number };

export interface Printed {
  name: string;
  type: "leader" | "unit" | "program" | "gear" | "player" | "die";
  cost?: number;
  power?: number;
  keywords?: Keyword[];
  quick?: true;
  fits?: Filter;
  target?: Filter;
  effects?: Effect[];
  triggers?: Trigger[];
  auras?: Aura[];
  activated?: { costs: Cost[]; target?: Filter; effects: Effect[] };
  // A die's.
  sides?: number;
  owner?: number;
}
