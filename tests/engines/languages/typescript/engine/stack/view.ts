// The stack game as the contract shows it.

import { playerToAct } from "../kernel/commands";
import { choiceView, concealed, named } from "../kernel/visibility";
import { KEYWORDS } from "./cards";
import { attackOf, hasKeyword, healthOf, isCreatureCard, maxHealthOf, theStack } from "./table";
import type { StackGame, Thing } from "./world";

export function view(game: StackGame, viewer: number | null) {
  const { turn, current, step, winner } = game.table;
  return {
    game: "stack",
    players: game.players.map((player) => playerView(game, player, viewer)),
    turn,
    current,
    step,
    to_act: playerToAct(game),
    stack: theStack(game).map(itemView),
    choice: choiceView(game, viewer),
    winner,
  };
}

function playerView(game: StackGame, player: number, viewer: number | null) {
  const { life, mana, crystals, out } = game.seat(player);
  const row = (zone: string) => game.row(player, zone);
  const describe = (card: Thing) => cardView(game, card);
  return {
    id: player,
    life,
    mana,
    crystals,
    out,
    board: row("board").map(describe),
    graveyard: row("graveyard").map(named),
    exile: row("exile").map(named),
    waiting: row("waiting").map(itemView),
    hand: concealed(row("hand"), describe, player, viewer), // [stack.hidden]
    deck: concealed(row("deck"), named, null, viewer),
  };
}

function cardView(game: StackGame, card: Thing) {
  const stat = (read: typeof attackOf) => (isCreatureCard(card) ? read(game, card) : null);
  const blocked = game.listOf(card.blocking).find(({ attacking }) => attacking !== null);
  return {
    ...named(card),
    type: card.printed.type,
    cost: card.printed.cost,
    attack: stat(attackOf),
    health: stat(healthOf),
    max_health: stat(maxHealthOf),
    keywords: KEYWORDS.filter((keyword) => hasKeyword(game, card, keyword)),
    tapped: card.tapped,
    attacking: card.attacking,
    blocking: blocked?.id ?? null,
  };
}

function itemView(item: Thing) {
  const { player, cause, modes, x } = item;
  const targets = item.targets.map(({ id }) => id);
  return { ...named(item), player, source: cause?.source ?? null, modes, x, targets };
}
