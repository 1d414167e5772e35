"""Finding where an expected value and an actual one differ."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import Any, NamedTuple

NOTHING = "(nothing)"


class _Absent:
    def __repr__(self) -> str:
        return "(no such key)"


ABSENT = _Absent()


class Difference(NamedTuple):
    # The keys and indices that lead to it.
    path: tuple[str | int, ...]
    expected: Any
    actual: Any


class Row(NamedTuple):
    """One line of two lists set side by side."""

    differs: bool
    expected: str
    actual: str


def differences(
    expected: object, actual: object, path: tuple[str | int, ...] = ()
) -> Iterator[Difference]:
    """Each smallest part that differs, in order. Lists of different cards differ as wholes."""
    if expected == actual:
        return
    if isinstance(expected, dict) and isinstance(actual, dict):
        left, right = dict(expected), dict(actual)
        for key in left | right:
            yield from differences(left.get(key, ABSENT), right.get(key, ABSENT), (*path, key))
    elif isinstance(expected, list) and isinstance(actual, list) and are_alike(expected, actual):
        for index, pair in enumerate(zip(expected, actual, strict=True)):
            yield from differences(*pair, (*path, index))
    else:
        yield Difference(path, expected, actual)


def are_alike(expected: list[Any], actual: list[Any]) -> bool:
    """Whether these are the same players or cards, so that it is their insides that differ."""
    return len(expected) == len(actual) and all(
        isinstance(left, dict)
        and isinstance(right, dict)
        and dict.get(left, "name") == dict.get(right, "name")
        and not {"event", "action"} & left.keys()
        for left, right in zip(expected, actual, strict=True)
    )


def first_differing(expected: Sequence[object], actual: Sequence[object]) -> int | None:
    """The first index at which two lists differ, or at which only one has ended."""
    pairs = enumerate(zip_longest(expected, actual, fillvalue=ABSENT))
    return next((index for index, (left, right) in pairs if left != right), None)


def side_by_side(expected: Sequence[str], actual: Sequence[str]) -> list[Row]:
    """Pairs the items up, so that one missing event does not make all the later ones differ."""
    if sorted(expected) == sorted(actual):
        # Aligned, an item that has only moved would look missing here and unwanted there.
        return [Row(a != b, a, b) for a, b in zip(expected, actual, strict=True)]
    blocks = SequenceMatcher(None, expected, actual, autojunk=False).get_opcodes()
    return [
        Row(how != "equal", left, right)
        for how, left_from, left_to, right_from, right_to in blocks
        for left, right in zip_longest(
            expected[left_from:left_to], actual[right_from:right_to], fillvalue=NOTHING
        )
    ]
