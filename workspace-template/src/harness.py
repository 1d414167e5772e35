"""The functions through which the tests reach your engine. Start with these two.

Keep each one thin: turn the JSON into your own objects, call `engine`, and turn the result back.
A lesson gives you each further function when it is needed. course/harness-contract.md has them all.
"""

from typing import Any, TypeAlias

Json: TypeAlias = dict[str, Any]

# The tests only hand these two back to you. Replace `Any` with your own classes.
Library: TypeAlias = Any
Game: TypeAlias = Any


def load_cards(cards: list[Json], schema: Json) -> Library:
    """Make a library from parsed card files.

    Raises EngineError with the code InvalidCard or DuplicateName.
    """
    raise NotImplementedError("module 01 needs it")


def list_cards(library: Library) -> list[Json]:
    """Give {"name", "type", "cost", "attack", "health"} for each card, in any order."""
    raise NotImplementedError("module 01 needs it")
