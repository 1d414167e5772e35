"""Finding cards, dice and players in a view."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from cardwright.course.games import GAMES, TAVERN, CardGame
from cardwright.engines.faults import ContractViolation, SetUpWrongly, WrongResult
from cardwright.engines.shapes import is_integer

__tracebackhide__ = True

View = Mapping[str, Any]

# The zones whose cards show no numbers, and the keys that they do show.
NAMED_ONLY = {
    "deck": ("id", "name"),
    "graveyard": ("id", "name"),
    "secrets": ("id", "name"),
    "attachments": ("id", "name", "host"),
}


@dataclass(frozen=True)
class Located:
    player: int
    # The key of the view that holds it: "hand", "board", "hero" and so on.
    zone: str
    card: dict[str, Any]

    @property
    def name(self) -> str:
        if self.zone == "hero":
            return f"player {self.player}'s hero"
        if self.zone == "player":
            return f"player {self.player}"
        return str(dict(self.card).get("name", "card"))


def seat(view: View, player: int) -> dict[str, Any]:
    found: dict[str, Any] = view["players"][checked_player(player, len(view["players"]))]
    return found


def open_choice(view: View) -> dict[str, Any] | None:
    """Demands nothing: an engine whose view has no `choice` yet has none open."""
    choice: dict[str, Any] | None = dict(view).get("choice")
    return choice


def game_shown(view: View) -> CardGame:
    known: CardGame | None = getattr(view, "game", None)
    return known or GAMES.get(dict(view).get("game", ""), TAVERN)


def checked_player(player: int, seats: int = 2) -> int:
    if type(player) is not int or player not in range(seats):
        numbers = ", ".join(map(str, range(seats - 1)))
        raise SetUpWrongly(f"A player is {numbers} or {seats - 1}, not {player!r}.")
    return player


def checked_id(card: object) -> int:
    if card is None:
        raise WrongResult("The test needs a card, but `place` gave None, which means no room.")
    if not is_integer(card):
        raise SetUpWrongly(f"Give an id, such as `summon` and `give` return, not {card!r}.")
    return card


def everything_in(view: View) -> Iterator[Located]:
    for player, zones in enumerate(view["players"]):
        if "id" in zones:
            yield Located(player, "player", zones)
        for zone, held in zones.items():
            for card in held if isinstance(held, list) else [held]:
                if isinstance(card, dict) and (zone in ("hand", "board", "hero") or "id" in card):
                    yield Located(player, zone, card)
    for item in dict(view).get("stack", ()):
        yield Located(dict(item).get("player", 0), "stack", item)


def locate(view: View, card: int) -> Located | None:
    checked_id(card)
    found = [each for each in everything_in(view) if each.card["id"] == card]
    if len(found) > 1:
        places = " and ".join(f"{each.name} (player {each.player}, {each.zone})" for each in found)
        raise ContractViolation(
            f"`view` gave the id {card} to {places}. The contract wants no two things to share one."
        )
    return found[0] if found else None
