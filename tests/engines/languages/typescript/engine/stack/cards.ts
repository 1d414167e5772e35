// What a card of the stack game can say.

import type {
  CommonConditions,
  CommonEffects,
  CommonFilter,
  CommonSelectors,
  CommonValues,
} from "../kernel/common-words";
import type { Phrase } from "../kernel/world";
import type { Stack } from "./world";

export type Effect = Phrase<Effects>;
export type Selector = Phrase<Selectors>;
export type Value = Phrase<Values> | number;
export type Condition = Phrase<Conditions>;

export const KEYWORDS = ["soaring", "swift", "warded"] as const;
export type Keyword = (typeof KEYWORDS)[number];

export interface Filter extends CommonFilter<Stack> {
  spell?: true;
  tapped?: boolean;
  attacking?: boolean;
  attackAtMost?: number;
  keyword?: Keyword;
}

export interface Selectors extends CommonSelectors<Stack> {
  you: null;
  target: number;
  topOfDeck: number;
}

export interface Values extends CommonValues<Stack> {
  x: null;
  amount: null;
  attackOf: Selector;
  lifeOf: Selector;
}

export interface Conditions extends CommonConditions<Stack> {}

export interface Effects extends CommonEffects<Stack> {
  damage: { to: Selector; amount: Value };
  gainLife: { amount: Value };
  draw: { count: Value; player?: Selector };
  discard: { player: Selector; count: Value };
  look: { count: Value };
  summon: { card: string; count?: Value };
  boost: Bonus & { until?: "endOfTurn" };
  tap: { to: Selector };
  counter: { to: Selector };
  destroy: { to: Selector };
  exile: { to: Selector };
  returnToHand: { to: Selector };
  blink: { to: Selector };
  permit: { to: Selector };
}

interface Bonus {
  to: Selector;
  attack?: Value;
  health?: Value;
  keywords?: Keyword[];
}

export interface Aura extends Bonus {
  while?: Condition;
}

/** Effects with slots of their own: a spell's, one mode's or a trigger's. */
export interface Passage {
  targets?: Filter[];
  effects?: Effect[];
}

export interface Trigger extends Passage {
  on: "selfDied" | Record<string, Filter>;
  if?: Condition;
}

/** A trigger that is waiting or on the stack is printed with its own `if`, slots and effects. */
export interface Printed extends Passage {
  name: string;
  type: "creature" | "relic" | "trick" | "ritual" | "player" | "trigger";
  cost?: number;
  x?: true;
  attack?: number;
  health?: number;
  keywords?: Keyword[];
  muster?: true;
  echo?: true;
  modes?: Passage[];
  choose?: number;
  triggers?: Trigger[];
  auras?: Aura[];
  if?: Condition;
}
