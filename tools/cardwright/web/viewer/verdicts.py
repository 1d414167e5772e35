"""Failures and divergences as the page shows them."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from cardwright.checking.failure import Comparison, Failure, Status
from cardwright.checking.failure_text import LABELS
from cardwright.course.rulebook import rules
from cardwright.play.captures.replaying import Divergence, Replay
from cardwright.play.differences import Row, side_by_side
from cardwright.web.viewer.story import FailureView


def of_failure(failure: Failure, rule_ids: Sequence[str], event: int | None) -> FailureView:
    rows = _rows(failure.comparison) if failure.comparison else []
    notes = {
        "Check": "\n".join(filter(None, [failure.source, failure.location])),
        "Where": "\n".join(failure.frames),
        "Detail": failure.detail,
        "Printed": failure.printed,
        "To do": failure.advice,
    }
    cited = [rule for rule in rule_ids if rule in rules() and failure.status is Status.WRONG]
    return FailureView(
        LABELS[failure.status],
        failure.summary,
        rows,
        {heading: text for heading, text in notes.items() if text},
        {rule: rules()[rule].text for rule in cited},
        event,
    )


def of_divergence(replay: Replay, divergence: Divergence) -> FailureView:
    """Lists the events of the command during which the game left its capture."""
    summary = replay.explain(divergence).partition("\n")[0].rstrip(":")
    if fault := divergence.fault:
        return FailureView(LABELS[Status(fault.status)], summary, notes={"Where": str(fault)})
    verdict = FailureView("Diverged", summary, side_by_side(*replay.events_of(divergence.command)))
    if divergence.event > len(replay.recording.log):
        return replace(verdict, notes={"Replayed": divergence.actual})
    return replace(verdict, event=divergence.event - 1)


def _rows(comparison: Comparison) -> list[Row]:
    if comparison.itemised:
        return side_by_side(comparison.expected, comparison.actual)
    parts = zip_longest(comparison.paths, comparison.expected, comparison.actual)
    return [
        Row(True, f"{path}: {left}", f"{path}: {right}") if path else Row(True, left, right)
        for path, left, right in parts
    ]
