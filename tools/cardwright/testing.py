"""What a test imports. Every public event is here too: `from cardwright.testing import Damaged`."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import pytest

from cardwright.engines.faults import ContractError, SetUpWrongly, WrongResult
from cardwright.games.card_builders import (
    creature,
    die,
    fillers,
    gear,
    keyword,
    leader,
    minion,
    play_against_default_bot,
    program,
    relic,
    ritual,
    spell,
    trick,
    unit,
    weapon,
)
from cardwright.play.actions import sorted_actions
from cardwright.play.captures.playback import Playback
from cardwright.play.driver.casting import Outcome
from cardwright.play.driver.game import Game
from cardwright.play.driver.session import Library
from cardwright.play.events import Event, course_events, event_type

__all__ = [
    "Event",
    "Game",
    "Library",
    "Outcome",
    "Playback",
    "SetUpWrongly",
    "WrongResult",
    "creature",
    "die",
    "fillers",
    "gear",
    "keyword",
    "leader",
    "minion",
    "play_against_default_bot",
    "program",
    "raises",
    "relic",
    "ritual",
    "rule",
    "sorted_actions",
    "spell",
    "templates",
    "trick",
    "unit",
    "weapon",
]
__tracebackhide__ = True


def rule(first: str, *more: str) -> pytest.MarkDecorator:
    """Names the rules in the rulebook that a test is about. A failure quotes them."""
    return pytest.mark.rule(first, *more)


def templates(**parts: list[tuple[Any, ...]]) -> dict[str, Any]:
    """Text templates. Each part is a list of rules: (match, text) or (match, text, let)."""
    keys = ("match", "text", "let")
    rules = {
        part: [dict(zip(keys, rule, strict=False)) for rule in listed]
        for part, listed in parts.items()
    }
    return {"format": 1, "parts": rules}


@contextmanager
def raises(code: str) -> Iterator[None]:
    """The engine must raise an error with this code inside the block."""
    try:
        yield
    except ContractError as error:
        if error.code != code:
            raise WrongResult(
                f"Expected the error {code}, but the engine raised {error.code}.", error.frames
            ) from None
    else:
        raise WrongResult(f"Expected the error {code}, but the engine raised nothing.")


def __getattr__(name: str) -> type[Event]:
    if name.startswith("_") or name not in course_events():
        raise AttributeError(f"cardwright.testing has no {name!r}, and no public event is so named")
    return event_type(name)
