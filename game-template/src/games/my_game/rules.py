"""The rules of a kite contest. game.toml tells the tools what they will see of it."""

from dataclasses import dataclass, field
from itertools import combinations
from random import Random
from typing import Any

Json = dict[str, Any]

CHEERS_TO_WIN, LAST_TURN, WIND_A_TURN, ROOM_IN_THE_SKY = 30, 24, 3, 3


@dataclass
class Player:
    deck: list[Json]
    hand: list[Json]
    wind: int
    cheers: int
    sky: list[Json] = field(default_factory=list)
    grass: list[Json] = field(default_factory=list)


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
    choice: Json | None = None

    def add_player(self, deck: list[Json], seat: Json) -> None:
        hand, deck = deck[: seat["draw"]], deck[seat["draw"] :]
        self.players.append(Player(deck, hand, seat["wind"], seat["cheers"]))

    def moves(self, me: Player) -> list[Json]:
        """Every action worth asking about. `refusal` decides which of them are legal."""
        if self.choice:
            ids = [card["id"] for card in self.choice["options"]]
            sizes = range(self.choice["min"], self.choice["max"] + 1)
            answers = [each for size in sizes for each in combinations(ids, size)]
            return [{"action": "choose", "cards": list(answer)} for answer in answers]
        plays = [{"action": "play", "card": card["id"]} for card in me.hand]
        kites = [kite for player in self.players for kite in player.sky]
        aimed = [play | {"target": kite["id"]} for play in plays for kite in kites]
        return [*plays, *aimed, {"action": "end_turn"}]

    def refusal(self, me: Player, action: Json) -> Json | None:
        if action["action"] == "play":
            card = find(me.hand, action["card"])
            if card["cost"] > me.wind:
                return {"code": "NotEnoughWind", "message": f"You have only {me.wind} wind."}
            if card["type"] == "kite" and len(me.sky) >= ROOM_IN_THE_SKY:
                return {"code": "SkyFull", "message": "You have no hand free for another kite."}
            if ("fray" in card or "boost" in card) != ("target" in action):
                return {"code": "BadTarget", "message": "Fraying and boosting aim at one kite."}
        return None

    def take(self, me: Player, action: Json) -> None:
        """Makes a legal move, and then sees whether anyone has won."""
        match action["action"]:
            case "play":
                self.play(me, find(me.hand, action["card"]), action.get("target"))
            case "choose":
                for id in action["cards"]:
                    move(find(me.grass, id), me.grass, me.hand)
                self.choice = None
            case "end_turn":
                self.turn, self.current = self.turn + 1, (self.current + 1) % len(self.players)
                self.start_turn(self.players[self.current])
        cheers = [player.cheers for player in self.players]
        if max(cheers) >= CHEERS_TO_WIN or self.turn > LAST_TURN:
            self.winner = cheers.index(max(cheers)) if cheers.count(max(cheers)) == 1 else "draw"
            self.tell("GameEnded", winner=self.winner)

    def play(self, me: Player, card: Json, target: int | None) -> None:
        """The words of card.schema.json get their meanings here."""
        me.wind += card.get("wind", 0) - card["cost"]
        move(card, me.hand, me.sky if card["type"] == "kite" else me.grass)
        for owner in self.players:
            for kite in [kite for kite in owner.sky if kite["id"] == target]:
                kite["lift"] += card.get("boost", 0)
                self.fray(owner, kite, card.get("fray", 0))
        self.draw(me, card.get("draw", 0))
        if card.get("recover") and (kites := [c for c in me.grass if c["type"] == "kite"]):
            self.choice = {"player": self.current, "min": 1, "max": 1, "options": kites}

    def start_turn(self, me: Player) -> None:
        self.tell("TurnStarted")
        me.wind += WIND_A_TURN
        self.draw(me, 1)
        for kite in me.sky[:]:
            me.cheers += kite["lift"]
            self.tell("Cheered", id=kite["id"], amount=kite["lift"])
            self.fray(me, kite, 1)

    def draw(self, me: Player, amount: int) -> None:
        for card in me.deck[:amount]:
            move(card, me.deck, me.hand)
            self.tell("Drawn", id=card["id"])

    def fray(self, owner: Player, kite: Json, amount: int) -> None:
        kite["string"] -= amount
        if kite["string"] <= 0:
            move(kite, owner.sky, owner.grass)
            kite.update(self._library[kite["name"]])  # It is as printed again.
            self.tell("Fell", id=kite["id"])

    def tell(self, event: str, **fields: object) -> None:
        self._log.append({"event": event, "player": self.current, **fields})


def find(zone: list[Json], id: int) -> Json:
    return next(card for card in zone if card["id"] == id)


def move(card: Json, source: list[Json], destination: list[Json]) -> None:
    source.remove(card)
    destination.append(card)
