"""A scenario's game, and the cards that its references stand for."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from cardwright.play.driver.game import Game
from cardwright.play.driver.views import Located, locate
from cardwright.play.scenarios.results import Json, Mismatch, require

PLAYERS = ("p0", "p1")
# The stack game may seat a third.
SEATS = (*PLAYERS, "p2")
HERO = "hero"
LOG_SINCE = 2
HEROES_SINCE = 4
# Where a name is looked for when set-up did not give the player such a card.
_SEARCHED_ZONES = ("board", "hand", "weapon", "power")
_REFERENCE = re.compile(r"p([012]):(.+?)(?:#([0-9]{1,6}))?", re.DOTALL)


class Reference(NamedTuple):
    player: int
    name: str
    ordinal: int | None


def parse_reference(text: str) -> Reference | None:
    """The parts of `p0:NAME#2`, or None for a label."""
    if not (match := _REFERENCE.fullmatch(text)):
        return None
    player, name, ordinal = match.groups()
    return Reference(int(player), name, None if ordinal is None else int(ordinal))


def held_in(side: Json, zone: str) -> list[Json]:
    """A zone of the view as a list, though it be a slot for one card."""
    held = side[zone]
    return held if isinstance(held, list) else [held] if held else []


@dataclass
class Table:
    game: Game
    module: int
    labels: dict[str, int] = field(default_factory=dict)
    # Each player's first set-up card of each name.
    firsts: dict[tuple[int, str], int] = field(default_factory=dict)

    def view(self) -> Json:
        return self.game.view()

    def side(self, seat: str) -> Json:
        sides: list[Json] = self.view()["players"]
        if SEATS.index(seat) >= len(sides):
            raise Mismatch(f'there is no {seat}: the set-up has no "{seat}".', authoring=True)
        return sides[SEATS.index(seat)]

    def log(self) -> list[Json]:
        """The public events since set-up."""
        return [event.as_json() for event in self.game.log()] if self.module >= LOG_SINCE else []

    def resolve(self, text: str) -> int:
        """The id that a reference means at this moment."""
        if text in self.labels:
            return self.labels[text]
        if (reference := parse_reference(text)) is None:
            known = ", ".join(self.labels) or "none"
            raise Mismatch(
                f'"{text}" is neither a label (set-up gave {known}) nor of the form "p0:NAME".',
                authoring=True,
            )
        player, name, ordinal = reference
        if ordinal is None and (player, name) in self.firsts:
            return self.firsts[player, name]
        side = self.side(SEATS[player])
        if name == HERO:
            require("a hero", HEROES_SINCE, self.module)
            return int(side[HERO]["id"])
        zones = [zone for zone in _SEARCHED_ZONES if zone in side] if ordinal is None else ["board"]
        found: list[int] = [
            card["id"] for zone in zones for card in held_in(side, zone) if card["name"] == name
        ]
        index = 0 if ordinal is None else ordinal - 1
        if not 0 <= index < len(found):
            where = f"{SEATS[player]}'s {' or '.join(zones)}"
            raise Mismatch(f'"{text}" means no card: there are {len(found)} in {where}.')
        return found[index]

    def find(self, text: str) -> Located:
        if (found := locate(self.view(), self.resolve(text))) is None:
            raise Mismatch(f'"{text}" is in no zone of the view.')
        return found
