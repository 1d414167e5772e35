"""A capture's commands and events in words."""

from collections.abc import Sequence

from cardwright.course.contract import ID_FIELDS
from cardwright.play.captures.places import Json
from cardwright.play.driver.words import describe_action
from cardwright.support.text import printable


def event_in_words(event: Json, names: Sequence[str]) -> str:
    def field(key: str, value: object) -> str:
        is_named = key in ID_FIELDS and isinstance(value, int) and 0 < value <= len(names)
        return f"{names[value - 1]} #{value}" if isinstance(value, int) and is_named else str(value)

    fields = (f"{key}={field(key, value)}" for key, value in sorted(event.items(), key=_rank))
    return printable(f"{event['event']}({', '.join(list(fields)[1:])})")


def command_in_words(command: Json) -> str:
    labels: dict[int, str] = {}

    def number(place: str) -> int:
        where, _, name = place.partition(" ")
        labels[len(labels)] = f"{name} ({where})" if name else where
        return len(labels) - 1

    action = dict(command)
    for key in ID_FIELDS & command.keys():
        value = command[key]
        action[key] = [number(each) for each in value] if key == "cards" else number(value)
    return printable(describe_action(action, labels))


def _rank(item: tuple[str, object]) -> tuple[bool, bool, bool, str]:
    """Who before how much, and the same whatever has reordered a file's keys."""
    key = item[0]
    return key != "event", key != "player", key not in ID_FIELDS, key
