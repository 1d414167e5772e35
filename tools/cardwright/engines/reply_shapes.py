"""Checks on the shape of a result, whose failures say where it is wrong and what is wanted."""

import json
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any, TypeGuard

from cardwright.engines.faults import ContractViolation

__tracebackhide__ = True


@dataclass(frozen=True)
class Shape:
    wanted: str
    fits: Callable[[Any], bool]

    def or_none(self) -> "Shape":
        return Shape(f"{self.wanted}, or None", lambda value: value is None or self.fits(value))


def is_integer(value: object) -> TypeGuard[int]:
    # Python alone would let True pass for 1.
    return isinstance(value, int) and not isinstance(value, bool)


INTEGER = Shape("an integer", is_integer)
ID = Shape("an id, which is an integer", is_integer)
PLAYER = Shape("a player, 0 or 1", lambda value: is_integer(value) and value in (0, 1))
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

    def lacks(self, name: str, wanted: Collection[str] = ()) -> ContractViolation:
        """`wanted` is every key that the contract has here, if the caller knows them."""
        message = f'`{self.call}` gave no key "{name}"{self._place(" in ")}. The contract wants it.'
        if others := [key for key in self.value if key not in wanted]:
            keys = ", ".join(map(json.dumps, others[:12])) + (", ..." if others[12:] else "")
            doubt = ", which the contract does not ask for: is it misnamed?" if wanted else "."
            message += f" Your engine gave {keys}{doubt}"
        return ContractViolation(message)

    def _place(self, preposition: str) -> str:
        steps = "".join(f"[{json.dumps(step)}]" for step in self.path)
        subject = f" ({self.subject})" if self.subject else ""
        return f"{preposition}result{steps}{subject}" if steps else ""
