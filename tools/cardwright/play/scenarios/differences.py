"""Saying where two views, or two logs, first differ."""

import json
from collections.abc import Mapping
from itertools import zip_longest
from typing import Any

from cardwright.course.contract import ID_FIELDS
from cardwright.play.driver.words import labels_in
from cardwright.play.scenarios.results import Json, Mismatch
from cardwright.play.scenarios.table import SEATS


def shown(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def describe_event(event: Json, names: Mapping[int, str]) -> str:
    fields = (
        f"{key}={names.get(value, value) if key in ID_FIELDS else value}"
        for key, value in event.items()
        if key != "event"
    )
    return f"{event['event']}({', '.join(fields)})"


def require_same_log(expected: list[Json], actual: list[Json], view: Json, problem: str) -> None:
    if expected == actual:
        return
    names = labels_in(view)
    wanted, got = ([describe_event(event, names) for event in log] for log in (expected, actual))
    index = next(i for i, (a, b) in enumerate(zip_longest(expected, actual)) if a != b)
    should, was = (log[index] if index < len(log) else "nothing" for log in (wanted, got))
    message = f"{problem}: event {index + 1} should be {should}, but is {was}."
    raise Mismatch(message, wanted, got, is_log=True)


def require_same_view(expected: Json, actual: Json, problem: str) -> None:
    if difference := _first_difference(_by_player(expected), _by_player(actual), ()):
        where, should, was = difference
        message = f"{problem}: {' '.join(where)} should be {shown(should)}, but is {shown(was)}."
        raise Mismatch(message, should, was)


def _by_player(view: Json) -> Json:
    rest = {key: value for key, value in view.items() if key != "players"}
    return rest | dict(zip(SEATS, view["players"], strict=False))


def _first_difference(
    expected: Any, actual: Any, where: tuple[str, ...]
) -> tuple[tuple[str, ...], Any, Any] | None:
    if expected == actual:
        return None
    if isinstance(expected, dict) and isinstance(actual, dict):
        pairs = [(key, expected.get(key), actual.get(key)) for key in expected | actual]
    elif _is_zone(expected) and _is_zone(actual):
        wanted, got = ([card["name"] for card in zone] for zone in (expected, actual))
        if wanted != got:
            return where, wanted, got
        pairs = [(f"{a['name']}'s", a, b) for a, b in zip(expected, actual, strict=True)]
    else:
        return where, expected, actual
    found = (_first_difference(a, b, (*where, key)) for key, a, b in pairs)
    return next(filter(None, found), None)


def _is_zone(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(card, dict) for card in value)
