"""What `any_game.js` needs of a game's definition, to draw a table for it."""

from functools import cache

import msgspec

from cardwright.course.definition import GameDefinition, Zone
from cardwright.support.json_values import Json

# The page has its own place for these.
_NOT_FACTS = ("id", "name", "game", "turn", "current", "to_act", "winner", "players")


def with_declared_table(view: Json, game: GameDefinition) -> Json:
    """A game of the course has a script of its own, and needs nothing more."""
    return view if game.is_in_course else view | {"_declared": _declared(game)}


def facts_of(game: GameDefinition, part: str) -> list[str]:
    """The keys of one part of the view that are shown by name."""
    hidden = {
        *_NOT_FACTS,
        *(game.zones if part == "player" else game.shared if part == "game" else ()),
    }
    return [key for key in game.contract.view.get(part, ()) if key not in hidden]


@cache
def _declared(game: GameDefinition) -> Json:
    def described(key: str, zone: Zone) -> Json:
        shown = {name: getattr(zone, name) for name in ("holds", "seen_by", "pile", "shown_empty")}
        heading = zone.heading or key.replace("_", " ")
        return shown | {"key": key, "heading": heading, "facts": facts_of(game, zone.part)}

    players = (key for key, shape in game.shapes.items() if shape in ("player", "player?"))
    return {
        "zones": [described(*each) for each in game.zones.items()],
        "shared": [described(*each) for each in game.shared.items() if each[0] != "choice"],
        "facts": {part: facts_of(game, part) for part in ("game", "player")},
        "player_keys": ["player", "winner", *players],
        "actions": msgspec.to_builtins(game.actions),
        "sentences": game.sentences,
    }
