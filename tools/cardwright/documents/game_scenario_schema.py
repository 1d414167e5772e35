"""The scenario format of a game that the course does not teach, from its definition."""

from functools import cache
from typing import Any

from cardwright.course.contract import ID_FIELDS
from cardwright.course.definition import ActionKeys, GameDefinition
from cardwright.course.levels import level_reached
from cardwright.course.schema import Schema, scenario_schema

_ANYTHING: Schema = {}
_TYPES = {bool: "boolean", int: "integer", str: "string", list: "array"}


@cache
def scenario_schema_of(game: GameDefinition) -> Schema:
    """The course's file has its own games. Another takes the default game's place in a copy."""
    course = scenario_schema()
    if game.is_in_course:
        return course
    seats = [f"p{number}" for number in range(game.most_seats)]
    rolls = _list_of({"type": "integer", "minimum": 0})
    own = {
        "setup": _table({**dict.fromkeys(seats, _seat(game)), "rolls": rolls}),
        "steps": _list_of(_step(game)),
        "expectations": _list_of(_expectation(game, seats)) | {"minItems": 1},
    }
    keys = course["properties"] | {"game": {"const": game.name}}
    return course | {"properties": keys, "$defs": course["$defs"] | own}


def _seat(game: GameDefinition) -> Schema:
    card = scenario_schema()["$defs"]["card"]
    details = card["then"]["properties"] | _like(game.default_placement)
    placed = _list_of(card | {"then": card["then"] | {"properties": details}})
    zones = dict.fromkeys((*game.scenarios.placed, "deck"), placed)
    return _table(_like(game.seat) | zones)


def _step(game: GameDefinition) -> Schema:
    def keys_of(action: ActionKeys) -> Schema:
        keys = {key: _value(key) for key in (*action.required, *action.optional)}
        return _table({"op": _ANYTHING, **keys, "refused": _ref("refused")}, *action.required)

    ops = {name: keys_of(action) for name, action in game.actions.items()}
    ops["expect"] = _table({"op": _ANYTHING, "that": _ref("expectations")}, "that")
    cases = [
        {"if": {"properties": {"op": {"const": op}}, "required": ["op"]}, "then": keys}
        for op, keys in ops.items()
    ]
    known = {"op": {"enum": list(ops)}}
    return {"type": "object", "required": ["op"], "properties": known, "allOf": cases}


def _expectation(game: GameDefinition, seats: list[str]) -> Schema:
    view = level_reached(game).contract.view
    names, size = _list_of(_ref("name")), {"type": "integer", "minimum": 0}
    card = {key: _value(key) for key in view.get("card", ()) if key not in ("id", "keywords")}
    card |= {"card": _ref("gameReference"), "controller": {"enum": seats}}
    card |= {"zone": {"enum": [*game.zones, *game.shared, None]}}
    card |= dict.fromkeys(("has", "lacks"), _list_of({"enum": list(game.scenarios.keywords)}))
    player = {key: _ANYTHING for key in view.get("player", ()) if key != "id"}
    player |= dict.fromkeys(game.zones, names) | {f"{zone}_size": size for zone in game.zones}
    player |= {"player": {"enum": seats}}
    moment = {key: _ANYTHING for key in view.get("game", ()) if key not in ("game", "players")}
    moment |= {"log": _list_of(_ref("gameEvent"))}
    one_subject = _table(moment) | {"minProperties": 1, "maxProperties": 1}
    of_a_player = {"if": {"required": ["player"]}, "then": _table(player), "else": one_subject}
    return {
        "type": "object",
        "if": {"required": ["card"]},
        "then": _table(card),
        "else": of_a_player,
    }


def _like(defaults: dict[str, Any]) -> dict[str, Schema]:
    return {
        key: {"type": _TYPES[type(value)]} if type(value) in _TYPES else _value(key)
        for key, value in defaults.items()
    }


def _value(key: str) -> Schema:
    if key in ("cards", "targets"):
        return _list_of(_ref("gameReference"))
    return _ref("gameReference") if key in ID_FIELDS else _ANYTHING


def _table(keys: dict[str, Schema], *required: str) -> Schema:
    table = {"type": "object", "properties": keys, "additionalProperties": False}
    return table | ({"required": list(required)} if required else {})


def _list_of(items: Schema) -> Schema:
    return {"type": "array", "items": items}


def _ref(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}
