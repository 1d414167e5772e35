"""Checks on the shape of a result, whose failures say where it is wrong and what is wanted."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from cardwright.engines.faults import ContractViolation

__tracebackhide__ = True


@dataclass(frozen=True)
class Shape:
    wanted: str
    fits: Callable[[Any], bool]

    def or_none(self) -> "Shape":
        return Shape(f"{self.wanted}, or None", lambda value: value is None or self.fits(value))


# `type(...) is int`, because Python would let True pass for 1.
INTEGER = Shape("an integer", lambda value: type(value) is int)
ID = Shape("an id, which is an integer", INTEGER.fits)
PLAYER = Shape("a player, 0 or 1", lambda value: type(value) is int and value in (0, 1))
TEXT = Shape("a string", lambda value: isinstance(value, str))
LIST = Shape("a list", lambda value: isinstance(value, list))
DICT = Shape("a dict", lambda value: isinstance(value, dict))
ANYTHING = Shape("any JSON value", lambda value: True)


@dataclass(slots=True)
class Part:
    """A value within the result of a call, which knows the way to itself."""

    value: Any
    call: str
    path: tuple[str | int, ...] = ()
    # What the value is, where the path alone would not say: "a Drawn event".
    subject: str = ""

    def checked(self, shape: Shape) -> Any:
        if not shape.fits(self.value):
            shown = repr(self.value)
            shown = shown if len(shown) <= 80 else f"{shown[:77]}..."
            raise ContractViolation(
                f"`{self.call}` gave {shown}{self._place(' as ')}. "
                f"The contract wants {shape.wanted}."
            )
        return self.value

    def key(self, name: str) -> "Part":
        if name not in self.checked(DICT):
            raise self.lacks(name)
        return Part(self.value[name], self.call, (*self.path, name), self.subject)

    def items(self) -> list["Part"]:
        values = self.checked(LIST)
        return [Part(value, self.call, (*self.path, at)) for at, value in enumerate(values)]

    def lacks(self, name: str) -> ContractViolation:
        has = ", ".join(map(json.dumps, list(self.value)[:12])) or "none"
        return ContractViolation(
            f'`{self.call}` gave no key "{name}"{self._place(" in ")}, where the contract wants it. '
            f"The keys there are: {has}."
        )

    def _place(self, preposition: str) -> str:
        steps = "".join(f"[{json.dumps(step)}]" for step in self.path)
        subject = f" ({self.subject})" if self.subject else ""
        return f"{preposition}result{steps}{subject}" if steps else ""
