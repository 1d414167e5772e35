"""Memoisation, for results that stay true until the game next changes."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from engine.kernel.game import Game

Result = TypeVar("Result")

_MISSING = object()


def memoised(function: Callable[[Game, int], Result]) -> Callable[[Game, int], Result]:
    """Remember a function's results until the game next changes.

    Only events change a game, so only `emit` has to forget. Results must not be altered.
    """

    @wraps(function)
    def remembered(game: Game, argument: int) -> Result:
        result: Result = game.memo.get(key := (function, argument), _MISSING)
        if result is _MISSING:
            result = game.memo[key] = function(game, argument)
        return result

    return remembered
