"""Forms in which two correct engines' results are equal, whatever ids and order they chose."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from cardwright.course.contract import ID_FIELDS
from cardwright.engines.shapes import is_integer
from cardwright.play.driver.events import Event

Action = dict[str, Any]


class Actions(list[Action]):
    """Equal to any list of the same actions, because the contract leaves their order open."""

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, list) or not all(isinstance(each, dict) for each in other):
            return False
        return sorted(self, key=_order) == sorted(other, key=_order)

    def __ne__(self, other: object) -> bool:
        return not self == other


def sorted_actions(actions: Iterable[Action]) -> Actions:
    return Actions(sorted(actions, key=_order))


def _order(action: Action) -> list[tuple[str, int, str]]:
    return [
        (key, value, "") if is_integer(value) else (key, 0, json.dumps(value, sort_keys=True))
        for key, value in sorted(action.items(), key=lambda item: (item[0] != "action", item[0]))
    ]


class Renumbering:
    """Replaces one game's ids with 1, 2, 3... in the order in which they are first met."""

    def __init__(self) -> None:
        self._numbers: dict[int, int] = {}

    def id(self, original: int) -> int:
        return self._numbers.setdefault(original, len(self._numbers) + 1)

    def in_original_order(self) -> list[int]:
        """The numbers given so far, sorted by the ids that they replace."""
        return [number for _, number in sorted(self._numbers.items())]

    def view(self, view: Mapping[str, Any]) -> dict[str, Any]:
        """Takes a masked view, whose keys are in the contract's order on every engine."""
        return {key: self._value(key, value) for key, value in view.items()}

    def event(self, event: Event) -> dict[str, Any]:
        return self.view(event.as_json())

    def _value(self, key: str, value: Any) -> Any:
        if isinstance(value, dict):
            return self.view(value)
        if isinstance(value, list):
            return [self._value(key, each) for each in value]
        return self.id(value) if key in ID_FIELDS and is_integer(value) else value
