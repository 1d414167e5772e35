"""What a test imports. Every public event is here too: `from cardwright.testing import Damaged`."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import pytest

from cardwright.course.games import HEIST, STACK, CardGame
from cardwright.engines.faults import ContractError, SetUpWrongly, WrongResult
from cardwright.play.bots.games import play_against_default_bot
from cardwright.play.captures.playback import Playback
from cardwright.play.driver.canonical import sorted_actions
from cardwright.play.driver.casting import Outcome
from cardwright.play.driver.events import Event, event_types
from cardwright.play.driver.game import Game
from cardwright.play.driver.session import Library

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


def minion(
    name: str, cost: Any = 1, attack: Any = 1, health: Any = 1, **keys: Any
) -> dict[str, Any]:
    stats = {"cost": cost, "attack": attack, "health": health}
    return {"name": name, "type": "minion", **stats, **keys}


def spell(name: str, *effects: dict[str, Any], cost: Any = 0, **keys: Any) -> dict[str, Any]:
    text: dict[str, Any] = {} if "modes" in keys or keys.get("secret") else {"effects": []}
    if effects:
        text["effects"] = list(effects)
    return {"name": name, "type": "spell", "cost": cost, **text, **keys}


def weapon(
    name: str, cost: Any = 1, attack: Any = 1, durability: Any = 1, **keys: Any
) -> dict[str, Any]:
    stats = {"cost": cost, "attack": attack, "durability": durability}
    return {"name": name, "type": "weapon", **stats, **keys}


def creature(
    name: str, cost: Any = 1, attack: Any = 1, health: Any = 1, **keys: Any
) -> dict[str, Any]:
    return _card(STACK, name, "creature", cost=cost, attack=attack, health=health, **keys)


def relic(name: str, cost: Any = 1, **keys: Any) -> dict[str, Any]:
    return _card(STACK, name, "relic", cost=cost, **keys)


def trick(name: str, *effects: dict[str, Any], cost: Any = 0, **keys: Any) -> dict[str, Any]:
    return _card(STACK, name, "trick", *effects, cost=cost, **keys)


def ritual(name: str, *effects: dict[str, Any], cost: Any = 0, **keys: Any) -> dict[str, Any]:
    return _card(STACK, name, "ritual", *effects, cost=cost, **keys)


def unit(name: str, cost: Any = 1, power: Any = 1, **keys: Any) -> dict[str, Any]:
    return _card(HEIST, name, "unit", cost=cost, power=power, **keys)


def leader(name: str, **keys: Any) -> dict[str, Any]:
    return _card(HEIST, name, "leader", **keys)


def program(name: str, *effects: dict[str, Any], cost: Any = 0, **keys: Any) -> dict[str, Any]:
    return _card(HEIST, name, "program", *effects, cost=cost, **keys)


def gear(name: str, cost: Any = 1, **keys: Any) -> dict[str, Any]:
    return _card(HEIST, name, "gear", cost=cost, **keys)


def die(sides: int, value: int, *, owner: int) -> dict[str, int]:
    """A die in a heist seat's `haul`."""
    return {"owner": owner, "sides": sides, "value": value}


def fillers(count: int) -> list[str]:
    """A heist deck whose cards do not matter."""
    return [HEIST.filler] * count


def _card(game: CardGame, name: str, kind: str, /, *effects: Any, **keys: Any) -> dict[str, Any]:
    text = {"effects": list(effects)} if effects else {}
    return {"game": game.name, "name": name, "type": kind, **text, **keys}


def keyword(name: str, **text: Any) -> dict[str, Any]:
    """A keyword's definition, which goes in `cards` beside the cards that have it."""
    return {"name": name, "type": "keyword", **text}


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
    if name.startswith("_") or name not in event_types():
        raise AttributeError(f"cardwright.testing has no {name!r}, and no public event is so named")
    return event_types()[name]
