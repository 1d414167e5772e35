"""Which set-ups could not arise in play (heist.setup), each with its reason in words.

The driver knows this for itself, so that it can tell a test's mistake from an engine's.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from cardwright.engines.faults import ContractError, SetUpWrongly, WrongResult
from cardwright.engines.reply_shapes import is_integer
from cardwright.play.views import View
from cardwright.support.json_values import JsonLike

__tracebackhide__ = True

_SIZES = (4, 6, 8, 10, 12, 20)
_MOST_LEADERS = 3
# Zone -> the types of card that can be there.
_TYPES_IN = {
    **dict.fromkeys(("hand", "graveyard"), ("unit", "program", "gear")),
    **dict.fromkeys(("face_down", "leaders"), ("leader",)),
    "board": ("unit", "leader"),
    "gear": ("gear",),
}

# Gives the card file of a name, or nothing if the library has none.
FileOf = Callable[[str], JsonLike]


@contextmanager
def judged(reasons: Iterator[str]) -> Iterator[None]:
    """An impossible set-up must end in `BadSetup`, the test's fault unless it is caught."""
    reason = next(reasons, None)
    try:
        yield
    except ContractError as error:
        if error.code == "BadSetup" and reason:
            error.status, error.frames = "set-up-wrongly", ()
            error.message = f"This set-up could not arise in play: {reason}."
        raise
    if reason:
        raise WrongResult(
            f"The engine accepted a set-up that could not arise in play: {reason}. "
            "The contract wants the error BadSetup."
        )


def faults_in_seats(seats: Sequence[JsonLike], file_of: FileOf) -> Iterator[str]:
    dice = [(owner, sides) for owner, seat in enumerate(seats) for sides in seat["supply"]]
    for die in (die for seat in seats for die in seat["haul"]):
        _require_a_die(die)
        dice.append((die["owner"], die["sides"]))
        if not 1 <= die["value"] <= die["sides"]:
            yield f"a d{die['sides']} cannot show {die['value']}"
    for owner, sides in dice:
        if sides not in _SIZES:
            yield f"there is no d{sides}"
        if dice.count((owner, sides)) > 1:
            yield f"player {owner}'s d{sides} is named twice"
    for player, seat in enumerate(seats):
        for name in seat["deck"]:
            if file_of(name).get("type") == "leader":
                yield f"{name} is a leader, and cannot be in a deck"
        for name in seat["face_down"]:
            yield from _wrong_zone(name, file_of(name), "face_down")
        yield from _too_many(player, seat["face_down"])


def faults_in_placement(placement: JsonLike, view: View, file_of: FileOf) -> Iterator[str]:
    name, player, zone, host = (placement[key] for key in ("name", "player", "zone", "host"))
    side = dict(view["players"][player])

    def cards(*zones: str) -> list[JsonLike]:
        return [card for each in zones for card in side.get(each, ())]

    yield from _wrong_zone(name, file_of(name), zone)
    if file_of(name).get("type") == "leader":
        names = [card["name"] for card in cards("face_down", "leaders", "board", "gone")]
        leaders = [each for each in names if file_of(each).get("type") == "leader"]
        yield from _too_many(player, [*leaders, name])
    if zone == "gear" and host not in [card["id"] for card in cards("board", "leaders")]:
        yield f"{name} needs one of player {player}'s units or face-up leaders as its host"
    if zone != "gear" and host is not None:
        yield f"only a card in the zone gear has a host, and {name} goes to {zone}"
    if placement["spent"] and zone not in ("board", "leaders"):
        yield f"{name} cannot be spent in the zone {zone}"


def _wrong_zone(name: str, file: JsonLike, zone: str) -> Iterator[str]:
    if file and file["type"] not in _TYPES_IN[zone]:
        yield f"the zone {zone} is not for {name}, whose type is {file['type']}"
    elif file and zone == "board" and "power" not in file:
        yield f"{name} has no power, and cannot be on the board"


def _too_many(player: int, leaders: Sequence[str]) -> Iterator[str]:
    if len(leaders) > _MOST_LEADERS:
        yield f"player {player} would have {len(leaders)} leaders"
    yield from (f"player {player} would have {n} twice" for n in leaders if leaders.count(n) > 1)


def _require_a_die(die: object) -> None:
    if (
        not isinstance(die, dict)
        or die.keys() != {"owner", "sides", "value"}
        or not all(map(is_integer, die.values()))
        or die["owner"] not in (0, 1)
    ):
        raise SetUpWrongly(f"A haul holds dice, such as `die(6, 4, owner=0)`, and not {die!r}.")
