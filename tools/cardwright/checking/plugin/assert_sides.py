"""The two sides of a failed `==`, as text. The driver's ids are shown by name."""

from collections.abc import Iterator, Mapping
from hashlib import sha256

from cardwright.checking.failure import Comparison
from cardwright.play.actions import Actions
from cardwright.play.differences import Difference, are_alike, differences
from cardwright.play.events import Event
from cardwright.play.ids import Id, Labels, label, name_in
from cardwright.play.renumbering import Renumbering
from cardwright.play.words import describe_action, describe_event

_SHORT_LIST = 50


class _Renumbered(Mapping[int, str]):
    """Labels whose numbers say only which card was shown first, and so suit every engine."""

    def __init__(self, labels: Labels) -> None:
        self._labels, self._numbering = labels, Renumbering()

    def __getitem__(self, id: int) -> str:
        return label(name_in(self._labels.get(id, "")), self._numbering.number(id))

    def __iter__(self) -> Iterator[int]:
        return iter(self._labels)

    def __len__(self) -> int:
        return len(self._labels)


def compare(expected: object, actual: object, labels: Labels) -> Comparison:
    if isinstance(expected, list) and isinstance(actual, list) and not are_alike(expected, actual):
        sides = expected, actual
        if isinstance(expected, Actions) or isinstance(actual, Actions):
            sides = _by_name(expected, labels), _by_name(actual, labels)
        left, right = ([show(item, labels) for item in side] for side in sides)
        plain = all(type(item) in (int, str) for item in (*expected, *actual))
        if not plain or max(len(", ".join(side)) for side in (left, right)) > _SHORT_LIST:
            return Comparison(tuple(left), tuple(right), itemised=True)
    parts = list(differences(expected, actual)) or [Difference((), expected, actual)]
    return Comparison(
        expected=tuple(show(part.expected, labels) for part in parts),
        actual=tuple(show(part.actual, labels) for part in parts),
        paths=tuple("".join(f"[{key!r}]" for key in part.path) for part in parts),
    )


def digest(*parts: str) -> str:
    return sha256("\n".join(parts).encode("utf-8", "replace")).hexdigest()[:12]


def digest_of_difference(where: str, expected: object, actual: object, labels: Labels) -> str:
    """A short hash of how two values differ, which is the same whichever ids the engine chose."""
    found = compare(expected, actual, _Renumbered(labels))
    return digest(where, *found.paths, *found.expected, "but", *found.actual)


def show(value: object, labels: Labels) -> str:
    """Like `repr`, with names for ids, and with events and actions in words."""
    if isinstance(value, Id):
        return labels.get(value, repr(value))
    if isinstance(value, Event):
        value = value.as_json()
    if isinstance(value, dict):
        if "event" in value or "action" in value:
            return (describe_event if "event" in value else describe_action)(value, labels)
        if {"id", "name"} <= value.keys():
            return label(value["name"], None) + _number_in(labels, value["id"])
        items = (f"{show(key, labels)}: {show(each, labels)}" for key, each in value.items())
        return f"{{{', '.join(items)}}}"
    if isinstance(value, list | tuple):
        inside = ", ".join(show(item, labels) for item in value)
        return f"[{inside}]" if isinstance(value, list) else f"({inside}{',' * (len(value) == 1)})"
    if isinstance(value, set) and value:
        return f"{{{', '.join(show(item, labels) for item in _by_name(value, labels))}}}"
    return repr(value)


def _number_in(labels: Labels, id: int) -> str:
    return f" #{labels.get(id, f'#{id}').rpartition('#')[2]}"


def _by_name(items: list[object] | set[object], labels: Labels) -> list[object]:
    """Sorted by what they say, and only then by their ids."""
    if isinstance(labels, _Renumbered):
        labels = labels._labels
    names = {id: name_in(text) for id, text in labels.items()}
    return sorted(items, key=lambda item: (show(item, names), show(item, labels)))
