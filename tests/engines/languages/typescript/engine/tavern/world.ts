// The tavern game's state, events and actions.

import type { Game } from "../kernel/game";
import type { Aimed } from "../kernel/targets";
import type * as kernel from "../kernel/world";
import type * as cards from "./cards";

export type TavernGame = Game<Tavern>;

export interface Tavern extends kernel.World {
  entity: Card;
  seat: Seat;
  table: Table;
  scope: Scope;
  notice: Notice;
  events: Events;
  actions: Actions;
  setup: Setup;
  placement: Placement;
  aura: cards.Aura;
  effects: cards.Effects;
  selectors: cards.Selectors;
  values: cards.Values;
  conditions: cards.Conditions;
  filter: cards.Filter;
}

export interface Scope extends kernel.Scope {
  readonly remembered?: number;
  /** An attachment's host, where `chosen` is something else. */
  readonly host?: number | null;
}

export interface Lifetime {
  /** The turn's edge at which it ends: see `startOfTurn` and `endOfTurn`. */
  readonly deadline?: number;
  readonly uses?: number;
  readonly while?: cards.Condition;
  /** The giver's, in which `while` is asked. */
  readonly scope: Scope;
}

/** What one effect gave to one card. */
export interface Gift {
  /** Tells it from the card's other gifts, however alike. */
  readonly stamp: number;
  /** The card whose text gave it. */
  readonly source: number;
  readonly lifetime: Lifetime | null;
}

export interface Enchantment extends Gift {
  readonly stat: "attack" | "health" | "durability" | "cost";
  readonly operation: "add" | "set" | "multiply";
  readonly amount: number;
}

export interface Grant extends Gift {
  readonly text: cards.Text;
  /** Who "you" is in its triggers, if not the holder's side. */
  readonly caster: number | null;
}

export interface Card extends kernel.Entity<cards.Printed> {
  readonly damage: number;
  /** The maximum Health that it had after the last step, by which a fall is noticed. */
  readonly lastMaxHealth: number;
  readonly durabilityLost: number;
  readonly destroyed: boolean;
  readonly silenced: boolean;
  readonly lostKeywords: readonly string[];
  readonly enchantments: readonly Enchantment[];
  readonly grants: readonly Grant[];
  readonly counters: readonly { readonly name: string; readonly amount: number }[];
  readonly triggerCounts: Readonly<Record<string, number>>;
  readonly joinedSideOnTurn: number;
  readonly attacks: { readonly turn: number; readonly count: number };
  /** For each activated ability, the turn of its last use. */
  readonly activatedOnTurn: Readonly<Record<string, number>>;
  readonly borrowed: boolean;
  /** A Secret that has intercepted, and is not yet revealed. */
  readonly sprung: boolean;
  /** What an attachment is on, or whose place a marker keeps. */
  readonly host: number | null;
  readonly transformedInto: number | null;
}

export const NO_HISTORY: kernel.History<Tavern> = {
  damage: 0,
  lastMaxHealth: 0,
  durabilityLost: 0,
  destroyed: false,
  silenced: false,
  lostKeywords: [],
  enchantments: [],
  grants: [],
  counters: [],
  triggerCounts: {},
  joinedSideOnTurn: 0,
  attacks: { turn: 0, count: 0 },
  activatedOnTurn: {},
  borrowed: false,
  sprung: false,
  host: null,
  transformedInto: null,
};

export interface Seat {
  readonly mana: number;
  readonly crystals: number;
  readonly overload: number;
  readonly armor: number;
  readonly fatigue: number;
}

/** The attack or spell in progress, which triggers can still redirect or counter. */
export interface UnderWay {
  readonly card: number;
  readonly target: number | null;
  /** When it was given that target. */
  readonly aimedAt: number;
  readonly countered: boolean;
}

export interface Table extends kernel.Table {
  /** The cards that the current player has finished playing. */
  readonly playedThisTurn: readonly number[];
  readonly underWay: UnderWay | null;
}

/** What is left to do for an interceptor that has applied. */
export interface FollowUp {
  readonly effects: readonly cards.Effect[];
  readonly scope: Scope;
}

export interface Notice extends kernel.Notice {
  /** The source of a hit. */
  readonly dealtBy?: number;
  /** The target of a Battlecry. */
  readonly chosen?: number;
  /** Set by the blows of an attack. */
  readonly defender?: number;
  readonly followUp?: FollowUp;
}

export interface SeatSetup extends kernel.DeckSetup {
  readonly mana: number;
  readonly health: number;
  readonly armor: number;
  readonly hero?: string | null;
  readonly bonus?: readonly string[] | null;
}

export interface Setup extends kernel.Setup<SeatSetup> {
  readonly mulligan?: boolean | null;
}

export interface Placement extends kernel.Placement {
  readonly position?: number | null;
  readonly damage?: number | null;
}

export interface Actions {
  play: Aimed & { card: number; position?: number | null; modes?: number[] | null };
  attack: { attacker: number; target: number };
  activate: Aimed & { card: number; ability?: number | null };
  end_turn: object;
}

type PlayersCard = { player: number; id: number };
type PlayersAmount = { player: number; amount: number };
type TargetsAmount = { target: number; amount: number };

/** The kernel logs `Shuffled`, `ChoiceOpened`, `ChoiceMade` and `GameEnded`. */
interface Events {
  Drawn: PlayersCard;
  Burned: PlayersCard;
  Played: PlayersCard;
  Activated: PlayersCard;
  Equipped: PlayersCard;
  Discarded: PlayersCard;
  AddedToHand: PlayersCard;
  Revealed: PlayersCard;
  ReturnedToHand: PlayersCard;
  ControlChanged: PlayersCard;
  Summoned: PlayersCard & { position: number };
  TurnEnded: { player: number };
  TurnStarted: { player: number; turn: number };
  Damaged: TargetsAmount;
  Healed: TargetsAmount;
  ArmorGained: TargetsAmount;
  Fatigued: PlayersAmount;
  Overloaded: PlayersAmount;
  HealthPaid: PlayersAmount;
  Triggered: { source: number; trigger: string };
  Disabled: { source: number; name: string };
  Destroyed: { target: number };
  Prevented: { target: number };
  Died: { id: number };
  Silenced: { id: number };
  DurabilityLost: { id: number };
  WeaponDestroyed: { id: number };
  Countered: { id: number };
  Detached: { id: number };
  StatsChanged: { id: number; attack: number; health: number };
  KeywordGained: { id: number; keyword: string };
  KeywordLost: { id: number; keyword: string };
  CounterAdded: { id: number; name: string; amount: number };
  Redirected: { id: number; target: number };
  Attached: { id: number; target: number };
  Transformed: { id: number; into: number };
}
