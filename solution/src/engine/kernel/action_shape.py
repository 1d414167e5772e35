"""Whether an action has the keys that its command needs, with values of the right types."""

from collections.abc import Mapping, Sequence
from dataclasses import MISSING, fields
from functools import cache

from engine.kernel.cards import Json

# By the annotation of a command's field. Any other goes unchecked.
_TYPES: Mapping[object, type] = {
    int: int,
    int | None: int,
    Sequence[int]: list,  # module 17
    Sequence[int] | None: list,  # module 17
}


def shape_fault(command: type, action: Json) -> str | None:
    """What is wrong with the action's keys, if anything. Extra keys are ignored."""
    for key, is_required, expected in _keys_of(command):
        if (value := action.get(key)) is None:
            if is_required:
                return f"It lacks the key {key!r}."
        elif expected is int and type(value) is not int:  # `isinstance` would take True for 1.
            return f"Its {key!r} must be an integer."
        elif expected is list and not _is_list_of_integers(value):  # module 17
            return f"Its {key!r} must be a list of integers."
    return None


def _is_list_of_integers(value: object) -> bool:  # module 17
    return isinstance(value, list | tuple) and all(type(each) is int for each in value)


@cache
def _keys_of(command: type) -> list[tuple[str, bool, type | None]]:
    return [(each.name, each.default is MISSING, _TYPES.get(each.type)) for each in fields(command)]
