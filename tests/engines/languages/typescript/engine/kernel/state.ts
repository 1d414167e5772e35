// The game as plain data, and the one function that changes it. [events.only]

import type { Entity, History, PrintedOf, World } from "./world";

export interface Dice {
  readonly seed: number;
  readonly scripted: readonly number[];
  readonly scriptedUsed: number;
}

export interface State<W extends World> {
  table: W["table"];
  seats: W["seat"][];
  dice: Dice;
  /** By id. */
  entities: W["entity"][];
  /** For each player, the ids in each zone, in order. */
  rows: Record<string, number[]>[];
  /** The cards of which the game has had a copy. */
  cardsUsed: Map<string, PrintedOf<W>>;
}

/** The private events that carry every change. Public events only report. */
export type Change<W extends World> =
  | { event: "_Began"; table: W["table"]; seats: W["seat"][]; dice: Dice }
  | { event: "_CardUsed"; card: PrintedOf<W> }
  | { event: "_Created"; of: string | PrintedOf<W>; player: number; zone: string }
  | { event: "_Moved"; id: number; player: number; zone: string; index: number | null }
  | { event: "_Reordered"; player: number; zone: string; ids: number[] }
  | { event: "_Changed"; id: number; fields: object }
  | { event: "_Appended"; id: number; field: string; item: unknown }
  | { event: "_Renewed"; id: number }
  | { event: "_SeatChanged"; player: number; fields: object }
  | { event: "_TableChanged"; fields: object }
  | { event: "_DiceChanged"; fields: Partial<Dice> };

export function emptyState<W extends World>(): State<W> {
  return {
    table: { turn: 0, current: 0, winner: null, choice: null },
    seats: [],
    dice: { seed: 0, scripted: [], scriptedUsed: 0 },
    entities: [],
    rows: [],
    cardsUsed: new Map(),
  };
}

/** The values of fields are replaced and never edited, so copies can share them. */
export function copyState<W extends World>(state: State<W>): State<W> {
  const copyRows = (rows: Record<string, number[]>) =>
    Object.fromEntries(Object.entries(rows).map(([zone, ids]) => [zone, [...ids]]));
  return {
    table: { ...state.table },
    seats: state.seats.map((seat) => ({ ...seat })),
    dice: { ...state.dice },
    entities: state.entities.map((entity) => ({ ...entity })),
    rows: state.rows.map(copyRows),
    cardsUsed: new Map(state.cardsUsed),
  };
}

/** Decides nothing and reads no library, so a log means the same whatever the cards say now. */
export function applyChange<W extends World>(
  state: State<W>,
  change: Change<W>,
  noHistory: History<W>,
): void {
  switch (change.event) {
    case "_Began":
      state.table = { ...change.table };
      state.seats = change.seats.map((seat) => ({ ...seat }));
      state.dice = { ...change.dice };
      state.rows = change.seats.map(() => ({}));
      break;
    case "_CardUsed":
      state.cardsUsed.set(change.card.name, change.card);
      break;
    case "_Created": {
      const { of, player, zone } = change;
      const printed = typeof of === "string" ? state.cardsUsed.get(of)! : of;
      const id = state.entities.length;
      const entity: Entity = { id, printed, player, zone, arrival: 0, ...noHistory };
      state.entities.push(entity); // [cards.instance]
      rowOf(state, entity).push(id);
      break;
    }
    case "_Moved": {
      const entity = state.entities[change.id];
      const from = rowOf(state, entity);
      from.splice(from.lastIndexOf(entity.id), 1); // [zones.one]
      Object.assign(entity, { player: change.player, zone: change.zone });
      const to = rowOf(state, entity);
      to.splice(change.index ?? to.length, 0, entity.id); // [zones.order]
      break;
    }
    case "_Reordered":
      state.rows[change.player][change.zone] = [...change.ids];
      break;
    case "_Changed":
      Object.assign(state.entities[change.id], change.fields);
      break;
    case "_Appended": {
      const entity = state.entities[change.id];
      const list = Reflect.get(entity, change.field) as unknown[];
      Reflect.set(entity, change.field, [...list, change.item]);
      break;
    }
    case "_Renewed":
      Object.assign(state.entities[change.id], noHistory, { arrival: 0 });
      break;
    case "_SeatChanged":
      Object.assign(state.seats[change.player], change.fields);
      break;
    case "_TableChanged":
      Object.assign(state.table, change.fields);
      break;
    case "_DiceChanged":
      Object.assign(state.dice, change.fields);
      break;
  }
}

function rowOf<W extends World>(state: State<W>, { player, zone }: Entity): number[] {
  return (state.rows[player][zone] ??= []);
}
