"""Failures and divergences as the page shows them, and the event at which each begins."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from cardwright.checking.plugin.failure import Comparison, Failure, Status
from cardwright.checking.plugin.report import LABELS, paired_rows
from cardwright.course.rulebook import rules
from cardwright.play.captures.replaying import Divergence, Replay
from cardwright.play.captures.words import event_in_words
from cardwright.play.scenarios.differences import describe_event
from cardwright.web.viewer.filming import Json
from cardwright.web.viewer.story import Verdict

_NOTHING = "(nothing)"
_EVENT = re.compile(r"(\w+)\((.*)\)", re.DOTALL)
# In "target=Chillwind Yeti #3, amount=2", the 3 and the 2.
_LAST_WORD_OF_A_FIELD = re.compile(r"(-?\w+)'?(?:, \w+=|$)")


def of_failure(failure: Failure, rule_ids: Sequence[str], events: Sequence[Json]) -> Verdict:
    rows = _rows(failure.comparison) if failure.comparison else []
    notes = {
        "Check": "\n".join(filter(None, [failure.source, failure.location])),
        "Where": "\n".join(failure.frames),
        "Detail": failure.detail,
        "Printed": failure.printed,
        "To do": failure.advice,
    }
    cited = [rule for rule in rule_ids if rule in rules() and failure.status is Status.WRONG]
    return Verdict(
        LABELS[failure.status],
        failure.summary,
        rows,
        {heading: text for heading, text in notes.items() if text},
        {rule: rules()[rule].text for rule in cited},
        _first_difference(rows, events),
    )


def of_divergence(replay: Replay, divergence: Divergence) -> Verdict:
    """Lists the events of the command during which the game left its capture."""
    capture, played, number = replay.capture, replay.recording, divergence.command
    summary = replay.explain(divergence).partition("\n")[0].rstrip(":")
    if fault := divergence.fault:
        return Verdict(LABELS[Status(fault.status)], summary, notes={"Where": str(fault)})
    marks = [0, *capture.marks, len(capture.log)]
    first = marks[number]
    pairs = zip_longest(
        [event_in_words(each, capture.names) for each in capture.log[first : marks[number + 1]]],
        [event_in_words(each, played.names) for each in played.log[first:]],
        fillvalue=_NOTHING,
    )
    verdict = Verdict("Diverged", summary, [(left != right, left, right) for left, right in pairs])
    if divergence.event > len(played.log):
        return replace(verdict, notes={"Replayed": divergence.actual})
    return replace(verdict, event=divergence.event - 1)


def _rows(comparison: Comparison) -> list[tuple[bool, str, str]]:
    if comparison.itemised:
        return [(mark == ">", left, right) for mark, left, right in paired_rows(comparison)]
    parts = zip_longest(comparison.paths, comparison.expected, comparison.actual)
    return [
        (True, f"{path}: {left}", f"{path}: {right}") if path else (True, left, right)
        for path, left, right in parts
    ]


def _first_difference(rows: Sequence[tuple[bool, str, str]], events: Sequence[Json]) -> int | None:
    """A test compares some of the latest events, so they are looked for from the end."""
    logged = [_essence(describe_event(event, {})) for event in events]
    found: dict[int, int] = {}
    for row, (_, _, actual) in reversed(list(enumerate(rows))):
        if actual != _NOTHING:
            while logged and logged[-1] != _essence(actual):
                logged.pop()
            if not logged:
                return None  # What was compared is not a log.
            logged.pop()
            found[row] = len(logged)
    first = next((row for row, (differs, _, _) in enumerate(rows) if differs), len(rows))
    # Where an event is missing, the place is that of the one which came instead.
    return min((at for row, at in found.items() if row >= first), default=None)


def _essence(text: str) -> list[str]:
    """An event in words, less the names and quotation marks, which reports give differently."""
    event = _EVENT.fullmatch(text)
    return [event[1], *_LAST_WORD_OF_A_FIELD.findall(event[2])] if event else []
