// What a tavern card can say, as it stands once `compile` has written out its keywords.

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
import type { Tavern } from "./world";

export type Effect = Phrase<Effects>;
export type Selector = Phrase<Selectors>;
export type Value = Phrase<Values> | number;
export type Condition = Phrase<Conditions>;

export interface Filter extends CommonFilter<Tavern> {
  tribe?: string;
  damaged?: boolean;
  dying?: boolean;
  has?: string;
  aimedAt?: Filter;
  attackAtMost?: number;
  set?: string;
  property?: Record<string, string>;
}

/** A word for one card. */
export type Character =
  | "friendlyHero"
  | "enemyHero"
  | "friendlyWeapon"
  | "enemyWeapon"
  | "chosen"
  | "host"
  | "self"
  | "it"
  | "subject";

export interface Selectors extends CommonSelectors<Tavern>, Record<Character, null> {
  adjacent: Character;
  random: Filter;
  topOfDeck: number;
}

export interface Values extends CommonValues<Tavern> {
  remembered: null;
  thatMuch: null;
  attackOf: Character;
  healthOf: Character;
  armorOf: Character;
  durabilityOf: Character;
  handSize: Side;
  playedThisTurn: Filter;
  countersOn: { who: Character; name: string };
}

// An interface, because an alias may not be defined in terms of itself.
interface ConditionList extends Array<Condition> {}

export interface Conditions extends CommonConditions<Tavern> {
  roomOnBoard: null;
  combo: null;
  matches: { who: Character; filter: Filter };
  all: ConditionList;
  anyMissing: string[];
}

export interface HealthEffects {
  damage: { to: Selector; amount: Value };
  splitDamage: { among: Filter; amount: Value };
  heal: { to: Selector; amount: Value };
  destroy: { to: Selector };
  gainArmor: { amount: Value };
}

export interface ResourceEffects {
  draw: { count: Value };
  discard: { cards: Selector };
  putInHand: { cards: Selector };
  shuffleDeck: object;
  gainMana: { amount: Value };
  gainCrystals: { amount: Value };
}

export interface SummonEffects {
  summon: { card: string; count?: Value; then?: Effect[] };
  summonMissing: { cards: string[] };
  summonCopy: { of: Selector };
  putIntoPlay: { cards: Selector };
  equip: { card: string };
}

export interface StatChange {
  to: Selector;
  amount: Value;
  lasts?: Lasts;
}

export interface GiftEffects {
  gainAttack: StatChange;
  setAttack: StatChange;
  multiplyAttack: StatChange;
  gainHealth: StatChange;
  setHealth: StatChange;
  gainDurability: StatChange;
  raiseCost: { cards: Selector; amount: Value };
  lowerCost: { cards: Selector; amount: Value };
  gainKeyword: { to: Selector; keyword: string; text: Text; lasts?: Lasts };
  grant: { to: Selector; text: Text; lasts?: Lasts };
  freeze: { to: Selector };
  silence: { to: Selector };
  reactivate: { to: Selector };
  addCounters: { to: Selector; name: string; amount: Value };
}

export interface IdentityEffects {
  transform: { to: Selector; card: string };
  becomeCopy: { of: Selector };
  returnToHand: { to: Selector };
  takeControl: { of: Selector; thisTurn?: true };
}

export interface FlowEffects extends CommonEffects<Tavern> {
  remember: { value: Value; effects: Effect[] };
  ifYouDo: { try: Effect; then: Effect[] };
  choose: Choose<Tavern>;
  counter: object;
  redirect: { to: Selector };
}

export interface Effects
  extends
    HealthEffects,
    ResourceEffects,
    SummonEffects,
    GiftEffects,
    IdentityEffects,
    FlowEffects {}

export interface Lasts {
  until?: "endOfTurn" | "yourNextTurn" | "endOfEnemyTurn";
  turns?: number;
  uses?: number;
  while?: Condition;
}

export interface Trigger {
  /** A Battlecry and a Deathrattle are triggers on their own card's moment. */
  on: "selfDamaged" | "battlecry" | "deathrattle" | Record<string, Filter>;
  effects: Effect[];
  if?: Condition;
  from?: Filter;
  limit?: { perTurn?: number; total?: number };
  target?: Filter;
  costs?: Cost[];
}

export interface PriceChange {
  more?: Value;
  less?: Value;
  floor?: number;
  is?: Value;
}

export interface Aura {
  to: Selector;
  zone?: "board" | "hand";
  while?: Condition;
  attack?: Value;
  health?: Value;
  spellDamage?: Value;
  twice?: string;
  keywords?: string[];
  cost?: PriceChange;
  attacksPerTurn?: number;
}

export type Adjustment = { add: number } | { multiply: number } | { reduce: number };

export interface Interceptor {
  on: "damageDealt" | "healingDone" | "damageTaken" | "effect";
  /** At the moment `effect`: the effect's word, and the key of the number to change. */
  effect?: string;
  number?: string;
  from?: Filter;
  to?: Filter;
  fatal?: true;
  do: "prevent" | "dealDamageInstead" | Adjustment;
  then?: Effect[];
}

/** Text that works by itself, whether it is printed or given. */
export interface Text {
  keywords?: string[];
  triggers?: Trigger[];
  auras?: Aura[];
  interceptors?: Interceptor[];
}

export type Cost =
  | { health: Value }
  | { discard: Value }
  | { mana: Value }
  | { effect: Effect }
  | { requires: Condition };

/** A card's place in one set, and the properties that this set gives it. */
export interface Membership {
  set: string;
  properties: Record<string, string>;
}

/** Text that a player uses: a card, one of its modes, or an activated ability. */
export interface Usable {
  cost?: number;
  costs?: Cost[];
  requires?: Condition;
  target?: Filter;
  effects?: Effect[];
}

export interface Printed extends Text, Usable {
  name: string;
  type: "minion" | "spell" | "weapon" | "hero" | "power" | "marker";
  attack?: number;
  health?: number;
  durability?: number;
  tribe?: string;
  power?: string;
  activated?: Usable;
  abilities?: Usable[];
  overload?: number;
  combo?: Effect[];
  targetIf?: Condition;
  alsoPlayableFrom?: "graveyard";
  playableFrom?: ("hand" | "deck" | "graveyard")[];
  modes?: Usable[];
  secret?: true;
  attachment?: true;
  memberships?: Membership[];
}
