"""The shape of each value in a game's views, events and actions, from the game's definition."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from cardwright.course.contract import ID_FIELDS
from cardwright.course.definition import GameDefinition, ShapeName, Zone
from cardwright.course.levels import Level
from cardwright.engines.reply_shapes import ID, INTEGER, TEXT, Shape, is_integer

Shapes = Mapping[str, Shape]

# What these keys hold in every game, unless its definition says otherwise.
_USUAL: dict[str, ShapeName] = {
    **dict.fromkeys(ID_FIELDS, "id"),
    **dict.fromkeys(("cost", "turn", "amount", "min", "max", "ability"), "integer"),
    **dict.fromkeys(("cards", "modes", "targets", "numbers"), "integers"),
    **dict.fromkeys(("name", "type", "trigger", "keyword", "zone"), "text"),
    **dict.fromkeys(("player", "current"), "player"),
    "to_act": "player?",
    "winner": "winner",
}
_NUMBER_WORDS = {2: "two", 3: "two or three"}
_INTEGERS = Shape(
    "a list of integers", lambda value: isinstance(value, list) and all(map(is_integer, value))
)
_BOOLEAN = Shape("True or False", lambda value: isinstance(value, bool))


@dataclass(frozen=True)
class Layout:
    seats: Shape
    # A key that is in neither of these two may hold any JSON.
    shapes: Shapes
    zones: Mapping[str, Zone]
    # Part of the view, or "listing" -> all of its shapes, where any differ from the usual.
    within: Mapping[str, Shapes]


@cache
def layout_at(level: Level) -> Layout:
    game = level.game
    shapes = _shapes(game, {**_USUAL, "game": (game.name,), **game.shapes})
    within: dict[str, Shapes] = {}
    for each in game.within:
        if each.since <= level.module:
            within[each.part] = {**within.get(each.part, shapes), **_shapes(game, each.shapes)}
    seats = Shape(
        f"a list of {_NUMBER_WORDS[game.most_seats]} players",
        lambda value: isinstance(value, list) and 2 <= len(value) <= game.most_seats,
    )
    zones = {"players": Zone(part="player"), "options": Zone(only=("id", "name"))}
    return Layout(seats, shapes, zones | game.zones | game.shared, within)


def _shapes(game: GameDefinition, names: Mapping[str, ShapeName]) -> dict[str, Shape]:
    *others, last = map(str, range(game.most_seats))

    def is_player(value: object) -> bool:
        return is_integer(value) and 0 <= value < game.most_seats

    known = {
        "integer": INTEGER,
        "integers": _INTEGERS,
        "text": TEXT,
        "boolean": _BOOLEAN,
        "id": ID,
        "player": Shape(f"a player, {', '.join(others)} or {last}", is_player),
        "winner": Shape(
            f'{", ".join(others)}, {last}, "draw" or None',
            lambda value: value in (None, "draw") or is_player(value),
        ),
    }

    def shape(name: ShapeName) -> Shape:
        if not isinstance(name, str):
            return Shape(" or ".join(f'"{word}"' for word in name), name.__contains__)
        return known[name[:-1]].or_none() if name.endswith("?") else known[name]

    return {key: shape(name) for key, name in names.items()}
