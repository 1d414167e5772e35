"""A game that is not as it should be: the error, and the words for a wrong view or log."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from cardwright.play.differences import ABSENT, differences, first_differing
from cardwright.play.ids import Labels
from cardwright.play.views import SEATS, View, labels_in
from cardwright.play.words import describe_event
from cardwright.support.json_values import Json

# The last step of every scenario, and the rule that it tests whatever the scenario is about.
REPLAY = "the replay"
REPLAY_RULE = "events.only"


@dataclass
class Mismatch(Exception):
    """The first point at which a game parted from what was expected of it."""

    message: str
    expected: Any = None
    actual: Any = None
    # A scenario asks for something impossible, so this says nothing about the engine.
    authoring: bool = False
    # `expected` and `actual` are lists of events, whose ids have these labels.
    is_log: bool = False
    labels: Labels = field(default_factory=dict)
    step: str = ""
    # The view at that point, if the game got as far as starting.
    board: Json | None = None
    # The later module that could play it, if that is all that is wrong.
    playable_from: int | None = None

    def __str__(self) -> str:
        text = f"{self.step}: {self.message}" if self.step else self.message
        return f"{text} See the rule {REPLAY_RULE}." if self.step == REPLAY else text


def shown(value: Any) -> str:
    return "absent" if value is ABSENT else json.dumps(value, ensure_ascii=False)


def require_same_log(
    expected: Sequence[Json], actual: Sequence[Json], view: View, problem: str
) -> None:
    if expected == actual or (index := first_differing(expected, actual)) is None:
        return
    labels = labels_in(view)
    should, was = (
        describe_event(log[index], labels) if index < len(log) else "nothing"
        for log in (expected, actual)
    )
    message = f"{problem}: event {index + 1} should be {should}, but is {was}."
    raise Mismatch(message, list(expected), list(actual), is_log=True, labels=labels)


def require_same_view(expected: View, actual: View, problem: str) -> None:
    if expected == actual:
        return
    left, right = _by_seat(expected), _by_seat(actual)
    for path, should, was in differences(left, right):
        should, was = _names_if_cards(should), _names_if_cards(was)
        message = f"{problem}: {_place(left, path)} should be {shown(should)}, but is {shown(was)}."
        raise Mismatch(message, should, was)


def _by_seat(view: View) -> Json:
    rest = {key: value for key, value in view.items() if key != "players"}
    return rest | dict(zip(SEATS, view["players"], strict=False))


def _place(view: Any, path: Sequence[str | int]) -> str:
    """As in "p0 board Wisp's health"."""
    words = []
    for key in path:
        view = dict.get(view, key) if isinstance(key, str) else view[key]
        words.append(key if isinstance(key, str) else f"{dict.get(view, 'name', key)}'s")
    return " ".join(words)


def _names_if_cards(value: Any) -> Any:
    is_zone = isinstance(value, list) and all(isinstance(card, dict) for card in value)
    return [dict.get(card, "name") for card in value] if is_zone else value
