"""Whether a player could tell two games apart.

This reads the engine's results as they came. Masking drops extra keys, and would hide a leak.
"""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from cardwright.course.contract import ID_FIELDS
from cardwright.course.levels import level_reached
from cardwright.course.registry import course_games
from cardwright.engines.reply_shapes import is_integer
from cardwright.play.actions import Action, sorted_actions
from cardwright.play.differences import ABSENT
from cardwright.support.text import printable

_LONGEST_SHOWN = 80


@dataclass(frozen=True)
class Knowledge:
    """All that one player is told of one game."""

    view: Any
    log: Any
    actions: list[Action]


@dataclass(frozen=True)
class _Pair:
    """What two results hold in the same place."""

    place: str
    key: str
    one: Any
    other: Any

    @property
    def are_integers(self) -> bool:
        return is_integer(self.one) and is_integer(self.other)


def tell_apart(one: Knowledge, other: Knowledge) -> str | None:
    """Ids may differ, as long as each of one game's always stands for the same of the other's."""
    pairs = [
        *_pairs("`view_for` result", "", one.view, other.view),
        *_pairs("`log_for` result", "", one.log, other.log),
    ]
    twins: dict[int, int] = {}
    for pair in pairs:
        if pair.key in ID_FIELDS and pair.are_integers:
            if pair.one not in twins and pair.other not in twins.values():
                twins[pair.one] = pair.other
            if twins.get(pair.one) != pair.other:
                return f"{pair.place} is a different card in the two games"
    for pair in pairs:
        # An engine's own key may hold an id too.
        may_be_id = pair.key in ID_FIELDS or pair.key not in _contract_keys()
        if pair.one != pair.other and not (
            may_be_id and pair.are_integers and twins.get(pair.one) == pair.other
        ):
            return (
                f"{pair.place} is {_shown(pair.one)} in one game "
                f"and {_shown(pair.other)} in the other"
            )
    translated = [
        {key: _twin(value, twins) if key in ID_FIELDS else value for key, value in action.items()}
        for action in one.actions
    ]
    if sorted_actions(translated) != other.actions:
        return "`legal_actions` gives that player different moves in the two games"
    return None


def _pairs(place: str, key: str, one: Any, other: Any) -> Iterator[_Pair]:
    if isinstance(one, dict) and isinstance(other, dict):
        for name in one | other:
            inner = f"{place}[{json.dumps(name)}]"
            yield from _pairs(inner, name, one.get(name, ABSENT), other.get(name, ABSENT))
    elif isinstance(one, list) and isinstance(other, list):
        if key == "keywords":  # The contract leaves their order open.
            one, other = sorted(one, key=str), sorted(other, key=str)
        for at in range(max(len(one), len(other))):
            yield from _pairs(f"{place}[{at}]", key, _item(one, at), _item(other, at))
    else:
        yield _Pair(place, key, one, other)


def _item(values: list[Any], at: int) -> Any:
    return values[at] if at < len(values) else ABSENT


def _twin(ids: Any, twins: dict[int, int]) -> Any:
    return [twins.get(each) for each in ids] if isinstance(ids, list) else twins.get(ids)


def _shown(value: Any) -> str:
    text = "absent" if value is ABSENT else printable(repr(value))
    return text if len(text) <= _LONGEST_SHOWN else f"{text[: _LONGEST_SHOWN - 3]}..."


@cache
def _contract_keys() -> frozenset[str]:
    tables: list[tuple[str, ...]] = [("min", "max", "numbers")]
    for contract in (level_reached(game).contract for game in course_games()):
        tables += [*contract.view.values(), *contract.events.values()]
    return frozenset(key for keys in tables for key in keys)
