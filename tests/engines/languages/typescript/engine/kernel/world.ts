// The shapes that all games have in common. Each game extends them in a `World` of its own.

export interface PrintedCard {
  readonly name: string;
  readonly type: string;
}

/** Anything with an id: a copy of a card, a player, a die, a trigger on the stack. */
export interface Entity<Printed extends PrintedCard = PrintedCard> {
  readonly id: number;
  readonly printed: Printed;
  readonly player: number;
  readonly zone: string;
  /** Rises with each arrival, so it gives the order of play. */
  readonly arrival: number;
}

/** The zone of whatever is in none that a view shows. */
export const NOWHERE = "nowhere";

export interface Choice {
  readonly player: number;
  readonly about: string;
  readonly source: number | null;
  /** `choose` answers with ids, and `announce` with plain numbers. */
  readonly answeredBy: "choose" | "announce";
  readonly options: readonly number[];
  readonly min: number;
  readonly max: number;
}

/** The part of the state that belongs to no player. */
export interface Table {
  readonly turn: number;
  readonly current: number;
  readonly winner: number | "draw" | null;
  readonly choice: Choice | null;
}

/** Whose text is being read, and what its pronouns stand for. */
export interface Scope {
  readonly source: number;
  readonly player: number;
  readonly chosen?: number;
  readonly it?: number;
  readonly subject?: number;
  readonly amount?: number;
}

/** Something that happened in the present step, which triggers may answer. */
export interface Notice {
  /** For each pattern word that hears it, the id that the pattern is tested on. */
  readonly about: Readonly<Record<string, number>>;
  readonly amount?: number;
}

export interface LogEntry {
  readonly event: string;
  readonly [field: string]: unknown;
}

export interface DeckSetup {
  readonly deck: readonly string[];
  readonly shuffle: boolean;
  readonly draw: number;
}

export interface Setup<Seat extends DeckSetup = DeckSetup> {
  readonly seed: number;
  readonly rolls: readonly number[];
  readonly players: readonly Seat[];
}

export interface Placement {
  readonly name: string;
  readonly player: number;
  readonly zone: string;
}

export interface Action {
  readonly action: string;
  readonly player: number;
}

/** One game's types. The last five map each word of its card language to what the word takes. */
export interface World {
  entity: Entity;
  seat: object;
  table: Table;
  scope: Scope;
  notice: Notice;
  /** From each public event's kind to its fields. */
  events: object;
  /** From each kind of action to its keys. */
  actions: object;
  setup: Setup;
  placement: Placement;
  aura: { to: unknown; while?: unknown };
  effects: object;
  selectors: object;
  values: object;
  conditions: object;
  filter: { zone?: string };
}

/** A use of one word: the bare word if it takes `null`, or else an object with that one key. */
export type Phrase<Words> = {
  [Word in keyof Words]: Words[Word] extends null ? Word : { [Key in Word]: Words[Word] };
}[keyof Words];

export type EffectOf<W extends World> = Phrase<W["effects"]>;
export type SelectorOf<W extends World> = Phrase<W["selectors"]>;
export type ValueOf<W extends World> = Phrase<W["values"]> | number;
export type ConditionOf<W extends World> = Phrase<W["conditions"]>;
export type PrintedOf<W extends World> = W["entity"]["printed"];

/** The fields that a game adds to an entity: everything that can happen to it. */
export type History<W extends World> = Omit<W["entity"], keyof Entity>;
