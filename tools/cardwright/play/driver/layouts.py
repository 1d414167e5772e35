"""The shape of each game's views, events and actions, as the harness contract gives them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from cardwright.course.contract import ID_FIELDS
from cardwright.course.games import HEIST, STACK, TAVERN
from cardwright.course.modules import game_at
from cardwright.engines.shapes import ID, INTEGER, PLAYER, TEXT, Shape, is_integer
from cardwright.play.driver.views import NAMED_ONLY

STACK_STEPS = ("main", "attack", "attacked", "block", "blocked", "end")
HEIST_STEPS = ("start", "main", "declare", "defend", "resolve")

_FIRST_MODULE_WITH_SPELLS = 4
_FIRST_MODULE_WITH_HERO_CARDS = 14

Shapes = Mapping[str, Shape]


class Holds(NamedTuple):
    """A key of the view whose value is a part of the view, or a list of them."""

    part: str
    many: bool = True
    or_none: bool = False
    # Just these keys of that part, and all of them due at once.
    only: tuple[str, ...] | None = None


@dataclass(frozen=True)
class Layout:
    seats: Shape
    # A key that is in neither of these, as a new module's will be, may hold any JSON.
    shapes: Shapes
    holds: Mapping[str, Holds]
    # Kind of action -> its required keys, then its optional ones.
    actions: Mapping[str, tuple[tuple[str, ...], tuple[str, ...]]]
    # Where a key has another shape in one part of the view, or in a "listing".
    within: Mapping[str, Shapes] = field(default_factory=dict)
    # The keys of a part that no module's table spells out.
    keys: Mapping[str, tuple[str, ...]] = field(default_factory=dict)


def layout_at(module: int) -> Layout:
    return {TAVERN: _tavern, STACK: _stack, HEIST: _heist}[game_at(module)](module)


def _one_of(*words: str) -> Shape:
    return Shape(" or ".join(f'"{word}"' for word in words), lambda value: value in words)


def _each(shape: Shape, *keys: str) -> dict[str, Shape]:
    return dict.fromkeys(keys, shape)


def _seats(wanted: str, *counts: int) -> Shape:
    return Shape(wanted, lambda value: isinstance(value, list) and len(value) in counts)


def _winner(player: Shape, numbers: str) -> Shape:
    wanted = f'{numbers}, "draw" or None'
    return Shape(wanted, lambda value: value in (None, "draw") or player.fits(value))


_INTEGERS = Shape(
    "a list of integers", lambda value: isinstance(value, list) and all(map(INTEGER.fits, value))
)
_BOOLEAN = Shape("True or False", lambda value: isinstance(value, bool))
_TWO_SEATS = _seats("a list of two players", 2)
_STATS = ("attack", "health", "max_health")
_SHAPES = {
    **_each(ID, *ID_FIELDS),
    **_each(INTEGER, "cost", "mana", "crystals", "turn", "amount", "min", "max"),
    **_each(_INTEGERS, "cards", "modes"),
    **_each(TEXT, "name", "type", "trigger", "keyword"),
    **_each(PLAYER, "player", "current"),
    "winner": _winner(PLAYER, "0, 1"),
}
_NAMED = Holds("card", only=("id", "name"))
_HOLDS = {
    **dict.fromkeys(("hand", "board"), Holds("card")),
    **dict.fromkeys(("deck", "graveyard", "options"), _NAMED),
    "choice": Holds("choice", many=False, or_none=True),
}
_ACTIONS = {
    "play": (("player", "card"), ("target", "position", "modes")),
    "end_turn": (("player",), ()),
    "attack": (("player", "attacker", "target"), ()),
    "activate": (("player", "card"), ("target",)),
    "choose": (("player", "cards"), ()),
    "pass": (("player",), ()),
}
_CHOICE = ("player", "about", "source", "options", "min", "max")


def _tavern(module: int) -> Layout:
    card = _each(INTEGER.or_none(), *_STATS) if module >= _FIRST_MODULE_WITH_SPELLS else {}
    free = _each(INTEGER.or_none(), "cost") if module >= _FIRST_MODULE_WITH_HERO_CARDS else {}
    return Layout(
        seats=_TWO_SEATS,
        shapes={
            **_SHAPES,
            **_each(INTEGER, *_STATS, "armor", "overload", "position"),
            **_each(INTEGER.or_none(), "durability", "turn_seconds"),
        },
        holds={
            **_HOLDS,
            **{zone: Holds("card", only=keys) for zone, keys in NAMED_ONLY.items()},
            "hero": Holds("hero", many=False),
            "weapon": Holds("card", many=False, or_none=True),
            "power": Holds("card", many=False, or_none=True, only=("id", "name", "cost")),
            "choice": _HOLDS["choice"]._replace(only=("player", "min", "max", "options")),
        },
        actions=_ACTIONS,
        within={"card": card, "listing": card | free},
    )


def _stack(module: int) -> Layout:
    player = Shape("a player, 0, 1 or 2", lambda value: is_integer(value) and value in (0, 1, 2))
    asks = ("modes", "x", "target", "payment", "order", "bottom", "top", "discard", "pick")
    return Layout(
        seats=_seats("a list of two or three players", 2, 3),
        shapes={
            **_SHAPES,
            **_each(player, "player", "current"),
            **_each(INTEGER, "life", "x"),
            **_each(INTEGER.or_none(), *_STATS),
            **_each(ID.or_none(), "attacking", "blocking"),
            **_each(_INTEGERS, "targets", "numbers"),
            **_each(_BOOLEAN, "tapped", "out"),
            "to_act": player.or_none(),
            "winner": _winner(player, "0, 1, 2"),
            "game": _one_of(STACK.name),
            "step": _one_of(*STACK_STEPS),
            "about": _one_of(*asks),
        },
        holds={**_HOLDS, "exile": _NAMED, "stack": Holds("item"), "waiting": Holds("item")},
        actions={
            **_ACTIONS,
            "cast": (("player", "card"), ()),
            "block": (("player", "blocker", "attacker"), ()),
            "announce": (("player", "numbers"), ()),
        },
        within={part: {"source": ID.or_none()} for part in ("item", "choice")},
        keys={
            "item": ("id", "name", "player", "source", "modes", "x", "targets"),
            "choice": (*_CHOICE, "numbers"),
        },
    )


def _heist(module: int) -> Layout:
    return Layout(
        seats=_TWO_SEATS,
        shapes={
            **_SHAPES,
            **_each(INTEGER, "credits", "reputation", "sides", "value"),
            **_each(INTEGER.or_none(), "cost", "power"),
            **_each(_BOOLEAN, "spent", "blocked"),
            "owner": PLAYER,
            "to_act": PLAYER.or_none(),
            "game": _one_of(HEIST.name),
            "step": _one_of(*HEIST_STEPS),
            "about": _one_of("roll", "steal", "pick"),
        },
        holds={
            **_HOLDS,
            **dict.fromkeys(("leaders", "gear"), Holds("card")),
            **dict.fromkeys(("face_down", "gone"), _NAMED),
            **dict.fromkeys(("supply", "haul"), Holds("die")),
            "attack": Holds("attack", many=False, or_none=True),
        },
        actions={
            **_ACTIONS,
            **dict.fromkeys(("call", "deploy"), (("player", "card"), ())),
            "play": (("player", "card"), ("target",)),
            "block": (("player", "blocker"), ()),
        },
        within={
            "card": {"host": ID.or_none()},
            "die": {"value": INTEGER.or_none()},
            "choice": {"source": ID.or_none()},
            "listing": _each(INTEGER.or_none(), "attack", "health"),
        },
        keys={
            "die": ("id", "name", "owner", "sides", "value"),
            "attack": ("attacker", "target", "blocked"),
            "choice": _CHOICE,
        },
    )
