// The stack game's state, events and actions.

import type { Boost } from "../kernel/boosts";
import type { Game } from "../kernel/game";
import type * as kernel from "../kernel/world";
import type * as cards from "./cards";

export type StackGame = Game<Stack>;

export interface Stack extends kernel.World {
  entity: Thing;
  seat: Seat;
  table: Table;
  scope: Scope;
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
  /** The spell or trigger that is resolving. */
  readonly item?: number;
  readonly x?: number;
  /** By slot, with `null` for a target that is no longer legal. */
  readonly targets?: readonly (number | null)[];
}

/** A card, a player or a trigger. */
export interface Thing extends kernel.Entity<cards.Printed> {
  // On the board.
  readonly damage: number;
  readonly tapped: boolean;
  readonly boosts: readonly Boost[];
  readonly enteredOnTurn: number;
  readonly attacking: number | null;
  readonly blocking: number | null;
  readonly wasBlocked: boolean;
  /** When it was declared as an attacker or a blocker. */
  readonly declaredAt: number;
  // In exile or a graveyard.
  readonly permittedOnTurn: number;
  // On the stack.
  readonly modes: readonly number[];
  readonly x: number;
  /** Each with the `arrival` that it had when it was aimed at. */
  readonly targets: readonly { readonly id: number; readonly arrival: number }[];
  readonly isEchoed: boolean;
  /** A trigger's card, and the event that it answers. */
  readonly cause: kernel.Scope | null;
}

export const NO_HISTORY: kernel.History<Stack> = {
  damage: 0,
  tapped: false,
  boosts: [],
  enteredOnTurn: 0,
  attacking: null,
  blocking: null,
  wasBlocked: false,
  declaredAt: 0,
  permittedOnTurn: 0,
  modes: [],
  x: 0,
  targets: [],
  isEchoed: false,
  cause: null,
};

export interface Seat {
  readonly life: number;
  readonly mana: number;
  readonly crystals: number;
  readonly drewFromEmptyDeck: boolean;
  readonly out: boolean;
}

export type TurnStep = "main" | "attack" | "attacked" | "block" | "blocked" | "end";

export interface Table extends kernel.Table {
  readonly step: TurnStep;
  /** Who has priority, or is declaring. */
  readonly toAct: number;
  /** Who has passed in a row. */
  readonly passed: readonly number[];
  /** The players who were attacked, and have yet to finish declaring blockers. */
  readonly defenders: readonly number[];
}

export type Setup = kernel.Setup<kernel.DeckSetup & { mana: number; life: number }>;

export interface Placement extends kernel.Placement {
  readonly tapped: boolean;
  readonly damage: number;
}

export interface Actions {
  cast: { card: number };
  pass: object;
  attack: { attacker: number; target: number };
  block: { blocker: number; attacker: number };
}

type PlayersCard = { player: number; id: number };

/** The kernel logs `Shuffled`, `ChoiceOpened`, `ChoiceMade`, `Boosted` and `GameEnded`. */
interface Events {
  Drawn: PlayersCard;
  Cast: PlayersCard;
  Entered: PlayersCard;
  ReturnedToHand: PlayersCard;
  Discarded: PlayersCard;
  TriggerStacked: PlayersCard & { source: number };
  TurnStarted: { player: number; turn: number };
  StepStarted: { step: TurnStep };
  Passed: { player: number };
  PlayerLost: { player: number };
  Targeted: { id: number; target: number };
  Tapped: { id: number };
  Resolved: { id: number };
  Fizzled: { id: number };
  Countered: { id: number };
  Died: { id: number };
  Exiled: { id: number };
  Damaged: { target: number; amount: number };
  LifeGained: { player: number; amount: number };
  AttackDeclared: { attacker: number; target: number };
  BlockDeclared: { blocker: number; attacker: number };
}
