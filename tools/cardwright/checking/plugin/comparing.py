"""The two sides of a failed `==`, as text. The driver's ids show themselves by name."""

import re
from collections.abc import Iterable, Iterator
from hashlib import sha256

from cardwright.checking.plugin.failure import Comparison
from cardwright.play.driver.canonical import Actions
from cardwright.play.driver.ids import Labels
from cardwright.play.driver.words import describe

_ID = re.compile(r"#-?\d+")
_SHORT_LIST = 50


class _Absent:
    def __repr__(self) -> str:
        return "(no such key)"


def compare(expected: object, actual: object, labels: Labels) -> Comparison:
    if isinstance(expected, list) and isinstance(actual, list) and not _nested(expected, actual):
        left, right = ([show(item, labels) for item in side] for side in (expected, actual))
        if isinstance(expected, Actions) or isinstance(actual, Actions):
            left, right = _sorted(left), _sorted(right)
        plain = all(type(item) in (int, str) for item in (*expected, *actual))
        if not plain or max(len(", ".join(side)) for side in (left, right)) > _SHORT_LIST:
            return Comparison(tuple(left), tuple(right), itemised=True)
    parts = list(_differences(expected, actual, "")) or [("", expected, actual)]
    return Comparison(
        expected=tuple(show(part, labels) for _, part, _ in parts),
        actual=tuple(show(part, labels) for _, _, part in parts),
        paths=tuple(path for path, _, _ in parts),
    )


def digest(*parts: str) -> str:
    """A short hash that is the same whichever ids the engine chose."""
    numbers: dict[str, int] = {}
    text = _ID.sub(lambda id: f"#{numbers.setdefault(id[0], len(numbers))}", "\n".join(parts))
    return sha256(text.encode("utf-8", "replace")).hexdigest()[:12]


def _differences(
    expected: object, actual: object, path: str
) -> Iterator[tuple[str, object, object]]:
    if isinstance(expected, dict) and isinstance(actual, dict):
        left, right = dict(expected), dict(actual)
        for key in sorted(left | right, key=str):
            sides = left.get(key, _Absent()), right.get(key, _Absent())
            yield from _differences(*sides, f"{path}[{key!r}]")
    elif isinstance(expected, list) and isinstance(actual, list) and _nested(expected, actual):
        for index, pair in enumerate(zip(expected, actual, strict=True)):
            yield from _differences(*pair, f"{path}[{index}]")
    elif expected != actual:
        yield path, expected, actual


def _nested(expected: list[object], actual: list[object]) -> bool:
    """Whether these are the same players or cards, so that it is their insides that differ."""
    return len(expected) == len(actual) and all(
        isinstance(left, dict)
        and isinstance(right, dict)
        and left.get("id") == right.get("id")
        and not {"event", "action"} & left.keys()
        for left, right in zip(expected, actual, strict=True)
    )


def show(value: object, labels: Labels) -> str:
    if isinstance(value, dict) and {"id", "name"} <= value.keys() and "event" not in value:
        return f"{value['name']} #{value['id']}"
    if isinstance(value, list):
        return f"[{', '.join(show(item, labels) for item in value)}]"
    if isinstance(value, set) and value:
        return f"{{{', '.join(_sorted(show(item, labels) for item in value))}}}"
    return describe(value, labels)


def _sorted(texts: Iterable[str]) -> list[str]:
    return sorted(texts, key=lambda text: (_ID.sub("", text), text))
