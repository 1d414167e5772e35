"""A capture's commands and events in words."""

from collections.abc import Sequence

from cardwright.course.contract import ID_FIELDS
from cardwright.play.ids import label
from cardwright.play.renumbering import with_ids_changed
from cardwright.play.words import describe_action, describe_event
from cardwright.support.json_values import Json
from cardwright.support.text import printable


def event_in_words(event: Json, names: Sequence[str]) -> str:
    """`names[0]` is that of the card with the number 1."""
    ids: list[object] = []
    with_ids_changed(event, ids.append)
    labels = {n: label(names[n - 1], n) for n in ids if type(n) is int and 0 < n <= len(names)}
    return describe_event(dict(sorted(event.items(), key=_rank)), labels)


def command_in_words(command: Json) -> str:
    labels: dict[int, str] = {}

    def number(place: str) -> int:
        where, _, name = place.partition(" ")
        labels[len(labels)] = f"{name} ({where})" if name else where
        return len(labels) - 1

    return printable(describe_action(with_ids_changed(command, number), labels))


def _rank(item: tuple[str, object]) -> tuple[bool, bool, bool, str]:
    """Who before how much, and the same whatever has reordered a file's keys."""
    key = item[0]
    return key != "event", key != "player", key not in ID_FIELDS, key
