"""cardwright as a library. Import these names from `cardwright` itself."""

from cardwright.api.actions import Action, LegalActions
from cardwright.api.engine import Engine
from cardwright.api.errors import (
    AmbiguousActionError,
    EngineFaultError,
    IllegalActionError,
    MalformedActionError,
)
from cardwright.api.game import Game, Outcome
from cardwright.support.errors import CardwrightError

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
