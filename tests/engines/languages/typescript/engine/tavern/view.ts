// The tavern as the contract shows it.

import { choiceView, concealed, named } from "../kernel/visibility";
import type { LogEntry } from "../kernel/world";
import { priceOf } from "./costs";
import { keywordsOf } from "./keywords";
import { attackOf, durabilityOf, healthOf, maxHealthOf } from "./stats";
import type { Card, TavernGame } from "./world";
import { heroOf, minionsOf } from "./zones";

export function view(game: TavernGame, viewer: number | null) {
  const { turn, current, winner } = game.table;
  const players = game.players.map((player) => playerView(game, player, viewer));
  return { players, turn, current, winner, choice: choiceView(game, viewer) };
}

export function hidesId(game: TavernGame, { event, id }: LogEntry): boolean {
  if (event === "Played") return !!game.entity(Number(id)).printed.secret;
  return event === "Drawn" || event === "AddedToHand"; // [hidden.log]
}

function playerView(game: TavernGame, player: number, viewer: number | null) {
  const { mana, crystals, overload } = game.seat(player);
  const row = (zone: string) => game.row(player, zone);
  const describe = (card: Card) => cardView(game, card);
  return {
    hero: heroView(game, heroOf(game, player)),
    mana,
    crystals,
    overload,
    weapon: row("weapon").map(describe)[0] ?? null,
    power: row("power").map(describe)[0] ?? null,
    board: minionsOf(game, player).map(describe),
    attachments: row("attachments").map((card) => ({ ...named(card), host: card.host })),
    graveyard: row("graveyard").map(named),
    hand: concealed(row("hand"), describe, player, viewer),
    secrets: concealed(row("secrets"), named, player, viewer),
    deck: concealed(row("deck"), named, null, viewer),
  };
}

function heroView(game: TavernGame, hero: Card) {
  return {
    id: hero.id,
    attack: attackOf(game, hero),
    health: healthOf(game, hero),
    max_health: maxHealthOf(game, hero),
    armor: game.seat(hero.player).armor,
    keywords: keywordsOf(game, hero),
  };
}

function cardView(game: TavernGame, card: Card) {
  const isMinion = card.printed.type === "minion";
  const isWeapon = card.printed.type === "weapon";
  return {
    ...named(card),
    cost: priceOf(game, card),
    attack: isMinion || isWeapon ? attackOf(game, card) : null,
    health: isMinion ? healthOf(game, card) : null,
    max_health: isMinion ? maxHealthOf(game, card) : null,
    durability: isWeapon ? durabilityOf(card) : null,
    keywords: keywordsOf(game, card),
  };
}
