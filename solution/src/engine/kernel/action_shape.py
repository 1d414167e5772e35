"""Whether an action has the keys that its command needs, with values of the right types."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import MISSING, fields
from functools import cache
from typing import NamedTuple

from engine.kernel.cards import Json


class _Type(NamedTuple):
    fits: Callable[[object], bool]
    description: str


def _is_integer(value: object) -> bool:
    return type(value) is int  # `isinstance` would take True for 1.


def _is_list_of_integers(value: object) -> bool:  # module 17
    return isinstance(value, list | tuple) and all(map(_is_integer, value))


_INTEGER = _Type(_is_integer, "an integer")
_INTEGERS = _Type(_is_list_of_integers, "a list of integers")  # module 17
# By the annotation of a command's field. Any other goes unchecked.
_TYPES: Mapping[object, _Type] = {
    int: _INTEGER,
    int | None: _INTEGER,
    Sequence[int]: _INTEGERS,  # module 17
    Sequence[int] | None: _INTEGERS,  # module 17
}


def shape_fault(command: type, action: Json) -> str | None:
    """What is wrong with the action's keys, if anything. Extra keys are ignored."""
    for key, is_required, expected in _keys_of(command):
        if (value := action.get(key)) is None:
            if is_required:
                return f"It lacks the key {key!r}."
        elif expected and not expected.fits(value):
            return f"Its {key!r} must be {expected.description}."
    return None


@cache
def _keys_of(command: type) -> list[tuple[str, bool, _Type | None]]:
    return [(each.name, each.default is MISSING, _TYPES.get(each.type)) for each in fields(command)]
