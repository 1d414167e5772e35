// Starting a game and placing cards in one, refusing what could not arise in play. [heist.setup]

import { EngineError } from "../errors";
import { dealOpeningHands } from "../kernel/decks";
import { PLAYER_PIECE } from "../kernel/players";
import type { Printed } from "./cards";
import { drawCard } from "./moves";
import { crewOf } from "./table";
import type { DieSetup, HeistGame, Placement, Setup } from "./world";

const DIE_SIZES = [4, 6, 8, 10, 12, 20];
const MOST_LEADERS = 3;
const LEADER_ZONES = ["face_down", "leaders", "board", "gone"];

export function setUp(game: HeistGame, setup: Setup): void {
  const seats = setup.players.map(({ credits }) => ({ credits, calledOnTurn: 0 }));
  game.begin(setup, { step: "main", attack: null }, seats);
  for (const player of game.players) game.create(PLAYER_PIECE, player, "player");
  for (const [player, seat] of setup.players.entries()) {
    for (const name of seat.deck) checkZone(game.library.printed(name), "deck");
    for (const name of seat.face_down) {
      place(game, { name, player, zone: "face_down", spent: false });
    }
    for (const sides of seat.supply) addDie(game, player, "supply", { owner: player, sides });
    for (const die of seat.haul) addToHaul(game, player, die);
  }
  dealOpeningHands(game, setup, drawCard);
}

export function place(game: HeistGame, placement: Placement): number {
  const { name, player, zone, spent, host = null } = placement;
  const printed = game.library.printed(name);
  checkZone(printed, zone);
  if (printed.type === "leader") checkRoomForLeader(game, player, name);
  if (zone === "gear") {
    const isLegalHost = crewOf(game, player).some(({ id }) => id === host);
    demand(isLegalHost, `${name} needs one of its player's units or face-up leaders as its host.`);
  } else {
    demand(host === null, `${name} cannot have a host in the zone ${zone}.`);
  }
  const canBeSpent = zone === "board" || zone === "leaders";
  demand(!spent || canBeSpent, `${name} cannot be spent in the zone ${zone}.`);
  const card = game.create(name, player, zone);
  game.stampArrival(card);
  game.change(card, { spent, host });
  return card.id;
}

function demand(isPossible: boolean, message: string): void {
  if (!isPossible) throw new EngineError("BadSetup", message);
}

function zonesFor({ type, power }: Printed): string[] {
  if (type === "leader") return ["face_down", "leaders", ...(power === undefined ? [] : ["board"])];
  const piles = ["deck", "hand", "graveyard"];
  if (type === "program") return piles;
  return [...piles, type === "unit" ? "board" : "gear"];
}

function checkZone(card: Printed, zone: string): void {
  demand(zonesFor(card).includes(zone), `${card.name} cannot be in the zone ${zone}.`);
}

function checkRoomForLeader(game: HeistGame, player: number, name: string): void {
  const names = LEADER_ZONES.flatMap((zone) => game.row(player, zone))
    .filter(({ printed }) => printed.type === "leader")
    .map(({ printed }) => printed.name);
  demand(names.length < MOST_LEADERS, `Player ${player} already has ${MOST_LEADERS} leaders.`);
  demand(!names.includes(name), `Player ${player} already has ${name}.`);
}

function addDie(game: HeistGame, player: number, zone: string, die: Omit<DieSetup, "value">) {
  const { owner, sides } = die;
  demand(DIE_SIZES.includes(sides), `There is no d${sides}.`);
  demand(game.players.includes(owner), `There is no player ${owner} to own a die.`);
  const isNamedTwice = game.state.entities.some(
    ({ printed }) => printed.owner === owner && printed.sides === sides,
  );
  demand(!isNamedTwice, `Player ${owner}'s d${sides} is named twice.`);
  return game.create({ name: `d${sides}`, type: "die", owner, sides }, player, zone);
}

function addToHaul(game: HeistGame, player: number, die: DieSetup): void {
  const { sides, value } = die;
  demand(value >= 1 && value <= sides, `A d${sides} cannot show ${value}.`);
  game.change(addDie(game, player, "haul", die), { value });
}
