"""Finding cards, dice and players in a view."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from cardwright.course.definition import GameDefinition
from cardwright.course.registry import game_of
from cardwright.engines.faults import ContractViolation, SetUpWrongly, WrongResult
from cardwright.engines.reply_shapes import is_integer
from cardwright.play.ids import label

__tracebackhide__ = True

View = Mapping[str, Any]
# What files call the players. Most games seat only the first two.
SEATS = ("p0", "p1", "p2")
PLAYERS = SEATS[:2]


class Located(NamedTuple):
    player: int
    # The key of the view that holds it: "hand", "board", "hero" and so on.
    zone: str
    card: dict[str, Any]

    @property
    def name(self) -> str:
        if self.zone == "player":
            return f"player {self.player}"
        # What never has a name, such as a hero, goes by its place.
        is_owed = "name" in (getattr(self.card, "owed", None) or ())
        unnamed = "card" if is_owed else f"player {self.player}'s {self.zone}"
        return str(dict.get(self.card, "name", unnamed))


def seat(view: View, player: int) -> dict[str, Any]:
    found: dict[str, Any] = view["players"][checked_player(player, len(view["players"]))]
    return found


def open_choice(view: View) -> dict[str, Any] | None:
    """The open choice. None if there is none, or if the view has no `choice` yet."""
    choice: dict[str, Any] | None = dict(view).get("choice")
    return choice


def unordered_zones(view: View) -> list[tuple[int, str]]:
    """Each player and zone whose order the rules leave open until the choice is answered."""
    choice = dict(open_choice(view) or {})
    if "about" not in choice or choice.get("player") not in range(len(view["players"])):
        return []
    zones = game_shown(view).zones.items()
    return [(choice["player"], key) for key, z in zones if choice["about"] in z.unordered_during]


def player_to_act(view: View) -> int | None:
    """Whose move it is: not the current player's, while another is asked. None once it is over."""
    view = dict(view)
    if "to_act" in view or view.get("winner") is not None:
        return view.get("to_act")
    player: int | None = dict(view.get("choice") or {}).get("player", view.get("current"))
    return player


def is_pending(view: View) -> bool:
    """Whether a choice is open, or an item waits to resolve, as on a stack."""
    shared = (key for key, zone in game_shown(view).shared.items() if zone.part == "item")
    return any(map(dict(view).get, ("choice", *shared)))


def game_shown(view: View) -> GameDefinition:
    known: GameDefinition | None = getattr(view, "game", None)
    return known or game_of(dict(view))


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
                if isinstance(card, dict) and ("id" in card or getattr(card, "owed", None)):
                    yield Located(player, zone, card)
    for zone, held in view.items():
        if isinstance(held, list) and zone != "players":
            for item in held:
                if isinstance(item, dict):
                    yield Located(dict.get(item, "player", 0), zone, item)


def named_in(value: Any) -> Iterator[tuple[int, str]]:
    """The id and the name of every card in a view of any game."""
    if isinstance(value, dict):
        if "id" in value and "name" in value:
            yield value["id"], value["name"]
            return
        value = list(value.values())
    if isinstance(value, list):
        for each in value:
            if isinstance(each, dict | list):
                yield from named_in(each)


def locate(view: View, card: int) -> Located | None:
    checked_id(card)
    found = [each for each in everything_in(view) if each.card["id"] == card]
    if len(found) > 1:
        places = " and ".join(f"{each.name} (player {each.player}, {each.zone})" for each in found)
        raise ContractViolation(
            f"`view` gave the id {card} to {places}. The contract wants no two things to share one."
        )
    return found[0] if found else None


def labels_in(view: View, numbers: Mapping[int, int] | None = None) -> dict[int, str]:
    """Id -> "Wisp #3". Given `numbers`, those stand for the ids of the cards that have one."""
    names = {each.card["id"]: each.name for each in everything_in(view) if "id" in each.card}
    for option in dict(open_choice(view) or {}).get("options", ()):
        if option is not None:
            names.setdefault(option["id"], option["name"])
    return {
        id: label(name, id if numbers is None else numbers.get(id)) for id, name in names.items()
    }
