"""Finds the game that a library of cards belongs to."""

from functools import cache
from importlib import import_module

from engine.kernel.cards import Json, Library
from engine.kernel.definition import GameDefinition

_DEFINITIONS = {  # module 23
    "tavern": "engine.tavern.definition",
    "stack": "engine.stack.definition",
    "heist": "engine.heist.definition",  # module 24
}


def read_library(files: list[Json], schema: Json) -> Library:
    """A library of the cards, read as those of the game that the schema names."""
    game = schema.get("x-game", "tavern")
    return Library(_imported(game).read_cards(files), game)  # [stack.separate]


def definition_of(library: Library) -> GameDefinition:
    return _imported(library.game)


@cache
def _imported(game: str) -> GameDefinition:  # module 23
    """Import a game when it is first played, so that the others cost nothing to load."""
    definition: GameDefinition = import_module(_DEFINITIONS[game]).DEFINITION
    return definition
