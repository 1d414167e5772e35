// The heist's state, events and actions.

import type { Boost } from "../kernel/boosts";
import type { Game } from "../kernel/game";
import type { Aimed } from "../kernel/targets";
import type * as kernel from "../kernel/world";
import type * as cards from "./cards";

export type HeistGame = Game<Heist>;

export interface Heist extends kernel.World {
  entity: Thing;
  seat: Seat;
  table: Table;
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

/** A card, a player or a die. */
export interface Thing extends kernel.Entity<cards.Printed> {
  readonly spent: boolean;
  readonly boosts: readonly Boost[];
  readonly enteredOnTurn: number;
  /** What carries this gear. */
  readonly host: number | null;
  /** What a die shows, once it has been rolled. */
  readonly value: number | null;
}

export const NO_HISTORY: kernel.History<Heist> = {
  spent: false,
  boosts: [],
  enteredOnTurn: 0,
  host: null,
  value: null,
};

export interface Seat {
  readonly credits: number;
  readonly calledOnTurn: number;
}

export type TurnStep = "start" | "main" | "declare" | "defend" | "resolve";

export interface Attack {
  readonly attacker: number;
  readonly target: number;
  readonly blocked: boolean;
  /** When it was declared, and when it was given its present target. */
  readonly declaredAt: number;
  readonly aimedAt: number;
}

export interface Table extends kernel.Table {
  readonly step: TurnStep;
  readonly attack: Attack | null;
}

export interface DieSetup {
  readonly owner: number;
  readonly sides: number;
  readonly value: number;
}

export interface SeatSetup extends kernel.DeckSetup {
  readonly credits: number;
  readonly face_down: readonly string[];
  readonly supply: readonly number[];
  readonly haul: readonly DieSetup[];
}

export type Setup = kernel.Setup<SeatSetup>;

export interface Placement extends kernel.Placement {
  readonly spent: boolean;
  readonly host?: number | null;
}

export interface Actions {
  play: Aimed & { card: number };
  call: { card: number };
  deploy: { card: number };
  activate: Aimed & { card: number };
  attack: { attacker: number; target: number };
  block: { blocker: number };
  pass: object;
  end_turn: object;
}

type PlayersCard = { player: number; id: number };

/** The kernel logs `Shuffled`, `ChoiceOpened`, `ChoiceMade`, `Boosted` and `GameEnded`. */
interface Events {
  Drawn: PlayersCard;
  Found: PlayersCard;
  Played: PlayersCard;
  Entered: PlayersCard;
  Called: PlayersCard;
  Deployed: PlayersCard;
  Activated: PlayersCard;
  ReturnedToHand: PlayersCard;
  Stolen: PlayersCard & { source: number };
  TurnEnded: { player: number };
  TurnStarted: { player: number; turn: number };
  StepStarted: { step: TurnStep };
  Passed: { player: number };
  CreditsGained: { player: number; amount: number };
  Equipped: { id: number; host: number };
  Triggered: { source: number; trigger: string };
  Spent: { id: number };
  Readied: { id: number };
  Defeated: { id: number };
  GearLost: { id: number };
  Rolled: { id: number; value: number };
  Adjusted: { id: number; value: number };
  AttackDeclared: { attacker: number; target: number };
  Blocked: { blocker: number };
}
