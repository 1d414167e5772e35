"""A graded workbook in which you build a card-game rules engine, and a library that plays on one.

    >>> import cardwright
    >>> game = cardwright.Engine().new_game()

docs/reference/library.md describes the names below.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "Action",
    "AmbiguousActionError",
    "CardwrightError",
    "Engine",
    "EngineFaultError",
    "Game",
    "IllegalActionError",
    "LegalActions",
    "MalformedActionError",
    "Outcome",
]

if TYPE_CHECKING:
    from cardwright.api import (
        Action,
        AmbiguousActionError,
        CardwrightError,
        Engine,
        EngineFaultError,
        Game,
        IllegalActionError,
        LegalActions,
        MalformedActionError,
        Outcome,
    )
else:

    def __getattr__(name: str) -> object:
        """Imports the library on first use, so that no command waits for it."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module("cardwright.api"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
