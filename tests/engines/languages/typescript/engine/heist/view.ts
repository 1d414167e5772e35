// The heist as the contract shows it.

import { playerToAct } from "../kernel/commands";
import { choiceView, concealed, named } from "../kernel/visibility";
import { KEYWORDS } from "./cards";
import { hasKeyword, powerOf, reputationOf } from "./table";
import type { HeistGame, Thing } from "./world";

export function view(game: HeistGame, viewer: number | null) {
  const { turn, current, step, attack, winner } = game.table;
  return {
    game: "heist",
    players: game.players.map((player) => playerView(game, player, viewer)),
    turn,
    current,
    step,
    to_act: playerToAct(game),
    attack: attack && { attacker: attack.attacker, target: attack.target, blocked: attack.blocked },
    choice: choiceView(game, viewer),
    winner,
  };
}

function playerView(game: HeistGame, player: number, viewer: number | null) {
  const row = (zone: string) => game.row(player, zone);
  const describe = (card: Thing) => cardView(game, card);
  return {
    id: player,
    credits: game.seat(player).credits,
    reputation: reputationOf(game, player),
    board: row("board").map(describe),
    leaders: row("leaders").map(describe),
    gear: row("gear").map(describe),
    supply: row("supply").map(dieView),
    haul: row("haul").map(dieView),
    graveyard: row("graveyard").map(named),
    gone: row("gone").map(named),
    hand: concealed(row("hand"), describe, player, viewer), // [heist.hidden]
    face_down: concealed(row("face_down"), named, player, viewer),
    deck: concealed(row("deck"), named, null, viewer),
  };
}

function cardView(game: HeistGame, card: Thing) {
  return {
    ...named(card),
    type: card.printed.type,
    cost: card.printed.cost ?? null,
    power: powerOf(game, card),
    keywords: KEYWORDS.filter((keyword) => hasKeyword(game, card, keyword)),
    spent: card.spent,
    host: card.host,
  };
}

function dieView(die: Thing) {
  return { ...named(die), owner: die.printed.owner, sides: die.printed.sides, value: die.value };
}
