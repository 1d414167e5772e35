// The game as plain data, and the one function that changes it.

import { type Library, type Printed, lookUp } from "./cards";

export const HERO_HEALTH = 30;
const MOST_CRYSTALS = 10;
const ZONES = ["deck", "hand", "board", "graveyard"] as const;

export type Zone = (typeof ZONES)[number];
export type Opening = { mana: number; health: number; armor: number };
export type Player = Opening & Record<Zone, number[]> & { crystals: number; fatigue: number };

export type Event =
  | { event: "_Began"; seed: number; rolls: number[]; players: Opening[] }
  | { event: "_Created"; player: number; name: string; zone: Zone; damage: number }
  | { event: "_Rolled" }
  | { event: "Shuffled"; player: number; order: number[] }
  | { event: "Drawn" | "Burned" | "Played"; player: number; id: number }
  | { event: "Summoned"; player: number; id: number; position: number }
  | { event: "TurnEnded"; player: number }
  | { event: "TurnStarted"; player: number; turn: number }
  | { event: "Damaged" | "Healed" | "ArmorGained"; target: number; amount: number }
  | { event: "Fatigued"; player: number; amount: number }
  | { event: "GameEnded"; winner: number };

export class Game {
  readonly log: Event[] = [];
  // A hero's id is its player's number, and cards are numbered from 2.
  readonly cards = new Map<number, { printed: Printed; damage: number }>();
  players: Player[] = [];
  seed = 0;
  rolls: number[] = [];
  turn = 1;
  current = 0;
  winner: number | null = null;

  constructor(readonly library: Library, events: Event[] = []) {
    events.forEach((event) => this.emit(event));
  }

  get newestId(): number {
    return this.cards.size + 1;
  }

  printed(id: number): Printed {
    return this.cards.get(id)!.printed;
  }

  emit(event: Event): void {
    this.log.push(event);
    const seat = this.players["player" in event ? event.player : "target" in event ? event.target : 0];
    switch (event.event) {
      case "_Began":
        this.seed = event.seed;
        this.rolls = [...event.rolls];
        this.players = event.players.map((opening) => {
          const zones = { deck: [], hand: [], board: [], graveyard: [] };
          return { ...opening, ...zones, crystals: opening.mana, fatigue: 0 };
        });
        break;
      case "_Created":
        const printed = lookUp(this.library, event.name);
        this.cards.set(this.newestId + 1, { printed, damage: event.damage });
        seat[event.zone].push(this.newestId);
        break;
      case "_Rolled":
        if (this.rolls.shift() === undefined) this.seed = (this.seed + 0x9e3779b9) >>> 0;
        break;
      case "Shuffled":
        seat.deck = [...event.order];
        break;
      case "Drawn":
        move(seat, event.id, "hand");
        break;
      case "Burned":
        move(seat, event.id, "graveyard");
        break;
      case "Played":
        seat.mana -= this.printed(event.id).cost;
        move(seat, event.id, this.printed(event.id).type === "spell" ? "graveyard" : "board");
        break;
      case "Summoned":
        move(seat, event.id, "board", event.position);
        break;
      case "TurnStarted":
        this.turn = event.turn;
        this.current = event.player;
        seat.mana = seat.crystals = Math.min(seat.crystals + 1, MOST_CRYSTALS);
        break;
      case "Damaged":
        const absorbed = Math.min(seat.armor, event.amount);
        seat.armor -= absorbed;
        seat.health -= event.amount - absorbed;
        break;
      case "Healed":
        seat.health += event.amount;
        break;
      case "ArmorGained":
        seat.armor += event.amount;
        break;
      case "Fatigued":
        seat.fatigue = event.amount;
        break;
      case "GameEnded":
        this.winner = event.winner;
        break;
    }
  }
}

function move(seat: Player, id: number, to: Zone, position = Infinity): void {
  for (const zone of ZONES) seat[zone] = seat[zone].filter((other) => other !== id);
  seat[to].splice(position, 0, id);
}
