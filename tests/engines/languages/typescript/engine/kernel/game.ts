// One game: its log, the state that the log folds into, and the ways to add to the log.

import { DerivedCache } from "./derived";
import type { Library } from "./library";
import type { Routine } from "./routine";
import type { Ruleset } from "./ruleset";
import { type Change, type State, applyChange, copyState, emptyState } from "./state";
import type { LogEntry, PrintedOf, Setup, Table, World } from "./world";

type ItemOf<List> = List extends readonly (infer Item)[] ? Item : never;

export function isPrivate(entry: LogEntry): boolean {
  return entry.event.startsWith("_");
}

export class Game<W extends World> {
  log: LogEntry[] = [];
  state: State<W> = emptyState();
  readonly derived = new DerivedCache();
  readonly rules: Ruleset<W>;

  // Work in progress. None of it is state, and none of it is copied.
  notices: W["notice"][] = [];
  paused: Routine[] | null = null;
  /** While this is set, steps are only parts of a larger one: see `runWithinStep`. */
  isMergingSteps = false;
  workDone = { steps: 0, triggers: 0 };

  constructor(readonly library: Library<W>) {
    this.rules = library.rules;
  }

  copy(): Game<W> {
    const twin = new Game(this.library); // [events.copy]
    twin.log = [...this.log];
    twin.state = copyState(this.state);
    return twin;
  }

  /** Becomes the game that these events describe. No rule runs. [events.only] */
  foldFrom(events: readonly LogEntry[]): void {
    this.log = [];
    this.state = emptyState();
    this.derived.clear();
    for (const entry of events) this.record(entry);
  }

  record(entry: LogEntry): void {
    this.log.push(entry); // [events.history]
    if (!isPrivate(entry)) return;
    applyChange(this.state, entry as Change<W>, this.rules.noHistory);
    this.derived.clear();
  }

  get table(): W["table"] {
    return this.state.table;
  }

  get isOver(): boolean {
    return this.state.table.winner !== null;
  }

  get players(): number[] {
    return this.state.seats.map((_, player) => player);
  }

  /** A number that only rises, for telling which of two things came first. */
  get now(): number {
    return this.log.length;
  }

  seat(player: number): W["seat"] {
    return this.state.seats[player];
  }

  entity(id: number): W["entity"] {
    return this.state.entities[id];
  }

  /** The entity with this id as a list, which is empty if there is none. */
  listOf(id: number | null | undefined): W["entity"][] {
    const entity = id == null ? undefined : this.state.entities[id];
    return entity ? [entity] : [];
  }

  row(player: number, zone: string): W["entity"][] {
    return this.state.rows[player][zone]?.map((id) => this.state.entities[id]) ?? [];
  }

  /** What is in a zone: player 0's, and then the next player's. */
  everyRow(zone: string): W["entity"][] {
    const entities: W["entity"][] = [];
    for (const rows of this.state.rows) {
      for (const id of rows[zone] ?? []) entities.push(this.state.entities[id]);
    }
    return entities;
  }

  /** The entity with this id, if it is this player's and in one of these zones. */
  findIn(id: number, player: number, ...zones: string[]): W["entity"] | undefined {
    return this.listOf(id).find((each) => each.player === player && zones.includes(each.zone));
  }

  announce<Kind extends keyof W["events"] & string>(event: Kind, fields: W["events"][Kind]): void {
    this.record({ event, ...fields });
  }

  notify(notice: W["notice"]): void {
    this.notices.push(notice);
  }

  begin({ seed, rolls }: Setup, table: Omit<W["table"], keyof Table>, seats: W["seat"][]): void {
    const opening: Table = { turn: 1, current: 0, winner: null, choice: null, ...table };
    const dice = { seed, scripted: rolls, scriptedUsed: 0 };
    this.emit({ event: "_Began", table: opening, seats, dice });
  }

  end(winner: number | "draw"): void {
    this.emit({ event: "_TableChanged", fields: { winner } });
    this.record({ event: "GameEnded", winner });
  }

  /** Makes a copy of the library's card of that name, or a piece that has no card file. */
  create(of: string | PrintedOf<W>, player: number, zone: string): W["entity"] {
    if (typeof of === "string" && !this.state.cardsUsed.has(of)) {
      this.emit({ event: "_CardUsed", card: this.library.printed(of) });
    }
    this.emit({ event: "_Created", of, player, zone });
    return this.state.entities.at(-1)!;
  }

  /** Moves an entity as it is: to the end of its own player's row, unless told otherwise. */
  move(entity: W["entity"], zone: string, to: { player?: number; index?: number } = {}): void {
    const player = to.player ?? entity.player;
    this.emit({ event: "_Moved", id: entity.id, player, zone, index: to.index ?? null });
  }

  reorder(player: number, zone: string, entities: readonly W["entity"][]): void {
    this.emit({ event: "_Reordered", player, zone, ids: entities.map(({ id }) => id) });
  }

  change(entity: W["entity"], fields: Partial<W["entity"]>): void {
    this.emit({ event: "_Changed", id: entity.id, fields });
  }

  append<Field extends keyof W["entity"] & string>(
    entity: W["entity"],
    field: Field,
    item: ItemOf<W["entity"][Field]>,
  ): void {
    this.emit({ event: "_Appended", id: entity.id, field, item });
  }

  /** Makes a card its printed self again. */
  renew(entity: W["entity"]): void {
    this.emit({ event: "_Renewed", id: entity.id });
  }

  /** Makes an entity the newest in the order of play. */
  stampArrival(entity: W["entity"]): void {
    this.emit({ event: "_Changed", id: entity.id, fields: { arrival: this.now } });
  }

  changeSeat(player: number, fields: Partial<W["seat"]>): void {
    this.emit({ event: "_SeatChanged", player, fields });
  }

  changeTable(fields: Partial<W["table"]>): void {
    this.emit({ event: "_TableChanged", fields });
  }

  emit(change: Change<W>): void {
    this.record(change);
  }
}
