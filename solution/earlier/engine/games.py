from engine.kernel.cards import Json, Library
from engine.kernel.definition import GameDefinition
from engine.tavern.definition import DEFINITION


def read_library(files: list[Json], schema: Json) -> Library:  # until module 23
    return Library(DEFINITION.read_cards(files))


def definition_of(library: Library) -> GameDefinition:  # until module 23
    """The tavern game's definition, since there is no other game yet."""
    return DEFINITION
