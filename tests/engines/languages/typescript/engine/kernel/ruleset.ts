// What a game hands to the kernel.

import type { WorkingAura } from "./auras";
import type { Game } from "./game";
import type { Vocabulary } from "./language";
import type { Routine } from "./routine";
import type {
  Action,
  Choice,
  EffectOf,
  History,
  LogEntry,
  PrintedCard,
  PrintedOf,
  World,
} from "./world";

/** The code of a refusal, or `null` if there is no objection. */
export type Objection = string | null;

export interface ActionRule<W extends World, Keys> {
  /** Everything worth asking `objection` about. It need only leave nothing out. */
  candidates(game: Game<W>, player: number): Keys[];
  /** Only reads. [action.refused] */
  objection(game: Game<W>, action: Action & Keys): Objection;
  perform(game: Game<W>, action: Action & Keys): Routine;
}

export interface Ruleset<W extends World> {
  /** Turns files that fit the schema into cards. By default each file is a card as it stands. */
  compile?(files: readonly PrintedCard[]): { file: PrintedCard; card: PrintedOf<W> }[];
  listedStats(card: PrintedOf<W>): { cost?: number; attack?: number; health?: number };
  vocabulary: Vocabulary<W>;
  noHistory: History<W>;

  setUp(game: Game<W>, setup: W["setup"]): Routine | void;
  /** Must decide before it changes anything: a placement that fails leaves no trace. */
  place(game: Game<W>, placement: W["placement"]): number | null;

  actions: { [Kind in keyof W["actions"]]: ActionRule<W, W["actions"][Kind]> };
  /** The kinds of action that answer a choice. */
  answers: readonly Choice["answeredBy"][];
  /** Whether players are told what a choice is `about`, and its `source`. */
  explainsChoices: boolean;
  /** Who may act while no choice is open. */
  toAct(game: Game<W>): number;

  /** Where a filter looks unless it names a zone, in table order. */
  tableOrder(game: Game<W>): W["entity"][];
  /** In the order in which they apply. */
  workingAuras(game: Game<W>): WorkingAura<W>[];
  /** Gives the effect to run in place of one that is about to, or `null` if none is to run. */
  beforeEffect?(game: Game<W>, effect: EffectOf<W>, scope: W["scope"]): Routine<EffectOf<W> | null>;
  /** Does what is due as a step ends, and gives whatever must resolve before the next. */
  afterStep(game: Game<W>, notices: readonly W["notice"][]): Routine | void;

  /** What `viewer` sees, or with `null` everything. */
  view(game: Game<W>, viewer: number | null): object;
  /** Whether only the event's own `player` may know its `id`. */
  hidesId(game: Game<W>, entry: LogEntry): boolean;
}
