"""Every engine chooses its own ids. Renumbered, any two correct engines' results are equal."""

from collections.abc import Callable, Mapping
from typing import Any

from cardwright.course.contract import ID_FIELDS
from cardwright.support.json_values import Json


class Renumbering:
    """Gives one game's ids the numbers 1, 2, 3... in the order in which they are first met."""

    def __init__(self) -> None:
        self.numbers: dict[int, int] = {}
        # `ids[0]` is the one that has the number 1.
        self.ids: list[int] = []

    def number(self, id: int) -> int:
        if id not in self.numbers:
            self.ids.append(id)
            self.numbers[id] = len(self.ids)
        return self.numbers[id]

    def id(self, number: int) -> int:
        return self.ids[number - 1]

    def knows_all_of(self, numbered: Mapping[str, Any] | None) -> bool:
        """Whether every number in an action has been given to an id."""
        numbers: list[int] = []
        with_ids_changed(numbered or {}, numbers.append)
        return max(numbers, default=0) <= len(self.ids)


def with_ids_changed(fields: Mapping[str, Any], change: Callable[[Any], Any]) -> Json:
    """A copy of an action, an event or a placement, with each of its ids passed to `change`."""

    def changed(value: Any) -> Any:
        return list(map(change, value)) if isinstance(value, list) else change(value)

    return {
        key: changed(value) if key in ID_FIELDS and value is not None else value
        for key, value in fields.items()
    }
