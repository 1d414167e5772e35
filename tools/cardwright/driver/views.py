"""Finding cards and heroes in a view."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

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
        return str(dict(self.card).get("name", "card"))


def seat(view: View, player: int) -> dict[str, Any]:
    found: dict[str, Any] = view["players"][checked_player(player)]
    return found


def open_choice(view: View) -> dict[str, Any] | None:
    """Demands nothing: an engine whose view has no `choice` yet has none open."""
    choice: dict[str, Any] | None = dict(view).get("choice")
    return choice


def checked_player(player: int) -> int:
    if type(player) is not int or player not in (0, 1):
        raise SetUpWrongly(f"A player is 0 or 1, not {player!r}.")
    return player


def checked_id(card: int | None) -> int:
    if card is None:
        raise WrongResult("The test needs a card, but `place` gave None, which means no room.")
    if not is_integer(card):
        raise SetUpWrongly(f"Give an id, such as `summon` and `give` return, not {card!r}.")
    return card


def everything_in(view: View) -> Iterator[Located]:
    for player, zones in enumerate(view["players"]):
        for zone, held in zones.items():
            for card in held if isinstance(held, list) else [held]:
                if isinstance(card, dict) and (zone in ("hand", "board", "hero") or "id" in card):
                    yield Located(player, zone, card)


def locate(view: View, card: int) -> Located | None:
    checked_id(card)
    found = [each for each in everything_in(view) if each.card["id"] == card]
    if len(found) > 1:
        places = " and ".join(f"{each.name} (player {each.player}, {each.zone})" for each in found)
        raise ContractViolation(
            f"`view` gave the id {card} to {places}. The contract wants no two things to share one."
        )
    return found[0] if found else None
