"""The calls that give a game's log, and that make one game from another."""

from engine.games import definition_of
from engine.kernel.cards import Json, Library
from engine.kernel.game import Game
from engine.migration import migrated


def log(game: Game) -> list[Json]:
    return [event.to_json() for event in game.log]


def rebuild(library: Library, events: list[Json]) -> Game:
    events = migrated(events)  # module 21
    return Game.rebuild(definition_of(library).rules, library, events)


def copy(game: Game) -> Game:
    return game.copy()
