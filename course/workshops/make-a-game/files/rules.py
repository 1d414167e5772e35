"""The rules of a day at the beach."""

from dataclasses import dataclass, field
from random import Random
from typing import Any

Json = dict[str, Any]

ROOM_IN_A_BUCKET = 8


@dataclass
class Player:
    deck: list[Json]
    score: int = 0
    bucket: list[Json] = field(default_factory=list)
    shelf: list[Json] = field(default_factory=list)


@dataclass
class Game:
    _library: dict[str, Json]
    _log: list[Json]
    _dice: Random
    _cards_made: int = 0
    players: list[Player] = field(default_factory=list)
    turn: int = 1
    current: int = 0
    winner: int | str | None = None
    shore: list[Json] = field(default_factory=list)

    def add_player(self, deck: list[Json], seat: Json) -> None:
        self.shore += deck[: seat["draw"]]
        self.players.append(Player(deck[seat["draw"] :]))

    def moves(self, me: Player) -> list[Json]:
        takes = [{"action": "take", "card": card["id"]} for card in self.shore]
        return [*takes, {"action": "go_home"}]

    def refusal(self, me: Player, action: Json) -> Json | None:
        if action["action"] == "take":
            load = [*me.bucket, find(self.shore, action["card"])]
            if sum(card["weight"] for card in load) > ROOM_IN_A_BUCKET:
                return {"code": "TooHeavy", "message": "Your bucket cannot take it."}
        return None

    def take(self, me: Player, action: Json) -> None:
        if action["action"] == "take":
            move(find(self.shore, action["card"]), self.shore, me.bucket)
        else:
            names = [card["name"] for card in me.bucket]
            for card in me.bucket[:]:
                me.score += card["worth"] + card.get("pair", 0) * (names.count(card["name"]) > 1)
                move(card, me.bucket, me.shelf)
        self.turn, self.current = self.turn + 1, (self.current + 1) % len(self.players)
        if sea := self.players[self.current].deck:
            move(sea[0], sea, self.shore)
            self.tell("WashedUp", id=self.shore[-1]["id"])
        else:
            scores = [player.score for player in self.players]
            self.winner = scores.index(max(scores)) if scores.count(max(scores)) == 1 else "draw"
            self.tell("GameEnded", winner=self.winner)

    def tell(self, event: str, **fields: object) -> None:
        self._log.append({"event": event, "player": self.current, **fields})


def find(zone: list[Json], id: int) -> Json:
    return next(card for card in zone if card["id"] == id)


def move(card: Json, source: list[Json], destination: list[Json]) -> None:
    source.remove(card)
    destination.append(card)
