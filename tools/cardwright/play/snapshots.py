"""Snapshots of a game that are equal on every correct engine, and two games held in lock-step."""

from collections.abc import Container, Iterable, Iterator
from copy import copy
from dataclasses import dataclass, field
from typing import Any

from cardwright.course.contract import ID_FIELDS
from cardwright.course.levels import Level
from cardwright.engines.reply_shapes import Part
from cardwright.play.actions import Action, sorted_actions
from cardwright.play.masking import Masked, RememberingMask, exact_forms
from cardwright.play.mismatch import Mismatch, require_same_log, require_same_view, shown
from cardwright.play.renumbering import Renumbering
from cardwright.play.views import labels_in, unordered_zones
from cardwright.play.words import describe_action
from cardwright.support.json_values import Json

__tracebackhide__ = True

_LONGEST_ANSWERS = 100


@dataclass(frozen=True)
class Snapshot:
    """A game after one step, with its ids renumbered. Its parts are shared: change none."""

    step: str
    refusal: str | None
    view: Json
    # The public events since the snapshots began, and the legal actions. Empty if not asked for.
    log: list[Json]
    actions: dict[str, Action]
    # What else was asked of the game, in words -> the answer.
    answers: Json = field(default_factory=dict)


class Observer(RememberingMask):
    """Takes the snapshots of one game from its engine's own results, and checks their shapes."""

    def __init__(
        self, level: Level, trusted: bool = False, card_keys: Container[str] | None = None
    ) -> None:
        super().__init__(level, trusted=trusted)
        self._card_keys = card_keys
        self.level = level
        self.numbering = Renumbering()
        self._events: list[Json] = []
        self._entries_read = 0
        self._actions: dict[bytes, tuple[str, Action] | None] = {}

    def pass_over(self, log: list[Any]) -> None:
        """Leaves what is in the log so far out of every snapshot."""
        self._entries_read = len(log)

    def view(self, raw: Any, call: str = "view") -> Masked:
        """A zone whose order the rules leave open is given in the order of its ids' numbers."""
        view = super().view(raw, call)
        for player, zone in unordered_zones(view):
            side = view["players"][player] = copy(view["players"][player])  # Views share parts.
            side[zone] = sorted(side[zone], key=lambda card: card["id"])
        return view

    def snapshot(
        self,
        step: str,
        refusal: str | None,
        view: Any,
        log: list[Any] | None = None,
        actions: list[Any] | None = None,
    ) -> Snapshot:
        # The view comes first, so that an id's number says where the card was before it moved.
        return Snapshot(
            step,
            refusal,
            self.view(view),
            [] if log is None else self._log_so_far(log),
            dict(self._keyed(actions or [])),
        )

    def _log_so_far(self, log: list[Any]) -> list[Json]:
        self._events += self.events(log, start=self._entries_read)
        self._entries_read = len(log)
        return self._events[:]

    def _keyed(self, actions: list[Any]) -> Iterator[tuple[str, Action]]:
        for at, text in enumerate(exact_forms(actions)):
            if text not in self._actions:
                self._actions[text] = self._in_order(Part(actions[at], "legal_actions", (at,)))
            if known := self._actions[text]:
                yield known

    def _in_order(self, entry: Part) -> tuple[str, Action] | None:
        if not self.is_due(entry):
            return None
        action = self.action(entry, self._card_keys)
        return repr(action), action

    def renumbered(self, key: str, value: Any) -> Any:
        """The value of a key, with any ids in it as the snapshots have them."""
        if key not in ID_FIELDS or value is None:
            return value
        number = self.numbering.number
        return list(map(number, value)) if isinstance(value, list) else number(value)

    _named = renumbered


def lock_step(expected: Iterable[Snapshot], actual: Iterable[Snapshot]) -> Iterator[Snapshot]:
    """Yields each actual snapshot that is as expected. Raises Mismatch at the first that is not.

    Within a step, a cause comes before its effects: the events, then the view, then the moves.
    """
    for should, was in zip(expected, actual, strict=True):
        when = f"after {should.step}"
        if was.refusal != should.refusal:
            wanted, got = (
                f"refused with {code}" if code else "accepted"
                for code in (should.refusal, was.refusal)
            )
            raise Mismatch(f"{should.step} should be {wanted}, but was {got}.")
        require_same_log(should.log, was.log, should.view, when)
        require_same_view(should.view, was.view, when)
        _require_same_actions(should.actions, was.actions, should.view, when)
        for question, answer in should.answers.items():
            _require_same_answer(answer, was.answers[question], should.view, f"{when}, {question}")
        yield was


def require_lock_step(expected: Iterable[Snapshot], actual: Iterable[Snapshot]) -> None:
    for _ in lock_step(expected, actual):
        pass


def _require_same_answer(expected: Any, actual: Any, view: Json, question: str) -> None:
    if expected == actual:
        return
    if isinstance(expected, dict) and "players" in expected:
        require_same_view(expected, actual, question)
    if isinstance(expected, list) and all("event" in each for each in (*expected, *actual)):
        require_same_log(expected, actual, view, question)
    is_short = (
        len(said := f"should be {shown(expected)}, but is {shown(actual)}") < _LONGEST_ANSWERS
    )
    raise Mismatch(f"{question} {said if is_short else 'is not as expected'}.", expected, actual)


def _require_same_actions(
    expected: dict[str, Action], actual: dict[str, Action], view: Json, when: str
) -> None:
    if expected.keys() == actual.keys():
        return
    every = expected | actual
    odd = sorted_actions(every[key] for key in expected.keys() ^ actual.keys())[0]
    is_missing = odd in expected.values()
    verb = "leaves out" if is_missing else "wrongly lists"
    message = f"{when}, `legal_actions` {verb}: {describe_action(odd, labels_in(view))}."
    raise Mismatch(message, *((odd, None) if is_missing else (None, odd)))
