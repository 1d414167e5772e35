"""Failures and divergences as the page shows them."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from cardwright.checking.failure import Comparison, Failure, Status
from cardwright.checking.failure_text import LABELS, lesson_section
from cardwright.checking.origin import Origin, origin_of_replays, where_taught
from cardwright.checking.plugin.diagnosis import frame_lines
from cardwright.course.levels import FULL_SET
from cardwright.course.rulebook import rules
from cardwright.play.captures.replaying import Divergence, Replay
from cardwright.play.differences import Row, side_by_side
from cardwright.play.mismatch import REPLAY_RULE
from cardwright.web.viewer.story import FailureView


def of_failure(
    failure: Failure, rule_ids: Sequence[str], event: int | None, origin: Origin | None = None
) -> FailureView:
    """Without an `origin`, the lesson is the one that teaches the first of the rules."""
    if failure.in_replay:
        origin, rule_ids = origin_of_replays(), [REPLAY_RULE]
    known = [rules()[rule] for rule in rule_ids if rule in rules()]
    taught = (where_taught(rule.id) for rule in known if rule.module != FULL_SET)
    origin = origin or next(taught, None)
    notes = {
        "Check": "\n".join(filter(None, [failure.source, failure.location])),
        "Detail": failure.detail,
        "Printed": failure.printed,
    }
    return FailureView(
        LABELS[failure.status],
        failure.summary,
        _rows(failure.comparison) if failure.comparison else [],
        {heading: text for heading, text in notes.items() if text},
        {rule.id: rule.text for rule in known if failure.status is Status.WRONG},
        event,
        failure.frames,
        failure.advice,
        lesson_section(origin) if origin else "",
    )


def of_divergence(replay: Replay, divergence: Divergence) -> FailureView:
    """Lists the events of the command during which the game left its capture."""
    summary = replay.explain(divergence).partition("\n")[0].rstrip(":")
    if fault := divergence.fault:
        label, frames = LABELS[Status(fault.status)], frame_lines(fault.frames)
        said = f"{summary}:\n{fault.message}"
        return FailureView(label, said, frames=frames, advice=fault.advice)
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
